package ebitenhost

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tactus/tactus/hosts/hostkit"
)

const (
	// A sleeping Ebitengine runs a pass for each event, with no vsync, and a mouse
	// sends up to 1,000 a second. So it stays up for this long after any input.
	linger = 250 * time.Millisecond
	// nap is how often input is read while no vsync holds Ebitengine's loop back.
	nap = 12 * time.Millisecond
)

// napUntil waits for next if that is near, and otherwise for one nap.
func napUntil(next time.Time) {
	wait := time.Until(next)
	if next.IsZero() || wait > 2*nap {
		wait = nap
	}
	time.Sleep(wait)
}

// cause is what began a pass of Ebitengine's loop.
type cause int

const (
	notAsleep cause = iota
	event           // of the window's, or a wake of the loop's
	alarm
)

// sleeper makes Ebitengine wait for an event between two passes. Only the
// deprecated FPSModeVsyncOffMinimum does that: with its suggested replacement,
// the loop still polls at 60 Hz.
type sleeper struct {
	waker   *hostkit.Waker
	asleep  bool
	vsync   bool // as it was before the sleep
	upUntil time.Time
	alarm   time.Time
}

func (s *sleeper) stayUp(now time.Time) { s.upUntil = now.Add(linger) }

func (s *sleeper) maySleep(now time.Time) bool { return !now.Before(s.upUntil) }

// sleep takes effect when the pass ends. It lasts until an event, the deadline
// or the shortest of the limits. Each of those may be zero, for none.
func (s *sleeper) sleep(deadline time.Time, limits ...time.Duration) {
	for _, limit := range limits {
		if end := time.Now().Add(limit); limit > 0 && (deadline.IsZero() || end.Before(deadline)) {
			deadline = end
		}
	}
	s.waker.WakeAt(deadline)
	s.asleep, s.vsync, s.alarm = true, ebiten.IsVsyncEnabled(), deadline
	ebiten.SetFPSMode(ebiten.FPSModeVsyncOffMinimum) //nolint:staticcheck // it has no successor
}

// rise puts the mode back at the start of a pass, so that the app never sees it.
func (s *sleeper) rise() cause {
	if !s.asleep {
		return notAsleep
	}
	s.asleep = false
	s.waker.WakeAt(time.Time{})
	ebiten.SetVsyncEnabled(s.vsync)
	if !s.alarm.IsZero() && time.Until(s.alarm) <= 0 {
		return alarm
	}
	return event
}
