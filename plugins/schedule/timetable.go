package schedule

import "sync"

// timetable holds everything that has a Timer. The lock is there for Cancel;
// all else happens on the owner.
type timetable struct {
	mu     sync.Mutex
	items  []item
	places []int32 // each slot's index in its queue, or nowhere
	free   []int32
	due    []int32 // collect's scratch space
	queues [parked + 1]queue
	lastID uint64

	sources [Real + 1]source // of the local timelines that follow Game and Real
	owners  []owner          // by slot, as far as local timelines have used slots
}

const (
	nowhere = -1
	// parked is the queue of items added between ticks, when the loop's time is out
	// of date. It holds delays, which the next tick turns into deadlines.
	parked = Wall + 1
	// inSource stands for the queue of the source that the item's owner follows.
	inSource = parked + 1
)

// item fills a slot, which is used again once the item has ended. It is one cache
// line long, which is why its enums are narrowed.
type item struct {
	id       uint64 // counts up, so it is both order and generation; 0 in a free slot
	added    uint64 // the frame in which or after which it was added
	name     string
	once     func()  // a one-shot timer's
	repeat   *repeat // a cycle's, an effect's or a cron job's
	partner  int32   // an effect's expiry, and the reverse
	kind     int32
	timeline int32
	queue    int32
}

// ref names an item, and goes stale when that ends.
type ref struct {
	id   uint64
	slot int32
}

// add reports whether the item is now the first of its queue.
func (t *timetable) add(it *item, in Timeline, due int64) (_ ref, first bool) {
	t.mu.Lock()
	var slot int32
	if n := len(t.free); n > 0 {
		slot, t.free = t.free[n-1], t.free[:n-1]
	} else {
		slot = int32(len(t.items))
		t.items, t.places = append(t.items, item{}), append(t.places, nowhere)
	}
	t.lastID++
	it.id = t.lastID
	// Field by field, because one wide copy of what was just written stalls the processor.
	to := &t.items[slot]
	to.id, to.added, to.name, to.once, to.repeat = it.id, it.added, it.name, it.once, it.repeat
	to.kind, to.timeline, to.queue = it.kind, it.timeline, int32(in)
	t.queues[in].push(deadline{due, slot}, t.places)
	first = t.places[slot] == 0
	t.mu.Unlock()
	return ref{it.id, slot}, first
}

func (t *timetable) enqueue(slot int32, in Timeline, due int64) {
	t.items[slot].queue = int32(in)
	t.queues[in].push(deadline{due, slot}, t.places)
}

// pair makes an effect and its expiry end together.
func (t *timetable) pair(effect, expiry ref) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.items[effect.slot].partner, t.items[expiry.slot].partner = expiry.slot, effect.slot
}

// requeue gives an item that is in no queue its next deadline, unless it has ended.
func (t *timetable) requeue(r ref, due int64) (live bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	it := &t.items[r.slot]
	if it.id != r.id {
		return false
	}
	t.enqueue(r.slot, Timeline(it.timeline), due)
	return true
}

// cancel also reports whether the alarm may have been set for this item.
func (t *timetable) cancel(r ref) (repeat *repeat, live, alarming bool) {
	t.mu.Lock()
	if it := &t.items[r.slot]; it.id == r.id {
		repeat, live = it.repeat, true
		if it.once != nil { // a plain timer has no partner, which spares a call
			alarming = t.release(r.slot)
		} else {
			alarming = t.end(r.slot)
		}
	}
	t.mu.Unlock()
	return repeat, live, alarming
}

func (t *timetable) end(slot int32) (alarming bool) {
	if it := &t.items[slot]; Kind(it.kind) == KindEffect || Kind(it.kind) == kindExpiry {
		alarming = t.release(it.partner)
	}
	return t.release(slot) || alarming
}

func (t *timetable) release(slot int32) (alarming bool) {
	if t.places[slot] != nowhere {
		alarming = t.dequeue(slot)
	}
	if t.ownerOf(slot).local != nil {
		t.disown(slot)
	}
	t.items[slot] = item{}
	t.free = append(t.free, slot)
	return alarming
}

// dequeue takes a slot out of its queue, if it is in one.
func (t *timetable) dequeue(slot int32) (alarming bool) {
	place, in := t.places[slot], Timeline(t.items[slot].queue)
	switch {
	case place == nowhere:
	case in == inSource:
		src := t.owners[slot].local.source
		src.queue.remove(slot, t.places)
		in = src.on
	default:
		t.queues[in].remove(slot, t.places)
	}
	return place == 0 && (in == Real || in == Wall)
}

// claim returns what to run for an item that is due. A one-shot timer ends here,
// so that either it runs or Cancel succeeds, never both.
func (t *timetable) claim(r ref) (once func(), name string, repeat *repeat) {
	t.mu.Lock()
	if it := &t.items[r.slot]; it.id == r.id {
		once, name, repeat = it.once, it.name, it.repeat
		if once != nil {
			t.release(r.slot)
		}
	}
	t.mu.Unlock()
	return once, name, repeat
}

// unpark takes one item out of the parked queue.
func (t *timetable) unpark() (_ ref, _ pending, ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.queues[parked]) == 0 {
		return ref{}, pending{}, false
	}
	slot := t.queues[parked][0].slot
	p := t.pending(slot)
	t.dequeue(slot)
	return ref{p.id, slot}, p, true
}

// outlook is the earliest deadline of each timeline that has one.
type outlook struct {
	pending [parked]bool
	first   [parked]int64
}

func (t *timetable) outlook() (o outlook) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for timeline, q := range t.queues[:parked] {
		o.pending[timeline], o.first[timeline] = len(q) > 0, q.first()
	}
	for timeline := range t.sources {
		if first := t.sources[timeline].queue.first(); first != never {
			o.pending[timeline], o.first[timeline] = true, min(first, o.first[timeline])
		}
	}
	return o
}

// collect moves what is due on a timeline into the batches, and ends the effects
// that have expired.
func (t *timetable) collect(timeline Timeline, now int64, frame uint64, cycles, timers *batch) {
	t.mu.Lock()
	defer t.mu.Unlock()
	// Two passes, because in the second the processor fetches many items at once.
	t.due = t.queues[timeline].takeDue(t.due[:0], 0, now, t.places)
	for _, slot := range t.due {
		switch it := &t.items[slot]; {
		case it.added == frame:
			// Added earlier in this frame, so it is due in the next.
			t.enqueue(slot, Frames, int64(frame)+1)
		case Kind(it.kind) == kindExpiry:
			t.end(slot)
		case Kind(it.kind) == KindCycle:
			cycles.refs = append(cycles.refs, ref{it.id, slot})
		default:
			timers.refs = append(timers.refs, ref{it.id, slot})
		}
	}
}
