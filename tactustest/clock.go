package tactustest

import (
	"fmt"
	"sync"
	"time"

	"github.com/tactus/tactus/internal/seam"
)

// Clock is a wall clock that moves only when told to. It is an app.Clock, and
// its methods are safe from any goroutine.
type Clock struct {
	door

	mu        sync.Mutex
	now       time.Time
	sinceBoot time.Duration
	suspended time.Duration
}

type door = seam.Door[seam.SteadyClock]

// NewClock returns a clock that stands at start. Safe from any goroutine.
func NewClock(start time.Time) *Clock {
	c := &Clock{now: start.Round(0)}
	seam.Of(c).Read = c.monotonic
	return c
}

// Now returns the time that the clock shows. Safe from any goroutine.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now
}

// SinceBoot returns the time that has really passed, which is how the clock plugin
// tells Set from Advance. Safe from any goroutine.
func (c *Clock) SinceBoot() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.sinceBoot
}

// Advance lets d pass. Called in a callback, it stands for work that took d. Safe
// from any goroutine.
func (c *Clock) Advance(d time.Duration) { c.pass(d, 0) }

// Suspend lets d pass while the machine is suspended, so that a [Display] does not
// see it. Safe from any goroutine.
func (c *Clock) Suspend(d time.Duration) { c.pass(d, d) }

// Set edits the clock, as a user does in the system's settings. No time passes.
// Safe from any goroutine.
func (c *Clock) Set(t time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = t.Round(0)
}

func (c *Clock) pass(d, suspended time.Duration) {
	if d < 0 {
		panic(fmt.Sprintf("tactustest: %v cannot pass; use Set to turn the clock back", d))
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.now = c.now.Add(d)
	c.sinceBoot += d
	c.suspended += suspended
}

// monotonic is the time as a host's timers see it.
func (c *Clock) monotonic() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.sinceBoot - c.suspended
}
