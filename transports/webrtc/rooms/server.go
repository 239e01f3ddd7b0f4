// Package rooms is the server of package webrtc. It gathers players by the name of a
// room, passes on what they need to connect to each other, and relays their packets
// while they have no direct path. It knows nothing of the game, and links no WebRTC.
//
// Whoever knows a room's name can take a free place in it, so choose names that cannot
// be guessed. The server has no TLS, no login and no limit per address.
//
// Beyond the fields of [Server], these limits hold for each player:
//
//   - The relay takes 64 KiB or 512 packets a second, in bursts of twice that, and 128
//     packets may wait for a slow receiver. Packets beyond that are dropped.
//   - A packet may have 4 KiB, and a signal 16 KiB. A connection may send 256 signals,
//     have 256 messages waiting, and take 10 s for a ping or a write. Beyond that it ends.
package rooms

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/tactus/tactus/transports/webrtc/internal/wire"
)

// Server is an [http.Handler] for the address that peers give to webrtc.Join. Its zero
// value is ready to use. Do not change its fields once it serves.
type Server struct {
	// MaxConnections bounds the players, and so the rooms. Unset, it is 1000.
	MaxConnections int
	// MaxWait is how long a player may wait for the others. Unset, it is 15 minutes.
	MaxWait time.Duration
	// Origins lists other hosts whose pages may connect, such as "*.example.com".
	Origins []string

	mu      sync.Mutex
	rooms   map[string]*room
	members map[*member]bool
	closed  bool
}

// room is guarded by the server's lock until it is full, and does not change after that.
type room struct {
	name    string
	players int
	members []*member
}

func (r *room) isFull() bool { return len(r.members) == r.players }

var (
	roomName = regexp.MustCompile(`^[A-Za-z0-9_-]{1,64}$`)

	errVersion     = closing(websocket.StatusPolicyViolation, "the server speaks another version; update the game, or reload its page")
	errName        = closing(websocket.StatusPolicyViolation, "a room's name must be 1 to 64 of A-Z, a-z, 0-9, - and _")
	errPlayers     = closing(websocket.StatusPolicyViolation, "a room must be for 2 to 4 players")
	errRoomFull    = closing(websocket.StatusTryAgainLater, wire.RoomFull)
	errServerFull  = closing(websocket.StatusTryAgainLater, "the server is full; try again later")
	errNobodyCame  = closing(websocket.StatusNormalClosure, "the other players did not come in time")
	errServerStops = closing(websocket.StatusGoingAway, "the server is shutting down")
)

// closing returns an error that is told to the peer.
func closing(code websocket.StatusCode, reason string) error {
	return websocket.CloseError{Code: code, Reason: reason}
}

// ServeHTTP serves one player until their connection ends. Safe from any goroutine.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{wire.Protocol}, OriginPatterns: s.Origins})
	if err != nil {
		return // Accept has answered
	}
	// A browser hides an HTTP error from the page, so every refusal comes over the websocket.
	m := newMember(conn)
	players, _ := strconv.Atoi(r.FormValue("players"))
	if err := s.enter(m, r.FormValue("room"), players); err != nil {
		m.end(err)
	} else {
		defer s.forget(m)
	}
	m.run(cmp.Or(s.MaxWait, 15*time.Minute), s.leave)
}

func (s *Server) enter(m *member, name string, players int) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := cmp.Or(s.rooms[name], &room{name: name, players: players})
	switch {
	case m.conn.Subprotocol() != wire.Protocol:
		return errVersion
	case !roomName.MatchString(name):
		return errName
	case players < wire.MinPlayers || players > wire.MaxPlayers:
		return errPlayers
	case s.closed:
		return errServerStops
	case r.isFull():
		return errRoomFull
	case r.players != players:
		return closing(websocket.StatusPolicyViolation, fmt.Sprintf("the room is for %d players, not %d", r.players, players))
	case len(s.members) >= cmp.Or(s.MaxConnections, 1000):
		return errServerFull
	}
	if s.rooms == nil {
		s.rooms, s.members = map[string]*room{}, map[*member]bool{}
	}
	s.rooms[name], s.members[m] = r, true
	m.room, r.members = r, append(r.members, m)
	if r.isFull() {
		r.start()
	}
	return nil
}

// start queues every Start before it lets anybody speak, so that Start comes first.
func (r *room) start() {
	var seed [8]byte
	_, _ = rand.Read(seed[:]) // it never fails
	for i, m := range r.members {
		m.number = i
		m.outbox <- wire.Message(wire.Start, i, seed[:])
	}
	for _, m := range r.members {
		close(m.started)
	}
}

// leave frees a place in a room that waits. A full room plays on without the player, but
// gives up its name, so that the same link can begin another match.
func (s *Server) leave(m *member) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := m.room
	if r == nil { // it was refused
		return
	}
	if !r.isFull() {
		r.members = slices.DeleteFunc(r.members, func(other *member) bool { return other == m })
	}
	if (r.isFull() || len(r.members) == 0) && s.rooms[r.name] == r {
		delete(s.rooms, r.name)
	}
}

func (s *Server) forget(m *member) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.members, m)
}

// Close ends every connection and refuses new ones, which [http.Server.Shutdown] does
// not do for websockets. Peers with a direct path play on. Safe from any goroutine.
func (s *Server) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	for m := range s.members {
		m.end(errServerStops)
	}
}
