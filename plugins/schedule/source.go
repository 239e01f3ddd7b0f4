package schedule

import (
	"cmp"
	"slices"

	"github.com/tactus/tactus/internal/guard"
)

// maxChained bounds the timers that are both set and run in one pass, so that a
// chain of tiny waits cannot hang a frame. The rest catch up in later passes.
const maxChained = 65536

// source is the time that some local timelines follow. It keeps all their timers
// in one queue, in its own time, so a frame looks at one deadline however many
// timelines there are. A pass over the queue is a frame, or a manual Advance.
type source struct {
	s       *Scheduler
	on      Timeline
	queue   queue    // under the timetable's lock
	changed []*Local // those whose rate waits for the next tick

	manual   int64 // where Manual time stands
	advances uint64

	running bool
	taken   []ref // out of the queue in this pass
	chained int
	firing  owner // of the one-shot timer whose callback is running
}

func (src *source) newLocal() *Local {
	l := &Local{source: src}
	l.SetRate(1)
	return l
}

func (src *source) now() int64 {
	switch src.on {
	case Game:
		return int64(src.s.loop.Frame().Elapsed)
	case Real:
		return int64(src.s.loop.Uptime())
	default:
		return src.manual
	}
}

// pass numbers the pass that is running, or else the last one.
func (src *source) pass() uint64 {
	if src.on == Manual {
		return src.advances
	}
	return src.s.loop.Frame().Number
}

func (src *source) isStale() bool {
	f := src.s.loop.Frame()
	return src.s.isStale(src.on, &f)
}

// replan has the scheduler look at the queue's first deadline again.
func (src *source) replan() {
	if src.on != Manual {
		src.s.alarm.Raise()
	}
}

// applyRates makes the changes of rate that waited for a tick.
func (src *source) applyRates() {
	for _, l := range src.changed {
		l.applyRate()
	}
	src.changed = nil
}

// chainFrom returns the point of l from which a new wait counts, and whether
// that is the deadline of a running timer.
func (src *source) chainFrom(l *Local) (from int64, chained bool) {
	switch firing := src.firing; firing.local {
	case nil:
		return l.at(src.now()), false
	case l:
		return firing.due, true
	default:
		return l.at(min(firing.local.reaches(firing.due), src.now())), true
	}
}

// run runs what is due, the earliest first.
func (src *source) run() {
	t, now := &src.s.timetable, src.now()
	src.running, src.chained = true, 0
	defer func() { // even after a runtime.Goexit
		t.putBack(src.taken)
		src.running, src.taken, src.firing = false, src.taken[:0], owner{}
	}()
	for next := 0; next < len(src.taken) || t.takeEarliest(src, now); next++ {
		src.fire(src.taken[next])
	}
}

func (src *source) fire(r ref) {
	s := src.s
	it, o, ok := s.timetable.claimLocal(r, src.pass())
	if !ok {
		return
	}
	run := it.once
	if it.repeat != nil {
		s.timetable.arm(r, it.repeat.rhythm.advance(s))
		run = it.repeat.rhythm.run
	} else {
		src.firing = o
	}
	err := guard.Run(run)
	src.firing = owner{}
	if err != nil {
		s.reportPanic(&it, err)
	}
}

// owner ties a slot of the timetable to the local timeline that it ends with.
type owner struct {
	local *Local
	due   int64 // on local
	index int32 // in local.slots
	timed bool  // the item waits on local, and does not just end with it
}

func (t *timetable) ownerOf(slot int32) owner {
	if int(slot) < len(t.owners) {
		return t.owners[slot]
	}
	return owner{}
}

func (t *timetable) own(l *Local, r ref, timed bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for len(t.owners) <= int(r.slot) {
		t.owners = append(t.owners, owner{})
	}
	t.owners[r.slot] = owner{local: l, index: int32(len(l.slots)), timed: timed}
	l.slots = append(l.slots, r.slot)
}

func (t *timetable) disown(slot int32) {
	o := t.owners[slot]
	slots := o.local.slots
	last := slots[len(slots)-1]
	slots[o.index], t.owners[last].index = last, o.index
	o.local.slots, t.owners[slot] = slots[:len(slots)-1], owner{}
}

// arm gives an item a deadline on its local timeline, unless it has ended.
func (t *timetable) arm(r ref, due int64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.items[r.slot].id == r.id {
		t.owners[r.slot].due = due
		t.place(r.slot)
	}
}

// place moves a slot to where its deadline belongs in its source's queue.
func (t *timetable) place(slot int32) {
	t.dequeue(slot)
	o := t.owners[slot]
	t.items[slot].queue = int32(inSource)
	o.local.source.queue.push(deadline{o.local.reaches(o.due), slot}, t.places)
}

// rearm follows a change of l's rate, and reports whether l has timers.
func (t *timetable) rearm(l *Local) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, slot := range l.slots {
		if Timeline(t.items[slot].queue) == inSource {
			t.place(slot)
		}
	}
	return len(l.slots) > 0
}

func (t *timetable) releaseAll(l *Local) (alarming bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for len(l.slots) > 0 {
		alarming = t.release(l.slots[0]) || alarming
	}
	l.slots = nil
	return alarming
}

// takeEarliest adds the items of src's first deadline to src.taken, in the order
// in which they were added, and reports whether that was due.
func (t *timetable) takeEarliest(src *source, now int64) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	first, before := src.queue.first(), len(src.taken)
	if first > now || first == never {
		return false
	}
	for src.queue.isDue(0, first) {
		slot := src.queue.pop(t.places).slot
		src.taken = append(src.taken, ref{t.items[slot].id, slot})
	}
	slices.SortFunc(src.taken[before:], func(x, y ref) int { return cmp.Compare(x.id, y.id) })
	return true
}

// claimLocal is claim for an item that was taken. It refuses one that was added
// or has run in this pass, and one whose timeline has stopped meanwhile.
func (t *timetable) claimLocal(r ref, pass uint64) (_ item, _ owner, ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	it, o := t.items[r.slot], t.owners[r.slot]
	if it.id != r.id || it.added == pass || o.local.rate == 0 {
		return item{}, owner{}, false
	}
	if t.items[r.slot].added = pass; it.once != nil {
		t.release(r.slot)
	}
	return it, o, true
}

// putBack queues those of the taken items that have not ended.
func (t *timetable) putBack(taken []ref) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, r := range taken {
		if t.items[r.slot].id == r.id {
			t.place(r.slot)
		}
	}
}
