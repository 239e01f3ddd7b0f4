package schedule

import (
	"time"

	timeplugin "github.com/tactus/tactus/plugins/time"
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
	repeat, live, alarming := t.s.timetable.cancel(t.ref)
	if repeat != nil && repeat.background != nil {
		repeat.background.cancel()
	}
	if alarming {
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
	p, live := t.s.timetable.find(t.ref)
	if !live {
		return 0, false
	}
	left, frames := t.s.wait(p)
	if frames > 0 {
		left = time.Duration(Hz(t.s.loop.Rate().FPS).offset(frames))
	}
	return left, true
}

// After has fn called once, in the first frame by which d has passed: in game
// time, unless [On] says otherwise. With a d of 0 or less, that is the next
// frame. It allocates only when more timers are pending than ever before, and
// panics if fn is nil. Owner only.
func (s *Scheduler) After(d time.Duration, fn func(), options ...Option) Timer {
	name, timeline := merge(options)
	it := oneShot("After", name, timeline, fn)
	return s.addAfter(&it, timeline, int64(d))
}

// AfterFrames has fn called once, n frames after the running or last one, and at
// the earliest in the next. It panics if fn is nil. Owner only.
func (s *Scheduler) AfterFrames(n int, fn func(), options ...Option) Timer {
	name, _ := merge(options)
	it := oneShot("AfterFrames", name, Frames, fn)
	return s.addAfter(&it, Frames, int64(n))
}

// At has fn called once, in the first frame at or after the wall time t. If that
// is past, it is the next frame. It panics if fn is nil. Owner only.
func (s *Scheduler) At(t time.Time, fn func(), options ...Option) Timer {
	name, _ := merge(options)
	it := oneShot("At", name, Wall, fn)
	return s.addAt(&it, s.wallPoint(t))
}

// AtFrame has fn called once, in the frame of that number. If that one has begun
// or is past, it is the next frame. It panics if fn is nil. Owner only.
func (s *Scheduler) AtFrame(number int64, fn func(), options ...Option) Timer {
	name, _ := merge(options)
	it := oneShot("AtFrame", name, Frames, fn)
	return s.addAt(&it, number)
}

func oneShot(call, name string, timeline Timeline, fn func()) item {
	if fn == nil {
		panic("tactus: " + call + " with a nil callback; pass a function")
	}
	return item{kind: int32(KindTimer), timeline: int32(timeline), name: name, once: fn}
}

// addAfter adds an item that counts from now, which it reads on the given timeline.
func (s *Scheduler) addAfter(it *item, reads Timeline, delay int64) Timer {
	it.added = s.loop.Frame().Number
	if reads == Game && it.repeat == nil { // the common case, which is worth its shortcut
		return s.add(it, Timeline(it.timeline), later(int64(s.loop.Frame().Elapsed), delay))
	}
	f := s.loop.Frame()
	if s.isStale(reads, &f) {
		return s.add(it, parked, delay)
	}
	return s.add(it, Timeline(it.timeline), s.firstDue(it, delay, &f))
}

func (s *Scheduler) addAt(it *item, due int64) Timer {
	it.added = s.loop.Frame().Number
	return s.add(it, Timeline(it.timeline), due)
}

func (s *Scheduler) firstDue(it *item, delay int64, f *timeplugin.Frame) int64 {
	if it.repeat != nil {
		return it.repeat.rhythm.begin(s, *f)
	}
	return later(s.now(Timeline(it.timeline), f), delay)
}

func (s *Scheduler) add(it *item, in Timeline, due int64) Timer {
	r, first := s.timetable.add(it, in, due)
	switch {
	case in == Game || in == Frames:
		s.loop.RequestFrame()
	case first:
		s.alarm.Raise()
	}
	if s.startLog.open {
		s.logIfStarting(pending{item: *it, in: in, due: due, queued: true})
	}
	return Timer{s, r}
}
