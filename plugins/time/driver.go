package timeplugin

import (
	"time"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/nanos"
	"github.com/tactus/tactus/internal/timer"
)

// Driver turns a host's ticks into frames. Its methods are for the owner only.
type Driver struct {
	loop    *Loop
	host    Host
	display adaptive.Estimator
	pacer   pacer

	onAppClock bool // the stamps are readings of the app's clock
	early      bool // this tick's stamp is a moment ahead, and its frame waits for it
	ticked     bool
	lastTick   time.Time
	tickGap    time.Duration

	fresh       bool // the next frame follows a break
	wantsFrames bool
	lastFrame   time.Duration // in host time
	planned     time.Duration // the longest interval planned since lastFrame
	skipped     int           // ticks since lastFrame
	postsDue    time.Duration // in a pause, when the next batch may run
}

// Tick tells the loop that the host's time is now, and runs a frame if one is due.
// next is when to tick again; if it is zero, nothing is due until [Host.Wake].
// Ticking more often does no harm. After Quit, Detach or Stop it runs nothing. It
// panics before Start and inside a callback. Owner only.
func (d *Driver) Tick(now time.Time) (ran bool, next time.Time) { return d.enterTick(now, Render) }

// Update is Tick without the render phase, for hosts that draw in a separate call.
// If it ran a frame, [Driver.Render] finishes it. Should the next frame begin
// first, this one goes without its render phase. Owner only.
func (d *Driver) Update(now time.Time) (ran bool, next time.Time) { return d.enterTick(now, Signals) }

// Render runs the render phase of the frame that Update began, and reports whether
// there was one. If not, the host shows its last picture again. Owner only.
func (d *Driver) Render() (ran bool) {
	l := d.loop
	if d.isOver() {
		return false
	}
	l.enter("Render")
	defer l.leave()
	if !l.frameOpen {
		return false
	}
	l.runPhases(Render, Render)
	l.endFrame()
	l.deliverSignals()
	return true
}

// WantsFrames reports whether the last tick left the loop running. If not, it is
// asleep or paused, and a next that is not zero is only a deadline, for which a
// vsync host uses a timer rather than every refresh. Owner only.
func (d *Driver) WantsFrames() bool { return d.wantsFrames && !d.isOver() }

// SetDisplayHz corrects [Host.DisplayHz], as when the window moves to another
// display. With 0, the rate is learned again. Owner only.
func (d *Driver) SetDisplayHz(hz float64) error {
	if err := checkDisplayHz(hz); err != nil || d.isOver() || hz == d.host.DisplayHz {
		return err
	}
	d.host.DisplayHz, d.display = hz, adaptive.Estimator{}
	d.loop.setDisplay(hz)
	return nil
}

// Detach disconnects the host and leaves the app usable. Host.Wake is not called
// after it returns. Calling it again does nothing. Owner only.
func (d *Driver) Detach() { d.loop.link.detach(d) }

func (d *Driver) isOver() bool {
	return d.loop.link.current() != d || d.loop.ctx.State() >= app.Stopping
}

func (d *Driver) enterTick(now time.Time, last Phase) (ran bool, next time.Time) {
	if d.isOver() {
		return false, time.Time{}
	}
	d.loop.enter("Tick")
	defer d.loop.leave()
	return d.tick(now, last)
}

func (d *Driver) tick(now time.Time, last Phase) (ran bool, next time.Time) {
	ran = d.work(now, last)
	due := d.plan()
	if due == nanos.Never {
		return ran, time.Time{}
	}
	return ran, d.lastTick.Add(max(0, due-d.loop.hostTime))
}

func (d *Driver) work(now time.Time, last Phase) (ran bool) {
	l := d.loop
	l.link.attentive.Store(true)
	l.heat.governs = true
	defer func() {
		l.heat.governs = false
		l.link.attentive.Store(false)
	}()

	d.advanceTo(now)
	d.learnDisplay()
	l.applyHeat()
	l.deliverSignals()

	// The pause is read first: Resume sets its flags before it clears that.
	paused := l.IsPaused()
	if l.demand.takeIn(l.hostTime) {
		d.fresh = true
	}
	switch {
	case l.isQuitting() || d.isOver():
	case paused:
		d.runPausedPosts()
	default:
		ran = d.runIfDue(last)
	}
	if !ran || last == Render {
		l.deliverSignals()
	}
	return ran
}

func (l *Loop) isQuitting() bool {
	select {
	case <-l.ctx.Done():
		return true
	default:
		return false
	}
}

