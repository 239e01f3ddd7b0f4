package rover3d

import (
	"strconv"

	"github.com/tactus/tactus/examples/rover"
)

// drawLabels writes what each burst won or cost above it.
func (l *look) drawLabels(f *rover.Field) {
	for _, b := range f.Bursts {
		if !b.There || isBlast(b) {
			continue
		}
		label := "+" + strconv.Itoa(b.Points)
		if b.Spilled > 0 {
			label = "FUEL -" + strconv.Itoa(b.Spilled)
		}
		// Over the rover, since the burst itself is soon behind the camera.
		if x, y, ok := l.world.Camera().Project(onField(f.Position, 30+14*b.Age), rover.Width, rover.Height); ok {
			rover.Label(l.Surface, label, rover.Vec{X: x, Y: y}, 16, faded(burstTint(b), 3*(1-b.Age)))
		}
	}
}

// drawMap shows the whole field, most of which the camera does not.
func (l *look) drawMap(f *rover.Field) {
	const scale, margin = 0.15, 8
	size := rover.Vec{X: scale * rover.Width, Y: scale * (rover.Height - rover.FieldTop)}
	corner := rover.Vec{X: margin, Y: rover.FieldTop + margin}
	onMap := func(at rover.Vec) rover.Vec {
		return rover.Vec{X: corner.X + scale*at.X, Y: corner.Y + scale*(at.Y-rover.FieldTop)}
	}
	l.Rect(corner, size, faded(night, 0.7))
	for _, r := range f.Rocks {
		l.Circle(onMap(r.At), scale*r.Radius, faded(sunlit, 0.6))
	}
	for _, m := range f.Meteors {
		if m.There {
			l.Circle(onMap(m.At), scale*rover.BlastRadius, faded(red, 0.5))
		}
	}
	for i, c := range f.Crystals {
		if c.Worth > 0 {
			l.Circle(onMap(c.At), 1.8, crystalTint(i))
		}
	}
	at := onMap(f.Position)
	l.Line(at, rover.Vec{X: at.X + 6*f.Facing.X, Y: at.Y + 6*f.Facing.Y}, 1.2, white)
	l.Circle(at, 2.2, white)
}
