package world

import (
	"math"
	"time"
)

// DashCooldown is the time from one dash to the next.
const DashCooldown = 1500 * time.Millisecond

const (
	thrust = 1100 // units a second squared, at full Steer
	drag   = 1.4  // of the velocity, a second
	// At 60 Hz this is less than a player's radius a step, so nothing is flown through.
	maxSpeed           = 1200
	wallBounce         = 0.55
	bumperKick         = 620 // the least speed at which a player leaves a bumper
	dashTime, dashPush = 320 * time.Millisecond, 3200
)

// Motion is all that decides where a body flies next. Only a player's changes.
type Motion struct {
	Pos, Velocity Vec
	// Push is what is left of a dash.
	Push Force
	// Cooldown is the time until the player may dash again.
	Cooldown time.Duration
}

// Fly returns a player's motion one step later, as [World.Step] would if the player
// met nobody. The page predicts its own ship with it. Safe from any goroutine.
func (c Config) Fly(m Motion, steer Vec, dash bool, wind float64, bumpers []Vec, dt time.Duration) Motion {
	if dash {
		m.startDash(steer)
	}
	m.Velocity.X += wind * dt.Seconds()
	m.move(&c, steer, dt)
	for _, bumper := range bumpers {
		if away, overlap := touch(m.Pos, bumper, Bumper); overlap > 0 {
			m.bump(away, overlap)
		}
	}
	m.keepInside(&c)
	return m
}

// Dash starts a hard push along Steer, unless the player is cooling down. Owner only.
func (b *Body) Dash() { b.startDash(b.Steer) }

// IsDashing reports whether a touch would steal a point. Owner only.
func (m *Motion) IsDashing() bool { return m.Push.Left > 0 }

func (m *Motion) startDash(steer Vec) {
	if m.Cooldown == 0 {
		m.Push, m.Cooldown = Force{steer.unit().scale(dashPush), dashTime}, DashCooldown
	}
}

func (m *Motion) move(c *Config, steer Vec, dt time.Duration) {
	seconds := dt.Seconds()
	acceleration := steer.atMost(1).scale(thrust).add(Vec{0, c.Gravity})
	m.Cooldown = max(m.Cooldown-dt, 0)
	m.Velocity = m.Velocity.add(m.Push.spend(dt)).add(acceleration.scale(seconds)).scale(1 / (1 + drag*seconds)).atMost(maxSpeed)
	m.Pos = m.Pos.add(m.Velocity.scale(seconds))
	m.keepInside(c)
}

func (m *Motion) keepInside(c *Config) {
	bounce(&m.Pos.X, &m.Velocity.X, c.Width)
	bounce(&m.Pos.Y, &m.Velocity.Y, c.Height)
}

func bounce(position, speed *float64, size float64) {
	switch radius := Player.Radius(); {
	case *position < radius:
		*position, *speed = radius, math.Abs(*speed)*wallBounce
	case *position > size-radius:
		*position, *speed = size-radius, -math.Abs(*speed)*wallBounce
	}
}

func (m *Motion) bump(away Vec, overlap float64) {
	m.Pos = m.Pos.add(away.scale(overlap))
	speed := m.Velocity.dot(away)
	m.Velocity = m.Velocity.add(away.scale(max(math.Abs(speed), bumperKick) - speed))
}

// touch returns how deep a player is in another body, and if above 0, the way out.
func touch(player, other Vec, kind Kind) (away Vec, overlap float64) {
	gap := player.sub(other)
	return gap.unit(), Player.Radius() + kind.Radius() - gap.length()
}
