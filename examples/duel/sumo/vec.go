package sumo

import "math"

// Pixel is the length of one logical pixel. Lengths are whole numbers of 256ths.
const Pixel = 256

// Vec is a place, counted from the middle of the ice, or a move in one step.
type Vec struct{ X, Y int64 }

func (v Vec) add(o Vec) Vec   { return Vec{v.X + o.X, v.Y + o.Y} }
func (v Vec) sub(o Vec) Vec   { return Vec{v.X - o.X, v.Y - o.Y} }
func (v Vec) dot(o Vec) int64 { return v.X*o.X + v.Y*o.Y }

// scale rounds towards zero, so that left and right are treated alike.
func (v Vec) scale(times, over int64) Vec { return Vec{v.X * times / over, v.Y * times / over} }

// length may use math.Sqrt, which IEEE 754 defines to the last bit, unlike Sin or Hypot.
func (v Vec) length() int64 { return int64(math.Sqrt(float64(v.dot(v)))) }

// withLength leaves a zero vector as it is.
func (v Vec) withLength(length int64) Vec { return v.scale(length, max(v.length(), 1)) }
