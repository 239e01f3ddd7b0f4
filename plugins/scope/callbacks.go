package scope

import (
	"path"
	"reflect"
	"runtime"
	"time"

	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// OnFrame is the loop's OnFrame, until s closes. The Frame has the scope's Delta
// and Elapsed, and its Scale takes in every scale and pause that applies to s.
// Owner only, as is remove.
func (s *Scope) OnFrame(phase timeplugin.Phase, fn func(timeplugin.Frame), options ...timeplugin.Option) (remove func()) {
	if fn == nil {
		panic("tactus: OnFrame with a nil callback; pass a function")
	}
	if s.closed {
		return func() {}
	}
	name := s.name + ": " + path.Base(runtime.FuncForPC(reflect.ValueOf(fn).Pointer()).Name())
	last := s.Elapsed()
	remove = s.loop.OnFrame(phase, func(f timeplugin.Frame) {
		rate := s.rate
		if s.changedIn == f.Number {
			rate = s.rateBefore
		}
		fn(s.localize(f, &last, rate))
	}, append([]timeplugin.Option{timeplugin.Named(name)}, options...)...)
	return s.own(remove, remove)
}

// Follow is for what moves on the scope's clock, as the anim plugin's playbacks do.
// It has move called early in the animate phase of each frame or, under a [Manual]
// scope, in each Advance. The Frame is as in OnFrame, but with the Scale that holds
// from now on. Unless remove is called first, closed is called when s closes, after
// the deferred functions. Owner only, as is remove.
func (s *Scope) Follow(move func(timeplugin.Frame), closed func()) (remove func()) {
	if move == nil || closed == nil {
		panic("tactus: Follow with a nil callback; pass two functions")
	}
	if s.closed {
		s.guard(closed)
		return func() {}
	}
	last := s.Elapsed()
	remove = s.followers.On(func(f timeplugin.Frame) { move(s.localize(f, &last, s.rate)) })
	return s.own(remove, func() {
		remove()
		closed()
	})
}

// own has onClose called when s closes, and returns a remove that also undoes that.
func (s *Scope) own(remove, onClose func()) func() {
	forget := push(&s.callbacks, onClose)
	return func() {
		forget()
		remove()
	}
}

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
