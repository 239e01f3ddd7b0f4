package timeplugin

import (
	"fmt"
	"math"
	"time"

	"github.com/tactus/tactus/internal/nanos"
)

// Uptime returns the unscaled time since the first frame, as of the latest tick
// or step. In a frame it equals the frame's Uptime; in a pause or a sleep it
// goes on. Owner only.
func (l *Loop) Uptime() time.Duration { return l.time.uptime() }

// Ticks counts the ticks and steps so far, the current one included, whether or
// not they ran a frame. A plugin can key a cached value on it. Owner only.
func (l *Loop) Ticks() uint64 { return l.time.moves }

// SetScale sets how fast game time runs, from the next frame on. At 0 frames go
// on while Elapsed stands, and a negative scale counts as 0. NaN and infinity
// go to OnError and change nothing. Owner only.
func (l *Loop) SetScale(scale float64) {
	if math.IsNaN(scale) || math.IsInf(scale, 0) {
		l.ctx.Report("SetScale", fmt.Errorf("the scale is %v; it must be a finite number, so it stays %v", scale, l.time.scale))
		return
	}
	l.time.scale = max(scale, 0)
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
	moves   uint64
	begun   bool // the first frame has fixed the epoch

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

func (t *timeline) tick(gap time.Duration) {
	t.moves++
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
	t.moves++
	t.stepped = nanos.Add(t.stepped, d)
}

// frame returns the times of a frame that begins now.
func (t *timeline) frame(delta, realDelta time.Duration, idle bool) Frame {
	t.begun = true
	return Frame{Delta: delta, RealDelta: realDelta, Uptime: t.uptime(), Scale: t.scale, Idle: idle}
}

func (t *timeline) scaled(d time.Duration) time.Duration { return t.scaleCarry.Scale(d, t.scale) }

// rounded turns a step into whole nanoseconds, and carries the fraction over.
func (t *timeline) rounded(ns float64) time.Duration { return t.stepCarry.Round(ns) }
