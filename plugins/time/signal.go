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
	serial   int64 // orders the signals that ring together
	name     string
	handler  func() // nil once closed
	foreign  bool   // a host or a tool made it, so a playback has no such signal
	raised   atomic.Bool
	deadline time.Duration

	inDeadlines, inRound int // its places in the set's heaps
}

// NewSignal returns a signal whose handler runs on the owner, outside any frame:
// at the latest at the start of the next tick or step, paused or not, or else
// during Stop. It lasts until [Signal.Close]. Owner only.
func (l *Loop) NewSignal(name string, handler func()) *Signal {
	if handler == nil {
		panic("tactus: NewSignal with a nil handler; pass a function")
	}
	l.mail.signals.made++
	return &Signal{loop: l, serial: l.mail.signals.made, name: name, handler: handler, foreign: l.playback.IsOutside(), deadline: nanos.Never}
}

// Raise asks for the handler to run. It runs no frame by itself; for that the
// handler calls [Loop.Wake] or [Loop.RequestFrame]. Safe from any goroutine.
func (s *Signal) Raise() {
	if !s.raised.Swap(true) && (s.loop.mail.signals.raise(s) || s.isTheHosts()) {
		s.loop.mail.link.requestTick()
	}
}

// RaiseAfter sets the signal's one deadline, after d of unscaled time. The loop ticks
// for it even when asleep or paused, but at the full rate meets it with the next
// frame. Owner only.
func (s *Signal) RaiseAfter(d time.Duration) {
	switch l := s.loop; {
	case s.handler == nil:
		return
	case s.isTheHosts():
		l.audience.alarms[s] = nanos.Add(l.audience.now, max(d, 0))
	default:
		l.mail.signals.setDeadline(s, nanos.Add(nanos.Add(l.mail.now, l.ahead()), max(d, 0)))
	}
	s.loop.mail.link.requestTick()
}

// Cancel drops the deadline that RaiseAfter set. Owner only.
func (s *Signal) Cancel() {
	if s.foreign {
		delete(s.loop.audience.alarms, s)
	}
	s.loop.mail.signals.setDeadline(s, nanos.Never)
}

// Close frees the signal. Its handler never runs again, and its methods then do
// nothing. Owner only.
func (s *Signal) Close() {
	s.Cancel()
	s.raised.Store(true) // so that Raise has nothing to do
	s.handler = nil
}

func (s *Signal) isDue(now time.Duration) bool { return s.deadline <= now && s.deadline != nanos.Never }
