package timeplugin

import (
	"time"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/internal/nanos"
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
		d.pacer.afterBreak = true
		d.deliver()
	}

	// Poll for wakes, decide whether a frame is due, and run it.
	l.demand.poll(l.time.host)
	switch state := d.activity(); state {
	case over, resuming:
	case paused:
		l.mail.deliverPostsInPause(l.rate.full.interval())
	case stepping:
		d.pacer.afterBreak = true
		if ran = d.isDue(state); ran {
			l.demand.takeStep()
			d.runFrame(state, last)
		}
	case asleep:
		d.pacer.afterBreak = true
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
		if running && l.rate.display.hz > 0 {
			passed = d.smoother.snap(d.gap, l.rate.display.refresh(0))
		} else {
			passed = d.smoother.repay(d.gap)
		}
	}
	d.sinceFrame = nanos.Add(d.sinceFrame, d.gap)
	l.time.tick(passed)
	l.mail.advance(l.time.now())

	if work := l.frames.meter.takeUnseenWork(); running {
		l.rate.learnDisplay(l.time.host, d.gap, work, l.time.begun)
		d.checkVSync()
	}
}

func (d *Driver) deliver() {
	l := d.loop
	if l.mail.signalsDue() {
		d.awaitStamp()
	}
	l.rate.governHeat(l.time.host)
	l.mail.deliverSignals()
}

func (d *Driver) activity() activity {
	l := d.loop
	if d.isDetached() || l.quit.Load() {
		return over
	}
	state := l.demand.activity(l.time.host, l.mail.posts.pending())
	if state.isIdle() && l.frames.requested() {
		return hurried
	}
	return state
}

func (d *Driver) isDue(state activity) bool {
	l := d.loop
	if state == idle {
		l.rate.excludeFrame() // the wait after it says nothing about the load
	}
	c := l.rate.cadence(state)
	return d.pacer.isDue(l.time.host, c, l.rate.full, l.rate.display.refresh(min(d.gap, c.interval())))
}

func (d *Driver) runFrame(state activity, last Phase) {
	l, now := d.loop, d.loop.time.host
	l.frames.end() // one that Update began and no Render finished

	span, timing := d.pacer.begin(now, l.rate.cadence(state), l.rate.full)
	if l.rate.adaptive {
		sample := adaptive.Sample{At: now, Interval: d.sinceFrame, VSync: d.host.VSync}
		sample.Work, sample.Excused = l.frames.meter.lastWork()
		l.rate.observe(sample, span.afterBreak, state)
	}
	timing.needsWork = l.rate.adaptive || l.rate.display.isLearned()
	timing.lateFromMark = d.run != notRun && !span.afterBreak

	d.sinceFrame, l.demand.wakeOwed = 0, false
	l.demand.frameBegan()
	l.frames.begin(l.time.frame(l.time.scaled(span.clamped), span.gap, state.isIdle()), d, timing)
	d.awaitStamp()
	l.frames.run(Input, last, &l.mail)
	if last == Render {
		l.frames.end()
	}
}

// plan returns the stamp at which the host should tick next, or zero.
func (d *Driver) plan() time.Time {
	l := d.loop
	d.planned = d.activity()
	if d.planned == resuming || !d.planned.wantsFrames() {
		d.pacer.afterBreak = true
	}
	wait := nanos.Never
	if d.planned.wantsFrames() || d.planned == stepping {
		wait = d.pacer.plan(l.rate.cadence(d.planned), l.rate.full) - l.time.host
	} else if d.planned != over {
		wait = l.mail.wait(l.rate.full.interval())
		if !l.clock.marked {
			l.clock.mark(true) // for a RaiseAfter before the next tick
		}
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
