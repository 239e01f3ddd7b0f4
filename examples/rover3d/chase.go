package rover3d

import (
	"math"

	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/examples/rover3d/models"
	"github.com/tactus/tactus/scene"
)

// chase is what the look remembers from one picture to the next. It moves by the
// game's own time, so it stands still in a pause. The rules never see it.
type chase struct {
	started bool
	seconds float64
	heading float64 // the camera's, which trails the rover's
	speed   float64 // the rover's, smoothed
	rolled  float64 // how far the wheels have turned, in radians
}

// yaw is the rotation about Y that points +Z in a direction on the field.
func yaw(direction rover.Vec) float64 { return math.Atan2(direction.X, direction.Y) }

// ahead is the level direction of a yaw.
func ahead(yaw float64) scene.Vec { return vec(math.Sin(yaw), 0, math.Cos(yaw)) }

// turn is how far the rover has turned left of the camera's heading.
func (c *chase) turn(f *rover.Field) float64 {
	return math.Remainder(yaw(f.Facing)-c.heading, 2*math.Pi)
}

func (c *chase) follow(f *rover.Field) {
	if !c.started || math.Abs(f.Seconds-c.seconds) > 1 { // the first picture, or a jump in time
		*c = chase{started: true, seconds: f.Seconds, heading: yaw(f.Facing)}
	}
	elapsed := f.Seconds - c.seconds // negative in a rewind
	// The same share of the gap closes each second, whatever the frame rate.
	share := func(rate float64) float64 { return 1 - math.Exp(-rate*math.Abs(elapsed)) }
	speed := f.Velocity.X*f.Facing.X + f.Velocity.Y*f.Facing.Y
	c.seconds = f.Seconds
	c.heading += c.turn(f) * share(6)
	c.speed += (speed - c.speed) * share(3)
	c.rolled += speed * elapsed / models.WheelRadius
}

// camera looks over the rover from behind, and widens with its speed.
func (c *chase) camera(f *rover.Field) scene.Camera {
	shake := vec(math.Sin(f.Seconds*90), math.Cos(f.Seconds*70), 0).Mul(2 * f.Shake)
	return scene.Camera{
		Position:    onField(f.Position, 54).Sub(ahead(c.heading).Mul(108)),
		LookAt:      onField(f.Position, 23).Add(ahead(c.heading).Mul(60)).Add(shake),
		FieldOfView: 52 + max(c.speed, 0)/30,
		Near:        4,
		Far:         1.1 * models.SkyRadius,
	}
}
