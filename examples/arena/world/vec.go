package world

import "math"

// Vec is a position, a velocity or an acceleration.
type Vec struct{ X, Y float64 }

func (v Vec) add(o Vec) Vec       { return Vec{v.X + o.X, v.Y + o.Y} }
func (v Vec) sub(o Vec) Vec       { return Vec{v.X - o.X, v.Y - o.Y} }
func (v Vec) scale(k float64) Vec { return Vec{v.X * k, v.Y * k} }
func (v Vec) dot(o Vec) float64   { return v.X*o.X + v.Y*o.Y }
func (v Vec) length() float64     { return math.Sqrt(v.dot(v)) }

// Towards returns the point a fraction t of the way from v to o. Safe from any goroutine.
func (v Vec) Towards(o Vec, t float64) Vec { return v.add(o.sub(v).scale(t)) }

// unit returns v at length 1. For a zero vector it points upwards.
func (v Vec) unit() Vec {
	if length := v.length(); length > 0 {
		return v.scale(1 / length)
	}
	return Vec{0, -1}
}

func (v Vec) atMost(length float64) Vec {
	if v.dot(v) > length*length {
		return v.unit().scale(length)
	}
	return v
}
