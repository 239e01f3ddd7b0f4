package timeplugin

import (
	"time"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/internal/nanos"
	"github.com/tactus/tactus/internal/seam"
)

// tick is all that happens when a host says what time it is. If a frame is due,
// it runs the phases up to last.
func (d *Driver) tick(stamp time.Time, last Phase) (ran bool, next time.Time) {
	l := d.loop
	l.mail.link.tickComing.Store(true)

	// Advance the time.
	d.advance(stamp)

	// Deliver signals. If a pause has ended, perhaps in one of their handlers, its
	// listeners hear of that before any frame.
	d.deliver()
	if l.demand.takeResume() {
		d.beginBreak()
		d.deliver()
	}

	// Poll for wakes, decide whether a frame is due, and run it.
	l.demand.poll(l.time.host)
	switch state := d.activity(); state {
	case over, resuming:
	case paused:
		l.mail.deliverPostsInPause(l.rate.full.interval())
	case stepping:
		d.beginBreak()
		if ran = d.isDue(state); ran {
			l.demand.takeStep()
			d.runFrame(state, last)
		}
	case asleep:
		d.beginBreak()
	default:
		if ran = d.isDue(state); ran {
			d.runFrame(state, last)
		}
	}
	if !ran || last == Render {
		d.deliver()
	}

	// Plan the next tick. From here on, news has to wake the host.
	l.mail.link.tickComing.Store(false)
	return ran, d.plan()
}

func (d *Driver) advance(stamp time.Time) {
	l := d.loop
	if d.run != notRun {
		l.clock.markAt(stamp)
	} else {
		l.clock.mark(l.clock.isSystem || l.demand.whenIdle == asleep)
	}

	running := d.planned.wantsFrames() && !l.demand.resumed.Load()
	d.gap = d.stamps.advance(stamp, l.rate.full.interval())
	passed := d.gap
	if d.host.Smooth && d.host.VSync {
		d.gap = d.smoother.interpolate(d.gap, running)
		passed = d.smoother.smooth(d.gap, l.rate.display.refresh(0), running)
	}
	d.sinceFrame = nanos.Add(d.sinceFrame, d.gap)
	d.pass(passed)
	l.clock.noteTick()

	if work := l.frames.meter.takeUnseenWork(); running {
		l.rate.learnDisplay(l.time.host, d.gap, work, l.time.begun)
		d.checkVSync()
	}
}

func (d *Driver) deliver() {
	l := d.loop
	if l.mail.signalsDue() || l.rate.heat.fresh {
		d.awaitStamp()
		l.rate.governHeat(l.time.host)
		l.mail.deliverSignals()
	}
}

func (d *Driver) activity() activity {
	l := d.loop
	if d.isDetached() || l.quit.Load() {
		return over
	}
	state := l.demand.activity(l.time.host, l.mail.posts.pending())
	if state.isIdle() && (l.frames.requested() || d.untilTimer() <= d.untilFullRateFrame()) {
		return hurried
	}
	return state
}

// untilFullRateFrame returns how soon a timer must be due to get the next frame at
// the full rate. The leeway under vsync keeps a cycle at that rate from losing a run
// whenever a refresh comes a moment before its beat.
func (d *Driver) untilFullRateFrame() time.Duration {
	l := d.loop
	if d.pacer.afterBreak {
		return 0
	}
	wait := d.pacer.due(l.rate.full, l.rate.full) - l.time.host
	if d.host.VSync {
		wait += l.rate.display.refresh(l.rate.full.interval()) / 2
	}
	return max(0, wait)
}

// cadence returns the rate for a state. Until the refresh rate is learned, a host
// that wants a frame on every refresh gets one on every tick.
func (d *Driver) cadence(state activity) cadence {
	rate := &d.loop.rate
	if state != idle && d.host.EveryRefresh && d.gap > 0 && rate.isFreeToFollowTicks() {
		return cadence{period: min(rate.full.period, float64(d.gap))}
	}
	return rate.cadence(state)
}

