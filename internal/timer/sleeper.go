package timer

import (
	"sync/atomic"
	"time"

	"github.com/benbjohnson/clock"
)

// maxPrecise is how many loops may run frames at once and still be paced precisely.
// Each costs a descriptor, two system calls a frame and a short spin, and loops that
// spin keep each other from the processors. Go's timers, which a larger crowd gets,
// wake many loops at a time.
const maxPrecise = 4

// running counts the loops in the process that run frames and want precise pacing.
var running atomic.Int32

// Sleeper is one loop's wait between ticks. It is precise while the loop runs frames
// and few others do, and otherwise holds no descriptor.
type Sleeper struct {
	plain      Waiter
	precise    atomic.Pointer[Waiter] // nil while plain serves
	newPrecise func() Waiter
	counted    bool     // in running
	portable   portable // what plain points to, unless that is a mock; kept here to share cache lines
}

// NewSleeper returns a sleeper that waits where it can on what newPrecise returns,
// and otherwise on Go's timers. newPrecise may be nil, or return nil. Deadlines are
// on the clock now, or on the system's if that is nil.
func NewSleeper(now func() time.Time, newPrecise func() Waiter) *Sleeper {
	s := &Sleeper{newPrecise: newPrecise}
	s.portable.init(now)
	s.plain = &s.portable
	return s
}

// NewMockSleeper returns a sleeper that waits on the timers of a clock.Mock.
func NewMockSleeper(c clock.Clock) *Sleeper {
	return &Sleeper{plain: &mock{interrupts: make(chan struct{}, 1), clock: c}}
}

// UntilFrame is [Waiter.Wait] for a loop that runs frames.
func (s *Sleeper) UntilFrame(deadline time.Time) (near bool) {
	if s.newPrecise == nil {
		return s.plain.Wait(deadline)
	}
	if !s.counted {
		s.counted = true
		running.Add(1)
	}
	if running.Load() > maxPrecise {
		s.closePrecise()
		return s.plain.Wait(deadline)
	}
	if precise := s.precise.Load(); precise != nil {
		return (*precise).Wait(deadline)
	}
	if precise := s.newPrecise(); precise != nil {
		s.precise.Store(&precise)
	} else {
		s.newPrecise = nil
		s.Close()
	}
	return false // at once, because the new waiter has missed any Interrupt so far
}

// Rest is [Waiter.Wait] for a loop that is asleep or paused. It is never early on purpose.
func (s *Sleeper) Rest(deadline time.Time) {
	s.Close()
	s.plain.Wait(deadline)
}

// Interrupt is [Waiter.Interrupt].
func (s *Sleeper) Interrupt() {
	s.plain.Interrupt()
	if precise := s.precise.Load(); precise != nil {
		(*precise).Interrupt()
	}
}

// Close frees what the sleeper holds.
func (s *Sleeper) Close() {
	s.closePrecise()
	if s.counted {
		s.counted = false
		running.Add(-1)
	}
}

func (s *Sleeper) closePrecise() {
	if precise := s.precise.Load(); precise != nil {
		s.precise.Store(nil)
		(*precise).Close()
	}
}
