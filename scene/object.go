package scene

import (
	"fmt"
	"image/color"
	"math"
)

// ID names an object from one picture to the next. N numbers those that share a name.
type ID struct {
	Name string
	N    int
}

func (id ID) String() string {
	if id.N == 0 {
		return fmt.Sprintf("%q", id.Name)
	}
	return fmt.Sprintf("%q %d", id.Name, id.N)
}

// Shape is a built-in form. Each is 1 across, and centred on its position.
type Shape int

// The shapes.
const (
	Box Shape = iota
	Sphere
	Plane // horizontal, and seen from both sides
)

// Object is a shape or a model, with a pose and a colour. Its zero value is a
// white box at the origin.
type Object struct {
	Shape Shape
	// Model, if set, is shown instead of Shape. It is a path given to [New].
	Model string

	Position Vec
	// Rotation is in radians, anticlockwise as seen from each axis's tip. The
	// object turns about Y, then about its own X, then about its own Z: yaw,
	// pitch and roll.
	Rotation Vec
	// Scale stretches the object along its own axes. Unset, it is 1 on each.
	// [Object.Scaled] grows an object from nothing, or shrinks it to nothing.
	Scale Vec

	// Color is a shape's colour, and tints a model. Unset, it is white. With an
	// alpha below 255 the object is translucent, and casts no shadow.
	// [Object.Faded] fades an object in or out.
	Color color.NRGBA
	// Glow is how much of Color shows without any light, usually from 0 to 1.
	Glow float64

	// These tell a zero that Scaled or Faded arrived at from a field that is unset.
	hasZeroScale, hasZeroColor bool
}

// Scaled returns o at k times its size. At 0 it has no size, so a tween of k to or
// from 0 is smooth to its end. Safe from any goroutine.
func (o Object) Scaled(k float64) Object {
	o.fillDefaults()
	o.Scale = o.Scale.Mul(k)
	o.hasZeroScale = o.Scale == Vec{}
	return o
}

// Faded returns o at a share of its opacity. A share beyond 0 or 1, as from a spring
// that overshoots, is clamped. At 0 an object of any colour, black too, cannot be
// seen. Safe from any goroutine.
func (o Object) Faded(share float64) Object {
	o.fillDefaults()
	if !(share > 0) {
		share = 0
	}
	o.Color.A = uint8(math.Round(float64(o.Color.A) * min(share, 1)))
	o.hasZeroColor = o.Color == color.NRGBA{}
	return o
}

var white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

func (o *Object) fillDefaults() {
	if o.Scale == (Vec{}) && !o.hasZeroScale {
		o.Scale = Vec{1, 1, 1}
	}
	if o.Color == (color.NRGBA{}) && !o.hasZeroColor {
		o.Color = white
	}
}

// badField names the first field that cannot be shown, if there is one.
func (o *Object) badField() string {
	switch {
	case !o.Position.isFinite():
		return "Position"
	case !o.Rotation.isFinite():
		return "Rotation"
	case !o.Scale.isFinite():
		return "Scale"
	case !isFinite(o.Glow):
		return "Glow"
	default:
		return ""
	}
}
