package schedule

import (
	"math"
	"time"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/timer"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// deadlines tells a resting loop when it has to run a frame.
func (s *Scheduler) deadlines() seam.Times {
	first := s.timetable.firsts()
	if s.wallIsDue {
		first[Real] = 0
	}
	return seam.Times{Game: time.Duration(first[Game]), Real: time.Duration(first[Real]), Visible: time.Duration(first[visible])}
}

// replan follows a change of a source's first deadline.
func (s *Scheduler) replan(src *source) {
	switch src.on {
	case Manual:
	case Frames:
		s.loop.RequestFrame()
	case Wall:
		s.alarm.Raise()
	default:
		s.hooks.Replan()
	}
}

// plan sees to the work that the loop's clocks do not time.
func (s *Scheduler) plan(first *[visible + 1]int64, wallTime func() time.Time) {
	if first[Frames] != never || s.tasks.hasReady() {
		s.loop.RequestFrame()
	}
	var left time.Duration
	if first[Wall] != never {
		left = until(first[Wall], s.wallPoint(wallTime()))
	}
	s.wallIsDue = first[Wall] != never && left == 0
	if left == 0 || s.loop.IsPaused() { // the end of a pause brings a frame, which plans again
		s.alarm.Cancel()
	} else {
		s.alarm.RaiseAfter(timer.Recheck(left))
	}
}

// onAlarm runs no callback, so a recording need not hold its reading of the clock.
func (s *Scheduler) onAlarm() {
	first := s.timetable.firsts()
	s.plan(&first, seam.Of(s.clock).Now)
}

// causes lists for Loop.Why all that will bring a frame.
func (s *Scheduler) causes() (causes []timeplugin.Cause) {
	for _, it := range s.timetable.list() {
		src, point := s.timetable.sourceOf(&it), it.point()
		if src.on == Manual || point == never {
			continue
		}
		in := float64(until(point, s.now(src)))
		if src.on == Frames {
			in = 0
		} else if src.on == Game && in > 0 {
			in /= s.loop.Scale()
		}
		if in < math.MaxInt64 {
			causes = append(causes, timeplugin.Cause{Kind: Kind(it.kind).String(), Name: it.label(), In: time.Duration(in)})
		}
	}
	for _, e := range append(s.tasks.entries(), s.pool.entries()...) {
		causes = append(causes, timeplugin.Cause{Kind: e.Kind.String(), Name: e.Name, Count: e.Waiting})
	}
	return causes
}
