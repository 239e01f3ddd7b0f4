package main

import (
	"fmt"
	"slices"

	"github.com/coder/websocket"

	"github.com/tactus/tactus/examples/arena/protocol"
)

// reason is why a connection ends.
type reason struct {
	word string // in logs and metrics
	code websocket.StatusCode
	text string // for the client: at most 123 bytes, and never its own input
}

// closedError carries a reason as a context's cause.
type closedError struct{ why *reason }

func (e closedError) Error() string { return e.why.text }

// The ordinary ends of a connection.
var (
	left      = &reason{"left", websocket.StatusNormalClosure, "goodbye"}
	lost      = &reason{"lost", websocket.StatusGoingAway, "the connection was lost"}
	replaced  = &reason{"replaced", websocket.StatusNormalClosure, "the match went on in another window"}
	seatGone  = &reason{"seat_gone", websocket.StatusNormalClosure, "your seat is no longer held"}
	matchOver = &reason{"match_over", websocket.StatusNormalClosure, "the match is over"}
	stopping  = &reason{"stopping", websocket.StatusGoingAway, "the server is shutting down"}
)

// The drops: a client is sent away for a fault of its own, or of the server.
var (
	tooSlow     = &reason{"too_slow", websocket.StatusPolicyViolation, "too slow: the connection did not keep up with the game"}
	tooFrequent = &reason{"too_frequent", websocket.StatusPolicyViolation, "too many messages: send input only when it changes"}
	tooBig      = &reason{"too_big", websocket.StatusMessageTooBig, fmt.Sprintf("message too big: the limit is %d bytes", protocol.MaxInputBytes)}
	malformed   = &reason{"malformed", websocket.StatusUnsupportedData, `malformed message: send text such as {"x":1,"y":0,"dash":false}, with x and y from -1 to 1`}
	badName     = &reason{"bad_name", websocket.StatusPolicyViolation, fmt.Sprintf("bad name: use up to %d printable characters", protocol.MaxNameLength)}
	badRoom     = &reason{"bad_room", websocket.StatusPolicyViolation, fmt.Sprintf("bad room: use up to %d of A-Z, a-z, 0-9, - and _", protocol.MaxNameLength)}
	roomFull    = &reason{"room_full", websocket.StatusTryAgainLater, "the room is full"}
	serverFull  = &reason{"server_full", websocket.StatusTryAgainLater, "the server is full"}
	overloaded  = &reason{"overloaded", websocket.StatusTryAgainLater, "the server is overloaded"}
	roomFailed  = &reason{"room_failed", websocket.StatusInternalError, "the room failed and was closed"}
)

var (
	ordinaryEnds = []*reason{left, lost, replaced, seatGone, matchOver, stopping}
	allReasons   = append([]*reason{
		tooSlow, tooFrequent, tooBig, malformed, badName, badRoom, roomFull, serverFull, overloaded, roomFailed,
	}, ordinaryEnds...)
)

func (r *reason) isDrop() bool { return !slices.Contains(ordinaryEnds, r) }
