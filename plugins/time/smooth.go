package timeplugin

import "time"

// smoother evens out the gaps between a vsync host's ticks. Without it, a stamp
// that is 2 ms late makes one frame long and the next short, although the display
// showed both for equally long: motion stutters, and a fixed-step simulation runs
// two steps in one frame and none in the next.
type smoother struct {
	// debt is how far the stamps are ahead of the smoothed time. It stays within
	// a refresh, so no time is gained or lost.
	debt time.Duration

	// For a coarse clock, which gives several ticks the same stamp:
	repeats     int           // of the latest stamp
	step, share time.Duration // the clock's last step, and one tick's part of it
	ahead       time.Duration // what those repeats have been given of the next step

	grid grid
}

const (
	// debtTicks is how slowly debt is paid back. At 64 a stamp that is 4 ms late
	// moves a delta by 0.06 ms, and a rate that is 0.1% off costs 1 ms of debt.
	debtTicks = 64
	// maxClockStep tells a coarse clock from a stall. Browsers that resist
	// fingerprinting round to 100 ms.
	maxClockStep = 250 * time.Millisecond
)

// smooth returns the time that a gap between two ticks stands for. refresh is 0 while
// it is unknown, and running says that the tick before this one was a refresh too.
func (s *smoother) smooth(gap, refresh time.Duration, running bool) time.Duration {
	if s.grid.holds(gap, refresh, running) {
		return s.snap(gap, refresh)
	}
	return s.repay(gap)
}

// snap rounds a gap to whole refreshes. A missed refresh shows at once, in full.
func (s *smoother) snap(gap, refresh time.Duration) time.Duration {
	s.debt += gap
	snapped := s.debt.Round(refresh)
	// Rounding alone would take a stamp that is 0.6 refreshes late for a missed
	// refresh, and then give the next tick no time at all.
	if leeway := refresh * 3 / 4; (s.debt-refresh).Abs() < leeway && gap < refresh+leeway {
		snapped = refresh
	}
	if snapped <= 0 {
		return 0
	}
	snapped += (s.debt - snapped) / debtTicks
	s.debt -= snapped
	return snapped
}

// repay passes a gap on as it is, along with the debt.
func (s *smoother) repay(gap time.Duration) time.Duration {
	s.debt += gap
	paid := max(0, s.debt)
	s.debt -= paid
	return paid
}

// interpolate shares each step of a coarse clock among the ticks that repeat a
// stamp. Otherwise one tick would get the whole step, and lose most of it to the clamp.
// running says that the tick before this one was a refresh too.
func (s *smoother) interpolate(gap time.Duration, running bool) time.Duration {
	if gap == 0 && running {
		s.repeats++
		given := max(0, min(s.share, s.step-s.ahead))
		s.ahead += given
		return given
	}
	if running && gap <= maxClockStep {
		s.step, s.share = gap, 0
		if s.repeats > 0 {
			s.share = gap / time.Duration(s.repeats+1)
		}
	}
	given := min(gap, s.ahead)
	s.repeats, s.ahead = 0, s.ahead-given
	return gap - given
}

// lag is how far the smoothed time is behind the latest stamp.
func (s *smoother) lag() time.Duration { return s.debt - s.ahead }
