package timeplugin

import (
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/nanos"
)

// Signal is a doorbell from any goroutine to the owner. Unlike a post it cannot
// be refused, because it carries nothing: raises that come together ring once,
// and the plugin keeps its own data for the handler to collect.
type Signal struct {
	loop     *Loop
	name     string
	handler  func()
	raised   atomic.Bool
	deadline time.Duration
}

type signals struct {
	all      []*Signal
	raised   atomic.Bool
	deadline time.Duration // no later than the earliest of all
}

// NewSignal returns a signal whose handler runs on the owner, outside any frame:
// at the latest at the start of the next tick or step, paused or not, or else
// during Stop. A signal lasts for the app's life. Owner only.
func (l *Loop) NewSignal(name string, handler func()) *Signal {
	if handler == nil {
		panic("tactus: NewSignal with a nil handler; pass a function")
	}
	s := &Signal{loop: l, name: name, handler: handler, deadline: nanos.Never}
	l.signals.all = append(l.signals.all, s)
	return s
}

// Raise asks for the handler to run. It runs no frame by itself; for that the
// handler calls [Loop.Wake] or [Loop.RequestFrame]. Safe from any goroutine.
func (s *Signal) Raise() {
	if !s.raised.Swap(true) {
		s.loop.signals.raised.Store(true)
		s.loop.link.nudge()
	}
}

// RaiseAfter sets the signal's one deadline, d of unscaled time after the latest
// tick or step. A sleeping or paused loop ticks for it; a running one meets it
// at the next frame. Owner only.
func (s *Signal) RaiseAfter(d time.Duration) {
	s.setDeadline(nanos.Add(s.loop.now(), max(d, 0)))
	s.loop.link.nudge()
}

// Cancel drops the deadline that RaiseAfter set. Owner only.
func (s *Signal) Cancel() { s.setDeadline(nanos.Never) }

func (s *Signal) setDeadline(deadline time.Duration) {
	if s.deadline == deadline {
		return
	}
	s.deadline = deadline
	signals := &s.loop.signals
	signals.deadline = nanos.Never
	for _, other := range signals.all {
		signals.deadline = min(signals.deadline, other.deadline)
	}
}

func (l *Loop) deliverSignals() {
	if l.signals.raised.Load() || l.signals.deadline <= l.now() {
		l.runHandlers()
	}
}

// settleSignals delivers until handlers raise no more, because in Stop there is
// no next tick. The bound is for one that always raises itself.
func (l *Loop) settleSignals() {
	const maxRounds = 100
	for round := 0; round < maxRounds && l.signals.raised.Load(); round++ {
		l.runHandlers()
	}
}

func (l *Loop) runHandlers() {
	l.signals.raised.Store(false)
	finished := false
	defer func() {
		if !finished { // a handler called runtime.Goexit, and the rest are still owed
			l.signals.raised.Store(true)
		}
	}()
	for _, s := range l.signals.all {
		due := s.deadline <= l.now() && s.deadline != nanos.Never
		if due {
			s.Cancel()
		}
		if s.raised.Swap(false) || due {
			l.report(s.name, guard.Run(s.handler))
		}
	}
	finished = true
}
