package timeplugin

import (
	"fmt"
	"math"
	"time"

	"github.com/tactus/tactus/internal/callbacks"
	"github.com/tactus/tactus/internal/nanos"
)

// Frame is what a callback knows about the frame it runs in.
type Frame struct {
	// Number counts frames from 1.
	Number uint64
	// Delta is the game time that this frame covers: the real gap, clamped,
	// then scaled.
	Delta time.Duration
	// RealDelta is the gap since the last frame, neither clamped nor scaled.
	// After a pause or a sleep it is one interval.
	RealDelta time.Duration
	// Elapsed is the sum of all Deltas, this one included.
	Elapsed time.Duration
	// Uptime is the host's time since the first frame, pauses and sleep
	// included. Under Step it is the stepped time.
	Uptime time.Duration
	// Scale is the time scale in force.
	Scale float64
	// Idle is set when nothing has woken the loop for Config.IdleAfter.
	Idle bool
}

// SetScale sets how fast game time runs, from the next frame on. At 0 frames go
// on while Elapsed stands, and a negative scale counts as 0. NaN and infinity
// go to OnError and change nothing. Owner only.
func (l *Loop) SetScale(scale float64) {
	if math.IsNaN(scale) || math.IsInf(scale, 0) {
		l.report("SetScale", fmt.Errorf("the scale is %v; it must be a finite number, so it stays %v", scale, l.scale))
		return
	}
	l.scale = max(scale, 0)
}

// Scale returns the time scale that the next frame will have. Owner only.
func (l *Loop) Scale() float64 { return l.scale }

func (l *Loop) scaled(d time.Duration) time.Duration { return l.scaleCarry.Scale(d, l.scale) }

// beginFrame publishes the next frame and fixes which callbacks belong to it.
func (l *Loop) beginFrame(delta, realDelta time.Duration, idle bool) {
	l.snapshotMu.Lock()
	f := &l.frame
	f.Number++
	f.Delta, f.RealDelta = delta, realDelta
	f.Elapsed, f.Uptime = nanos.Add(f.Elapsed, delta), l.now()-l.epoch
	f.Scale, f.Idle = l.scale, idle
	l.snapshotMu.Unlock()

	l.frameOpen = true
	l.demand.frameBegan()
	l.rates.drawn, l.rates.probed = false, false
	for i := range l.phases {
		l.phases[i].Hold()
	}
}

// runPhases runs a stretch of the open frame. Posts go with Input.
func (l *Loop) runPhases(first, last Phase) {
	if l.meter.active {
		l.runMeasured(first, last)
		return
	}
	if first == Input && l.posts.pending() {
		l.posts.drain(l.report)
	}
	callbacks.CallAll(l.phases[first:last+1], &l.frame, l.report)
}

// endFrame closes the open frame, if there is one.
func (l *Loop) endFrame() {
	if !l.frameOpen {
		return
	}
	l.frameOpen = false
	callbacks.ReleaseAll(l.phases[:])
	if l.meter.active {
		l.publishMeasurement()
	}
}
