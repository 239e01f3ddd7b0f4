package timeplugin

import (
	"container/heap"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/nanos"
	"github.com/tactus/tactus/internal/seam"
)

// signalSet holds the signals that wait to ring. One that does not costs nothing.
type signalSet struct {
	raised    atomic.Bool   // pending is not empty
	deadline  time.Duration // the earliest in deadlines
	deadlines signalHeap
	made      int64
	zones     *seam.Zones
	tape      *seam.Playback
	only      func(*Signal) bool // if set, the round passes over all others

	mu      sync.Mutex
	pending []*Signal // raised, and not yet in a round

	// A round rings signals in the order in which they were made, each at most once.
	round signalHeap
	later []*Signal // raised or due, but the running round has passed them
}

// signalHeap is a heap of signals by a key. Each signal knows its place in it.
type signalHeap []signalEntry

type signalEntry struct {
	key    int64
	signal *Signal
	place  *int // counts from 1, and is 0 outside the heap
}

func (h signalHeap) Len() int           { return len(h) }
func (h signalHeap) Less(i, j int) bool { return h[i].key < h[j].key }
func (h signalHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	*h[i].place, *h[j].place = i+1, j+1
}

// Push and Pop pass no value, which would have to be allocated.
func (*signalHeap) Push(any) {}
func (h *signalHeap) Pop() any {
	last := &(*h)[len(*h)-1]
	*last.place, *last, *h = 0, signalEntry{}, (*h)[:len(*h)-1]
	return nil
}

func (h *signalHeap) add(e signalEntry) {
	if *e.place == 0 {
		*h = append(*h, e)
		*e.place = len(*h)
		heap.Push(h, nil)
	}
}

func (set *signalSet) setDeadline(s *Signal, deadline time.Duration) {
	if s.inDeadlines > 0 {
		heap.Remove(&set.deadlines, s.inDeadlines-1)
	}
	if s.deadline = deadline; deadline != nanos.Never {
		set.deadlines.add(signalEntry{int64(deadline), s, &s.inDeadlines})
	}
	set.noteEarliest()
}

func (set *signalSet) noteEarliest() {
	if set.deadline = nanos.Never; len(set.deadlines) > 0 {
		set.deadline = time.Duration(set.deadlines[0].key)
	}
}

// raise reports whether s is the first. Otherwise a tick has been asked for already.
func (set *signalSet) raise(s *Signal) (first bool) {
	set.mu.Lock()
	defer set.mu.Unlock()
	set.pending = append(set.pending, s)
	return !set.raised.Swap(true)
}

// ring runs the handler of each signal that is raised or due.
func (set *signalSet) ring(now time.Duration, report func(string, error)) {
	defer set.endRound()
	for last, newest := int64(0), set.made; set.gather(now, last, newest); {
		s := set.round[0].signal
		heap.Pop(&set.round)
		due := s.isDue(now)
		if last = s.serial; due {
			s.Cancel()
		}
		if s.handler != nil && (take(&s.raised) || due) {
			if !s.foreign {
				set.tape.Write(seam.Reading{Source: seam.FromSignal, Text: s.name})
			}
			zone := set.zones.Begin("signal", s.name, s.handler)
			report(s.name, guard.Run(s.handler))
			zone.End()
		}
	}
}

// ringOnly is ring for a show, in which the host's signals and the app's have rounds of their own.
func (set *signalSet) ringOnly(foreign bool, now time.Duration, report func(string, error)) {
	if set.only = func(s *Signal) bool { return !s.foreign }; foreign {
		set.only = func(s *Signal) bool { return s.foreign }
	}
	defer func() { set.only = nil }()
	set.ring(now, report)
}

// gather adds to the round what is raised or due, if it was made after last and no
// later than newest. It reports whether the round goes on.
func (set *signalSet) gather(now time.Duration, last, newest int64) bool {
	admit := func(s *Signal) {
		switch {
		case s.handler == nil || !s.raised.Load() && !s.isDue(now):
		case s.serial > last && s.serial <= newest && (set.only == nil || set.only(s)):
			set.round.add(signalEntry{s.serial, s, &s.inRound})
		default:
			set.later = append(set.later, s)
		}
	}
	for len(set.deadlines) > 0 && set.deadline <= now {
		admit(set.deadlines[0].signal)
		heap.Pop(&set.deadlines)
		set.noteEarliest()
	}
	if set.raised.Load() {
		set.mu.Lock()
		defer set.mu.Unlock()
		for _, s := range set.pending {
			admit(s)
		}
		clear(set.pending)
		set.pending = set.pending[:0]
		set.raised.Store(false)
	}
	return len(set.round) > 0
}

// endRound leaves for the next round what this one has passed.
func (set *signalSet) endRound() {
	for _, s := range set.later {
		if set.setDeadline(s, s.deadline); s.raised.Load() {
			set.raise(s)
		}
	}
	clear(set.later)
	set.later = set.later[:0]
	if len(set.round) > 0 { // a handler called runtime.Goexit, and the rest have yet to run
		set.raised.Store(true)
	}
}
