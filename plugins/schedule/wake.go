package schedule

import (
	"time"

	"github.com/tactus/tactus/internal/wall"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// plan sees to it that a frame comes when the first pending work needs one.
func (s *Scheduler) plan(o outlook, wallTime func() time.Time) {
	wait := time.Duration(never)
	if o.pending[Real] {
		wait = until(o.first[Real], int64(s.loop.Uptime()))
	}
	if o.pending[Wall] {
		left := until(o.first[Wall], s.wallPoint(wallTime()))
		if left > 0 {
			left = wall.Recheck(left)
		}
		wait = min(wait, left)
	}
	if wait == 0 || o.pending[Game] || o.pending[Frames] || s.cycles.left() > 0 || s.timers.left() > 0 || s.tasks.hasReady() {
		// That frame plans again.
		s.loop.RequestFrame()
		wait = never
	}
	// So does the frame that ends a pause.
	if wait == never || s.loop.IsPaused() {
		s.alarm.Cancel()
	} else {
		s.alarm.RaiseAfter(wait)
	}
}

// onAlarm runs nothing itself, so that a recording of the frames is complete,
// and may therefore read the clock afresh.
func (s *Scheduler) onAlarm() {
	for {
		r, it, delay, ok := s.timetable.unpark()
		if !ok {
			break
		}
		f := s.loop.Frame()
		s.timetable.requeue(r, s.firstDue(&it, delay, &f))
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
	defer s.ctx.Leave()
	return s.ctx.Enter()
}
