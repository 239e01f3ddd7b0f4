// Package timer waits for a deadline in a way that another goroutine can cut short.
package timer

import (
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

// doorbell remembers one ring.
type doorbell chan struct{}

func (d doorbell) Interrupt() {
	select {
	case d <- struct{}{}:
	default:
	}
}

func (d doorbell) await(timeout <-chan time.Time) {
	select {
	case <-d:
	case <-timeout:
	}
}

type portable struct {
	doorbell
	now   func() time.Time
	timer *time.Timer
}

// NewPortable returns a waiter on Go's timers, for deadlines on the given clock.
func NewPortable(now func() time.Time) Waiter {
	p := &portable{doorbell: make(doorbell, 1), now: now, timer: time.NewTimer(time.Hour)}
	p.timer.Stop()
	return p
}

func (p *portable) Wait(deadline time.Time) (near bool) {
	if !deadline.IsZero() {
		p.timer.Reset(deadline.Sub(p.now()))
		defer p.timer.Stop()
	}
	p.await(p.timer.C)
	return false
}

func (p *portable) Close() {}

type mock struct {
	doorbell
	clock clock.Clock
}

// NewMock returns a waiter on the timers of a clock.Mock.
func NewMock(c clock.Clock) Waiter { return &mock{doorbell: make(doorbell, 1), clock: c} }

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

func (m *mock) Close() {}
