package scene

import (
	"fmt"
	"image/color"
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
	// Scale stretches the object along its own axes. Unset, it is 1 on each, so
	// leave an object out rather than shrink it to nothing.
	Scale Vec

	// Color is a shape's colour, and tints a model. Unset, it is white. With an
	// alpha below 255 the object is translucent, and casts no shadow.
	Color color.NRGBA
	// Glow is how much of Color shows without any light, usually from 0 to 1.
	Glow float64
}

var white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

func (o *Object) fillDefaults() {
	if o.Scale == (Vec{}) {
		o.Scale = Vec{1, 1, 1}
	}
	if o.Color == (color.NRGBA{}) {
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
