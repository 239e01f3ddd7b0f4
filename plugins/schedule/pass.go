package schedule

import (
	"math"

	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/seam"
)

// maxJoined bounds the timers that fall due in the pass that set them, so that a
// chain of tiny waits cannot hang a frame. The rest run in later passes.
const maxJoined = 65536

// pass runs what is due in a frame, or in one Advance of a manual timeline.
type pass struct {
	s              *Scheduler
	cycles, timers batch
	slots          []int32 // collect's scratch space
	running        bool
	newest         uint64 // the id of the last item that was added before the pass
	joined         int
	old            oldPass
	rerated        bool // a timeline's rate has changed, so turns may be out of date

	// Of the timer whose callback is running. A chain counts from its deadline.
	firing *source
	point  int64
	owner  *Local // if it is a local timer,
	due    int64  // and its deadline there
}

// collect moves what is due on a source, which stands at now, into the batches.
func (p *pass) collect(src *source, now int64) {
	t := &p.s.timetable
	t.mu.Lock()
	defer t.mu.Unlock()
	src.now = now
	// Two loops, because in the second the processor fetches many items at once.
	p.slots = src.queue.takeDue(p.slots[:0], 0, min(now, never-1), t.places)
	for _, slot := range p.slots {
		if it := &t.items[slot]; it.id > p.newest {
			t.enqueue(slot) // A wait of 0 that began earlier in this frame ends in the next.
		} else {
			b := p.batchOf(it)
			b.sorted = append(b.sorted, turn{p.moment(src, it, it.point()), ref{it.id, slot}})
		}
	}
}

func (p *pass) batchOf(it *item) *batch {
	if Kind(it.kind) == KindCycle && !p.s.old.runsAmongTimers(it) {
		return &p.cycles
	}
	return &p.timers
}

// moment puts a point of any source into real time, relative to the frame's.
func (p *pass) moment(src *source, it *item, point int64) int64 {
	ago := int64(until(src.now, point))
	switch scale := p.s.frame.Scale; {
	case bool(p.s.old):
		return oldMoment(src, it, ago)
	case src.on == Frames:
		return 0
	case src.on != Game || scale == 1:
		return -ago
	case scale == 0: // it was due when game time stopped
		return -int64(p.s.frame.RealDelta)
	default:
		return -int64(min(math.Round(float64(ago)/scale), 1<<62))
	}
}

// join gives a timer a turn in the running pass, if it is due by its end.
func (p *pass) join(src *source, it *item, slot int32, point int64) bool {
	if point > src.now || point == never || p.joined == maxJoined {
		return false
	}
	p.joined++
	p.batchOf(it).join(turn{p.moment(src, it, point), ref{it.id, slot}})
	return true
}

// rerate moves the timers of l after a change of its rate, and reports whether it has any.
func (p *pass) rerate(l *Local) bool {
	t, src := &p.s.timetable, l.source
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, slot := range l.slots {
		it := &t.items[slot]
		if !it.isLocal {
			continue
		}
		p.rerated = p.running
		mayRun := t.places[slot] == nowhere
		if !mayRun {
			src.queue.remove(slot, t.places)
			// It may have come within reach of this pass, unless it waits for the next.
			mayRun = p.firing == src && it.once != nil && (it.id <= p.newest || it.hasWait) || p.s.old.joinsAfterRerate(p, src, it)
		}
		if !mayRun || !p.join(src, it, slot, it.point()) {
			t.enqueue(slot)
		}
	}
	return len(l.slots) > 0
}

func (p *pass) run(b *batch) {
	b.sort()
	for p.runUntilPanic(b) { // each call goes on after a panic
	}
}

// runUntilPanic shares one recover between the callbacks, which is faster than one each.
func (p *pass) runUntilPanic(b *batch) (panicked bool) {
	var running item
	var zone seam.Zone
	defer func() {
		p.firing = nil
		if value := recover(); value != nil {
			panicked = true
			zone.End()
			p.s.reportPanic(&running, guard.Recovered(value))
		}
	}()
	for next, ok := b.take(); ok; next, ok = b.take() {
		p.claim(next, &running)
		if p.s.zones.On() && (running.once != nil || running.repeat != nil) {
			zone = p.s.zones.Begin(Kind(running.kind).String(), running.name, running.once)
		}
		if running.once != nil {
			running.once()
		} else if r := running.repeat; r != nil && p.s.timetable.requeue(next.ref, r.rhythm.advance(p.s)) {
			r.rhythm.run()
		}
		zone.End()
	}
	return false
}

// claim says what to run for a turn, which may be nothing. A one-shot timer ends
// here, so that either it runs or Cancel succeeds, never both.
func (p *pass) claim(next turn, run *item) {
	t := &p.s.timetable
	t.mu.Lock()
	it := &t.items[next.slot]
	run.once, run.repeat, p.firing = nil, nil, nil
	if bool(p.s.old) && it.id == next.id {
		p.old.noteRun(it)
	}
	switch {
	case it.id != next.id || t.places[next.slot] != nowhere:
	case p.rerated && it.isLocal && p.moment(it.owner.source, it, it.point()) != next.moment:
	case Kind(it.kind) == kindExpiry:
		t.end(next.slot)
	case it.once == nil:
		run.repeat, run.name, run.kind = it.repeat, it.name, it.kind
	default:
		run.once, run.name, run.kind = it.once, it.name, it.kind
		p.firing, p.point, p.owner, p.due = t.sourceOf(it), it.point(), nil, it.due
		if it.isLocal {
			p.owner = it.owner
		}
		t.release(next.slot)
	}
	t.mu.Unlock()
}

// end is deferred. What a runtime.Goexit has left of the pass waits for the next.
func (p *pass) end() {
	t := &p.s.timetable
	for _, b := range [...]*batch{&p.cycles, &p.timers} {
		for next, ok := b.take(); ok; next, ok = b.take() {
			t.mu.Lock()
			if t.items[next.slot].id == next.id && t.places[next.slot] == nowhere {
				t.enqueue(next.slot)
			}
			t.mu.Unlock()
		}
	}
	p.running, p.rerated, p.joined, p.owner, p.old = false, false, 0, nil, oldPass{}
}

// chainFrom returns the point from which the callback of a timer on src counts. It
// is the timer's deadline, but at most a frame ago, so that a pause makes no burst.
func (p *pass) chainFrom(src *source) int64 {
	f := &p.s.frame
	most := f.Delta
	switch {
	case bool(p.s.old) && p.owner != nil:
		return min(p.owner.reaches(p.due), src.now)
	case src.on == Manual || bool(p.s.old):
		return p.point
	case src.on != Game:
		most = f.RealDelta - p.s.hooks.Timing().Cut
	}
	return max(p.point, src.now-int64(most))
}
