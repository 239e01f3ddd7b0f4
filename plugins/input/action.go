package input

import (
	"math"
	"slices"
	"time"
)

// Action is something that the player does, such as "jump", whichever keys do
// it. It tells the state as of the current frame, and stays valid for the app's
// life, through any rebinding.
type Action struct {
	in    *Input
	name  string
	index int // in bindings.actions

	controls  []control
	twoAxes   bool
	unsettled bool

	held    bool
	heldFor time.Duration
	vector  Vector
	total   edges
}

// Name returns the name that the action was bound under. Safe from any goroutine.
func (a *Action) Name() string { return a.name }

// Pressed reports whether the action became held in this frame. Owner only.
func (a *Action) Pressed() bool { return a.Presses() > 0 }

// Released reports whether it ceased to be held in this frame. Owner only.
func (a *Action) Released() bool { return a.Releases() > 0 }

// Presses counts this frame's presses, of which a slow frame can have several.
// Owner only.
func (a *Action) Presses() int { return a.in.Presses(a) }

// Releases counts this frame's releases. Owner only.
func (a *Action) Releases() int { return a.in.Releases(a) }

// Held reports whether any of its keys is down, or any of its axes is outside
// the dead zone. Owner only.
func (a *Action) Held() bool { return a.held }

// HeldFor returns the time since the frame of the press, or 0 if the action is
// not held. Owner only.
func (a *Action) HeldFor() time.Duration { return a.heldFor }

// Value returns 0 or 1 for a key, from 0 to 1 for a trigger, from -1 to 1 for an
// axis, and for a stick the length of its Vector. Owner only.
func (a *Action) Value() float64 {
	if a.twoAxes {
		return min(a.vector.length(), 1)
	}
	return a.vector.X
}

// Vector returns a stick's direction, no longer than 1. For other actions X is
// Value and Y is 0. Owner only.
func (a *Action) Vector() Vector { return a.vector }

// Keys returns the keys that it is bound to, in the order given. Owner only.
func (a *Action) Keys() []Key {
	var keys []Key
	for _, c := range a.controls {
		for _, key := range c.keys {
			if key != "" && !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// The parts of a control.
const (
	partX = iota
	partY
	partLeft
	partRight
	partUp
	partDown
	partCount
)

// control is one way to drive an action: a key, an axis or a stick. It keeps
// values of its own, so that a key which was down before it was bound does not
// count.
type control struct {
	keys   [partCount]Key
	values [partCount]float64
}

func (c *control) read(deadZone float64) (v Vector, held bool) {
	p := &c.values
	v = Vector{p[partX] + p[partRight] - p[partLeft], p[partY] + p[partDown] - p[partUp]}
	length := v.length()
	if length <= deadZone {
		// Opposite keys cancel out, but they are down.
		return Vector{}, max(p[partLeft], p[partRight], p[partUp], p[partDown]) > deadZone
	}
	rescaled := (min(length, 1) - deadZone) / (1 - deadZone)
	return Vector{v.X / length * rescaled, v.Y / length * rescaled}, true
}

// combine takes the strongest control in each direction, so that two keys are no
// faster than one and opposite keys cancel out.
func (a *Action) combine(deadZone float64) (v Vector, held bool) {
	var most, least Vector
	for i := range a.controls {
		if c, on := a.controls[i].read(deadZone); on {
			most = Vector{max(most.X, c.X), max(most.Y, c.Y)}
			least = Vector{min(least.X, c.X), min(least.Y, c.Y)}
			held = true
		}
	}
	v = most.plus(least)
	if length := v.length(); length > 1 {
		v = Vector{v.X / length, v.Y / length}
	}
	return v, held
}

// Vector is a direction or a movement. X grows to the right, and Y downwards.
type Vector struct{ X, Y float64 }

func (v Vector) plus(w Vector) Vector { return Vector{v.X + w.X, v.Y + w.Y} }

func (v Vector) minus(w Vector) Vector { return Vector{v.X - w.X, v.Y - w.Y} }

// The conversions forbid fused operations, and Sqrt is exact where Hypot is not,
// so a recording gives the same bits on every processor.
func (v Vector) length() float64 { return math.Sqrt(float64(v.X*v.X) + float64(v.Y*v.Y)) }
