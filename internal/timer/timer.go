// Package timer reads real time, and waits for a deadline in a way that another
// goroutine can cut short.
package timer

import (
	"sync/atomic"
	"time"

	"github.com/benbjohnson/clock"
)

// Waiter is one goroutine's wait.
type Waiter interface {
	// Wait returns at deadline, or earlier after an Interrupt. With a zero
	// deadline it arms no timer. It may also return early for no reason.
	//
	// With near set, it has come back a moment early on purpose: the caller gets
	// ready, which is slow on caches gone cold, and ends with [SpinUntil].
	Wait(deadline time.Time) (near bool)
	// Interrupt ends the current Wait, or else the next. It never blocks, and is
	// safe from any goroutine, even after Close.
	Interrupt()
	// Close frees the waiter.
	Close()
}

// SpinUntil keeps the processor until the system clock reaches deadline.
func SpinUntil(deadline time.Time) {
	for time.Until(deadline) > 0 { //nolint:revive // spinning is the point
	}
}

// portable waits on one timer's channel, which Interrupt fires early. That is
// cheaper than a select over two channels, which counts in a crowd of loops.
type portable struct {
	now         func() time.Time // nil for the system clock
	timer       *time.Timer
	interrupted atomic.Bool
}

func (p *portable) init(now func() time.Time) {
	p.now, p.timer = now, time.NewTimer(time.Hour)
	p.timer.Stop()
}

func (p *portable) Wait(deadline time.Time) (near bool) {
	switch {
	case deadline.IsZero():
		p.timer.Stop()
	case p.now == nil:
		p.timer.Reset(time.Until(deadline))
	default:
		p.timer.Reset(deadline.Sub(p.now()))
	}
	// Interrupt sets its flag before the timer, and this reads the flag after it. So
	// either the flag is seen, or Interrupt's setting comes last.
	if !p.interrupted.Load() {
		<-p.timer.C
	}
	p.interrupted.Store(false)
	return false
}

func (p *portable) Interrupt() {
	if !p.interrupted.Swap(true) {
		p.timer.Reset(0)
	}
}

func (p *portable) Close() {}

type mock struct {
	interrupts chan struct{}
	clock      clock.Clock
}

func (m *mock) Wait(deadline time.Time) (near bool) {
	if deadline.IsZero() {
		m.await(nil)
		return false
	}
	before := m.clock.Now()
	if !before.Before(deadline) {
		return false
	}
	// A new timer each time, because resetting one that has fired can deadlock the mock.
	timer := m.clock.Timer(deadline.Sub(before))
	defer timer.Stop()
	// If the mock moved while the timer was being set, the timer is late.
	if m.clock.Now().Equal(before) {
		m.await(timer.C)
	}
	return false
}

func (m *mock) await(timeout <-chan time.Time) {
	select {
	case <-m.interrupts:
	case <-timeout:
	}
}

func (m *mock) Interrupt() {
	select {
	case m.interrupts <- struct{}{}:
	default:
	}
}

func (m *mock) Close() {}
