package input

import (
	"slices"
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
	if i := q.fed.find(press.Key); i >= 0 {
		q.fed[i].spent = true
	}
}

// dropWhatEndedInPause keeps only the events of a pause that still apply: keys and
// contacts that are down, and the latest positions. A player who tapped at a
// paused game does not want it to act on that later.
func (q *queue) dropWhatEndedInPause() {
	var (
		allEnded     bool
		keysEnded    = make(map[Key]bool)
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
			isLatest := !keysEnded[key]
			keysEnded[key] = true
			return isLatest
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

// fedKeys is the keys that the host has said are down, oldest first. It tells a
// press from auto-repeat while no frame runs to do so.
type fedKeys []fedKey

type fedKey struct {
	key   Key
	spent bool // its press ended a pause
}

func (f fedKeys) find(key Key) int {
	_, key = splitChord(key)
	return slices.IndexFunc(f, func(k fedKey) bool { return k.key == key })
}

// missedRelease reports whether a second press of key can only mean that its
// release was not told, as on macOS while Meta is held.
func (f fedKeys) missedRelease(key Key) bool {
	mods, key := splitChord(key)
	if modifierOf(key) != 0 || f.find(key) < 0 {
		return false
	}
	return mods&modifierOf(Meta) != 0 || f.find(MetaLeft) >= 0 || f.find(MetaRight) >= 0 || f.find(Meta) >= 0
}

// note records e, and marks it if it is auto-repeat. The frames are not to see a
// repeat of a key that is up, or of a press that ended a pause.
func (f *fedKeys) note(e *Event) (isPress, isIgnored bool) {
	switch e.Kind {
	case EventKeyDown:
		if i := f.find(e.Key); i >= 0 {
			e.Repeat = true
			return false, (*f)[i].spent
		}
		if e.Repeat {
			return false, true
		}
		if len(*f) == maxUnbound {
			*f = slices.Delete(*f, 0, 1)
		}
		_, key := splitChord(e.Key)
		*f = append(*f, fedKey{key: key})
	case EventKeyUp:
		if i := f.find(e.Key); i >= 0 {
			*f = slices.Delete(*f, i, i+1)
		}
	case EventPadDisconnect:
		*f = slices.DeleteFunc(*f, func(k fedKey) bool { return isOnPad(k.key, e.ID) })
	case EventReleaseAll:
		*f = (*f)[:0]
	default:
	}
	return e.Kind == EventKeyDown || e.Kind == EventPointerDown, false
}
