package input

import (
	"slices"
	"sync"
	"sync/atomic"
)

const (
	// maxQueued bounds the events that wait for a frame.
	maxQueued = 8192
	// keptWhole is how many of a flood's first events are never merged.
	keptWhole = maxQueued / 2
	// roomy is what merging must come down to, or it would soon be due again.
	roomy = maxQueued * 3 / 4
)

// queue holds events on their way from any goroutine to the next frame.
type queue struct {
	mu     sync.Mutex
	events []Event
	pinned bool

	// A pause is heard of only at the next tick, so its release is put in its
	// place among the events afterwards.
	beforePause int  // how many events are known to have come before the latest pause
	metPause    bool // the last event came in a pause
	releaseAt   int
	releaseOwed bool

	waiting atomic.Bool
	dropped atomic.Uint64
}

func (q *queue) put(e *Event, paused bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.pinned {
		return
	}
	if len(q.events) == maxQueued {
		q.makeRoom()
	}
	if paused && !q.metPause {
		q.beforePause = len(q.events)
	}
	q.metPause = paused
	q.events = append(q.events, *e)
	if len(q.events) == 1 {
		q.waiting.Store(true)
	}
}

// notePause has what was held before a pause released. Of a pause that began and
// ended between two ticks and met no event, the place is unknown: it goes first,
// so that no key which is still down is let go.
func (q *queue) notePause(stillPaused bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.pinned {
		return
	}
	if stillPaused && !q.metPause {
		q.beforePause = len(q.events)
	}
	q.releaseAt, q.releaseOwed = q.beforePause, true
	q.waiting.Store(true)
}

func (q *queue) pin(events []Event) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.events, q.pinned, q.releaseOwed = append(q.events[:0], events...), true, false
	q.waiting.Store(len(events) > 0)
}

// take returns the events, and keeps spare for the next ones.
func (q *queue) take(spare []Event) []Event {
	if !q.waiting.Load() {
		return spare[:0]
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	events := q.events
	if q.releaseOwed {
		events = slices.Insert(events, min(q.releaseAt, len(events)), Event{Kind: EventReleaseAll})
	}
	q.events, q.beforePause, q.metPause, q.releaseOwed = spare[:0], 0, false, false
	q.waiting.Store(false)
	return events
}

// makeRoom gives up as little as it can: first the steps of movements, then
// edges, and each time the latest state stays. Only a flood of thousands of
// different keys or contacts is thrown away, and then all is released.
func (q *queue) makeRoom() {
	q.merge(false)
	if len(q.events) > roomy {
		q.merge(true)
	}
	if len(q.events) > roomy {
		q.dropped.Add(uint64(len(q.events) - keptWhole))
		q.events = append(q.events[:keptWhole], Event{Kind: EventReleaseAll})
	}
}

// subject is what an event sets, so that a later one of the same overrules it.
type subject struct {
	kind    EventKind
	key     Key
	id      int
	buttons Buttons
}

func (e *Event) subject() (_ subject, isEdge bool) {
	s := subject{kind: e.Kind, key: e.Key, id: e.ID, buttons: e.Buttons}
	return s, e.Kind != EventAnalog && e.Kind != EventPointerMove && e.Kind != EventWheel && e.Kind != EventResize
}

// merge keeps only the last event of each subject, in order.
func (q *queue) merge(edgesToo bool) {
	last := make(map[subject]*Event)
	kept := len(q.events) // the survivors gather at the end
	for i := len(q.events) - 1; i >= keptWhole; i-- {
		e := q.events[i]
		s, isEdge := e.subject()
		if later := last[s]; later != nil {
			if e.Kind == EventWheel {
				later.X, later.Y = limit(later.X+e.X), limit(later.Y+e.Y)
			}
			q.noteRemoval(i)
			continue
		}
		kept--
		q.events[kept] = e
		if edgesToo || !isEdge {
			last[s] = &q.events[kept]
		}
	}
	q.dropped.Add(uint64(kept - keptWhole))
	q.events = slices.Delete(q.events, keptWhole, kept)
}

func (q *queue) noteRemoval(index int) {
	if index < q.beforePause {
		q.beforePause--
	}
	if index < q.releaseAt {
		q.releaseAt--
	}
}

func limit(v float64) float64 { return min(max(v, -maxMagnitude), maxMagnitude) }
