package scene

import "math"

// Vec is a point, a direction or a size.
type Vec struct{ X, Y, Z float64 }

// Add returns v + w. Safe from any goroutine.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v − w. Safe from any goroutine.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Mul returns v scaled by k. Safe from any goroutine.
func (v Vec) Mul(k float64) Vec { return Vec{v.X * k, v.Y * k, v.Z * k} }

func (v Vec) dot(w Vec) float64 { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }

func (v Vec) cross(w Vec) Vec {
	return Vec{v.Y*w.Z - v.Z*w.Y, v.Z*w.X - v.X*w.Z, v.X*w.Y - v.Y*w.X}
}

// unit returns v at length 1, or fallback if v has no direction.
func (v Vec) unit(fallback Vec) Vec {
	if length := math.Sqrt(v.dot(v)); length > 0 {
		return v.Mul(1 / length)
	}
	return fallback
}

func (v Vec) isFinite() bool { return isFinite(v.X) && isFinite(v.Y) && isFinite(v.Z) }

// isFinite is false for NaN, and for what is infinite as a GPU's float32.
func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat32 }
