package input

import (
	"slices"
	"unsafe"
)

// stepLog holds all that consecutive steps could read. Most steps differ little from the
// one before, so it holds only the actions that are not at rest, and the devices only
// when they have changed.
type stepLog struct {
	steps   []loggedStep
	actions []loggedAction
	devices []devices
	answers []any

	// The lists of all devices are parts of these.
	samples    []Sample
	gestures   []gesture
	keystrokes []Keystroke
	padEvents  []Event
	contacts   []Pointer
	layers     []*Layer
	textBytes  int
}

// loggedStep holds the lengths of the log's lists at the end of a step.
type loggedStep struct {
	actions, devices, answers int32
	serial                    uint64 // of the bindings
}

type loggedAction struct {
	action *Action
	reading
	edges edges // since the step before
}

// devices is all that a step can read besides actions.
type devices struct {
	span      span
	primary   Pointer
	contacts  []Pointer
	pads      [maxPads]bool
	viewport  Viewport
	composing string
	layers    []*Layer
}

func (s *span) isEmpty() bool {
	return len(s.samples)+len(s.gestures)+len(s.keystrokes)+len(s.padEvents)+len(s.text) == 0 && s.wheel == Vector{} && s.movement == Vector{}
}

func (l *stepLog) begin(r *Reader) {
	l.addActions(r.span.cursors)
	in, s := r.in, &r.span
	if n := len(l.devices); n > 0 && s.isEmpty() && l.devices[n-1].areStill(in) {
		return
	}
	contacts := len(l.contacts)
	for i := range in.pointers.contacts {
		l.contacts = append(l.contacts, in.pointers.contacts[i].Pointer)
	}
	l.textBytes += len(s.text) + len(in.composing)
	l.devices = append(l.devices, devices{
		span: span{
			wheel: s.wheel, movement: s.movement, text: s.text,
			samples: keep(&l.samples, s.samples), gestures: keep(&l.gestures, s.gestures),
			keystrokes: keep(&l.keystrokes, s.keystrokes), padEvents: keep(&l.padEvents, s.padEvents),
		},
		primary: in.pointers.primary, contacts: l.contacts[contacts:],
		pads: in.pads, viewport: in.viewport, composing: in.composing, layers: keep(&l.layers, in.bindings.layers),
	})
}

func (l *stepLog) addActions(cursors []cursor) {
	for i := range cursors {
		c := &cursors[i]
		if a := c.action; a.held || c.edges != (edges{}) || a.inFrame != (edges{}) || a.vector != (Vector{}) {
			l.actions = append(l.actions, loggedAction{a, a.reading, c.edges})
		}
		if c.players != nil {
			l.addActions(c.players)
		}
	}
}

// areStill reports whether d holds no events, and the state that in has.
func (d *devices) areStill(in *Input) bool {
	if len(d.contacts) != len(in.pointers.contacts) {
		return false
	}
	for i := range d.contacts {
		if d.contacts[i] != in.pointers.contacts[i].Pointer {
			return false
		}
	}
	return d.span.isEmpty() && d.primary == in.pointers.primary && d.pads == in.pads && d.viewport == in.viewport &&
		d.composing == in.composing && slices.Equal(d.layers, in.bindings.layers)
}

// keep appends values to a list, and returns that part of it.
func keep[T any](list *[]T, values []T) []T {
	*list = append(*list, values...)
	return (*list)[len(*list)-len(values):]
}

func (l *stepLog) end(serial uint64) {
	l.steps = append(l.steps, loggedStep{int32(len(l.actions)), int32(len(l.devices)), int32(len(l.answers)), serial})
}

// before returns the lengths of the lists as a step began.
func (l *stepLog) before(step int) loggedStep {
	if step == 0 {
		return loggedStep{}
	}
	return l.steps[step-1]
}

func (l *stepLog) devicesOf(step int) *devices { return &l.devices[l.steps[step].devices-1] }

func (l *stepLog) load(step int, into *pastStep) {
	from, to, d := l.before(step), l.steps[step], l.devicesOf(step)
	*into = pastStep{
		devices: d, actions: l.actions[from.actions:to.actions], answers: l.answers[from.answers:to.answers],
		serial: to.serial, layers: append(into.layers[:0], d.layers...),
	}
}

func (l *stepLog) Truncate(n int) {
	end := l.before(n)
	clear(l.devices[end.devices:])
	clear(l.answers[end.answers:])
	l.steps, l.actions, l.devices, l.answers = l.steps[:n], l.actions[:end.actions], l.devices[:end.devices], l.answers[:end.answers]

	var samples, gestures, keystrokes, padEvents, contacts, layers int
	l.textBytes = 0
	for i := range l.devices {
		d := &l.devices[i]
		samples, gestures, keystrokes = samples+len(d.span.samples), gestures+len(d.span.gestures), keystrokes+len(d.span.keystrokes)
		padEvents, contacts, layers = padEvents+len(d.span.padEvents), contacts+len(d.contacts), layers+len(d.layers)
		l.textBytes += len(d.span.text) + len(d.composing)
	}
	l.samples, l.gestures, l.keystrokes = l.samples[:samples], l.gestures[:gestures], l.keystrokes[:keystrokes]
	l.padEvents, l.contacts, l.layers = l.padEvents[:padEvents], l.contacts[:contacts], l.layers[:layers]
}

func (l *stepLog) Size() int {
	return int(unsafe.Sizeof(*l)) + sizeOf(l.steps) + sizeOf(l.actions) + sizeOf(l.devices) + sizeOf(l.answers) + sizeOf(l.samples) +
		sizeOf(l.gestures) + sizeOf(l.keystrokes) + sizeOf(l.padEvents) + sizeOf(l.contacts) + sizeOf(l.layers) + l.textBytes
}

func sizeOf[T any](list []T) int {
	var element T
	return cap(list) * int(unsafe.Sizeof(element))
}
