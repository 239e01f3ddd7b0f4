package clockplugin

import (
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/timer"
)

// source reads an app's clock as two: the wall clock, which can be edited, and
// a steady one that counts the time that really passed, suspends included.
type source struct {
	clock     app.Clock
	sinceBoot func() time.Duration // nil if the clock cannot tell
	anchor    *anchor              // set if sinceBoot is the system's

	last   sample
	wall   time.Time
	steady time.Duration
}

type sample struct {
	now  time.Time
	boot time.Duration
}

func newSource(clock app.Clock) source {
	s := source{clock: clock}
	if own, ok := clock.(interface{ SinceBoot() time.Duration }); ok {
		s.sinceBoot = own.SinceBoot
	} else if now := clock.Now(); now != now.Round(0) {
		// Only real time carries a monotonic reading.
		s.sinceBoot, s.anchor = timer.SinceBoot(now), new(anchor)
	}
	s.last = s.sample()
	s.wall = s.last.now.Round(0)
	return s
}

// sample reads both clocks at one moment.
func (s *source) sample() sample {
	if s.sinceBoot == nil {
		return sample{now: s.clock.Now()}
	}
	if s.anchor == nil {
		return s.readBoth()
	}
	next, ok := s.anchor.extend(s.clock.Now())
	if !ok {
		next = s.readBoth()
		s.anchor.set(next)
	}
	return next
}

// readBoth reads the wall clock between two readings of the boot clock. If the
// process stalls among them, it must not see an edit that never was: it tries
// again, and in the end takes the boot time between the two that fits best.
func (s *source) readBoth() sample {
	for attempt := 1; ; attempt++ {
		before, now, after := s.sinceBoot(), s.clock.Now(), s.sinceBoot()
		if after-before < minJump/10 {
			return sample{now: now, boot: before}
		}
		if attempt == 3 {
			unedited := s.last.boot + now.Round(0).Sub(s.wall)
			return sample{now: now, boot: min(max(unedited, before), after)}
		}
	}
}

// advance takes a new sample, and returns the edit that it shows, or 0.
func (s *source) advance() (edit time.Duration) {
	next := s.sample()
	if next.boot < s.last.boot {
		return 0 // the anchor's estimate was a little ahead of the boot clock
	}
	wall := next.now.Round(0)
	moved := wall.Sub(s.wall)
	passed := next.boot - s.last.boot
	if s.sinceBoot == nil {
		if moved < 0 && moved > -minJump {
			return 0
		}
		passed = max(moved, 0)
	}
	s.last, s.wall = next, wall
	s.steady += passed
	if edit = moved - passed; edit.Abs() < minJump {
		return 0
	}
	return edit
}
