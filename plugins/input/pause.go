package input

import (
	"sync/atomic"

	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// maxPausedPresses bounds the presses that wait for OnPausedPress's listeners.
const maxPausedPresses = 1024

// OnPausedPress adds a listener that hears each [EventKeyDown] and
// [EventPointerDown] of a pause, but no auto-repeat, so that a key or a tap can end
// it. If the listener ends the pause, no action sees that press, so the same key
// can pause and resume.
//
// It runs outside any frame. Owner only, as is remove.
func (in *Input) OnPausedPress(listener func(Event)) (remove func()) {
	p := &in.pausedPresses
	if p.heard == nil {
		p.heard = app.NewEvent[Event](in.ctx, "OnPausedPress")
		p.inbox.Store(timeplugin.NewInbox(in.ctx, "OnPausedPress", maxPausedPresses, in.offerPress))
	}
	return p.heard.On(listener)
}

// pausedPresses is empty until the first listener comes.
type pausedPresses struct {
	inbox atomic.Pointer[timeplugin.Inbox[Event]]
	heard *app.Event[Event]
}

func (in *Input) notePausedPress(e Event) {
	if inbox := in.pausedPresses.inbox.Load(); inbox != nil && inbox.Send(e) != nil {
		in.queue.dropped.Add(1)
	}
}

func (in *Input) offerPress(press Event) {
	if !in.loop.IsPaused() {
		return
	}
	in.pausedPresses.heard.Emit(press)
	if !in.loop.IsPaused() {
		in.queue.spend(&press)
	}
}

// spend hides the press that ended a pause, and its auto-repeat, from the frames.
func (q *queue) spend(press *Event) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.sift(0, func(e *queued) bool {
		return !e.inPause || e.Kind != press.Kind || e.Key != press.Key || e.ID != press.ID
	})
	_, key := splitChord(press.Key)
	if i := q.fed.find(key); i >= 0 {
		q.fed.keys[i].spent = true
	}
}

// dropWhatEndedInPause keeps only the events of a pause that still apply: keys and
// contacts that are down, and the latest positions. A player who tapped at a
// paused game does not want it to act on that later.
func (q *queue) dropWhatEndedInPause() {
	var (
		allEnded     bool
		keysEnded    = make(map[Key]bool)
		axes         = make(map[Key]*queued)
		buttonsEnded = make(map[int]Buttons)
	)
	q.sift(0, func(e *queued) bool {
		if !e.inPause {
			return true
		}
		_, key := splitChord(e.Key)
		switch e.Kind {
		case EventKeyUp:
			keysEnded[key] = true
		case EventPointerUp:
			buttonsEnded[e.ID] |= e.Buttons
		case EventPointerCancel:
			buttonsEnded[e.ID] = allButtons
		case EventReleaseAll:
			allEnded = true
		case EventKeyDown:
			return !allEnded && !keysEnded[key] && !e.Repeat
		case EventAnalog:
			if latest := axes[key]; latest != nil {
				latest.Repeat = latest.Repeat && e.Repeat
				return false
			}
			axes[key] = e
		case EventPointerDown:
			e.Buttons &^= buttonsEnded[e.ID]
			return !allEnded && e.Buttons != 0
		case EventWheel, EventText, EventCompose:
			return false
		case EventPointerMove, EventResize, EventPadConnect, EventPadDisconnect:
		}
		return true
	})
}
