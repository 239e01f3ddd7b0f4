// Package wire is what a peer and the server say to each other over a websocket.
//
// A peer connects with ?room=NAME&players=N. Every message is binary: a kind, a player's
// number, and a body. The number is the receiver's on the way to the server, and the
// sender's on the way from it.
package wire

// Protocol is the websocket subprotocol, which changes whenever the messages do.
const Protocol = "tactus-webrtc-1"

// The kinds of message.
const (
	// Start comes from the server once the room is full. It has the receiver's own
	// number, and the room's seed in eight bytes.
	Start byte = iota
	// Signal holds a session description or a candidate, as JSON. It is never dropped.
	Signal
	// Packet holds one of the game's packets. It may be dropped.
	Packet
	// Refusal comes from the server in place of Start, and says why in words. The close
	// frame says so too, but package websocket does not show that to a program in a browser.
	Refusal
)

// The limits that both sides know.
const (
	MinPlayers = 2
	MaxPlayers = 4
	Header     = 2
	MaxPacket  = 4 << 10
	MaxSignal  = 16 << 10
)

// RoomFull is the refusal for a room that has all its players.
const RoomFull = "the room is full"

// Message returns a new message.
func Message(kind byte, player int, body []byte) []byte {
	return append(append(make([]byte, 0, Header+len(body)), kind, byte(player)), body...)
}
