package input

import "math"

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

// control is one way to drive an action: a key, an axis or a stick.
type control struct {
	keys   [partCount]Key
	values [partCount]float64
	place  place
}

// place is where a control is relative to the dead zone.
type place uint8

const (
	atRest     place = iota
	outside          // of the dead zone
	nearTheRim       // just released, and still within the margin of the dead zone's edge
)

// deadZone has a margin for hysteresis: without it, a stick that trembles at the
// edge would be pressed again and again. After a release, the stick must move by
// the margin, inwards or outwards, before it can be pressed again.
type deadZone struct{ radius, margin float64 }

func newDeadZone(radius float64) deadZone {
	return deadZone{radius: radius, margin: min(radius, 1-radius) / 3}
}

func (in *Input) deadZone() deadZone {
	if in.old.deadZoneHasNoMargin() {
		return deadZone{radius: in.zone.radius}
	}
	return in.zone
}

func (c *control) read(zone deadZone) (v Vector, held bool) {
	p := &c.values
	v = Vector{p[partX] + p[partRight] - p[partLeft], p[partY] + p[partDown] - p[partUp]}
	length, threshold := v.length(), zone.radius
	if c.place == nearTheRim {
		threshold += zone.margin
	}
	switch {
	case length > threshold:
		if c.place = outside; length == 1 { // as for any key, and then there is nothing to rescale
			return v, true
		}
		rescaled := (min(length, 1) - zone.radius) / (1 - zone.radius)
		return Vector{v.X / length * rescaled, v.Y / length * rescaled}, true
	case length <= zone.radius-zone.margin:
		c.place = atRest
	case c.place == outside:
		c.place = nearTheRim
	}
	// Opposite keys cancel out, but they are down.
	return Vector{}, max(p[partLeft], p[partRight], p[partUp], p[partDown]) > threshold
}

// combine takes the strongest control in each direction, so that two keys are no
// faster than one and opposite keys cancel out.
func (a *Action) combine(zone deadZone) (v Vector, held bool) {
	if a.shape == button && len(a.controls) == 1 { // most often one key, which needs no sums
		switch c := &a.controls[0]; c.values[partX] {
		case 0:
			c.place = atRest
			return Vector{}, false
		case 1:
			c.place = outside
			return Vector{X: 1}, true
		}
	}
	var most, least Vector
	for i := range a.controls {
		if c, on := a.controls[i].read(zone); on {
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
func (v Vector) length() float64 {
	squared := float64(v.X*v.X) + float64(v.Y*v.Y)
	if squared == 0 || squared == 1 { // keys give only these, and Sqrt is slow
		return squared
	}
	return math.Sqrt(squared)
}