func (d *Driver) isDue(state activity) bool {
	l := d.loop
	if state == idle || d.planned == idle {
		l.rate.excludeFrame() // the wait after it says nothing about the load
	}
	c := d.cadence(state)
	return d.pacer.isDue(l.time.host, c, l.rate.full, l.rate.display.refresh(min(d.gap, c.interval())))
}

func (d *Driver) runFrame(state activity, last Phase) {
	l, now := d.loop, d.loop.time.host
	l.frames.end() // one that Update began and no Render finished

	afterBreak := d.pacer.afterBreak
	span := d.timeFrame(state)
	timing := d.pacer.begin(now, span.realDelta, d.cadence(state), l.rate.full)
	if l.rate.adaptive {
		sample := adaptive.Sample{At: now, Interval: d.sinceFrame, VSync: d.host.VSync}
		sample.Work, sample.Excused = l.frames.meter.lastWork()
		l.rate.observe(sample, afterBreak, state)
	}
	timing.needsWork = l.rate.adaptive || l.rate.display.isLearned()
	timing.lateFromMark = d.run != notRun && !afterBreak

	d.sinceFrame, l.demand.wakeOwed = 0, false
	l.demand.frameBegan()
	l.frames.begin(span, &l.time, d, timing)
	d.awaitStamp()
	l.frames.run(Input, last, &l.mail)
	if last == Render {
		l.frames.end()
	}
}

// timeFrame turns the time since the last frame into the times of the next.
func (d *Driver) timeFrame(state activity) frameSpan {
	l, t := d.loop, &d.loop.time
	d.pacer.longest = max(d.pacer.longest, l.rate.cadence(state).interval())
	gap, planned := t.host-d.pacer.lastFrame, l.planned(d.pacer.longest)
	t.lapse.unseen, t.lapse.open = d.timing(t.lapse).Unseen, 0
	clamped := d.clamp(gap)
	switch {
	case state == stepping:
		gap = l.pausedStep()
		clamped, planned = gap, max(planned, gap)
		t.lapse.unseen -= min(t.lapse.unseen, gap)
	case d.pacer.afterBreak:
		gap, clamped = l.rate.full.interval(), l.rate.full.interval()
	}
	delta := t.scaled(clamped)
	t.timing = seam.Timing{Unseen: t.lapse.unseen, Cut: gap - clamped, Planned: planned, Slow: gap > planned}
	if d.pacer.afterBreak {
		l.readDeadlines()
		t.timing.Slept = t.wake(delta)
	}
	return t.frame(delta, gap, state.isIdle())
}

// plan returns the stamp at which the host should tick next, or zero.
func (d *Driver) plan() time.Time {
	l := d.loop
	d.planned = d.activity()
	if d.planned == resuming || !d.planned.wantsFrames() {
		d.beginBreak()
		l.clock.needTickTime()
	}
	wait, full := nanos.Never, l.rate.full
	switch d.planned {
	case over:
	case paused:
		wait = l.mail.wait(full.interval())
	case asleep:
		wait = min(l.mail.wait(full.interval()), d.untilTimer())
	case idle:
		wait = d.pacer.plan(l.rate.idle, full, nanos.Add(l.time.host, d.untilTimer())) - l.time.host
		wait = min(wait, max(l.mail.untilSignal(0), full.interval()))
	default:
		wait = d.pacer.plan(full, full, nanos.Never) - l.time.host
	}
	if d.run != notRun && d.planned > idle {
		// Run will be here on time, and nothing can bring a frame at the full rate
		// forward. So wakes and posts need not cost a wake-up.
		l.mail.link.tickComing.Store(true)
	}
	if wait == nanos.Never {
		return time.Time{}
	}
	return d.stamps.last.Add(max(0, wait-d.smoother.lag()))
}
