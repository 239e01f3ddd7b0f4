package timeplugin

import (
	"fmt"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/nanos"
)

// Step runs exactly one frame of deltaMs milliseconds. The scale applies; the
// cap, a pause and the clamp do not, and neither idling nor the governor sees
// the frame. Fractions of a nanosecond carry over, so 120 steps of 1000.0/120
// make one second. It panics on a negative or non-finite delta, before Start,
// after Stop and inside a callback. Owner only.
func (l *Loop) Step(deltaMs float64) {
	ns := deltaMs * float64(time.Millisecond)
	if !(ns >= 0 && ns < float64(nanos.Never)) {
		panic(fmt.Sprintf("tactus: Step(%v); the delta must be a finite number of milliseconds, from 0 to 292 years", deltaMs))
	}
	l.enter("Step")
	defer l.leave()
	l.step(l.stepCarry.Round(ns))
}

// StepDuration is [Loop.Step] with a duration. Owner only.
func (l *Loop) StepDuration(delta time.Duration) {
	mustNotBeNegative("StepDuration", delta)
	l.enter("StepDuration")
	defer l.leave()
	l.step(delta)
}

// StepFrame runs one recorded frame again: Delta, RealDelta, Uptime, Scale and
// Idle are f's, while Number and Elapsed count on from the last frame. It
// panics where Step does. Owner only.
func (l *Loop) StepFrame(f Frame) {
	mustNotBeNegative("StepFrame", min(f.Delta, f.RealDelta, f.Uptime))
	l.enter("StepFrame")
	defer l.leave()
	l.pass(max(0, f.Uptime-l.Uptime()))
	l.SetScale(f.Scale)
	l.runStepped(f.Delta, f.RealDelta, f.Idle)
}

// Skip lets d pass with no frame, as in a pause: Uptime moves on and signals
// are delivered. Skip(0) only delivers. It panics where Step does. Owner only.
func (l *Loop) Skip(d time.Duration) {
	mustNotBeNegative("Skip", d)
	l.enter("Skip")
	defer l.leave()
	l.pass(d)
}

func mustNotBeNegative(call string, d time.Duration) {
	if d < 0 {
		panic(fmt.Sprintf("tactus: %s with %v; time cannot run backwards, so durations must be 0 or more", call, d))
	}
}

func (l *Loop) step(delta time.Duration) {
	l.pass(delta)
	l.runStepped(l.scaled(delta), delta, false)
}

func (l *Loop) pass(d time.Duration) {
	l.endFrame()
	if l.frame.Number == 0 {
		l.epoch = l.now()
	}
	l.stepped = nanos.Add(l.stepped, d)
	l.deliverSignals()
}

func (l *Loop) runStepped(delta, realDelta time.Duration, idle bool) {
	l.rates.sampleable = false
	l.meter.begin(false, frameTiming{})
	l.beginFrame(delta, realDelta, idle)
	l.runPhases(Input, Render)
	l.endFrame()
	l.deliverSignals()
}

// enter claims the loop for one call that runs user code.
func (l *Loop) enter(call string) {
	outermost, state := l.ctx.Enter(), l.ctx.State()
	if outermost && state == app.Started {
		return
	}
	l.ctx.Leave()
	switch {
	case state < app.Started:
		panic("tactus: " + call + " before Start; frames run only between Start and Stop")
	case state > app.Started:
		panic("tactus: " + call + " after Stop; frames run only between Start and Stop")
	default:
		panic("tactus: " + call + " inside a callback, or while Run drives the app; frames do not nest, so use Post or Wake")
	}
}

// leave is deferred, so that a runtime.Goexit in a callback, which is what a
// failed test assertion does, leaves the loop usable. The frame that it cut
// short is closed by the next call.
func (l *Loop) leave() { l.ctx.Leave() }
