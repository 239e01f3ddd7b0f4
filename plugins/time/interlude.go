package timeplugin

import (
	"fmt"
	"slices"
)

// maxInterludeRounds ends functions that keep asking for each other before a frame.
const maxInterludeRounds = 100

// interlude holds what must run after all else that precedes a frame, as a switch of
// scope.States must. It runs as the last part of a round of signals.
type interlude struct {
	frames  *frames
	waiting []interludeCall
	next    int
}

type interludeCall struct {
	name string
	fn   func()
}

func (l calls) BetweenFrames(name string, fn func()) {
	l.mail.between.waiting = append(l.mail.between.waiting, interludeCall{name, fn})
	l.mail.signals.raised.Store(true)
	l.demand.added = true
	l.mail.link.requestTick()
}

func (m *mailbox) runInterlude() {
	i := &m.between
	defer func() { // even after a runtime.Goexit
		if i.waiting, i.next = slices.Delete(i.waiting, 0, i.next), 0; len(i.waiting) > 0 {
			m.signals.raised.Store(true)
		}
	}()
	// A frame that still waits for its render phase would draw nothing, once its callbacks
	// are gone. Ended, it has the host show the last picture again.
	i.frames.end()
	for round := 0; i.next < len(i.waiting); round++ {
		if round == maxInterludeRounds {
			m.report(i.waiting[i.next].name, fmt.Errorf("%d states in a row switched to another as they were entered; let one of them stay for a frame", round))
			return
		}
		for end := len(i.waiting); i.next < end; {
			i.next++
			i.waiting[i.next-1].fn()
		}
	}
}
