package world

import (
	"math"
	"time"
)

const (
	thrust = 1100 // units a second squared, at full Steer
	drag   = 1.4  // of the velocity, a second
	// At 60 Hz this is less than a player's radius a step, so nothing is flown through.
	maxSpeed   = 1200
	wallBounce = 0.55
	bumperKick = 620 // the least speed at which a player leaves a bumper
)

// Step moves the world on by dt, and allocates nothing. Owner only.
func (w *World) Step(dt time.Duration) {
	for _, p := range w.players {
		p.Cooldown = max(p.Cooldown-dt, 0)
		w.move(p, dt.Seconds())
	}
	w.grid.fill(w.bodies)

	touched := false
	for _, p := range w.players {
		for _, other := range w.within(p.Pos, Player.Radius()+Bumper.Radius()) {
			if other != p && w.collide(p, other) {
				touched = true
			}
		}
	}
	if touched { // a collision moves bodies, perhaps into another cell
		for _, p := range w.players {
			w.keepInside(p)
		}
		w.grid.fill(w.bodies)
	}
}

func (w *World) move(p *Body, seconds float64) {
	acceleration := p.Steer.atMost(1).scale(thrust).add(Vec{0, w.cfg.Gravity})
	p.velocity = p.velocity.add(acceleration.scale(seconds)).scale(1 / (1 + drag*seconds)).atMost(maxSpeed)
	p.Pos = p.Pos.add(p.velocity.scale(seconds))
	w.keepInside(p)
}

func (w *World) keepInside(p *Body) {
	bounce(&p.Pos.X, &p.velocity.X, w.cfg.Width)
	bounce(&p.Pos.Y, &p.velocity.Y, w.cfg.Height)
}

func bounce(position, speed *float64, size float64) {
	switch radius := Player.Radius(); {
	case *position < radius:
		*position, *speed = radius, math.Abs(*speed)*wallBounce
	case *position > size-radius:
		*position, *speed = size-radius, -math.Abs(*speed)*wallBounce
	}
}

// collide settles a touch between player p and other, and reports whether there was one.
func (w *World) collide(p, other *Body) bool {
	gap := p.Pos.sub(other.Pos)
	overlap := Player.Radius() + other.Kind.Radius() - gap.length()
	if overlap <= 0 {
		return false
	}
	away := gap.unit()

	switch other.Kind {
	case Orb:
		p.Score++
		w.spawn(other)
	case Bumper:
		p.Pos = p.Pos.add(away.scale(overlap))
		speed := p.velocity.dot(away)
		p.velocity = p.velocity.add(away.scale(max(math.Abs(speed), bumperKick) - speed))
	case Player:
		p.Pos, other.Pos = p.Pos.add(away.scale(overlap/2)), other.Pos.sub(away.scale(overlap/2))
		if closing := other.velocity.sub(p.velocity).dot(away); closing > 0 {
			p.velocity, other.velocity = p.velocity.add(away.scale(closing)), other.velocity.sub(away.scale(closing))
		}
		ram(p, other)
		ram(other, p)
	}
	return true
}

// ram ends the attacker's dash, so that one dash steals at most one point.
func ram(attacker, victim *Body) {
	if !attacker.IsDashing() {
		return
	}
	attacker.dash = force{}
	if victim.Score > 0 {
		victim.Score--
		attacker.Score++
	}
}
