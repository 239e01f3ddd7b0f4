package schedule

import (
	"time"
)

// Timer is the handle of a timer, an effect, a cycle or a cron job. It is a
// small value, and the zero Timer is one that has ended.
type Timer struct {
	s   *Scheduler
	ref ref
}

// Cancel ends the timer, and reports whether it was still live. A one-shot timer
// is not once it has begun to run. A run that has begun goes on, but in the
// background its context is cancelled. Safe from any goroutine.
func (t Timer) Cancel() bool {
	if t.s == nil {
		return false
	}
	repeat, live, awaited := t.s.timetable.cancel(t.ref)
	if repeat != nil && repeat.background != nil {
		repeat.background.cancel()
	}
	if awaited {
		t.s.alarm.Raise()
	}
	return live
}

// Left returns the time until the timer is next due, on its own timeline, and
// whether it is still live. A wait in frames is converted at the loop's current
// rate. Owner only.
func (t Timer) Left() (left time.Duration, live bool) {
	if t.s == nil {
		return 0, false
	}
	it, live := t.s.timetable.find(t.ref)
	if !live {
		return 0, false
	}
	left, frames := t.s.wait(&it)
	if frames > 0 {
		left = time.Duration(Hz(t.s.loop.Rate().FPS).offset(frames))
	}
	return left, true
}

// After has fn called once, in the first frame by which d has passed: in game time,
// unless [On] says otherwise. With a d of 0 or less, that is the next frame.
//
// Called by a timer of the same timeline, it counts from that timer's deadline, and
// fn runs in the same frame if it is due by then. So a chain does not drift. It
// makes up for at most one clamped frame, so a pause or a stall brings no burst.
//
// After allocates only when more timers are pending than ever before, and panics if
// fn is nil. Owner only.
func (s *Scheduler) After(d time.Duration, fn func(), options ...Option) Timer {
	o := merge(options)
	var it item
	it.setOneShot("After", o.name, o.timeline, fn)
	return s.addAfter(&it, int64(d))
}

// AfterFrames has fn called once, n frames after the running or last one, and at
// the earliest in the next. It panics if fn is nil. Owner only.
func (s *Scheduler) AfterFrames(n int, fn func(), options ...Option) Timer {
	var it item
	it.setOneShot("AfterFrames", merge(options).name, Frames, fn)
	return s.addAt(&it, later(s.nowOn(Frames), int64(n)))
}

// At has fn called once, in the first frame at or after the wall time t. If that
// is past, it is the next frame. It panics if fn is nil. Owner only.
func (s *Scheduler) At(t time.Time, fn func(), options ...Option) Timer {
	var it item
	it.setOneShot("At", merge(options).name, Wall, fn)
	return s.addAt(&it, s.wallPoint(t))
}

// AtFrame has fn called once, in the frame of that number. If that one has begun
// or is past, it is the next frame. It panics if fn is nil. Owner only.
func (s *Scheduler) AtFrame(number int64, fn func(), options ...Option) Timer {
	var it item
	it.setOneShot("AtFrame", merge(options).name, Frames, fn)
	return s.addAt(&it, number)
}

// setOneShot fills the item in place, because copying one that was just written stalls the processor.
func (it *item) setOneShot(call, name string, timeline Timeline, fn func()) {
	if fn == nil {
		panic("tactus: " + call + " with a nil callback; pass a function")
	}
	it.kind, it.timeline, it.name, it.once = int8(KindTimer), int8(timeline), name, fn
}

// addAfter adds a one-shot timer that counts from now, or in a chain from the deadline.
func (s *Scheduler) addAfter(it *item, delay int64) Timer {
	src := s.timetable.sourceOf(it)
	p := src.pass
	chained := p.firing == src && !s.old.breaksChain(p, it.isLocal)
	var from int64
	if chained {
		from = p.chainFrom(src)
	} else {
		from = s.now(src)
	}
	switch {
	case !it.isLocal:
	case chained && p.owner == it.owner && (from == p.point || bool(s.old)):
		from = p.due // Converting it to the source's time and back would round it.
	default:
		from = it.owner.at(from)
	}
	it.due, it.hasWait = later(from, delay), delay > 0
	return s.add(it, chained && it.hasWait)
}

// addAt adds an item with a deadline. One that has passed falls due as it is added.
func (s *Scheduler) addAt(it *item, due int64) Timer {
	it.due = max(due, s.nowOn(Timeline(it.timeline)))
	return s.add(it, false)
}

// add also lets a chained item run in the pass that is under way.
func (s *Scheduler) add(it *item, chained bool) Timer {
	s.noteFrame(s.hooks.FrameNumber())
	r, first := s.timetable.add(it, chained)
	if first {
		s.replan(s.timetable.sourceOf(it))
	}
	if s.startLog.open {
		s.logIfStarting(*it)
	}
	return Timer{s, r}
}
