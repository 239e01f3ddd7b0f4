package schedule

import (
	"fmt"
	"math"
	"time"
)

// Local is a timeline of its own: it starts at 0, follows [Game], [Real] or
// [Manual] time at a rate that can change, and has timers that end with it. It
// costs nothing per frame. Most programs use it through the scope plugin.
//
// Its timers run after the scheduler's others, in the order of their deadlines,
// and none runs while its rate is 0.
type Local struct {
	source *source
	closed bool
	slots  []int32 // of its timers, under the timetable's lock

	// It stood at base when its source stood at anchor, and has gone at rate since.
	base, anchor int64
	rate         float64
	nextRate     float64 // differs from rate until the next tick tells the time
}

// NewLocal returns a timeline that follows [Game], [Real] or [Manual] time at a
// rate of 1. It panics for any other. Owner only.
func (s *Scheduler) NewLocal(follows Timeline) *Local {
	switch follows {
	case Game, Real:
		return s.timetable.sources[follows].newLocal()
	case Manual:
		return (&source{s: s, on: Manual}).newLocal()
	}
	panic("tactus: NewLocal(" + follows.String() + "); a local timeline follows Game, Real or Manual")
}

// Branch returns a new timeline that follows the same time as l, at a rate of 1.
// Owner only.
func (l *Local) Branch() *Local { return l.source.newLocal() }

// Now returns the time that has passed on l. Owner only.
func (l *Local) Now() time.Duration { return time.Duration(l.at(l.source.now())) }

// SetRate sets how fast l goes from now on. It panics unless rate is finite and
// 0 or more. Owner only.
func (l *Local) SetRate(rate float64) {
	if !(rate >= 0 && rate <= math.MaxFloat64) {
		panic(fmt.Sprintf("tactus: SetRate(%v); the rate must be a finite number, 0 or more", rate))
	}
	if l.closed || rate == l.nextRate {
		return
	}
	l.nextRate = rate
	if l.source.isStale() {
		l.source.changed = append(l.source.changed, l)
		l.source.s.alarm.Raise()
	} else {
		l.applyRate()
	}
}

func (l *Local) applyRate() {
	now := l.source.now()
	l.base, l.anchor, l.rate = l.at(now), now, l.nextRate
	if l.source.s.timetable.rearm(l) {
		l.source.replan()
	}
}

// Advance moves the manual time that l and its branches follow on by d, and runs
// their timers that are due. It panics for a timeline that is not [Manual], for
// a negative d, and inside one of those timers. Owner only.
func (l *Local) Advance(d time.Duration) {
	switch src := l.source; {
	case src.on != Manual:
		panic("tactus: Advance on a timeline that follows " + src.on.String() + " time; only a Manual one is moved by hand")
	case d < 0:
		panic(fmt.Sprintf("tactus: Advance(%v); time cannot run backwards, so pass 0 or more", d))
	case src.running:
		panic("tactus: Advance inside one of its own timers; call it from a step or a frame callback")
	default:
		src.manual = later(src.manual, int64(d))
		src.advances++
		src.run()
	}
}

// After is [Scheduler.After] on l. A timer that is set by the callback of another
// counts from that one's deadline, and runs in the same frame if it is due by
// then, so chains do not drift. With [On], it is an ordinary timer that ends with
// l. After Close it does nothing. Owner only.
func (l *Local) After(d time.Duration, fn func(), options ...Option) Timer {
	name, _ := merge(options)
	it := oneShot("After", name, l.source.on, fn)
	switch {
	case l.closed:
		return Timer{}
	case namesTimeline(options):
		return l.adopt(l.source.s.After(d, fn, options...))
	}
	return l.add(&it, int64(d))
}

// Cycle is [Scheduler.Cycle] on l, with at most one run for each frame or Advance.
// With [On], or a cadence in frames, it is an ordinary cycle that ends with l.
// After Close it does nothing. Owner only.
func (l *Local) Cycle(cadence Cadence, fn func(Run), options ...Option) (Timer, error) {
	if l.closed {
		return Timer{}, nil
	}
	s := l.source.s
	c, err := s.newCycle(KindCycle, cadence, fn, options)
	if err != nil {
		return Timer{}, err
	}
	c.fn = fn
	if namesTimeline(options) || c.beatsOn == Frames {
		return l.adopt(s.addCycle(c)), nil
	}
	c.local, c.beatsOn = l, l.source.on
	return l.add(c.item(l.source.on), 0), nil
}

// Close cancels l's timers and stops its time for good. Owner only.
func (l *Local) Close() {
	if l.source.s.timetable.releaseAll(l) {
		l.source.s.alarm.Raise()
	}
	l.closed, l.nextRate = true, 0
	l.applyRate()
}

func (l *Local) adopt(timer Timer) Timer {
	timer.s.timetable.own(l, timer.ref, false)
	return timer
}

// add leaves the item parked if the time is stale, for the next tick to start.
func (l *Local) add(it *item, delay int64) Timer {
	src, s := l.source, l.source.s
	from, chained := src.chainFrom(l)
	if !chained || delay <= 0 || src.chained >= maxChained {
		it.added = src.pass()
	} else if later(from, delay) <= int64(l.Now()) {
		src.chained++
	}
	r, _ := s.timetable.add(it, parked, delay)
	s.timetable.own(l, r, true)
	if s.startLog.open {
		s.logIfStarting(pending{item: *it, local: l, in: parked, due: delay, queued: true})
	}
	if !src.isStale() {
		s.timetable.arm(r, l.firstDue(it, from, delay))
	}
	src.replan()
	return Timer{s, r}
}

func (l *Local) firstDue(it *item, from, delay int64) int64 {
	if s := l.source.s; it.repeat != nil {
		return it.repeat.rhythm.begin(s, s.loop.Frame())
	}
	return later(from, delay)
}

// at returns where l stands when its source stands at point.
func (l *Local) at(point int64) int64 {
	span := point - l.anchor
	if l.rate != 1 {
		scaled := math.Round(float64(span) * l.rate)
		if scaled >= never {
			return never
		}
		span = int64(scaled)
	}
	return later(l.base, span)
}

// reaches returns the first point of l's source at which l stands at due, or never.
func (l *Local) reaches(due int64) int64 {
	span := math.Ceil((float64(due-l.base) - 0.5) / l.rate)
	if l.rate == 0 || span >= never {
		return never
	}
	point := later(l.anchor, int64(max(span, 0)))
	for point < never && l.at(point) < due { // the division was rounded down
		point++
	}
	return point
}
