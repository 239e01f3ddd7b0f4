package rover3d

import (
	"image/color"
	"math"

	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/examples/rover3d/models"
	"github.com/tactus/tactus/scene"
)

// flush is the height of what lies on the ground, so that the ground does not hide it.
const flush = 0.3

func (l *look) put(name string, n int, o scene.Object) { l.world.Put(scene.ID{Name: name, N: n}, o) }

func (l *look) putRover(f *rover.Field) {
	heading, turn := yaw(f.Facing), l.chase.turn(f)
	at := func(left, height, forward float64) scene.Vec {
		return onField(f.Position, height).Add(ahead(heading).Mul(forward)).Add(ahead(heading + math.Pi/2).Mul(left))
	}
	body := scene.Object{Model: models.Rover, Position: at(0, 0, 0), Rotation: vec(0, heading, turn*l.chase.speed/900)}
	if f.Hurt && math.Sin(f.Seconds*30) > 0 {
		body.Color, body.Glow = red, 0.4
	}
	l.put("rover", 0, body)

	for i := range 6 {
		side, axle := float64(i%2*2-1), float64(i/2-1)
		l.put("wheel", i, scene.Object{
			Model: models.Wheel, Position: at(11*side, models.WheelRadius, 10*axle), Rotation: vec(l.chase.rolled, heading+0.6*axle*turn, 0),
		})
	}
	if f.Thrusting {
		length, backwards := 24+5*math.Sin(f.Seconds*55), vec(-math.Pi/2, heading, 0)
		l.put("flame", 0, scene.Object{Model: models.Plume, Position: at(0, 8, -16), Rotation: backwards, Scale: vec(3.6, length, 3.6), Color: orange})
		l.put("flame", 1, scene.Object{Model: models.Plume, Position: at(0, 8, -16.5), Rotation: backwards, Scale: vec(2.2, length*0.7, 2.2), Color: gold})
	}
}

func (l *look) putThings(f *rover.Field) {
	for i, r := range f.Rocks {
		l.put("rock", i, scene.Object{Model: models.Rock, Position: onField(r.At, 0), Rotation: vec(0, r.At.X, 0), Scale: uniform(r.Radius)})
	}
	for i, c := range f.Crystals {
		if c.Worth > 0 {
			l.putCrystal(i, c.At, crystalTint(i), f.Seconds+2*float64(i))
		}
	}
	for i, t := range f.Tracks {
		if t.There {
			l.putTrack(i, t)
		}
	}
	for i, s := range f.Scars {
		if s.There {
			l.put("scar", i, scene.Object{Model: models.Halo, Position: onField(s.At, flush), Scale: uniform(34), Color: faded(night, 0.8)})
		}
	}
	for i, m := range f.Meteors {
		if m.There {
			l.putMeteor(i, m, f.Seconds)
		}
	}
	for i, b := range f.Bursts {
		if b.There && b.Age < 1 {
			l.putBurst(i, b)
		}
	}
}

// crystalTint is gold for the last crystal, which meteors leave.
func crystalTint(i int) color.NRGBA {
	if i == len(rover.Field{}.Crystals)-1 {
		return gold
	}
	return cyan
}

func (l *look) putCrystal(i int, at rover.Vec, tint color.NRGBA, seconds float64) {
	pulse := math.Sin(3 * seconds)
	l.put("crystal", i, scene.Object{Model: models.Crystal, Position: onField(at, 13+1.5*pulse), Rotation: vec(0, 1.5*seconds, 0), Color: tint, Glow: 0.55})
	l.put("halo", i, scene.Object{Model: models.Halo, Position: onField(at, 2*flush), Scale: uniform(22 + 2*pulse), Color: faded(tint, 0.7)})
	l.put("beam", i, scene.Object{Model: models.Plume, Position: onField(at, 0), Scale: vec(3, 120, 3), Color: faded(tint, 0.2)})
}

func (l *look) putTrack(i int, t rover.Thing) {
	heading := yaw(t.Facing)
	for side := range 2 {
		across := ahead(heading + math.Pi/2).Mul(22*float64(side) - 11)
		l.put("track", 2*i+side, scene.Object{
			Shape: scene.Plane, Position: onField(t.At, flush).Add(across), Rotation: vec(0, heading, 0), Scale: vec(4, 1, 6),
			Color: faded(night, 0.3*(1-t.Age)),
		})
	}
}

// putMeteor fills the place where it will strike as it nears.
func (l *look) putMeteor(i int, m rover.Thing, seconds float64) {
	target := onField(m.At, 2*flush)
	l.put("ring", i, scene.Object{Model: models.Ring, Position: target, Rotation: vec(0, seconds, 0), Scale: uniform(rover.BlastRadius), Color: red})
	l.put("warning", i, scene.Object{Model: models.Halo, Position: target, Scale: uniform(rover.BlastRadius * (0.5 + m.Age)), Color: red})

	const slant = 0.7
	at := target.Add(vec(-math.Sin(slant), math.Cos(slant), 0).Mul(360 * (1 - m.Age)))
	l.put("meteor", i, scene.Object{Shape: scene.Sphere, Position: at, Scale: uniform(12), Color: gold, Glow: 1})
	l.put("tail", i, scene.Object{Model: models.Plume, Position: at, Rotation: vec(0, 0, slant), Scale: vec(9, 90, 9), Color: orange})
}

func isBlast(b rover.Thing) bool { return b.Points == 0 && b.Spilled == 0 }

func burstTint(b rover.Thing) color.NRGBA {
	switch {
	case isBlast(b):
		return orange
	case b.Spilled > 0:
		return red
	case b.Gold:
		return gold
	default:
		return cyan
	}
}

func (l *look) putBurst(i int, b rover.Thing) {
	const sparks = 14
	tint, spread := burstTint(b), 34.0
	out := 1 - (1-b.Age)*(1-b.Age)*(1-b.Age) // fast at first
	if isBlast(b) {
		spread = 1.7 * rover.BlastRadius
		l.put("fireball", i, scene.Object{
			Shape: scene.Sphere, Position: onField(b.At, 0), Scale: uniform(rover.BlastRadius * (0.8 + 1.2*out)), Color: faded(orange, 0.9*(1-out)), Glow: 1,
		})
	}
	for spark := range sparks {
		angle, vigour := 2.4*float64(spark)+b.At.X, 0.5+0.125*float64(spark%5)
		height := 8*(1-b.Age) + 3*spread*(1.4-vigour)*b.Age*(1-b.Age)
		l.put("spark", sparks*i+spark, scene.Object{
			Position: onField(b.At, height).Add(ahead(angle).Mul(spread * out * vigour)), Rotation: uniform(angle + 6*b.Age),
			Color: tint, Glow: 0.8,
		}.Scaled(3*(1-b.Age)))
	}
}
