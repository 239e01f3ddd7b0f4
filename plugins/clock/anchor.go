package clockplugin

import (
	"sync"
	"time"
)

// anchor is a recent sample from which later ones are worked out, because the
// system calls behind the boot clock cost more than the rest of a frame.
type anchor struct {
	mu sync.Mutex
	at sample
}

func (a *anchor) set(at sample) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.at = at
}

// extend returns the sample for now, unless the boot clock has to be read.
func (a *anchor) extend(now time.Time) (_ sample, ok bool) {
	a.mu.Lock()
	at := a.at
	a.mu.Unlock()
	passed := now.Sub(at.now)
	return sample{now: now, boot: at.boot + passed}, keptStep(now.Round(0).Sub(at.now), passed)
}

// keptStep reports whether the wall clock and Go's monotonic one show a short
// stretch with no suspend and no edit, either of which parts them.
func keptStep(wall, monotonic time.Duration) bool {
	return monotonic >= 0 && monotonic < minJump/2 && (wall-monotonic).Abs() < time.Millisecond
}
