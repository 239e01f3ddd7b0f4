package callbacks

import (
	"slices"
	"sync"
	"sync/atomic"
)

// Ticket stands for a callback that runs only when it is requested. It takes its
// place in the list's order, but costs nothing otherwise. A request is met by the
// next Call to begin, whether or not the list is held.
type Ticket[T any] struct {
	slot   *slot[T]
	serial uint64 // tells a ticket whose slot has gone to another callback
}

// Once adds fn and requests it. It is removed as it runs.
func (l *List[T]) Once(order int, name string, fn func(T)) Ticket[T] {
	t := l.addRequested(l.newEntry(order, name, fn), true)
	t.Request()
	return t
}

// OnDemand adds fn, which waits for [Ticket.Request].
func (l *List[T]) OnDemand(order int, name string, fn func(T)) Ticket[T] {
	return l.addRequested(l.newEntry(order, name, fn), false)
}

// Requested reports whether a callback waits for the next Call.
func (l *List[T]) Requested() bool { return l.requests != nil && l.requests.pending.Load() }

// Request asks for one run, and reports whether that is news. Requests made before
// the run count as one. Unlike all else here, it is safe from any goroutine.
func (t Ticket[T]) Request() (queued bool) {
	q := t.slot.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	if queued = t.slot.serial == t.serial && t.slot.state == resting; queued {
		q.push(t.slot)
	}
	return queued
}

// Remove takes effect at once, and may be called again.
func (t Ticket[T]) Remove() {
	q := t.slot.queue
	q.mu.Lock()
	defer q.mu.Unlock()
	if t.slot.serial == t.serial {
		q.release(t.slot)
	}
}

type slotState uint8

const (
	resting slotState = iota
	waiting           // for the next Call; its index is its place in the queue
	due               // in the Call under way
)

type slot[T any] struct {
	entry[T]
	queue *requestQueue[T]
	state slotState
	once  bool
}

// maxSpareSlots bounds the memory that a burst of callbacks leaves behind.
const maxSpareSlots = 16384

type requestQueue[T any] struct {
	pending atomic.Bool // waiting is not empty
	live    int

	mu      sync.Mutex // guards waiting, and what Request reads of a slot
	waiting []*slot[T]
	due     []*slot[T] // the first to run is last
	spare   []*slot[T] // so that Once allocates nothing
}

func (l *List[T]) addRequested(e entry[T], once bool) Ticket[T] {
	if l.requests == nil {
		l.requests = new(requestQueue[T])
	}
	q := l.requests
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.spare) == 0 {
		q.spare = append(q.spare, &slot[T]{queue: q})
	}
	s := popLast(&q.spare)
	s.entry, s.once = e, once
	q.live++
	return Ticket[T]{slot: s, serial: e.serial}
}

func (q *requestQueue[T]) push(s *slot[T]) {
	s.state, s.index = waiting, len(q.waiting)
	q.waiting = append(q.waiting, s)
	q.pending.Store(true)
}

func (q *requestQueue[T]) release(s *slot[T]) {
	if s.state == waiting {
		if last := popLast(&q.waiting); last != s {
			q.waiting[s.index], last.index = last, s.index
		}
		q.pending.Store(len(q.waiting) > 0)
	}
	s.entry, s.state = entry[T]{}, resting
	q.live--
	if len(q.spare) < maxSpareSlots {
		q.spare = append(q.spare, s)
	}
}

// take makes the waiting callbacks due.
func (q *requestQueue[T]) take() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.waiting) > 0 {
		s := popLast(&q.waiting)
		s.state, q.due = due, append(q.due, s)
	}
	q.pending.Store(false)
	slices.SortFunc(q.due, func(a, b *slot[T]) int { return b.compare(&a.entry) })
}

// peek returns the first callback that is still due.
func (q *requestQueue[T]) peek() (first *entry[T], ok bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.due) > 0 {
		if s := q.due[len(q.due)-1]; s.state == due {
			return &s.entry, true
		}
		popLast(&q.due)
	}
	return nil, false
}

// pop takes out what peek returned. From here on, a request is for another run.
func (q *requestQueue[T]) pop() entry[T] {
	q.mu.Lock()
	defer q.mu.Unlock()
	s := popLast(&q.due)
	e := s.entry
	if s.state = resting; s.once {
		q.release(s)
	}
	return e
}

// putBack keeps the callbacks that are still due for the next Call.
func (q *requestQueue[T]) putBack() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.due) > 0 {
		if s := popLast(&q.due); s.state == due {
			q.push(s)
		}
	}
}

func popLast[E any](s *[]*E) *E {
	last := len(*s) - 1
	e := (*s)[last]
	(*s)[last], *s = nil, (*s)[:last]
	return e
}
