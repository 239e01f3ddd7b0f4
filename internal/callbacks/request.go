package callbacks

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/tactus/tactus/internal/guard"
)

// Ticket stands for a callback that runs only when it is requested. It takes its
// place in the list's order, but costs nothing otherwise. A request is met by the
// next Call to begin, whether or not the list is held. Where the callback has a
// condition or takes turns, the request waits for a Call that those allow.
type Ticket struct {
	slot   *slot
	serial uint64 // tells a ticket whose slot has gone to another callback
}

// Once adds fn and requests it. It is removed as it runs.
func Once[T any](l *List[T], spec Spec, fn func(T)) Ticket {
	t := l.addRequested(&spec, fn, true)
	t.Request()
	return t
}

// OnDemand adds fn, which waits for [Ticket.Request].
func OnDemand[T any](l *List[T], spec Spec, fn func(T)) Ticket {
	return l.addRequested(&spec, fn, false)
}

// Requested reports whether a callback asks for another Call. One whose condition was
// false does not, or the wait for that condition would keep a loop awake.
func (t *table) Requested() bool { return t.requests != nil && t.requests.asking.Load() }

// Waiting returns the names of the callbacks for which Requested is true.
func (t *table) Waiting() (names []string) {
	if q := t.requests; q != nil {
		q.mu.Lock()
		defer q.mu.Unlock()
		for _, s := range q.waiting {
			names = append(names, s.label())
		}
	}
	return names
}

func (t *table) hasRequests() bool {
	return t.requests != nil && (t.requests.asking.Load() || t.requests.anyParked)
}

// Request asks for one run, and reports whether that is news. Requests made before
// the run count as one. Unlike all else here, it is safe from any goroutine.
func (t Ticket) Request() (queued bool) {
	s, q := t.slot, t.slot.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	if s.own.serial != t.serial {
		return false
	}
	s.askedAgain = true
	if queued = s.state == resting || s.state == parked; queued {
		q.move(s, waiting)
	}
	return queued
}

// Remove takes effect at once, and may be called again.
func (t Ticket) Remove() {
	q := t.slot.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	if t.slot.own.serial == t.serial {
		q.release(t.slot)
	}
}

type slotState uint8

const (
	resting slotState = iota
	waiting           // for the next Call
	parked            // for a Call in which its condition is true
	due               // in the Call under way
)

// slot is the entry of a requested callback. Its index is its place in waiting or parked.
type slot struct {
	entry
	queue      *requestQueue
	condition  func() bool
	liveIndex  int
	state      slotState
	once       bool
	askedAgain bool // since its condition was last asked
}

// maxSpareSlots bounds the memory that a burst of callbacks leaves behind.
const maxSpareSlots = 16384

type requestQueue struct {
	asking    atomic.Bool // waiting is not empty
	anyParked bool        // a slot has been parked since the last take
	group     *Group
	live      []*slot
	due       []*entry // the first to run is last
	spare     []*slot  // so that Once allocates nothing

	mu              sync.Mutex // guards these, and what Request uses of a slot
	waiting, parked []*slot
}

func (t *table) addRequested(spec *Spec, fn any, once bool) Ticket {
	if t.requests == nil {
		t.requests = &requestQueue{group: t.group}
	}
	q := t.requests
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.spare) == 0 {
		q.spare = append(q.spare, &slot{queue: q})
	}
	s := popLast(&q.spare)
	s.slot, s.condition, s.once, s.liveIndex = s, spec.If, once, len(q.live)
	t.fill(&s.entry, spec, fn)
	q.live = append(q.live, s)
	return Ticket{slot: s, serial: s.own.serial}
}

// move takes s out of the queue that it is in, if any, and puts it in that of state.
func (q *requestQueue) move(s *slot, state slotState) {
	if from := q.queueOf(s.state); from != nil {
		if last := popLast(from); last != s {
			(*from)[s.index], last.index = last, s.index
		}
	}
	if to := q.queueOf(state); to != nil {
		s.index, *to = len(*to), append(*to, s)
	}
	s.state = state
	if asking := len(q.waiting) > 0; asking != q.asking.Load() {
		q.asking.Store(asking)
	}
}

func (q *requestQueue) queueOf(state slotState) *[]*slot {
	switch state {
	case waiting:
		return &q.waiting
	case parked:
		return &q.parked
	default:
		return nil
	}
}

func (q *requestQueue) release(s *slot) {
	q.move(s, resting)
	if last := popLast(&q.live); last != s {
		q.live[s.liveIndex], last.liveIndex = last, s.liveIndex
	}
	if s.extras != nil {
		q.group.remove(&s.entry)
	}
	s.entry, s.condition = entry{extras: s.extras, slot: s}, nil
	if len(q.spare) < maxSpareSlots {
		q.spare = append(q.spare, s)
	}
}

// take makes the waiting and the parked callbacks due.
func (q *requestQueue) take() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, queue := range [...]*[]*slot{&q.waiting, &q.parked} {
		for len(*queue) > 0 {
			s := popLast(queue)
			s.state, q.due = due, append(q.due, &s.entry)
		}
	}
	q.asking.Store(false)
	q.anyParked = false
	slices.SortFunc(q.due, func(a, b *entry) int { return byPlace(b, a) })
}

// peek returns the first callback that is still due, or nil.
func (q *requestQueue) peek() *slot {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.due) > 0 {
		if s := q.due[len(q.due)-1].slot; s.state == due {
			return s
		}
		popLast(&q.due)
	}
	return nil
}

// pop takes out what peek returned, and reports whether it is to run now. From here on,
// a request is for another run. A condition that panics uses the request up.
func (q *requestQueue) pop(fail func(name string, err error)) (e entry, run bool) {
	s := q.due[len(q.due)-1].slot
	isTurn, allowed := !s.takesTurns() || s.extras.turn.isIn(q.group.frame), true
	var err error
	if isTurn && s.condition != nil {
		allowed, err = q.ask(s, fail)
	}

	q.mu.Lock()
	defer q.mu.Unlock()
	popLast(&q.due)
	switch {
	case s.state != due: // its condition removed it
	case !isTurn, !allowed && err == nil && s.askedAgain:
		q.move(s, waiting)
	case !allowed && err == nil:
		q.move(s, parked)
		q.anyParked = true
	default:
		e, run, s.state = s.entry, allowed, resting
		if s.once {
			q.release(s)
		}
	}
	return e, run
}

// ask calls the condition of s. A request that comes meanwhile may be for a change that
// the condition missed, so askedAgain keeps s from being parked.
func (q *requestQueue) ask(s *slot, fail func(string, error)) (allowed bool, err error) {
	q.mu.Lock()
	s.askedAgain = false
	q.mu.Unlock()
	name := s.label()
	if err = guard.Run(func() { allowed = s.condition() }); err != nil {
		fail(name, err)
	}
	return allowed, err
}

// putBack keeps the callbacks that are still due for the next Call.
func (q *requestQueue) putBack() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.due) > 0 {
		if s := popLast(&q.due).slot; s.state == due {
			q.move(s, waiting)
		}
	}
}

func popLast[E any](s *[]*E) *E {
	last := len(*s) - 1
	e := (*s)[last]
	(*s)[last], *s = nil, (*s)[:last]
	return e
}
