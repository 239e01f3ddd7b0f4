package scene

import (
	"cmp"
	"math"
)

// Camera is a perspective camera that stays upright. Looking straight down, it
// has X to its right.
type Camera struct {
	Position, LookAt Vec
	// FieldOfView is the angle from the picture's top to its bottom, in degrees.
	// Unset, it is 50.
	FieldOfView float64
	// Near and Far bound the distances that are shown. Unset, they are 0.1 and 1000.
	Near, Far float64
}

// Camera returns the camera, with its unset fields filled in. Owner only.
func (s *Scene) Camera() Camera { return s.camera.withDefaults() }

// SetCamera replaces the camera. One that cannot be used is a fault, and the last
// one stays. Owner only.
func (s *Scene) SetCamera(c Camera) {
	c = c.withDefaults()
	switch {
	case !c.Position.isFinite() || !c.LookAt.isFinite():
		s.faults.add("the camera is not set: its Position or LookAt is not finite")
	case !(c.FieldOfView > 0 && c.FieldOfView < 180):
		s.faults.add("the camera is not set: its FieldOfView must be between 0 and 180 degrees")
	case !(c.Near > 0 && c.Far > c.Near && isFinite(c.Far)):
		s.faults.add("the camera is not set: its Near must be above 0, and its Far finite and above Near")
	default:
		s.camera = c
	}
}

func (c Camera) withDefaults() Camera {
	c.FieldOfView, c.Near, c.Far = cmp.Or(c.FieldOfView, 50), cmp.Or(c.Near, 0.1), cmp.Or(c.Far, 1000)
	return c
}

// Project returns where a point appears in a picture of the given size, from its
// top left corner, as for a label on the HUD. That may be outside the picture.
// inFront is false if the point is behind the camera, or nearer than Near. Safe
// from any goroutine.
func (c Camera) Project(point Vec, width, height float64) (x, y float64, inFront bool) {
	c = c.withDefaults()
	forward := c.LookAt.Sub(c.Position).unit(Vec{Z: -1})
	right := forward.cross(Vec{Y: 1}).unit(Vec{X: 1})
	offset := point.Sub(c.Position)
	depth := offset.dot(forward)
	if !(depth >= c.Near) {
		return 0, 0, false
	}
	scale := height / 2 / math.Tan(c.FieldOfView*math.Pi/360) / depth
	return width/2 + scale*offset.dot(right), height/2 - scale*offset.dot(right.cross(forward)), true
}
