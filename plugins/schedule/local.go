package schedule

import (
	"cmp"
	"fmt"
	"math"
	"time"
)

// Local is a timeline of its own: it starts at 0, follows another at a rate that can
// change, and has timers that end with it. It costs nothing per frame. Most programs
// use it through the scope plugin.
//
// Its timers follow the rules of the scheduler's, and none runs while its rate is 0.
// In a timer's callback, a new timeline and a new rate count from that timer's
// deadline, as a chain does.
type Local struct {
	s      *Scheduler
	source *source
	closed bool
	slots  []int32 // of its timers, under the timetable's lock

	// It stood at base when its source stood at anchor. It has gone at rate since,
	// and went at pastRate when it last moved before that.
	base, anchor   int64
	rate, pastRate float64
}

// NewLocal returns a timeline that follows [Game], [Real] or [Manual] time
// at a rate of 1. It panics for any other. Owner only.
func (s *Scheduler) NewLocal(follows Timeline) *Local {
	switch follows {
	case Game, Real, visible:
		return s.newLocal(&s.timetable.sources[s.old.follows(follows)])
	case Manual:
		return s.newLocal(&source{on: Manual, pass: &pass{s: s}})
	}
	panic("tactus: NewLocal(" + follows.String() + "); a local timeline follows Game, Real or Manual")
}

func (s *Scheduler) newLocal(src *source) *Local {
	l := &Local{s: s, source: src, rate: 1, pastRate: 1}
	l.anchor = l.changesAt()
	return l
}

// Branch returns a new timeline that follows the same time as l, at a rate of 1.
// Owner only.
func (l *Local) Branch() *Local { return l.s.newLocal(l.source) }

// Now returns the time that has passed on l. Owner only.
func (l *Local) Now() time.Duration { return time.Duration(l.at(l.s.now(l.source))) }

// SetRate sets how fast l goes from now on. It takes time in proportion to l's
// timers, and panics unless rate is finite and 0 or more. Owner only.
func (l *Local) SetRate(rate float64) {
	if !(rate >= 0 && rate <= math.MaxFloat64) {
		panic(fmt.Sprintf("tactus: SetRate(%v); the rate must be a finite number, 0 or more", rate))
	}
	if l.closed || rate == l.rate {
		return
	}
	if point := l.changesAt(); point > l.anchor {
		l.base, l.anchor, l.pastRate = l.at(point), point, cmp.Or(l.rate, l.pastRate)
	}
	l.rate = rate
	if l.source.pass.rerate(l) {
		l.s.replan(l.source)
	}
}

func (l *Local) changesAt() int64 {
	if p := l.source.pass; p.firing == l.source && !l.s.old {
		return p.chainFrom(l.source)
	}
	return l.s.now(l.source)
}

// Advance moves the manual time that l and its branches follow on by d, and runs
// their cycles and timers that are due. Chains catch up in full. It panics for a
// timeline that is not [Manual], for a negative d, and inside one of those timers.
// Owner only.
func (l *Local) Advance(d time.Duration) {
	src, p := l.source, l.source.pass
	switch {
	case src.on != Manual:
		panic("tactus: Advance on a timeline that follows " + src.on.String() + " time; only a Manual one is moved by hand")
	case d < 0:
		panic(fmt.Sprintf("tactus: Advance(%v); time cannot run backwards, so pass 0 or more", d))
	case p.running:
		panic("tactus: Advance inside one of its own timers; call it from a step or a frame callback")
	}
	defer p.end()
	p.running, p.newest = true, l.s.timetable.lastID
	p.collect(src, later(src.now, int64(d)))
	p.run(&p.cycles)
	p.run(&p.timers)
}

// After is [Scheduler.After] on l. With [On], it waits on that timeline instead, and
// only ends with l. After Close it does nothing. Owner only.
func (l *Local) After(d time.Duration, fn func(), options ...Option) Timer {
	o := merge(options)
	var it item
	it.setOneShot("After", o.name, o.timeline, fn)
	if l.closed {
		return Timer{}
	}
	if it.owner, it.isLocal = l, !o.hasTimeline; it.isLocal {
		it.timeline = int8(l.source.on)
	}
	return l.s.addAfter(&it, int64(d))
}

// Cycle is [Scheduler.Cycle] on l, with at most one run for each frame or Advance.
// With [On], or a cadence in frames, it keeps that time instead, and only ends with l.
// After Close it does nothing. Owner only.
func (l *Local) Cycle(cadence Cadence, fn func(Run), options ...Option) (Timer, error) {
	if l.closed {
		return Timer{}, nil
	}
	c, err := l.s.newCycle(KindCycle, cadence, fn, options)
	if err != nil {
		return Timer{}, err
	}
	if c.fn = fn; !merge(options).hasTimeline && c.beatsOn != Frames {
		c.local, c.beatsOn = l, l.source.on
	}
	it := c.item(l.s, c.beatsOn)
	it.owner, it.isLocal = l, c.local != nil
	return l.s.add(it, false), nil
}

// Close cancels l's timers and stops its time for good. Owner only.
func (l *Local) Close() {
	if l.s.timetable.releaseAll(l) {
		l.s.alarm.Raise()
	}
	l.base, l.rate, l.closed = int64(l.Now()), 0, true
}

// at returns where l stands when its source stands at point.
func (l *Local) at(point int64) int64 {
	span := point - l.anchor
	if l.rate != 1 {
		scaled := math.Floor(float64(float64(span)*l.rate) + l.s.old.roundUp())
		if scaled >= never {
			return never
		}
		span = int64(max(scaled, 0))
	}
	return later(l.base, span)
}

// reaches returns the first point of l's source at which l stands at due, or never.
func (l *Local) reaches(due int64) int64 {
	if l.rate == 1 && due > l.base { // the usual case, kept apart for speed
		return later(l.anchor, due-l.base)
	}
	return l.reachesScaled(due)
}

func (l *Local) reachesScaled(due int64) int64 {
	switch {
	case l.rate == 0:
		return never
	case due <= l.base && bool(l.s.old):
		return l.anchor
	case due <= l.base: // overdue timers keep their order
		return l.anchor - int64(min(float64(l.base-due)/l.pastRate, 1<<62))
	}
	span := math.Ceil((float64(due-l.base) - l.s.old.roundUp()) / l.rate)
	if span >= never {
		return never
	}
	point := later(l.anchor, int64(span))
	for point < never && l.at(point) < due { // the division was rounded down
		point++
	}
	return point
}
