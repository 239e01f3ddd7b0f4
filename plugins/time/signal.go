package timeplugin

import (
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/internal/nanos"
)

// Signal has a handler run on the owner, at the request of any goroutine or at a
// deadline. Unlike a post it cannot be refused, because it carries no data: raises
// that come together run the handler once. For data, use an [Inbox]. Signals have
// nothing to do with the phase [Signals].
type Signal struct {
	loop     *Loop
	index    int // in the set, or -1 once closed
	name     string
	handler  func()
	raised   atomic.Bool
	deadline time.Duration
	delay    time.Duration // of a RaiseAfter since the latest tick, or else Never
}

// NewSignal returns a signal whose handler runs on the owner, outside any frame:
// at the latest at the start of the next tick or step, paused or not, or else
// during Stop. It lasts until [Signal.Close]. Owner only.
func (l *Loop) NewSignal(name string, handler func()) *Signal {
	if handler == nil {
		panic("tactus: NewSignal with a nil handler; pass a function")
	}
	s := &Signal{loop: l, index: len(l.mail.signals.all), name: name, handler: handler, deadline: nanos.Never, delay: nanos.Never}
	l.mail.signals.all = append(l.mail.signals.all, s)
	return s
}

// Raise asks for the handler to run. It runs no frame by itself; for that the
// handler calls [Loop.Wake] or [Loop.RequestFrame]. Safe from any goroutine.
func (s *Signal) Raise() {
	if !s.raised.Swap(true) {
		s.loop.mail.signals.raised.Store(true)
		s.loop.mail.link.requestTick()
	}
}

// RaiseAfter sets the signal's one deadline, after d of unscaled time. In a callback,
// and under Step, d counts from the latest tick or step. Between a host's ticks it
// counts from now. A sleeping or paused loop ticks for the deadline; a running one
// meets it at the next frame. Owner only.
func (s *Signal) RaiseAfter(d time.Duration) {
	if s.index < 0 {
		return
	}
	l, d := s.loop, max(d, 0)
	from := l.mail.now
	s.delay = nanos.Never
	if l.isBetweenTicks() && l.clock.marked {
		from = nanos.Add(from, l.clock.sinceMark())
		s.delay, l.mail.signals.estimated = d, true
	}
	l.mail.signals.setDeadline(s, nanos.Add(from, d))
	l.mail.link.requestTick()
}

// Cancel drops the deadline that RaiseAfter set. Owner only.
func (s *Signal) Cancel() {
	s.delay = nanos.Never
	s.loop.mail.signals.setDeadline(s, nanos.Never)
}

// Close frees the signal. Its handler never runs again, and its methods then do
// nothing. Owner only.
func (s *Signal) Close() {
	if s.index >= 0 {
		s.Cancel()
		s.raised.Store(true) // so that Raise has nothing to do
		s.loop.mail.signals.remove(s)
	}
}
