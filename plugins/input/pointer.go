package input

import (
	"slices"
	"time"

	"github.com/tactus/tactus/internal/words"
)

// Device is what a contact is made with.
type Device int

// The devices. A mouse and a pen can hover; a touch exists only while pressed.
const (
	Mouse Device = iota
	Pen
	Touch
)

func (d Device) String() string { return words.Enum("Device", d, "mouse", "pen", "touch") }

// Buttons is a set of a pointer's buttons, with the bits of the W3C's
// PointerEvent.buttons.
type Buttons uint8

// The buttons. Primary is the left one, a finger, or a pen's tip.
const (
	Primary Buttons = 1 << iota
	Secondary
	Middle
	Back
	Forward

	allButtons = Forward<<1 - 1
)

// Pointer is the state of one contact.
type Pointer struct {
	ID       int
	Device   Device
	X, Y     float64 // logical; in a letterbox's bars, outside the logical size
	Buttons  Buttons // those that are down
	Dragging bool    // between a DragStart and its DragEnd, or a cancel
	Velocity Vector  // over the last 100 ms, in logical units a second
}

// contact is a Pointer and what its gestures need.
type contact struct {
	Pointer
	window  Vector
	press   press
	track   track
	movedAt time.Duration // the uptime of the frame in which it last moved
}

// Sample is one pointer event, in logical coordinates.
type Sample struct {
	Kind    EventKind // from EventPointerDown to EventPointerCancel
	ID      int
	Device  Device
	X, Y    float64
	Buttons Buttons // those that are down after it
	Changed Buttons // those that it pressed or released
}

const (
	maxContacts = 32
	maxSamples  = 1024 // and as many gestures
)

type pointers struct {
	contacts       []contact // oldest first
	primary        Pointer
	primaryMovedAt time.Duration
	pinch          pinch
	lastTap        lastTap
}

func (ps *pointers) find(id int) int {
	for i := range ps.contacts {
		if ps.contacts[i].ID == id {
			return i
		}
	}
	return -1
}

// contactOf returns the contact that e is about, or nil if e is to be ignored.
func (in *Input) contactOf(e *Event) *contact {
	ps := &in.pointers
	if i := ps.find(e.ID); i >= 0 {
		if ps.contacts[i].Device == e.Device {
			return &ps.contacts[i]
		}
		if e.Kind != EventPointerDown && ps.contacts[i].Buttons != 0 {
			return nil
		}
		in.cancelContact(e.ID) // the host has given the ID to another device
	}
	if e.Device == Touch && e.Kind != EventPointerDown {
		return nil // the rest of a touch that was cancelled
	}
	if len(ps.contacts) == maxContacts {
		// The oldest is the likeliest to be one whose end the host never told.
		in.queue.dropped.Add(1)
		in.cancelContact(ps.contacts[0].ID)
	}
	ps.contacts = append(ps.contacts, contact{Pointer: Pointer{ID: e.ID, Device: e.Device}, window: Vector{e.X, e.Y}})
	return &ps.contacts[len(ps.contacts)-1]
}

func (in *Input) point(e *Event) {
	p := in.contactOf(e)
	if p == nil {
		return
	}
	step := Vector{e.X, e.Y}.minus(p.window)
	moved := in.viewport.scaled(step)
	p.press.travelled += step.length()
	p.window = Vector{e.X, e.Y}
	p.X, p.Y = in.viewport.ToLogical(e.X, e.Y)
	if moved != (Vector{}) {
		p.movedAt = in.uptime
	}
	if e.Kind == EventPointerDown && p.Buttons == 0 {
		p.track.count = 0 // the way to a press is no part of its drag
	}
	p.track.note(p.window, e.Time)
	p.Velocity = in.viewport.scaled(p.track.velocity(e.Time))
	in.follow(p, moved)

	before := p.Buttons
	switch e.Kind {
	case EventPointerDown:
		p.Buttons |= e.Buttons
	case EventPointerUp:
		p.Buttons &^= e.Buttons
	}
	switch changed := before ^ p.Buttons; {
	case changed&p.Buttons&Primary != 0:
		in.beginPress(p, e.Time)
		in.followPinch()
	case changed&Primary != 0:
		in.followPinch()
		in.endPress(p, e.Time)
	}

	kind := e.Kind
	if before == p.Buttons {
		kind = EventPointerMove // a repeated press or a late release only tells a position
	}
	if in.sample(kind, p, before) {
		in.frame.movement = in.frame.movement.plus(moved)
	}
	if p.Device == Touch && p.Buttons == 0 {
		in.pointers.remove(p.ID)
	}
}

// sample publishes a change of p, and reports whether p is the primary pointer.
func (in *Input) sample(kind EventKind, p *contact, before Buttons) (primary bool) {
	changed := before ^ p.Buttons
	s := Sample{Kind: kind, ID: p.ID, Device: p.Device, X: p.X, Y: p.Y, Buttons: p.Buttons, Changed: changed}
	in.frame.samples = appendBounded(in, in.frame.samples, s)
	if p.Device == Mouse && changed != 0 {
		for bit, key := range [...]Key{MouseLeft, MouseRight, MouseMiddle, MouseBack, MouseForward} {
			if button := Buttons(1) << bit; changed&button != 0 {
				in.setButton(key, p.Buttons&button != 0)
			}
		}
	}
	// While the primary pointer is pressed, no other takes its place.
	if ps := &in.pointers; ps.primary.ID == p.ID || ps.primary.Buttons == 0 {
		ps.primary, ps.primaryMovedAt = p.Pointer, p.movedAt
		return true
	}
	return false
}

func appendBounded[T any](in *Input, list []T, v T) []T {
	if len(list) == maxSamples {
		in.queue.dropped.Add(1)
		return list
	}
	return append(list, v)
}

func (ps *pointers) remove(id int) {
	i := ps.find(id)
	ps.contacts = slices.Delete(ps.contacts, i, i+1)
}

func (in *Input) cancelContact(id int) {
	if i := in.pointers.find(id); i >= 0 {
		in.cancelPress(&in.pointers.contacts[i])
		in.pointers.remove(id)
	}
}

func (in *Input) cancelPress(p *contact) {
	before := p.Buttons
	p.Buttons, p.Dragging, p.Velocity, p.press = 0, false, Vector{}, press{}
	in.sample(EventPointerCancel, p, before)
}

// releasePointers leaves a mouse or pen hovering where it is.
func (in *Input) releasePointers() {
	ps := &in.pointers
	for i := range ps.contacts {
		if ps.contacts[i].Buttons != 0 {
			in.cancelPress(&ps.contacts[i])
		}
	}
	ps.contacts = slices.DeleteFunc(ps.contacts, func(p contact) bool { return p.Device == Touch })
}
