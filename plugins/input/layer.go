package input

import (
	"fmt"
	"slices"
	"sync"
)

const (
	maxLayers = 256
	// maxRetired is how many actions of closed layers stay readable. Later ones
	// take their indexes, so opening and closing layers needs no more memory.
	maxRetired = 256
)

// Layer is a set of bindings above the app's own, as for a dialog or a menu. The
// newest open layer that binds a key takes it from those below. Text and the
// pointer are the same for all layers; for gestures, see [View.GesturesIn].
type Layer struct {
	_ [0]sync.Mutex // makes a snapshot of a game's state share the layer

	in     *Input
	game   *stepper // whose step opened it, if any
	name   string
	depth  uint64 // 0 for the app's own bindings, and higher for each new layer
	modal  bool
	closed bool
	byName map[string]*Action
	order  []*Action // as first bound

	defaultKeys map[Key]bool // of all its actions; nil until SetBindings needs them
}

// LayerOption adjusts [Input.NewLayer].
type LayerOption func(*Layer)

// Modal makes a layer take every key from those below, whether it binds the key or
// not, and every gesture. Safe from any goroutine.
func Modal() LayerOption { return func(l *Layer) { l.modal = true } }

// NewLayer opens a layer on top of the others. An action that loses its key to a
// layer is released once. A key that is held as a layer opens counts there from its
// next press. So does one that is held as a layer closes, except that the axes and
// sticks below resume.
//
// At most 256 layers are open. One more is reported to OnError, counted in
// [Input.Dropped], and closed from the start. Owner only.
func (in *Input) NewLayer(name string, options ...LayerOption) *Layer {
	if in.past != nil {
		return in.past.newLayer(in, name)
	}
	b := &in.bindings
	in.noteRebinding()
	b.serial++
	l := &Layer{in: in, name: name, depth: b.serial}
	defer in.live.noteLayer(l)
	for _, option := range options {
		option(l)
	}
	if l.closed = len(b.layers) > maxLayers; l.closed {
		in.queue.dropped.Add(1)
		in.ctx.Report("NewLayer", fmt.Errorf("layer %.40q stays closed, as %d are open; Close the layers that are done", name, maxLayers))
		return l
	}
	b.mu.Lock()
	b.layers = append(b.layers, l)
	b.mu.Unlock()
	in.reroute()
	return l
}

// Bind is [Input.Bind] in this layer, which has action names of its own. In a
// closed layer, the action has no keys. Owner only.
func (l *Layer) Bind(name string, keys ...Key) *Action {
	controls := make([]control, len(keys))
	for i, key := range keys {
		controls[i].keys[partX] = key
	}
	return l.bind(name, controls, button)
}

// BindAxis is [Input.BindAxis] in this layer. Owner only.
func (l *Layer) BindAxis(name string, axes ...Axis) *Action {
	controls := make([]control, len(axes))
	for i, a := range axes {
		controls[i].keys = [partCount]Key{partLeft: a.Negative, partRight: a.Positive, partX: a.Analog}
	}
	return l.bind(name, controls, axis)
}

// BindStick is [Input.BindStick] in this layer. Owner only.
func (l *Layer) BindStick(name string, sticks ...Stick) *Action {
	controls := make([]control, len(sticks))
	for i, s := range sticks {
		controls[i].keys = [partCount]Key{partLeft: s.Left, partRight: s.Right, partUp: s.Up, partDown: s.Down, partX: s.X, partY: s.Y}
	}
	return l.bind(name, controls, stick)
}

// Unbind is [Input.Unbind] in this layer. Owner only.
func (l *Layer) Unbind(name string) {
	if a := l.byName[name]; a != nil {
		l.bind(name, nil, a.shape)
	}
}

// Close gives the layer's keys back to those below. The next frame sees its held
// actions released. Layers close in any order, and closing again does nothing.
// Owner only.
func (l *Layer) Close() {
	if past := l.in.past; past != nil {
		past.closeLayer(l)
		return
	}
	if l.closed {
		return
	}
	b := &l.in.bindings
	l.in.noteRebinding()
	l.closed = true
	for _, a := range l.order {
		a.parked = a.controls
		b.rewire(a, nil)
	}
	b.retired = append(b.retired, l.order...)
	b.mu.Lock()
	b.layers = without(b.layers, l)
	b.mu.Unlock()
	l.in.reroute()
}

// reopen undoes Close, for a game that goes back to a state in which the layer was open.
func (l *Layer) reopen() {
	b := &l.in.bindings
	l.closed = false
	b.retired = slices.DeleteFunc(b.retired, func(a *Action) bool { return a.layer == l })
	for _, a := range l.order {
		if a.index >= len(b.actions) || b.actions[a.index] != a {
			b.addAction(a)
		}
		b.rewire(a, a.parked)
	}
	above := slices.IndexFunc(b.layers, func(other *Layer) bool { return other.depth > l.depth })
	if above < 0 {
		above = len(b.layers)
	}
	b.mu.Lock()
	b.layers = slices.Insert(b.layers, above, l)
	b.mu.Unlock()
	l.in.reroute()
}

func (l *Layer) bind(name string, controls []control, shape shape) *Action {
	if past := l.in.past; past != nil {
		return past.bind(l, name)
	}
	b, a := &l.in.bindings, l.action(name)
	if l.closed {
		return a
	}
	l.in.live.noteBinding(a)
	for i := range controls {
		for _, key := range controls[i].keys {
			l.in.warnOfTypo(key)
		}
	}
	if a.defaults == nil || a.shape != shape {
		a.defaults, a.shape, l.defaultKeys = slices.Clone(controls), shape, nil
	}
	l.in.noteRebinding()
	b.rewire(a, controls)
	if l.depth > 0 {
		l.in.reroute()
	} else if a.held {
		l.in.loop.RequestFrame()
	}
	return a
}

// action returns the action of this name, which is made at its first use.
func (l *Layer) action(name string) *Action {
	if a := l.byName[name]; a != nil {
		return a
	}
	if l.byName == nil {
		l.byName = make(map[string]*Action)
	}
	a := &Action{layer: l, name: name, since: l.in.bindings.serial}
	l.byName[name], l.order = a, append(l.order, a)
	if !l.closed {
		l.in.bindings.addAction(a)
	}
	return a
}

func (b *bindings) addAction(a *Action) {
	if len(b.retired) > maxRetired {
		a.index = b.retired[0].index
		b.actions[a.index], b.retired = a, b.retired[1:]
	} else {
		a.index, b.actions = len(b.actions), append(b.actions, a)
	}
}
