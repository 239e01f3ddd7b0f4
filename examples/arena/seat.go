package main

import (
	"context"
	"errors"

	"github.com/tactus/tactus/examples/arena/world"
)

// maxBacklog is how many messages may wait for one client: about three seconds' worth.
const maxBacklog = 64

// seat is a player's place in a room, and all that the loop and a socket share. The
// loop's side of it never blocks, which is why no client can delay a frame.
type seat struct {
	outbox chan []byte // from the loop to the socket
	spare  chan []byte // and back, so that a snapshot allocates nothing
	// ctx ends when either side closes the seat. Leaving is no post, because a post
	// can be refused.
	ctx    context.Context
	cancel context.CancelCauseFunc

	// The loop's alone, once the seat has been posted to it:
	name      string
	secret    string // the random part of the player's token, if there is one
	inputs    inputs
	inputRate int         // the most messages a second that the server takes from the client
	body      *world.Body // a new player has none until the room's next step
	welcomed  bool
	awaySince int // a step
}

func newSeat(name string) *seat {
	s := &seat{name: name, outbox: make(chan []byte, maxBacklog), spare: make(chan []byte, 4)}
	s.ctx, s.cancel = context.WithCancelCause(context.Background())
	return s
}

// close gives the seat up. The first reason counts. Safe from any goroutine.
func (s *seat) close(why *reason) { s.cancel(closedError{why}) }

// closedFor returns nil while the seat is open. Safe from any goroutine.
func (s *seat) closedFor() *reason {
	if s.ctx.Err() == nil {
		return nil
	}
	closed, _ := errors.AsType[closedError](context.Cause(s.ctx))
	return closed.why
}

// buffer returns an empty slice to build a message in. Loop only.
func (s *seat) buffer() []byte {
	select {
	case b := <-s.spare:
		return b[:0]
	default:
		return nil
	}
}

// send takes over message, or drops a client that is too far behind. Loop only.
func (s *seat) send(message []byte) {
	select {
	case s.outbox <- message:
	default:
		s.close(tooSlow)
	}
}

// recycle takes back a message that has been written. Safe from any goroutine.
func (s *seat) recycle(message []byte) {
	select {
	case s.spare <- message:
	default:
	}
}
