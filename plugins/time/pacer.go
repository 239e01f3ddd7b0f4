package timeplugin

import (
	"time"

	"github.com/tactus/tactus/adaptive"
)

// cadence is a rate that frames are to run at.
type cadence struct {
	period float64 // nanoseconds, with the fraction that keeps the grid from drifting
	locked bool    // it divides the refresh rate
}

func newCadence(fps, displayHz float64) cadence {
	fps, locked := adaptive.Fit(fps, displayHz)
	return cadence{period: float64(time.Second) / fps, locked: locked}
}

func (c cadence) interval() time.Duration { return time.Duration(c.period + 0.5) }

// pacer decides when frames are due. They fall on a grid, so that one late frame
// does not delay the next. Its times are host times.
type pacer struct {
	vsync bool

	// afterBreak is set until the first frame after attaching, a pause or a sleep.
	// That frame runs at once, and starts a new grid.
	afterBreak bool
	// capUntil is the earliest time at which the cap allows another frame. A frame
	// after a break may come one interval before it and no more, so that a flood
	// of wakes or resumes cannot beat the cap.
	capUntil time.Duration

	slot     time.Duration // the last frame's place on the grid
	fraction float64       // of a nanosecond, past slot
	period   float64       // of the grid

	lastFrame time.Duration
	lastGap   time.Duration // before lastFrame
	asked     time.Duration // when the host was last asked to tick for a frame
	longest   time.Duration // the longest interval planned since lastFrame
	skipped   int           // ticks since lastFrame
}

// due returns when the next frame at cadence c is due. full is the cap.
func (p *pacer) due(c, full cadence) time.Duration {
	if p.afterBreak {
		return p.capUntil - full.interval()
	}
	return p.slot + time.Duration(p.fraction+c.period)
}

// plan returns when the host is to tick: for the next frame at cadence c, or for a
// timer before that.
func (p *pacer) plan(c, full cadence, timer time.Duration) time.Duration {
	p.longest = max(p.longest, c.interval())
	p.asked = min(p.due(c, full), max(timer, p.due(full, full)))
	return p.asked
}

// isLoneStall tells a gap since the last frame that the user saw as a freeze from
// one that is usual on this machine.
func (p *pacer) isLoneStall(gap time.Duration) bool { return gap/4 > p.longest && gap/2 > p.lastGap }

// isDue reports whether a tick at now runs a frame. Under vsync the refresh
// nearest to the due time does, even if it comes before it. refresh is the time
// between refreshes, as well as it is known.
func (p *pacer) isDue(now time.Duration, c, full cadence, refresh time.Duration) bool {
	slack := time.Microsecond // for a host that rounds
	if p.vsync {
		slack = refresh / 2
	}
	if now < p.due(c, full)-slack {
		p.skipped++
		return false
	}
	return true
}

// begin moves the grid on for a frame that runs at now, after the given gap.
func (p *pacer) begin(now, gap time.Duration, c, full cadence) frameTiming {
	timing := frameTiming{interval: c.interval(), skipped: p.skipped}
	due := p.due(c, full)
	if !p.afterBreak {
		timing.late = max(0, now-max(due, p.asked))
	}
	p.moveGrid(now, due, c)
	p.capUntil = min(max(p.capUntil, now), now+full.interval()) + full.interval()
	p.afterBreak, p.lastFrame, p.lastGap, p.longest, p.skipped = false, now, gap, 0, 0
	return timing
}

func (p *pacer) moveGrid(now, due time.Duration, c cadence) {
	switch {
	case p.afterBreak || c.period != p.period || now-due >= c.interval():
		// A stall starts a new grid too, because catching up would be a burst.
		p.slot, p.fraction = now, 0
	case p.vsync && c.locked:
		// Follow the display, whose rate is not quite the nominal one, but never
		// so far that a host which ticks too often beats the cap.
		const maxPull = 0.015
		p.slot, p.fraction = max(now, due-time.Duration(maxPull*c.period)), 0
	default:
		p.slot, p.fraction = due, p.fraction+c.period-float64(due-p.slot)
	}
	p.period = c.period
}
