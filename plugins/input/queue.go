package input

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	timeplugin "github.com/tactus/tactus/plugins/time"
)

const (
	// maxQueued bounds the events that wait for a frame.
	maxQueued = 8192
	// keptWhole is how many of a flood's first events are never merged.
	keptWhole = maxQueued / 2
	// roomy is the length that merging must get down to, so that it runs rarely.
	roomy = maxQueued * 3 / 4
)

// queued is an event that waits for a frame.
type queued struct {
	Event
	inPause bool
}

// queue holds events on their way from any goroutine to the next frame.
type queue struct {
	mu        sync.Mutex
	events    []queued
	textBytes int // in events
	pinned    bool
	fed       fedKeys

	// A pause releases all keys, but the plugin learns of it only at the next tick.
	// These fields find the place among the events where the release belongs.
	beforePause int  // how many events are known to have come before the latest pause
	metPause    bool // the last event came in a pause
	anyInPause  bool // some event did
	releaseAt   int
	releaseOwed bool
	resumeOwed  bool // the release is done, and the pause has yet to end

	waiting atomic.Bool
	dropped atomic.Uint64
}

// put reports whether e is a press and not auto-repeat, and whether no event was waiting.
func (q *queue) put(e *Event, paused bool) (isPress, isFirst bool, err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.pinned {
		return false, true, nil
	}
	if q.textBytes+e.textBytes() > MaxText {
		return false, false, fmt.Errorf("tactus: the text is refused, as %d bytes wait for a frame and the most is %d; type it after that frame", q.textBytes, MaxText)
	}
	arrival, isFirst := q.fed.note(e), len(q.events) == 0
	if arrival == secondPress {
		q.add(&Event{Kind: EventKeyUp, Key: e.Key}, paused)
	}
	if arrival != ignored {
		q.add(e, paused)
	}
	return arrival == firstPress || arrival == secondPress, isFirst, nil
}

func (q *queue) add(e *Event, paused bool) {
	if len(q.events) == maxQueued {
		q.makeRoom()
	}
	if paused && !q.metPause {
		q.beforePause, q.anyInPause = len(q.events), true
	}
	q.metPause, q.textBytes = paused, q.textBytes+e.textBytes()
	q.events = slices.Grow(q.events, 1)[:len(q.events)+1]
	last := &q.events[len(q.events)-1] // filled in place, which saves a copy
	last.Event, last.inPause = *e, paused
	if len(q.events) == 1 {
		q.waiting.Store(true)
	}
}

// notePause schedules the release of what was held before a pause. If the pause
// began and ended between two ticks with no event in it, its place is unknown. The
// release then goes first, so that no key which is still down is let go.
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
	q.events, q.pinned, q.releaseOwed, q.resumeOwed = q.events[:0], true, false, false
	for _, e := range events {
		q.events = append(q.events, queued{Event: e})
	}
	q.waiting.Store(len(events) > 0)
}

// take returns the events, and keeps spare for the next ones.
func (q *queue) take(spare []queued, loop *timeplugin.Loop) []queued {
	for i := range spare {
		spare[i].Text = "" // or it would stay in memory
	}
	if !q.waiting.Load() {
		return spare[:0]
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	// Step runs frames whatever the pause, and so does StepPaused: those take all.
	paused, hosted := loop.IsPaused(), loop.IsRunning()
	if q.anyInPause && !paused && hosted {
		q.dropWhatEndedInPause()
	}
	events := q.events
	// StepPaused shows the next frame of the game as it was, with its keys still held.
	if q.releaseOwed && (!paused || !hosted) {
		at := min(q.releaseAt, len(events))
		q.fed.noteRelease(events[at:])
		events = slices.Insert(events, at, queued{Event: Event{Kind: EventReleaseAll}})
		q.releaseOwed, q.resumeOwed = false, true
	}
	if q.resumeOwed && !paused {
		events, q.resumeOwed = q.fed.appendStillHeld(events), false
	}
	q.events, q.textBytes, q.beforePause, q.releaseAt = spare[:0], 0, 0, 0
	q.metPause, q.anyInPause = false, false
	q.waiting.Store(q.releaseOwed || q.resumeOwed)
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
		q.events = append(q.events[:keptWhole], queued{Event: Event{Kind: EventReleaseAll}})
	}
}

// subject is what an event sets, so that a later one of the same overrules it.
type subject struct {
	kind    EventKind
	key     Key
	id      int
	buttons Buttons
	repeat  bool
}

func (e *Event) subject() (_ subject, isEdge bool) {
	s := subject{kind: e.Kind, key: e.Key, id: e.ID, buttons: e.Buttons, repeat: e.Repeat}
	return s, e.Kind != EventAnalog && e.Kind != EventPointerMove && e.Kind != EventWheel && e.Kind != EventResize
}

// merge keeps only the last event of each subject, in order. Wheel movements and
// text add up in it.
func (q *queue) merge(edgesToo bool) {
	last := make(map[subject]*Event)
	var texts []Event // newest first
	removed := q.sift(keptWhole, func(e *queued) bool {
		s, isEdge := e.subject()
		if isEdge && !edgesToo {
			return true
		}
		if e.Kind == EventText {
			texts = append(texts, e.Event)
		}
		later := last[s]
		if later == nil {
			last[s] = &e.Event
		} else if e.Kind == EventWheel {
			later.X, later.Y = limit(later.X+e.X), limit(later.Y+e.Y)
		}
		return later == nil
	})
	q.dropped.Add(uint64(removed))
	for i := keptWhole; len(texts) > 0 && i < len(q.events); i++ {
		if e := &q.events[i]; e.Kind == EventText {
			slices.Reverse(texts)
			e.Event, texts = joinText(texts), nil
		}
	}
}

// sift removes the events from first on that keep refuses, and counts them. It
// asks from the newest back, and an event that is kept stays at its address
// until all have been asked about.
func (q *queue) sift(first int, keep func(*queued) bool) (removed int) {
	kept := len(q.events) // the survivors gather at the end
	for i := len(q.events) - 1; i >= first; i-- {
		if q.events[kept-1] = q.events[i]; keep(&q.events[kept-1]) {
			kept--
			continue
		}
		if i < q.beforePause {
			q.beforePause--
		}
		if i < q.releaseAt {
			q.releaseAt--
		}
	}
	q.events = slices.Delete(q.events, first, kept)
	return kept - first
}

func limit(v float64) float64 { return min(max(v, -maxMagnitude), maxMagnitude) }
