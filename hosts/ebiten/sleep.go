package ebitenhost

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	// A sleeping Ebitengine misses a press whose release comes with it, as in a
	// touchpad's tap. So it stays up for this long after any input.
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

// waker is what began a pass of Ebitengine's loop.
type waker int

const (
	notAsleep waker = iota
	event           // of the window's, or a wake of the loop's
	alarm
)

// sleeper makes Ebitengine wait for an event between two passes. Only the
// deprecated FPSModeVsyncOffMinimum does that: with its suggested replacement,
// the loop still polls at 60 Hz.
type sleeper struct {
	asleep  bool
	vsync   bool // as it was before the sleep
	upUntil time.Time
	alarm   *time.Timer
}

// wakeEngine ends a sleep, or prevents the next. Safe from any goroutine.
func wakeEngine() {
	ebiten.ScheduleFrame() //nolint:staticcheck // it has no successor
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
	if !deadline.IsZero() {
		s.alarm = time.AfterFunc(time.Until(deadline), wakeEngine)
	}
	s.asleep, s.vsync = true, ebiten.IsVsyncEnabled()
	ebiten.SetFPSMode(ebiten.FPSModeVsyncOffMinimum) //nolint:staticcheck // it has no successor
}

// rise puts the mode back at the start of a pass, so that the app never sees it.
func (s *sleeper) rise() waker {
	if !s.asleep {
		return notAsleep
	}
	s.asleep = false
	ebiten.SetVsyncEnabled(s.vsync)
	if s.stop() {
		return alarm
	}
	return event
}

// stop removes the alarm, and reports whether it has rung.
func (s *sleeper) stop() (rung bool) {
	rung = s.alarm != nil && !s.alarm.Stop()
	s.alarm = nil
	return rung
}
