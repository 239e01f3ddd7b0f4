package clockplugin

import "time"

// anchor is a recent sample from which later ones are worked out, because the
// system calls behind the boot clock cost more than the rest of a frame.
type anchor struct{ at sample }

func (a *anchor) set(at sample) { a.at = at }

// extend returns the sample for now, unless the boot clock has to be read.
func (a *anchor) extend(now time.Time) (_ sample, ok bool) {
	passed := now.Sub(a.at.now)
	return sample{now: now, boot: a.at.boot + passed}, keptStep(now.Round(0).Sub(a.at.now), passed)
}

// keptStep reports whether the wall clock and Go's monotonic one moved alike over
// a short time. A suspend or an edit would move only the wall clock.
func keptStep(wall, monotonic time.Duration) bool {
	return monotonic >= 0 && monotonic < minJump/2 && (wall-monotonic).Abs() < time.Millisecond
}
