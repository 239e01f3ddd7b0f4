package timeplugin

import (
	"time"

	"github.com/tactus/tactus/app"
)

// Driver turns a host's ticks into frames. Its methods are for the owner only.
type Driver struct {
	loop            *Loop
	host            Host
	run             runState
	showing         bool     // its ticks play a recording
	planned         activity // as the last tick left it
	pacer           pacer
	stamps          stamps
	gap, sinceFrame time.Duration // before the latest tick, and since the last frame; neither is smoothed
	check           vsyncCheck
	smoother        smoother // last, as most of it is cold without vsync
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

func (d *Driver) enterTick(now time.Time, last Phase) (ran bool, next time.Time) {
	if d.isDetached() {
		return false, time.Time{}
	}
	if d.showing {
		return d.tickShow(now, last)
	}
	l := d.loop
	if d.run == notRun {
		l.enter("Tick")
	} else {
		l.owner.Enter() // Run holds the app, which keeps everyone else out
		l.entered = true
	}
	if !d.stamps.seen {
		l.noteEarlyQuit()
	}
	finished := false
	defer func() {
		if !finished { // a callback called runtime.Goexit, so no tick was planned
			l.mail.link.tickComing.Store(false)
		}
		l.leave()
	}()
	ran, next = d.tick(now, last)
	finished = true
	return ran, next
}

// Render runs the render phase of the frame that Update began, and reports whether
// there was one. If not, the host shows its last picture again. Owner only.
func (d *Driver) Render() (ran bool) {
	l := d.loop
	if d.isDetached() {
		return false
	}
	if d.showing {
		return d.drawShow()
	}
	l.enter("Render")
	defer l.leave()
	if l.frames.stage == ended {
		return false
	}
	l.frames.run(Render, Render, &l.mail)
	l.frames.end()
	l.mail.deliverSignals()
	return true
}

// WantsFrames reports whether the last tick left the loop running. If not, it is
// asleep or paused, and a next that is not zero is only a deadline, for which a
// vsync host uses a timer rather than every refresh. Owner only.
func (d *Driver) WantsFrames() bool { return d.planned.wantsFrames() && !d.isDetached() }

// SetDisplayHz corrects [Host.DisplayHz], as when the window moves to another
// display. With 0, the rate is learned again. Owner only.
func (d *Driver) SetDisplayHz(hz float64) error {
	if err := checkDisplayHz(hz); err != nil || d.isDetached() || hz == d.host.DisplayHz {
		return err
	}
	l := d.loop
	d.host.DisplayHz = hz
	l.rate.useDisplay(l.time.host, d.host, l.time.begun)
	return nil
}

// Detach disconnects the host and leaves the app usable. Host.Wake is not called
// after it returns. Calling it again does nothing. Owner only.
func (d *Driver) Detach() {
	if l := d.loop; l.mail.link.current() == d {
		l.playback.Hosted.Store(false)
		d.catchUp()
		d.beginBreak()
		l.mail.link.detach(d)
	}
}

// isDetached is also true once Stop has begun, which ends by detaching.
func (d *Driver) isDetached() bool {
	return d.loop.mail.link.current() != d || d.loop.ctx.State() >= app.Stopping
}