// advanceTo adds the gap since the last tick to host time, which therefore
// never goes backwards, whatever the stamps do.
func (d *Driver) advanceTo(now time.Time) {
	gap := now.Sub(d.lastTick)
	switch {
	case !d.ticked:
		d.ticked, d.lastTick, gap = true, now, 0
	case gap >= 0 || gap < -d.loop.rates.full.interval():
		// Far back is a clock that was set, so counting goes on from there. A
		// little back is jitter, and would be counted twice.
		d.lastTick = now
	}
	d.tickGap = max(gap, 0)
	d.loop.hostTime = nanos.Add(d.loop.hostTime, d.tickGap)
}

func (d *Driver) isLearning() bool { return d.host.VSync && d.host.DisplayHz == 0 }

func (d *Driver) learnDisplay() {
	l := d.loop
	work := l.meter.takeTickWork()
	unbroken := d.wantsFrames && !l.demand.resumed.Load()
	if d.isLearning() && unbroken && d.display.Observe(d.tickGap, work) {
		l.setDisplay(d.display.Hz())
	}
}

func (d *Driver) runPausedPosts() {
	l := d.loop
	if l.posts.pending() && l.hostTime >= d.postsDue {
		d.postsDue = l.hostTime + l.rates.full.interval()
		l.posts.drain(l.report)
	}
}

func (d *Driver) due(c cadence) time.Duration {
	if d.fresh || d.loop.demand.resumed.Load() {
		return d.pacer.dueAfterBreak(d.loop.rates.full)
	}
	return d.pacer.due(c)
}

// slack is how early a tick may be and still run the frame. Under vsync the
// nearest refresh is the right one, on either side.
func (d *Driver) slack(c cadence) time.Duration {
	switch hz := d.loop.rates.displayHz; {
	case !d.host.VSync:
		return time.Microsecond // for a host's rounding
	case hz > 0:
		return time.Duration(float64(time.Second) / hz / 2)
	default:
		return min(d.tickGap, c.interval()) / 2
	}
}

func (d *Driver) runIfDue(last Phase) bool {
	l, now := d.loop, d.loop.hostTime
	idle := l.isIdle()
	if l.isAsleep(idle) {
		d.fresh = true
		return false
	}
	if idle {
		l.rates.sampleable = false
	}
	c := l.rates.cadence(idle)
	due := d.due(c)
	if now < due-d.slack(c) {
		d.skipped++
		return false
	}

	l.endFrame() // one that Update began and no Render finished
	gap, timing := now-d.lastFrame, frameTiming{interval: c.interval(), skipped: d.skipped}
	if d.fresh {
		gap = l.rates.full.interval()
	} else {
		timing.late = max(0, now-due)
		if d.onAppClock {
			timing.tick = d.lastTick
		}
	}
	// A low rate that was chosen on purpose must not slow time down.
	clamp := max(l.cfg.MaxDelta, max(d.planned, c.interval())*3/2)
	d.pacer.advance(now, c, d.host.VSync, d.fresh)
	d.pacer.pay(now, l.rates.full)
	l.govern(d, gap, idle)
	d.fresh, d.lastFrame, d.planned, d.skipped = false, now, 0, 0
	l.demand.wakeOwed = false

	if l.frame.Number == 0 {
		l.epoch = l.now()
	}
	l.meter.begin(l.rates.adaptive || d.isLearning(), timing)
	l.beginFrame(l.scaled(min(gap, clamp)), gap, idle)
	if d.early {
		timer.SpinUntil(d.lastTick)
	}
	l.runPhases(Input, last)
	if last == Render {
		l.endFrame()
	}
	return true
}

// plan returns the host time of the next tick, or never.
func (d *Driver) plan() time.Duration {
	l := d.loop
	idle, paused := l.isIdle(), l.IsPaused()
	if l.isQuitting() || d.isOver() {
		d.wantsFrames = false
		return nanos.Never
	}
	if d.wantsFrames = !paused && !l.isAsleep(idle); d.wantsFrames {
		c := l.rates.cadence(idle)
		d.planned = max(d.planned, c.interval())
		return d.due(c)
	}

	d.fresh = true
	due := nanos.Never
	if l.signals.deadline != nanos.Never {
		due = l.signals.deadline - l.stepped
	}
	if l.signals.raised.Load() {
		// Not at once, or a handler that raises its own signal would spin.
		due = min(due, l.hostTime+l.rates.full.interval())
	}
	if l.posts.pending() {
		due = min(due, d.postsDue)
	}
	return due
}
