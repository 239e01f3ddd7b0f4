package timeplugin

import (
	"time"

	"github.com/tactus/tactus/internal/seam"
)

// TimeLeft returns the time until the next frame is due, on the app's clock. Under
// Step it is the step's delta less the work so far. It is 0 outside a frame, and in
// a frame that has run past that time.
//
// A bare Step, or a host on a clock of your own, reads no clock until the first call, so
// in that one frame the work counts from the call. A recording holds its results. Owner only.
func (l *Loop) TimeLeft() time.Duration {
	l.clock.markAlways = true
	if l.frames.stage != running {
		return 0
	}
	if r, ok := l.playback.Read(seam.FromTimeLeft); ok {
		return time.Duration(max(0, r.Value))
	}
	budget := l.frames.current.RealDelta
	if d := l.frames.driver; d != nil {
		budget = d.untilNextFrame()
	}
	left := max(0, budget-l.clock.sinceMark())
	l.playback.Write(seam.Reading{Source: seam.FromTimeLeft, Value: int64(left)})
	return left
}

func (l calls) HostPresents() bool {
	d := l.frames.driver
	return l.frames.stage == running && d != nil && (d.host.VSync || d.host.Presents)
}

// untilNextFrame counts from the latest tick.
func (d *Driver) untilNextFrame() time.Duration {
	l := d.loop
	wait := d.pacer.due(l.rate.cadence(d.activity()), l.rate.full) - l.time.host
	if d.host.VSync {
		wait = wait.Round(l.rate.display.refresh(0))
	}
	return wait - max(0, d.smoother.debt)
}
