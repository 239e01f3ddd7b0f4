package input

import (
	"cmp"
	"slices"
	"sync"
)

// Axis is one way to drive a value from -1 to 1. Any field may be left unset.
type Axis struct {
	Negative, Positive Key // keys, buttons or triggers
	Analog             Key // a gamepad's axis
}

// Stick is one way to drive a direction. Any field may be left unset.
type Stick struct {
	Left, Right, Up, Down Key // keys, buttons or triggers
	X, Y                  Key // a gamepad's axes
}

type bindings struct {
	mu       sync.Mutex    // guards the next four; the owner may read them without it
	layers   []*Layer      // the app's own bindings, then the open layers, oldest first
	uses     map[Key][]use // by a chord's last key
	padBound int           // how many uses name a pad other than the first
	// boundByPad is the keys of pad 0 that have ever been bound for another pad. They stay
	// told apart, or a second player who lost a binding would drive the first.
	boundByPad map[Key]bool

	actions []*Action // by index
	retired []*Action // those of closed layers, oldest first
	held    []*Action
	stale   []*Action
	moved   []Key // the analog keys that have moved since updateActions
	down    []downKey
	serial  uint64 // orders presses, bindings and layers
}

// use is one binding of a key to an action.
type use struct {
	action *Action
	mods   modifiers
	since  uint64 // the serial of its binding; a press from before does not count
	value  *float64
}

// Bind returns the action of this name, which any of the keys drives from now
// on. A key may drive several actions, and any code will do.
//
// Binding a name again replaces its keys. If the action was held through a key
// that it loses, the next frame sees it released. A new key that is down already
// counts from its next press. Owner only.
func (in *Input) Bind(name string, keys ...Key) *Action { return in.base.Bind(name, keys...) }

// BindAxis is [Input.Bind] for an action whose Value is from -1 to 1. Owner only.
func (in *Input) BindAxis(name string, axes ...Axis) *Action { return in.base.BindAxis(name, axes...) }

// BindStick is [Input.Bind] for an action that has a Vector. Its dead zone is
// round, and a diagonal is no longer than a straight line. Owner only.
func (in *Input) BindStick(name string, sticks ...Stick) *Action {
	return in.base.BindStick(name, sticks...)
}

// Unbind takes all keys from the action of this name, if there is one. If it was
// held, the next frame sees it released. Owner only.
func (in *Input) Unbind(name string) { in.base.Unbind(name) }

// Actions returns the app's own actions in the order first bound, and then those
// of each open layer. Owner only.
func (in *Input) Actions() (actions []*Action) {
	for _, l := range in.bindings.layers {
		actions = append(actions, l.order...)
	}
	return actions
}

// IsBound reports whether key is bound, by the app or in an open layer, so that a
// host can keep it from doing anything else. A chord must be bound with just
// those modifiers, on whichever side. Safe from any goroutine.
func (in *Input) IsBound(key Key) bool {
	b := &in.bindings
	b.mu.Lock()
	defer b.mu.Unlock()
	s := in.strokeOf(key)
	all := b.usesOf(&s)
	for u := range all.each() {
		if u.mods&eitherSide == in.chordModifiers(s.mods)&eitherSide {
			return true
		}
	}
	return false
}

// ActionsOf returns the names of the actions that a press of key, which may be a
// chord, would drive now. Safe from any goroutine.
func (in *Input) ActionsOf(key Key) (names []string) {
	b := &in.bindings
	b.mu.Lock()
	defer b.mu.Unlock()
	s := in.strokeOf(key)
	all, held := b.usesOf(&s), in.chordModifiers(s.mods)
	r := in.route(&all, held)
	for u := range all.each() {
		if r.leadsTo(u, held) {
			names = append(names, u.action.name)
		}
	}
	return slices.Compact(names)
}

// rewire replaces an action's controls. A key that it keeps stays held.
func (b *bindings) rewire(a *Action, controls []control) {
	b.mu.Lock()
	defer b.mu.Unlock()
	kept := make(map[Key]uint64)
	eachKey(a.controls, func(key Key, value *float64) { kept[key] = b.removeUse(key, value).since })
	b.serial++
	eachKey(controls, func(key Key, value *float64) {
		b.addUse(key, use{action: a, since: cmp.Or(kept[key], b.serial), value: value})
	})
	a.controls = controls
	if a.held {
		b.markStale(a)
	}
}

func eachKey(controls []control, visit func(key Key, value *float64)) {
	for i := range controls {
		for part, key := range controls[i].keys {
			if key != "" {
				visit(key, &controls[i].values[part])
			}
		}
	}
}

func (b *bindings) addUse(key Key, u use) {
	u.mods, key = splitChord(key)
	if b.uses == nil {
		b.uses, b.boundByPad = make(map[Key][]use), make(map[Key]bool)
	}
	b.uses[key] = append(b.uses[key], u)
	if first, index := padOf(key); index > 0 {
		b.padBound++
		b.boundByPad[first] = true
	}
	*u.value = b.valueOf(key, &u)
}

func (b *bindings) removeUse(key Key, value *float64) use {
	_, key = splitChord(key)
	uses := b.uses[key]
	i := slices.IndexFunc(uses, func(u use) bool { return u.value == value })
	removed := uses[i]
	if b.uses[key] = slices.Delete(uses, i, i+1); len(uses) == 1 {
		delete(b.uses, key)
	}
	if _, index := padOf(key); index > 0 {
		b.padBound--
	}
	return removed
}

func (b *bindings) markStale(a *Action) {
	if !a.stale {
		a.stale, b.stale = true, append(b.stale, a)
	}
}
