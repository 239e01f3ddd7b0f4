package predict

import (
	"math"
	"time"
)

const (
	// maxLead bounds the steps that are predicted past the server's latest state.
	maxLead = 128
	// margin is the steps by which input should reach the server early.
	margin = 2
	// easeTime is how long a correction takes to shrink to about a third.
	easeTime = 100 * time.Millisecond
)

// Predictor is the part of a game that one player's input moves, such as their ship.
//
// It counts in the server's steps, and runs far enough ahead that the input for a step
// reaches the server before that step. The server holds each input until its step, and
// sends back its state, for [Predictor.Correct], and when it got the latest input, for
// [Predictor.Heard].
//
// Set the three fields before the first call. One goroutine at a time owns a Predictor.
type Predictor[S, I any] struct {
	// Hz is the server's steps a second.
	Hz float64
	// Step returns the state one step later, by the server's own rules.
	Step func(state S, input I) S
	// Mix returns the state a fraction t of the way between two. It takes from to
	// whatever cannot be blended, and may return to for a teleport.
	Mix func(from, to S, t float64) S

	clock  follower
	inputs [maxLead]I // by step, for the steps after confirmed

	hasState        bool
	confirmed, step uint64
	server, state   S // after those two steps
	// What is drawn takes the same input as the prediction, and is pulled towards it in
	// every step. So a correction changes neither its place nor its speed at once.
	shownBefore, shown S
}

// Heard reports that a message which the client sent at its own time sent reached the
// server when that had run step steps. The predictor needs one report to start, and
// follows best with several a second. Owner only.
func (p *Predictor[S, I]) Heard(sent time.Duration, step uint64) {
	mustHave(p.Hz, p.Step != nil && p.Mix != nil)
	p.clock.observe(p.Hz, sent, float64(step)+margin, ahead)
}

// Correct takes the server's state after a step, and runs the input since then over it
// again. A state that is no newer than the last is ignored. Owner only.
func (p *Predictor[S, I]) Correct(step uint64, state S) {
	mustHave(p.Hz, p.Step != nil && p.Mix != nil)
	if !p.hasState {
		p.hasState, p.shownBefore, p.shown = true, state, state
	} else if step <= p.confirmed {
		return
	}
	p.confirmed, p.server = step, state
	p.replayTo(max(p.step, step))
}

func (p *Predictor[S, I]) replayTo(last uint64) {
	for p.step, p.state = p.confirmed, p.server; p.step < last; {
		p.step++
		p.state = p.Step(p.state, p.inputs[p.step%maxLead])
	}
}

// Advance runs the steps that are due at now, and returns the state to draw. It calls
// input for each of them: send the server what that returns, with the step's number and
// now. After the server has stalled, a number may come a second time.
//
// It predicts at most 128 steps past the server's latest state, and then waits. ok is
// false until both Heard and Correct have been called. Owner only.
func (p *Predictor[S, I]) Advance(now time.Duration, input func(step uint64) I) (shown S, ok bool) {
	if !p.hasState || p.clock.count == 0 {
		return shown, false
	}
	position, jumped := p.clock.advance(p.Hz, now)
	due := min(max(uint64(math.Ceil(max(position, 0))), p.confirmed), p.confirmed+maxLead)
	if jumped {
		p.replayTo(min(p.step, due))
		p.shownBefore = p.shown
	}
	pull := 1 - math.Exp(-1/(p.Hz*easeTime.Seconds()))
	for p.step < due {
		p.step++
		in := input(p.step)
		p.inputs[p.step%maxLead], p.state = in, p.Step(p.state, in)
		if !jumped { // or else the jump is eased like any other correction
			p.shownBefore, p.shown = p.shown, p.Mix(p.Step(p.shown, in), p.state, pull)
		}
	}
	return p.Mix(p.shownBefore, p.shown, min(max(position+1-float64(p.step), 0), 1)), true
}

func mustHave(hz float64, functions bool) {
	if !(hz > 0) || math.IsInf(hz, 0) || !functions {
		panic("predict: set Hz above 0, and every function, before the first call")
	}
}
