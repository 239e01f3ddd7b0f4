package timeplugin

import (
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/nanos"
)

// signalSet is a loop's signals, in the order in which they were made.
type signalSet struct {
	raised    atomic.Bool   // one of them is
	estimated bool          // a deadline was set between ticks
	ringing   bool          // all is being walked, and must not be compacted
	deadline  time.Duration // the earliest of theirs
	all       []*Signal     // nil where one was closed
	closed    int
}

func (set *signalSet) setDeadline(s *Signal, deadline time.Duration) {
	before := s.deadline
	s.deadline = deadline
	if deadline <= set.deadline {
		set.deadline = deadline
	} else if before == set.deadline {
		set.deadline = nanos.Never
		for _, other := range set.all {
			if other != nil {
				set.deadline = min(set.deadline, other.deadline)
			}
		}
	}
}

// correctEstimates bounds the deadlines that were set since the last tick. They
// were worked out on the app's clock, which may have been set forward meanwhile.
func (set *signalSet) correctEstimates(now time.Duration) {
	set.estimated = false
	for _, s := range set.all {
		if s != nil && s.delay != nanos.Never {
			set.setDeadline(s, min(s.deadline, nanos.Add(now, s.delay)))
			s.delay = nanos.Never
		}
	}
}

// ring runs the handler of each signal that is raised or due.
func (set *signalSet) ring(now time.Duration, report func(string, error)) {
	set.raised.Store(false)
	set.ringing = true
	finished := false
	defer func() {
		if !finished { // a handler called runtime.Goexit, and the rest have yet to run
			set.raised.Store(true)
		}
		set.ringing = false
		set.compact()
	}()
	for i := range len(set.all) {
		s := set.all[i]
		if s == nil {
			continue
		}
		due := s.deadline <= now && s.deadline != nanos.Never
		if due {
			s.Cancel()
		}
		if take(&s.raised) || due {
			report(s.name, guard.Run(s.handler))
		}
	}
	finished = true
}

func (set *signalSet) remove(s *Signal) {
	set.all[s.index], s.index, s.handler = nil, -1, nil
	set.closed++
	set.compact()
}

// compact waits until half the places are empty, which spreads its cost evenly.
func (set *signalSet) compact() {
	if set.ringing || set.closed*2 <= len(set.all) {
		return
	}
	open := make([]*Signal, 0, len(set.all)-set.closed)
	for _, s := range set.all {
		if s != nil {
			s.index, open = len(open), append(open, s)
		}
	}
	set.all, set.closed = open, 0
}
