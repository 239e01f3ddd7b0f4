package timeplugin

import "time"

// stamps turns a host's timestamps into gaps, which are never negative.
type stamps struct {
	seen bool
	last time.Time
}

// advance takes the next stamp. One that is up to maxJitter before the last is
// ignored, or that time would count twice. One further back means that the clock
// was set, and counting goes on from there.
func (s *stamps) advance(stamp time.Time, maxJitter time.Duration) (gap time.Duration) {
	if s.seen {
		gap = stamp.Sub(s.last)
	}
	if gap >= 0 || gap < -maxJitter {
		s.seen, s.last = true, stamp
	}
	return max(gap, 0)
}
