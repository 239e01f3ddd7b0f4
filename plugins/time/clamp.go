package timeplugin

import (
	"cmp"
	"time"

	"github.com/tactus/tactus/internal/seam"
)

const defaultClamp = 50 * time.Millisecond

// clamp turns a stall into a slow-down, where the world would otherwise jump. It
// returns how much of a gap since the last frame counts.
func (d *Driver) clamp(gap time.Duration) time.Duration {
	l := d.loop
	limit := l.planned(d.pacer.longest)
	if gap > limit && l.cfg.MaxDelta == 0 {
		var take time.Duration
		if steppers := seam.Of(l).Steppers; steppers != nil {
			take = steppers.Take()
		}
		limit = max(limit, cmp.Or(take, defaultClamp))
	}
	return min(gap, limit)
}

// planned returns the gap up to which a frame is no stall. A low rate that was
// chosen on purpose must not slow time, so it allows for the planned interval.
func (l *Loop) planned(interval time.Duration) time.Duration {
	return max(l.cfg.MaxDelta, max(interval, l.rate.full.interval())*3/2)
}

// pausedStep returns the length of a frame that StepPaused asks for. Where steppers
// run it is one step, or on a fast display most such frames would show no change.
func (l *Loop) pausedStep() time.Duration {
	interval := l.rate.full.interval()
	if steppers := seam.Of(l).Steppers; steppers != nil && l.time.scale > 0 {
		return cmp.Or(times(steppers.StepNear(interval), 1/l.time.scale), interval)
	}
	return interval
}
