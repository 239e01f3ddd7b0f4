package scope

import (
	"time"

	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// After is the scheduler's After on the scope's clock, unless s closes first. With
// schedule.On, it waits on that timeline instead. Owner only.
func (s *Scope) After(d time.Duration, fn func(), options ...schedule.Option) schedule.Timer {
	return s.time.After(d, fn, options...)
}

// Cycle is the scheduler's Cycle on the scope's clock, until s closes. A cadence in
// frames, or one with schedule.On, keeps that time instead. Owner only.
func (s *Scope) Cycle(cadence schedule.Cadence, fn func(schedule.Run), options ...schedule.Option) (schedule.Timer, error) {
	return s.time.Cycle(cadence, fn, options...)
}

// Debounce has fn called once wait has passed since the last trigger, as a search does
// when typing pauses. cancel drops a call that is waiting. The options are those of
// [Scope.After]. All three are for the owner only.
func (s *Scope) Debounce(wait time.Duration, fn func(), options ...schedule.Option) (trigger, cancel func()) {
	s.takes("Debounce", fn == nil)
	var timer schedule.Timer
	trigger = func() {
		timer.Cancel()
		timer = s.After(wait, fn, options...)
	}
	return trigger, func() { timer.Cancel() }
}

// Throttle has fn called at most once in an interval. A trigger calls it at once if the
// interval has passed. Those that come sooner make one call at its end, so the last
// change is never lost. cancel drops that call. The options are those of [Scope.After].
// All three are for the owner only.
func (s *Scope) Throttle(interval time.Duration, fn func(), options ...schedule.Option) (trigger, cancel func()) {
	s.takes("Throttle", fn == nil)
	options = append([]schedule.Option{schedule.Named(timeplugin.NameOf(fn))}, options...)
	var resting, owed bool
	endRest := func() {
		if resting = false; owed {
			trigger()
		}
	}
	trigger = func() {
		if owed = resting; !resting && !s.closed {
			resting = true
			s.After(interval, endRest, options...)
			fn()
		}
	}
	return trigger, func() { owed = false }
}
