package scope

import (
	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// OnFrame is the loop's OnFrame, until s closes. The Frame has the scope's Delta
// and Elapsed, and its Scale takes in every scale and pause that applies to s.
// Owner only, as is remove.
func (s *Scope) OnFrame(phase timeplugin.Phase, fn func(timeplugin.Frame), options ...timeplugin.Option) (remove func()) {
	if !s.takes("OnFrame", fn == nil) {
		return func() {}
	}
	remove = s.loop.OnFrame(phase, s.inScopeTime(fn), s.namedAfter(fn, options)...)
	return s.ownUntilEnded(s.callback(fn, options, remove))
}

// Once is the loop's Once, unless s closes first. The Frame is as in [Scope.OnFrame].
// Owner only, as is cancel.
func (s *Scope) Once(phase timeplugin.Phase, fn func(timeplugin.Frame), options ...timeplugin.Option) (cancel func()) {
	if !s.takes("Once", fn == nil) {
		return func() {}
	}
	call := s.inScopeTime(fn)
	remove := s.loop.Once(phase, func(f timeplugin.Frame) {
		cancel()
		call(f)
	}, s.namedAfter(fn, options)...)
	return s.ownUntilEnded(s.callback(fn, options, remove))
}

// OnDemand is the loop's OnDemand, until s closes. The Frame is as in [Scope.OnFrame].
// request is safe from any goroutine; OnDemand and remove are for the owner only.
func (s *Scope) OnDemand(phase timeplugin.Phase, fn func(timeplugin.Frame), options ...timeplugin.Option) (request, remove func()) {
	if !s.takes("OnDemand", fn == nil) {
		return func() {}, func() {}
	}
	request, remove = s.loop.OnDemand(phase, s.inScopeTime(fn), s.namedAfter(fn, options)...)
	return request, s.ownUntilEnded(s.callback(fn, options, remove))
}

func (s *Scope) callback(fn any, options []timeplugin.Option, remove func()) owned {
	return owned{kind: "callback", name: seam.Of(s.loop).GivenName(options), fn: fn, end: remove}
}

func (s *Scope) inScopeTime(fn func(timeplugin.Frame)) func(timeplugin.Frame) {
	last := s.Elapsed()
	return func(f timeplugin.Frame) {
		rate := s.rate
		if s.changedIn == f.Number {
			rate = s.rateBefore
		}
		fn(s.localize(f, &last, rate))
	}
}

// namedAfter names a wrapped callback after the user's function, unless options name it.
func (s *Scope) namedAfter(fn any, options []timeplugin.Option) []timeplugin.Option {
	return append([]timeplugin.Option{timeplugin.Named(s.name + ": " + timeplugin.NameOf(fn))}, options...)
}

// Follow is for what moves on the scope's clock, as the anim plugin's playbacks do.
// It has move called early in the animate phase of each frame or, under a [Manual]
// scope, in each Advance. The Frame is as in OnFrame, but with the Scale that holds
// from now on. Unless remove is called first, closed is called when s closes, after
// the deferred functions. Owner only, as is remove.
func (s *Scope) Follow(move func(timeplugin.Frame), closed func()) (remove func()) {
	if !s.takes("Follow", move == nil || closed == nil) {
		s.guard(closed)
		return func() {}
	}
	last := s.Elapsed()
	unfollow := s.followers.On(func(f timeplugin.Frame) { move(s.localize(f, &last, s.rate)) })
	s.latest = &s.owned
	forget := push(&s.owned, owned{kind: "follower", fn: move, end: func() {
		unfollow()
		closed()
	}})
	return func() {
		forget()
		unfollow()
	}
}
