package input

import (
	"slices"
	"sync"
	"time"
)

// Action is something that the player does, such as "jump", whichever keys do
// it. It tells the state as of the current frame, and stays valid for the app's
// life, through any rebinding.
type Action struct {
	_ [0]sync.Mutex // makes a snapshot of a game's state share the action

	layer *Layer
	name  string
	index int    // in bindings.actions
	since uint64 // the serial of the bindings before it was made
	slot  int    // its place among the actions of a match, from 1

	controls []control
	parked   []control // its controls when its layer closed
	defaults []control // those that it was first bound to
	shape    shape
	stale    bool // a key of its has changed since updateActions

	repeatDelay, repeatInterval time.Duration

	reading
	total   edges
	expired edges // the part of total that is too old for a reader; see expiry

	players []*Action // the action as each player alone drives it
	whole   *Action   // of such a player's action
	player  int
}

// reading is what an action's methods tell.
type reading struct {
	held    bool
	heldFor time.Duration
	vector  Vector
	inFrame edges
}

func (a *Action) read() *reading {
	if past := a.layer.in.past; past != nil {
		return past.read(a)
	}
	return &a.reading
}

// Name returns the name that the action was bound under. Safe from any goroutine.
func (a *Action) Name() string { return a.name }

// Pressed reports whether the action became held in this frame. Owner only.
func (a *Action) Pressed() bool { return a.Presses() > 0 }

// Released reports whether it ceased to be held in this frame. Owner only.
func (a *Action) Released() bool { return a.Releases() > 0 }

// Presses counts this frame's presses, of which a slow frame can have several.
// Owner only.
func (a *Action) Presses() int { return a.read().inFrame.presses }

// Releases counts this frame's releases. Owner only.
func (a *Action) Releases() int { return a.read().inFrame.releases }

// Held reports whether any of its keys is down, or any of its axes is outside
// the dead zone. Owner only.
func (a *Action) Held() bool { return a.read().held }

// HeldFor returns the time since the frame of the press, sleep included, or 0 if
// the action is not held. Owner only.
func (a *Action) HeldFor() time.Duration {
	if past := a.layer.in.past; past != nil {
		past.local("HeldFor, which is real time,")
	}
	return a.read().heldFor
}

// Value returns 0 or 1 for a key, from 0 to 1 for a trigger, from -1 to 1 for an
// axis, and for a stick the length of its Vector. Owner only.
func (a *Action) Value() float64 {
	if a.shape == stick {
		return min(a.Vector().length(), 1)
	}
	return a.Vector().X
}

// Vector returns a stick's direction, no longer than 1. For other actions X is
// Value and Y is 0. Owner only.
func (a *Action) Vector() Vector { return a.read().vector }

// Keys returns the keys that it is bound to, in the order given. Owner only.
func (a *Action) Keys() []Key {
	in := a.layer.in
	if in.past != nil {
		in.past.local("an action's Keys")
		return slices.Clone(answerAgain[[]Key](in.past))
	}
	keys := a.keys()
	if in.live.isLogged() {
		in.live.noteAnswer(a.keys())
	}
	return keys
}

func (a *Action) keys() (keys []Key) {
	seen := make(map[Key]bool)
	eachKey(a.controls, func(key Key, _ *float64) {
		if !seen[key] {
			seen[key], keys = true, append(keys, key)
		}
	})
	return keys
}

// AutoRepeat makes a held action report another press after delay, and then one
// every interval, as the arrow keys do in a menu. It works for any key, button or
// stick, and adds no releases. An interval of 0 turns it off. It returns a. Owner
// only.
func (a *Action) AutoRepeat(delay, interval time.Duration) *Action {
	if a.layer.in.past == nil {
		a.repeatDelay, a.repeatInterval = max(delay, 0), max(interval, 0)
	}
	return a
}

// maxRepeats bounds a frame's repeats, so that a stall does not race through a menu.
const maxRepeats = 4

// repeat counts the repeats that fell due in a frame of length d. It runs after
// the frame's events, so a key that they released does not repeat.
func (in *Input) repeat(d time.Duration) {
	for _, a := range in.bindings.held {
		if a.repeatInterval == 0 {
			continue
		}
		if n := a.repeatsWithin(a.heldFor) - a.repeatsWithin(max(0, a.heldFor-d)); n > 0 {
			in.count(a, edges{presses: int(min(n, maxRepeats))})
		}
	}
}

func (a *Action) repeatsWithin(heldFor time.Duration) int64 {
	if heldFor < a.repeatDelay {
		return 0
	}
	return 1 + int64((heldFor-a.repeatDelay)/a.repeatInterval)
}

type edges struct{ presses, releases int }

func (e edges) plus(more edges) edges {
	return edges{e.presses + more.presses, e.releases + more.releases}
}

func (in *Input) count(a *Action, more edges) {
	if a.inFrame == (edges{}) {
		in.counted = append(in.counted, a)
	}
	a.inFrame, a.total = a.inFrame.plus(more), a.total.plus(more)
}

// updateActions recomputes the stale actions from their keys, and counts the edges.
func (in *Input) updateActions() {
	in.splitAmongPlayers()
	b, zone := &in.bindings, in.deadZone()
	for _, a := range b.stale {
		was := a.held
		a.vector, a.held = a.combine(zone)
		a.stale = false
		switch {
		case a.held && !was:
			b.held = append(b.held, a)
			in.count(a, edges{presses: 1})
		case was && !a.held:
			b.letGo(a)
			in.count(a, edges{releases: 1})
		}
	}
	b.stale, b.moved = b.stale[:0], b.moved[:0]
}

// letGo takes an action off the held ones. They are few, so a loop beats slices.Delete.
func (b *bindings) letGo(a *Action) {
	kept := b.held[:0]
	for _, other := range b.held {
		if other != a {
			kept = append(kept, other)
		}
	}
	b.held, a.heldFor = kept, 0
}
