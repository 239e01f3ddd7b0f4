package world

import "time"

// DashCooldown is the time from one dash to the next.
const DashCooldown = 1500 * time.Millisecond

const (
	dashTime, dashPush = 320 * time.Millisecond, 3200
	gustTime, gustPush = 3 * time.Second, 520
	calmTime           = 9 * time.Second
)

// force is an acceleration that lasts a while.
type force struct {
	acceleration Vec
	left         time.Duration
}

// spend returns the change of velocity in the next dt. The last part is cut short,
// so the whole push is the same at any rate.
func (f *force) spend(dt time.Duration) Vec {
	dt = min(dt, f.left)
	f.left -= dt
	return f.acceleration.scale(dt.Seconds())
}

// Dash starts a hard push along Steer, unless the player is cooling down. Owner only.
func (b *Body) Dash() {
	if b.Cooldown == 0 {
		b.dash, b.Cooldown = force{b.Steer.unit().scale(dashPush), dashTime}, DashCooldown
	}
}

// IsDashing reports whether a touch would steal a point. Owner only.
func (b *Body) IsDashing() bool { return b.dash.left > 0 }

// ApplyForces runs the sustained forces for dt: each player's dash, and the gusts
// of wind that push everyone. It allocates nothing. Owner only.
func (w *World) ApplyForces(dt time.Duration) {
	wind := w.gust.spend(dt)
	for _, p := range w.players {
		p.velocity = p.velocity.add(wind).add(p.dash.spend(dt))
	}
	if w.gust.left > 0 {
		return
	}
	if w.calm -= dt; w.calm <= 0 {
		side := float64(w.random.IntN(2)*2 - 1)
		w.gust, w.calm = force{Vec{side * gustPush, 0}, gustTime}, calmTime
	}
}

// Wind returns the push of the gust that blows, to the right, or 0. Owner only.
func (w *World) Wind() float64 {
	if w.gust.left == 0 {
		return 0
	}
	return w.gust.acceleration.X
}
