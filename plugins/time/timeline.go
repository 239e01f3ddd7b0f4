package timeplugin

import (
	"fmt"
	"math"
	"time"

	"github.com/tactus/tactus/internal/nanos"
	"github.com/tactus/tactus/internal/seam"
)

// Uptime returns the unscaled time since the first frame, as of the latest tick
// or step. In a frame it equals the frame's Uptime; in a pause or a sleep it
// goes on. Owner only.
func (l *Loop) Uptime() time.Duration { return l.time.uptime() }

// SetScale sets how fast game time runs, from the next frame on. At 0 frames go
// on while Elapsed stands, and a negative scale counts as 0. NaN and infinity
// go to OnError and change nothing. Owner only.
func (l *Loop) SetScale(scale float64) {
	if math.IsNaN(scale) || math.IsInf(scale, 0) {
		l.ctx.Report("SetScale", fmt.Errorf("the scale is %v; it must be a finite number, so it stays %v", scale, l.time.scale))
		return
	}
	l.time.scale = max(scale, 0)
	l.replan()
}

// Scale returns the time scale that the next frame will have. Owner only.
func (l *Loop) Scale() float64 { return l.time.scale }

// timeline counts the time that has passed. It reads no clock: ticks and steps
// move it, and only forwards.
//
// The two are summed apart. Frames are paced in host time, so a Step between two
// ticks does not bring the next frame forward.
type timeline struct {
	host    time.Duration // the sum of the gaps between ticks
	stepped time.Duration // the sum of the steps
	epoch   time.Duration // now() at Uptime 0
	elapsed time.Duration // of the latest frame
	moves   uint64
	begun   bool // the first frame has fixed the epoch

	lapse    lapse
	timing   seam.Timing
	restRate float64       // of game time in a sleep: the scale while a game timer waits, or else 0
	told     time.Duration // how far past the latest tick a caller was last told that it is
	pinned   bool          // timing is the present, even between ticks

	scale      float64
	scaleCarry nanos.Carry
	stepCarry  nanos.Carry
}

func (t *timeline) now() time.Duration { return nanos.Add(t.host, t.stepped) }

func (t *timeline) uptime() time.Duration {
	if !t.begun {
		return 0
	}
	return t.now() - t.epoch
}

func (t *timeline) times(timing *seam.Timing) seam.Times {
	now := seam.Times{Game: nanos.Add(t.elapsed, timing.Game)}
	if t.begun {
		now.Real = nanos.Add(t.uptime(), timing.Ahead)
		now.Visible = now.Real - timing.Unseen
	}
	return now
}

func (t *timeline) tick(gap time.Duration) {
	t.moves, t.told, t.pinned = t.moves+1, 0, false
	t.host = nanos.Add(t.host, gap)
	if !t.begun {
		t.epoch = t.now()
	}
}

// step passes d. Unlike the gap before a first tick, a first step is part of Uptime.
func (t *timeline) step(d time.Duration) {
	if !t.begun {
		t.epoch = t.now()
	}
	t.moves, t.pinned = t.moves+1, false
	t.stepped = nanos.Add(t.stepped, d)
}

// frameSpan is the stretch of time that a frame covers. Unlike a Frame, it is small
// enough for the compiler to keep in registers.
type frameSpan struct {
	delta, realDelta time.Duration
	scale            float64
	idle             bool
}

// frame moves game time on for a frame that begins now, with the timing that is set.
func (t *timeline) frame(delta, realDelta time.Duration, idle bool) frameSpan {
	t.begun, t.elapsed = true, nanos.Add(nanos.Add(t.elapsed, t.timing.Slept), delta)
	return frameSpan{delta, realDelta, t.scale, idle}
}

// wake ends a rest with a frame of the given Delta, and returns the game time that
// was slept beyond it.
func (t *timeline) wake(delta time.Duration) (slept time.Duration) {
	slept, t.lapse.rested = max(0, t.lapse.rested-delta), min(0, t.lapse.rested-delta)
	if t.restRate == 0 {
		t.lapse.rested = 0
	}
	return slept
}

func (t *timeline) scaled(d time.Duration) time.Duration { return t.scaleCarry.Scale(d, t.scale) }

// rounded turns a step into whole nanoseconds, and carries the fraction over.
func (t *timeline) rounded(ns float64) time.Duration { return t.stepCarry.Round(ns) }
