package timeplugin

import (
	"time"

	"github.com/tactus/tactus/internal/callbacks"
	"github.com/tactus/tactus/internal/nanos"
)

// audience is the host's side of an app that shows a recording. The app lives in the
// recording's time, which may stand still, so the host's posts and signals are kept apart
// from the app's and run by the host's ticks.
type audience struct {
	posts    postQueue
	alarms   map[*Signal]time.Duration // the deadlines of the host's signals
	now      time.Duration             // the sum of the gaps between ticks
	last     time.Time                 // the latest stamp
	drawOwed bool
}

// tickShow is a tick of an app that shows a recording.
func (d *Driver) tickShow(stamp time.Time, last Phase) (ran bool, next time.Time) {
	l, a := d.loop, &d.loop.audience
	if d.run != notRun { // The player enters the loop for each turn, which Run's hold forbids.
		l.owner.EndHold()
		defer l.owner.BeginHold()
	}
	var gap time.Duration
	if !a.last.IsZero() {
		gap = max(0, stamp.Sub(a.last))
	}
	a.last, a.now = stamp, nanos.Add(a.now, gap)
	l.serveAudience()
	if l.noteEarlyQuit(); l.quit.Load() {
		d.planned = over
		return false, time.Time{}
	}

	asked := take(&l.demand.requested)
	changed, wait := l.playback.Show.Advance(gap)
	ran = changed || asked
	if a.drawOwed = a.drawOwed || ran; last == Render {
		d.drawShow()
	}

	if d.planned = asleep; wait != nanos.Never {
		d.planned, wait = active, max(wait, l.rate.full.interval()/2)
	}
	for _, deadline := range a.alarms {
		wait = min(wait, until(deadline, a.now))
	}
	if wait == nanos.Never {
		return ran, time.Time{}
	}
	return ran, stamp.Add(wait)
}

// serveAudience runs the host's signals and posts.
func (l *Loop) serveAudience() {
	l.enter("Tick")
	defer l.leave()
	a := &l.audience
	for s, deadline := range a.alarms {
		if deadline <= a.now {
			delete(a.alarms, s)
			s.Raise()
		}
	}
	if set := &l.mail.signals; set.raised.Load() {
		set.ringOnly(true, -1, l.mail.report)
		if len(l.mail.between.waiting) > 0 { // which waits for the app's next round
			set.raised.Store(true)
		}
	}
	if a.posts.pending() {
		a.posts.drain(l.mail.report)
	}
}

func (d *Driver) drawShow() (drawn bool) {
	l := d.loop
	if !l.audience.drawOwed {
		return false
	}
	l.audience.drawOwed = false
	func() {
		l.enter("Render")
		defer l.leave()
		l.playback.Show.Draw(l.frames.renderAgain)
	}()
	l.demand.requested.Store(false) // by the frames that were just played, or by this picture
	l.serveAudience()
	return true
}

// renderAgain runs the render phase of the latest frame once more.
func (f *frames) renderAgain() {
	phase := &f.phases[Render]
	if f.stage == ended {
		callbacks.Hold(phase)
		defer callbacks.Release(phase)
	}
	defer func(was frameStage) { f.stage = was }(f.stage)
	f.stage = running
	callbacks.Call(phase, f.current, f.report)
}

// isTheHosts reports whether s belongs to the host of a show.
func (s *Signal) isTheHosts() bool { return s.foreign && s.loop.playback.Hosted.Load() }

// openShow makes a host's ticks go to the show, if the app has one.
func (l *Loop) openShow() bool {
	if l.playback.Show == nil || !l.playback.Show.Open() {
		return false
	}
	l.audience.alarms, l.audience.last = make(map[*Signal]time.Duration), time.Time{}
	l.playback.Hosted.Store(true)
	return true
}
