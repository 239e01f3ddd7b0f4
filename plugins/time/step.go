package timeplugin

import (
	"fmt"
	"time"

	"github.com/tactus/tactus/internal/nanos"
	"github.com/tactus/tactus/internal/seam"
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
	l.step(l.time.rounded(ns))
}

// StepDuration is [Loop.Step] with a duration. Owner only.
func (l *Loop) StepDuration(delta time.Duration) {
	mustNotBeNegative("StepDuration", delta)
	l.enter("StepDuration")
	defer l.leave()
	l.step(delta)
}

// Skip lets d pass with no frame, as in a pause: Uptime moves on and signals
// are delivered. Skip(0) only delivers. It panics where Step does. Owner only.
func (l *Loop) Skip(d time.Duration) {
	mustNotBeNegative("Skip", d)
	l.enter("Skip")
	defer l.leave()
	l.pass(d, d)
}

func mustNotBeNegative(call string, d time.Duration) {
	if d < 0 {
		panic(fmt.Sprintf("tactus: %s with %v; time cannot run backwards, so durations must be 0 or more", call, d))
	}
}

func (l *Loop) step(delta time.Duration) {
	l.pass(delta, 0)
	l.runStepped(l.time.scaled(delta), delta, false)
}

// pass lets d pass, of which unseen is as in a pause.
func (l *Loop) pass(d, unseen time.Duration) {
	l.frames.end()
	t := &l.time
	if t.told > 0 {
		l.mail.link.current().catchUp()
	}
	if t.step(d); t.begun {
		t.lapse.unseen += unseen
	}
	t.timing.Ahead, t.timing.Unseen, t.timing.Game = 0, t.lapse.unseen, max(0, t.lapse.rested)
	l.mail.now = t.now()
	l.mail.deliverSignals()
}

func (l *Loop) runStepped(delta, realDelta time.Duration, idle bool) {
	t := &l.time
	t.timing, t.lapse.rested = seam.Timing{Unseen: t.lapse.unseen, Slept: t.timing.Game, Planned: l.planned(0)}, 0
	l.beginStepped(delta, realDelta, idle)
	l.frames.run(Input, Render, &l.mail)
	l.frames.end()
	l.mail.deliverSignals()
}

func (l *Loop) beginStepped(delta, realDelta time.Duration, idle bool) {
	l.rate.excludeFrame()
	l.demand.frameBegan()
	l.clock.mark(false)
	l.frames.begin(l.time.frame(delta, realDelta, idle), &l.time, nil, frameTiming{})
}
