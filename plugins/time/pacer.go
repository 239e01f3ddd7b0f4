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

// pacer decides when frames are due, and how much time each one covers. Frames
// fall on a grid, so that one late frame does not delay the next. Its times are
// host times.
type pacer struct {
	vsync    bool
	maxDelta time.Duration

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

// plan is due, for a time that the host will wait for.
func (p *pacer) plan(c, full cadence) time.Duration {
	p.longest = max(p.longest, c.interval())
	return p.due(c, full)
}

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

// span is the time that one frame covers.
type span struct {
	gap, clamped time.Duration
	afterBreak   bool
}

// begin moves the grid on for a frame that runs at now.
func (p *pacer) begin(now time.Duration, c, full cadence) (span, frameTiming) {
	s := span{gap: full.interval(), afterBreak: p.afterBreak}
	timing := frameTiming{interval: c.interval(), skipped: p.skipped}
	due := p.due(c, full)
	if !p.afterBreak {
		s.gap, timing.late = now-p.lastFrame, max(0, now-due)
	}
	// The clamp turns a stall into a slow-down, where the world would otherwise
	// jump. A low rate that was chosen on purpose is no stall, so it allows for that.
	s.clamped = min(s.gap, max(p.maxDelta, max(p.longest, c.interval())*3/2))

	p.moveGrid(now, due, c)
	p.capUntil = min(max(p.capUntil, now), now+full.interval()) + full.interval()
	p.afterBreak, p.lastFrame, p.longest, p.skipped = false, now, 0, 0
	return s, timing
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
