package timeplugin

import (
	"math"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/nanos"
	"github.com/tactus/tactus/internal/seam"
)

// This file answers "what time is it?" for all that waits. In a tick or a step it is
// the time of that tick or step. Between a host's ticks, it is what a tick would
// find now: the loop may have rested for an hour, and a wait that counted from the
// last tick would end an hour early.

// lapse sorts the host's time into what the visible and the game clock make of it.
type lapse struct {
	unseen time.Duration // in pauses and lone stalls, since the first frame
	open   time.Duration // since the last frame, unless a break has begun
	// rested is the game time of the present sleep. It is negative after a frame
	// whose Delta was longer than the sleep before it, so that wakes gain no time.
	rested time.Duration
}

// now returns the present on each clock.
func (l *Loop) now() seam.Times {
	if d := l.hostBetweenTicks(); d != nil {
		timing := d.project()
		return l.time.times(&timing)
	}
	return l.time.times(&l.time.timing)
}

// ahead returns how far the present is past the latest tick or step.
func (l *Loop) ahead() time.Duration {
	if l.hostBetweenTicks() == nil {
		return l.time.timing.Ahead
	}
	l.time.told = l.clock.sinceTick()
	return l.time.told
}

// hostBetweenTicks returns the driver if the present has moved on since its last tick.
func (l *Loop) hostBetweenTicks() *Driver {
	if l.entered || l.time.pinned {
		return nil
	}
	if d := l.mail.link.current(); d != nil && d.stamps.seen && l.ctx.State() == app.Started {
		return d
	}
	return nil
}

// project returns the timing that a tick would find now.
func (d *Driver) project() seam.Timing {
	ahead := d.loop.ahead()
	timing := d.timing(d.lapseAfter(ahead))
	timing.Ahead = ahead
	return timing
}

// catchUp makes the present that has been told between ticks part of the past. A
// step or another host goes on from there, and has no stamp that would bring it.
func (d *Driver) catchUp() {
	l := d.loop
	t, told := &l.time, l.time.told
	if told == 0 {
		return
	}
	d.pass(told)
	d.stamps.last, l.clock.tickedAt = d.stamps.last.Add(told), l.clock.tickedAt+told
	t.lapse = lapse{unseen: t.timing.Unseen, rested: t.timing.Game}
	d.pacer.lastFrame = t.host
}

// pass moves the timeline on by a gap between two ticks.
func (d *Driver) pass(gap time.Duration) {
	l := d.loop
	l.time.lapse = d.lapseAfter(gap)
	l.time.tick(gap)
	l.time.timing = d.timing(l.time.lapse)
	l.mail.now = l.time.now()
}

func (d *Driver) lapseAfter(gap time.Duration) lapse {
	l := d.loop
	s, unpaused := l.time.lapse, gap
	switch {
	case !l.time.begun:
		return s
	case d.planned == paused || d.planned == stepping:
		unpaused = 0
	case l.demand.paused.Load() || l.demand.resumed.Load():
		unpaused = min(gap, max(time.Duration(l.demand.pausedAt.Load()), l.clock.tickedAt)-l.clock.tickedAt)
	}
	s.unseen += gap - unpaused
	if d.pacer.afterBreak {
		s.rested = nanos.Add(s.rested, times(unpaused, l.time.restRate))
	} else {
		s.open += unpaused
	}
	return s
}

// timing returns where the clocks stand after a lapse.
func (d *Driver) timing(s lapse) seam.Timing {
	t := d.loop.time.timing
	t.Ahead, t.Unseen, t.Game = 0, s.unseen, max(0, s.rested)
	if s.open > 0 {
		clamped := d.clamp(s.open)
		t.Game = nanos.Add(t.Game, times(clamped, d.loop.time.scale))
		if d.pacer.isLoneStall(s.open) {
			t.Unseen += s.open - clamped
		}
	}
	return t
}

// beginBreak notes that frames have stopped, for a sleep or a pause.
func (d *Driver) beginBreak() {
	if d.pacer.afterBreak {
		return
	}
	t := &d.loop.time
	slept := times(d.clamp(t.lapse.open), t.restRate)
	t.lapse = lapse{unseen: d.timing(t.lapse).Unseen, rested: nanos.Add(t.lapse.rested, slept)}
	d.pacer.afterBreak = true
	t.timing = d.timing(t.lapse)
}

// untilTimer returns the time from the latest tick until a timer is due, or Never.
func (d *Driver) untilTimer() time.Duration {
	l := d.loop
	due, now := l.readDeadlines(), l.time.times(&l.time.timing)
	wait := min(until(due.Real, now.Real), until(due.Visible, now.Visible))
	game := until(due.Game, now.Game)
	if game == 0 || game == nanos.Never {
		return min(wait, game)
	}
	if d.pacer.afterBreak {
		game = nanos.Add(game, max(0, -l.time.lapse.rested))
	}
	if l.time.scale != 1 {
		game = nanos.Add(times(game, 1/l.time.scale), 1) // rounding must not make it early
	}
	return min(wait, game)
}

// readDeadlines also has game time pass in a sleep for as long as a game timer waits.
func (l *Loop) readDeadlines() seam.Times {
	due := seam.Times{Game: nanos.Never, Real: nanos.Never, Visible: nanos.Never}
	if deadlines := seam.Of(l).Deadlines; deadlines != nil {
		due = deadlines()
	}
	l.time.restRate = 0
	if due.Game != nanos.Never && l.cfg.SleepWhenIdle {
		l.time.restRate = l.time.scale
	}
	return due
}

// replan follows a new deadline or scale. A tick does that by itself as it ends.
func (l *Loop) replan() {
	d := l.hostBetweenTicks()
	if d == nil || !d.planned.isIdle() {
		return
	}
	before := d.project().Game
	l.readDeadlines()
	if d.pacer.afterBreak { // the new rate counts from now, and not from the last tick
		l.time.lapse.rested += before - d.lapseAfter(l.time.told).rested
	}
	l.mail.link.requestTick()
}

func until(due, now time.Duration) time.Duration {
	if due == nanos.Never {
		return due
	}
	return max(0, due-now)
}

// times multiplies d by a factor that is not negative, and may be infinite.
func times(d time.Duration, factor float64) time.Duration {
	if factor == 1 || d == 0 {
		return d
	}
	if product := math.Round(float64(d) * factor); product < float64(nanos.Never) {
		return time.Duration(product)
	}
	return nanos.Never
}
