package protocol

import (
	"math"
	"time"

	"github.com/tactus/tactus/examples/arena/world"
)

// Ship is a player's own motion, finely enough to predict from. It holds x and y of the
// place, of the velocity and of a dash's push, in sixteenths of a unit, and then the
// microseconds left of that dash and of its cooldown.
type Ship [8]int

const sixteenths = 16

// ShipOf returns m as it is sent.
func ShipOf(m world.Motion) Ship {
	fine := func(x float64) int { return int(math.Round(x * sixteenths)) }
	// Rounding up keeps a time that has not run out above 0.
	micros := func(d time.Duration) int { return int((d + time.Microsecond - 1) / time.Microsecond) }
	return Ship{
		fine(m.Pos.X), fine(m.Pos.Y), fine(m.Velocity.X), fine(m.Velocity.Y),
		fine(m.Push.Acceleration.X), fine(m.Push.Acceleration.Y), micros(m.Push.Left), micros(m.Cooldown),
	}
}

// Motion undoes [ShipOf].
func (s Ship) Motion() world.Motion {
	vec := func(i int) world.Vec {
		return world.Vec{X: float64(s[i]) / sixteenths, Y: float64(s[i+1]) / sixteenths}
	}
	micros := func(i int) time.Duration { return time.Duration(s[i]) * time.Microsecond }
	return world.Motion{Pos: vec(0), Velocity: vec(2), Push: world.Force{Acceleration: vec(4), Left: micros(6)}, Cooldown: micros(7)}
}
