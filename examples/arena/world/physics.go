package world

import "time"

// Step moves the world on by dt, and allocates nothing. Owner only.
func (w *World) Step(dt time.Duration) {
	for _, p := range w.players {
		p.move(&w.cfg, p.Steer, dt)
		w.grid.follow(p)
	}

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
			p.keepInside(&w.cfg)
			w.grid.follow(p)
		}
	}
}

// collide settles a touch between player p and other, and reports whether there was one.
func (w *World) collide(p, other *Body) bool {
	away, overlap := touch(p.Pos, other.Pos, other.Kind)
	if overlap <= 0 {
		return false
	}
	switch other.Kind {
	case Orb:
		p.Score++
		w.spawn(other)
		w.grid.follow(other)
	case Bumper:
		p.bump(away, overlap)
	case Player:
		p.Pos, other.Pos = p.Pos.add(away.scale(overlap/2)), other.Pos.sub(away.scale(overlap/2))
		if closing := other.Velocity.sub(p.Velocity).dot(away); closing > 0 {
			p.Velocity, other.Velocity = p.Velocity.add(away.scale(closing)), other.Velocity.sub(away.scale(closing))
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
	attacker.Push = Force{}
	if victim.Score > 0 {
		victim.Score--
		attacker.Score++
	}
}
