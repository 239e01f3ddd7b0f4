package rover

import "math"

// Vec is a point or a direction in logical units, with Y running down.
type Vec struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// mul rounds a product at once. Otherwise some processors fuse it with the next
// addition, and a recording from one machine plays differently on another. For
// the same reason the rules use no trigonometry.
func mul(a, b float64) float64 { return float64(a * b) }

func (v Vec) plus(w Vec) Vec      { return Vec{v.X + w.X, v.Y + w.Y} }
func (v Vec) minus(w Vec) Vec     { return Vec{v.X - w.X, v.Y - w.Y} }
func (v Vec) times(k float64) Vec { return Vec{mul(v.X, k), mul(v.Y, k)} }
func (v Vec) dot(w Vec) float64   { return mul(v.X, w.X) + mul(v.Y, w.Y) }
func (v Vec) length() float64     { return math.Sqrt(v.dot(v)) }
func (v Vec) to(w Vec) float64    { return w.minus(v).length() }

// right is v turned a quarter clockwise.
func (v Vec) right() Vec { return Vec{-v.Y, v.X} }

// blend is the point that lies the given share of the way from v to w.
func (v Vec) blend(w Vec, share float64) Vec { return v.plus(w.minus(v).times(share)) }

// unit is v at length 1. With no direction to keep, it points up.
func (v Vec) unit() Vec {
	length := v.length()
	if length == 0 {
		return Vec{0, -1}
	}
	return v.times(1 / length)
}

// dice is a SplitMix64 generator. It is a plain number, so it is part of the
// state and a copy of the state rolls the same.
type dice uint64

// between rolls a number from low up to high.
func (d *dice) between(low, high float64) float64 {
	*d += 0x9e3779b97f4a7c15
	z := uint64(*d)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return low + mul(high-low, float64((z^z>>31)>>11)/(1<<53))
}

// spot rolls a point of the field that is at least margin from its edges.
func (d *dice) spot(margin float64) Vec {
	return Vec{d.between(margin, Width-margin), d.between(fieldTop+margin, Height-margin)}
}
