package schedule

import "sync"

// timetable holds everything that has a Timer. The lock is there for Cancel;
// all else happens on the owner.
type timetable struct {
	mu      sync.Mutex
	sources [visible + 1]source
	lastID  uint64
	free    []int32

	// By slot:
	items   []item
	places  []int32 // in the source's queue, or nowhere while the item is in a batch
	indexes []int32 // in the owner's slots
}

const nowhere = -1

// source is a timeline that frames or Advance move, with all the deadlines that
// depend on it. A frame looks at the first, however many local timelines there are.
type source struct {
	on    Timeline
	queue queue
	pass  *pass
	now   int64 // where it stands in the running pass; for Manual time, always
}

// item fills a slot, which is used again once the item has ended. It is one cache
// line long, which is why its enums are narrowed.
type item struct {
	id       uint64 // counts up, so it is both order and generation; 0 in a free slot
	name     string
	once     func()  // a one-shot timer's
	repeat   *repeat // a cycle's, an effect's, its expiry's or a cron job's
	owner    *Local  // with which it ends, if any
	due      int64
	kind     int8
	timeline int8
	isLocal  bool // due is on the owner's timeline
	hasWait  bool // it was set with a wait above 0
}

// ref names an item, and goes stale when that ends.
type ref struct {
	id   uint64
	slot int32
}

func (t *timetable) sourceOf(it *item) *source {
	if it.isLocal {
		return it.owner.source
	}
	return &t.sources[it.timeline]
}

// point returns where the item's source stands when the item is due.
func (it *item) point() int64 {
	if it.isLocal {
		return it.owner.reaches(it.due)
	}
	return it.due
}

// add gives an item a slot. It reports whether the item is now the first of its queue.
func (t *timetable) add(it *item, chained bool) (_ ref, first bool) {
	t.mu.Lock()
	var slot int32
	if n := len(t.free); n > 0 {
		slot, t.free = t.free[n-1], t.free[:n-1]
	} else {
		slot = int32(len(t.items))
		t.items, t.places, t.indexes = append(t.items, item{}), append(t.places, nowhere), append(t.indexes, 0)
	}
	t.lastID++
	it.id = t.lastID
	// Field by field, because one wide copy of what was just written stalls the processor.
	to := &t.items[slot]
	to.id, to.name, to.once, to.repeat, to.owner, to.due = it.id, it.name, it.once, it.repeat, it.owner, it.due
	to.kind, to.timeline, to.isLocal, to.hasWait = it.kind, it.timeline, it.isLocal, it.hasWait
	if l := it.owner; l != nil {
		t.indexes[slot], l.slots = int32(len(l.slots)), append(l.slots, slot)
	}
	if src, point := t.sourceOf(it), it.point(); !chained || !src.pass.join(src, it, slot, point) {
		src.queue.push(deadline{point, slot}, t.places)
	}
	first = t.places[slot] == 0
	t.mu.Unlock()
	return ref{it.id, slot}, first
}

func (t *timetable) enqueue(slot int32) {
	it := &t.items[slot]
	t.sourceOf(it).queue.push(deadline{it.point(), slot}, t.places)
}

// requeue gives an item that is in no queue its next deadline, unless it has ended.
func (t *timetable) requeue(r ref, due int64) (live bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if live = t.items[r.slot].id == r.id; live {
		t.items[r.slot].due = due
		t.enqueue(r.slot)
	}
	return live
}

// cancel also reports whether the loop may be resting until this item is due.
func (t *timetable) cancel(r ref) (repeat *repeat, live, awaited bool) {
	t.mu.Lock()
	if it := &t.items[r.slot]; it.id == r.id {
		repeat, live = it.repeat, true
		awaited = t.end(r.slot)
	}
	t.mu.Unlock()
	return repeat, live, awaited
}

// end frees a slot. An effect and its expiry end together.
func (t *timetable) end(slot int32) (awaited bool) {
	if r := t.items[slot].repeat; r != nil && r.expiry.id != 0 {
		slot, awaited = r.effect.slot, t.release(r.expiry.slot)
	}
	return t.release(slot) || awaited
}

func (t *timetable) release(slot int32) (awaited bool) {
	it := &t.items[slot]
	if place := t.places[slot]; place != nowhere {
		src := t.sourceOf(it)
		src.queue.remove(slot, t.places)
		awaited = place == 0 && src.on != Frames && src.on != Manual
	}
	if l := it.owner; l != nil {
		last := l.slots[len(l.slots)-1]
		l.slots[t.indexes[slot]], t.indexes[last] = last, t.indexes[slot]
		l.slots = l.slots[:len(l.slots)-1]
	}
	*it = item{}
	t.free = append(t.free, slot)
	return awaited
}

func (t *timetable) releaseAll(l *Local) (awaited bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for len(l.slots) > 0 {
		awaited = t.release(l.slots[len(l.slots)-1]) || awaited
	}
	l.slots = nil
	return awaited
}

// firsts returns the earliest deadline of each timeline, or never.
func (t *timetable) firsts() (first [visible + 1]int64) {
	t.mu.Lock()
	for i := range t.sources {
		first[i] = t.sources[i].queue.first()
	}
	t.mu.Unlock()
	return first
}
