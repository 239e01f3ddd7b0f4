package scope

import (
	"fmt"
	"math"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// clock is a scope's time. It is worked out when read, not counted in each frame.
type clock struct {
	time      *schedule.Local
	source    schedule.Timeline            // the time that it follows in the end
	inherits  bool                         // it follows that through its parent
	followers *app.Event[timeplugin.Frame] // told when source has moved

	scale   float64
	paused  bool
	covered bool // by a pushed state, which is a pause that Resume does not end

	// What the scales and pauses of this scope and those above it come to.
	frozen bool
	rate   float64

	// The rate at which frame number changedIn ran, before it was changed.
	rateBefore float64
	changedIn  uint64
}

func (s *Scope) startClock(follows schedule.Timeline) {
	s.clock = clock{source: follows, followers: s.animate, scale: 1}
	if s.inherits = follows == schedule.Game && s.parent != nil; s.inherits {
		s.time, s.source, s.followers = s.parent.time.Branch(), s.parent.source, s.parent.followers
	} else {
		s.time = s.scheduler.NewLocal(follows)
	}
	if follows == schedule.Manual {
		s.followers = app.NewEvent[timeplugin.Frame](s.plugin, s.name)
	}
	s.updateRates()
}

// localize puts a frame into the scope's time, for a callback that last ran at *last.
func (s *Scope) localize(f timeplugin.Frame, last *time.Duration, rate float64) timeplugin.Frame {
	length := f.Delta
	if s.source != schedule.Game {
		f.Scale, length = 1, f.RealDelta
	}
	f.Scale *= rate
	f.Elapsed = s.Elapsed()
	f.Delta, *last = max(0, f.Elapsed-*last), max(f.Elapsed, *last)
	// A sleep is in Elapsed, and in no Delta. The microsecond allows for rounding.
	most := float64(length) * max(rate, s.rate)
	if s.source != schedule.Manual && float64(f.Delta-time.Microsecond) > most && !s.deltaHoldsSleep() {
		f.Delta = time.Duration(most)
	}
	return f
}

// updateRates passes a change of scale or pause down the tree.
func (s *Scope) updateRates() {
	if frame := s.loop.Frame().Number; s.changedIn != frame {
		s.rateBefore, s.changedIn = s.rate, frame
	}
	s.frozen = s.paused || s.covered || s.parent != nil && s.parent.frozen
	switch {
	case s.frozen:
		s.rate = 0
	case s.inherits && !s.closed:
		s.rate = min(s.scale*s.parent.rate, math.MaxFloat64)
	default:
		s.rate = s.scale
	}
	s.time.SetRate(s.rate)
	for child := s.children.Front(); child != nil; child = child.Next() {
		child.Value.(*Scope).updateRates()
	}
}

// Elapsed returns the time that has passed in s since it was made. Owner only.
func (s *Scope) Elapsed() time.Duration { return s.time.Now() }

// SetScale sets how fast s runs beside the time that it follows, from now on. A
// negative scale counts as 0. NaN and infinity go to OnError and change nothing.
// Owner only.
func (s *Scope) SetScale(scale float64) {
	if math.IsNaN(scale) || math.IsInf(scale, 0) {
		s.plugin.Report(s.name, fmt.Errorf("SetScale(%v); the scale must be a finite number, so it stays %v", scale, s.scale))
		return
	}
	s.scale = max(scale, 0)
	s.updateRates()
}

// Scale returns what SetScale set, which is 1 at first. Owner only.
func (s *Scope) Scale() float64 { return s.scale }

// Pause stops the clocks of s and of all scopes below it. Their timers and
// animations stand, and let the loop sleep. Pauses do not add up. Owner only.
func (s *Scope) Pause() {
	s.paused = true
	s.updateRates()
}

// Resume ends a Pause of s. A paused parent still holds it. Owner only.
func (s *Scope) Resume() {
	s.paused = false
	s.updateRates()
}

// IsPaused reports whether s or a scope above it is paused. Owner only.
func (s *Scope) IsPaused() bool { return s.frozen }

// Advance moves a [Manual] scope on by d, times its scale, and runs the timers and
// then the animations of s and of the scopes that follow it. Called from a fixed
// step, they keep step time at any frame rate. It panics for any other scope, for a
// negative d, and inside one of those timers. Owner only.
func (s *Scope) Advance(d time.Duration) {
	if s.source != schedule.Manual || s.inherits {
		panic(fmt.Sprintf("tactus: Advance on the scope %q, which moves by itself; make it with the option Manual", s.name))
	}
	if s.closed {
		return
	}
	s.time.Advance(d)
	s.followers.Emit(s.loop.Frame())
}
