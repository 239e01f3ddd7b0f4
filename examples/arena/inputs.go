package main

import (
	"slices"

	"github.com/tactus/tactus/examples/arena/protocol"
)

// maxWaiting bounds a player's inputs that wait for their step. Beyond it, the oldest
// takes effect early.
const maxWaiting = 128

// inputs is what one player has asked for. A page that predicts sends each input ahead
// of time, with its step, so that its ship does on the server what it did on the screen.
type inputs struct {
	held    protocol.Input
	waiting []protocol.Input

	// The latest input that had a time on it, and the room's steps when it came.
	sentMs, heardStep int64
	justHeard         bool
}

func (q *inputs) add(in protocol.Input) {
	if len(q.waiting) == maxWaiting {
		q.apply(1)
	}
	q.waiting = append(q.waiting, in)
	if in.SentMs != 0 {
		q.sentMs, q.justHeard = in.SentMs, true
	}
}

// next returns the input for the step after done. An input that is due takes all
// before it along, whatever their steps, so inputs keep their order.
func (q *inputs) next(done int) protocol.Input {
	if q.justHeard {
		q.heardStep, q.justHeard = int64(done), false
	}
	for i, in := range slices.Backward(q.waiting) {
		if in.Step <= done+1 {
			q.apply(i + 1)
			break
		}
	}
	in := q.held
	q.held.Dash = false
	return in
}

// apply keeps a dash that the room has not seen yet.
func (q *inputs) apply(count int) {
	for _, in := range q.waiting[:count] {
		in.Dash = in.Dash || q.held.Dash
		q.held = in
	}
	q.waiting = slices.Delete(q.waiting, 0, count)
}
