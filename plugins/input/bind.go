package input

import (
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
	mu   sync.Mutex // held by the owner to change keys, and by others to read it
	keys map[Key]*keyState

	actions   []*Action
	byName    map[string]*Action
	held      []*Action
	unsettled []*Action
	moved     []*keyState // the analog keys behind unsettled
	down      []*keyState
	strays    []Key // down, and never bound
}

// Bind returns the action of this name, which any of the keys drives from now
// on. A key may drive several actions, and any code will do.
//
// Binding a name again replaces its keys. If the action was held through a key
// that it loses, the next frame sees it released. A new key that is down already
// counts from its next press. Owner only.
func (in *Input) Bind(name string, keys ...Key) *Action {
	controls := make([]control, len(keys))
	for i, key := range keys {
		controls[i].keys[partX] = key
	}
	return in.bind(name, controls, false)
}

// BindAxis is [Input.Bind] for an action whose Value is from -1 to 1. Owner only.
func (in *Input) BindAxis(name string, axes ...Axis) *Action {
	controls := make([]control, len(axes))
	for i, axis := range axes {
		controls[i].keys = [partCount]Key{partLeft: axis.Negative, partRight: axis.Positive, partX: axis.Analog}
	}
	return in.bind(name, controls, false)
}

// BindStick is [Input.Bind] for an action that has a Vector. Its dead zone is
// round, and a diagonal is no longer than a straight line. Owner only.
func (in *Input) BindStick(name string, sticks ...Stick) *Action {
	controls := make([]control, len(sticks))
	for i, s := range sticks {
		controls[i].keys = [partCount]Key{partLeft: s.Left, partRight: s.Right, partUp: s.Up, partDown: s.Down, partX: s.X, partY: s.Y}
	}
	return in.bind(name, controls, true)
}

// Unbind takes all keys from the action of this name, if there is one. If it was
// held, the next frame sees it released. Owner only.
func (in *Input) Unbind(name string) {
	if a := in.bindings.byName[name]; a != nil {
		in.bind(name, nil, a.twoAxes)
	}
}

// Actions returns all actions, in the order first bound. Owner only.
func (in *Input) Actions() []*Action { return slices.Clone(in.bindings.actions) }

// IsBound reports whether key drives an action, so that a host can keep it from
// doing anything else. Safe from any goroutine.
func (in *Input) IsBound(key Key) bool {
	b := &in.bindings
	b.mu.Lock()
	defer b.mu.Unlock()
	k := b.keys[key]
	return k != nil && len(k.uses) > 0
}

// ActionsOf returns the names of the actions that key drives. Safe from any
// goroutine.
func (in *Input) ActionsOf(key Key) (names []string) {
	b := &in.bindings
	b.mu.Lock()
	defer b.mu.Unlock()
	if k := b.keys[key]; k != nil {
		for _, u := range k.uses {
			names = append(names, u.action.name)
		}
	}
	return slices.Compact(names)
}

func (in *Input) bind(name string, controls []control, twoAxes bool) *Action {
	b := &in.bindings
	a := b.byName[name]
	if a == nil {
		if b.byName == nil {
			b.byName = make(map[string]*Action)
		}
		a = &Action{in: in, name: name, index: len(b.actions)}
		b.actions, b.byName[name] = append(b.actions, a), a
		in.frame.edges = append(in.frame.edges, edges{})
	}
	b.rewire(a, controls)
	a.twoAxes = twoAxes
	if a.held {
		b.unsettle(a)
		in.loop.RequestFrame()
	}
	return a
}

func (b *bindings) rewire(a *Action, controls []control) {
	b.mu.Lock()
	defer b.mu.Unlock()
	kept := make(map[Key]float64)
	for _, c := range a.controls {
		for part, key := range c.keys {
			if k := b.keys[key]; k != nil {
				k.uses = slices.DeleteFunc(k.uses, func(u use) bool { return u.action == a })
				kept[key] = c.values[part]
			}
		}
	}
	a.controls = controls
	for i := range controls {
		c := &controls[i]
		for part, key := range c.keys {
			if key != "" {
				c.values[part] = kept[key]
				k := b.track(key)
				k.uses = append(k.uses, use{action: a, value: &c.values[part]})
			}
		}
	}
}
