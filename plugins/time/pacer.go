package timeplugin

import (
	"time"

	"github.com/tactus/tactus/adaptive"
)

// cadence is a rate that frames are to run at.
type cadence struct {
	period float64 // nanoseconds, with the fraction that keeps the grid from drifting
	locked bool    // it divides the display's rate
}

func newCadence(fps, displayHz float64) cadence {
	fps, locked := adaptive.Fit(fps, displayHz)
	return cadence{period: float64(time.Second) / fps, locked: locked}
}

func (c cadence) interval() time.Duration { return time.Duration(c.period + 0.5) }

// pacer is the grid on which frames fall, in host time.
type pacer struct {
	slot     time.Duration // where the last frame belonged
	fraction float64       // of a nanosecond, past slot
	period   float64       // of the last frame's cadence
	// paidUntil is when the frames so far are paid for at the full rate. A frame
	// after a break may run one interval ahead of it and no more, so a flood of
	// wakes or resumes cannot beat the cap.
	paidUntil time.Duration
}

func (p *pacer) due(c cadence) time.Duration { return p.slot + time.Duration(p.fraction+c.period) }

func (p *pacer) dueAfterBreak(full cadence) time.Duration { return p.paidUntil - full.interval() }

// advance moves the grid on, for a frame that runs at now.
func (p *pacer) advance(now time.Duration, c cadence, vsync, fresh bool) {
	due := p.due(c)
	switch {
	case fresh || c.period != p.period || now-due >= c.interval():
		// A stall starts a new grid, because catching up would be a burst.
		p.slot, p.fraction = now, 0
	case vsync && c.locked:
		// Follow the display, whose rate is not quite the nominal one, but never
		// so far that a host which ticks too often beats the cap.
		const maxPull = 0.015
		p.slot, p.fraction = max(now, due-time.Duration(maxPull*c.period)), 0
	default:
		p.slot, p.fraction = due, p.fraction+c.period-float64(due-p.slot)
	}
	p.period = c.period
}

func (p *pacer) pay(now time.Duration, full cadence) {
	p.paidUntil = min(max(p.paidUntil, now), now+full.interval()) + full.interval()
}
