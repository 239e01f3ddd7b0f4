package schedule

import (
	"time"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/timer"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// plan requests a frame, or sets the alarm, for the earliest pending work.
func (s *Scheduler) plan(o outlook, wallTime func() time.Time) {
	wait := time.Duration(never)
	if o.pending[Real] {
		wait = until(o.first[Real], int64(s.loop.Uptime()))
	}
	if o.pending[Wall] {
		left := until(o.first[Wall], s.wallPoint(wallTime()))
		if left > 0 {
			left = timer.Recheck(left)
		}
		wait = min(wait, left)
	}
	if wait == 0 || o.pending[Game] || o.pending[Frames] || s.cycles.left() > 0 || s.timers.left() > 0 || s.tasks.hasReady() {
		// No alarm is needed, because that frame calls plan again.
		s.loop.RequestFrame()
		wait = never
	}
	// Nor is one needed in a pause, whose end brings a frame.
	if wait == never || s.loop.IsPaused() {
		s.alarm.Cancel()
	} else {
		s.alarm.RaiseAfter(wait)
	}
}

// onAlarm gives parked items their deadlines, and plans the next frame. It runs
// no callback, so a recording need not hold its reading of the clock.
func (s *Scheduler) onAlarm() {
	s.timetable.sources[Real].applyRates()
	for {
		r, p, ok := s.timetable.unpark()
		if !ok {
			break
		}
		if p.local != nil {
			s.timetable.arm(r, p.local.firstDue(&p.item, int64(p.local.Now()), p.due))
		} else {
			f := s.loop.Frame()
			s.timetable.requeue(r, s.firstDue(&p.item, p.due, &f))
		}
	}
	s.plan(s.timetable.outlook(), s.clock.Now)
}

// isStale reports whether a timeline has gone on since the loop last read it.
// That is so between a host's ticks, and a wait counted from the old reading
// would end early by as long as the loop has slept.
func (s *Scheduler) isStale(timeline Timeline, f *timeplugin.Frame) bool {
	if timeline != Real && timeline != Wall || f.Number == 0 || !s.loop.IsRunning() {
		return false
	}
	defer seam.Of(s.ctx).Leave()
	return seam.Of(s.ctx).Enter()
}
