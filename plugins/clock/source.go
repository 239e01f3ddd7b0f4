package clockplugin

import (
	"time"

	"github.com/tactus/tactus/app"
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
		s.sinceBoot, s.anchor = systemSinceBoot(now), new(anchor)
	}
	s.last = s.sample()
	s.wall = s.last.now.Round(0)
	return s
}

// sample reads both clocks at one moment. It needs no lock.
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

func (s *source) readBoth() sample {
	for attempt := 1; ; attempt++ {
		before := s.sinceBoot()
		now := s.clock.Now()
		// A process stopped between the readings would see an edit that never was.
		if s.sinceBoot()-before < minJump/10 || attempt == 3 {
			return sample{now: now, boot: before}
		}
	}
}

// take moves on to a sample, and returns the edit that it shows, or 0.
func (s *source) take(next sample) (edit time.Duration) {
	if next.boot < s.last.boot {
		return 0 // another goroutine got here first with a later one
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
