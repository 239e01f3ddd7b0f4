package world

import "time"

const (
	gustTime, gustPush = 3 * time.Second, 520
	calmTime           = 9 * time.Second
)

// Force is an acceleration that lasts a while.
type Force struct {
	Acceleration Vec
	Left         time.Duration
}

// spend returns the change of velocity in the next dt. The last part is cut short,
// so the whole push is the same at any rate.
func (f *Force) spend(dt time.Duration) Vec {
	dt = min(dt, f.Left)
	f.Left -= dt
	return f.Acceleration.scale(dt.Seconds())
}

// ApplyForces runs the gusts of wind, which push everyone, for dt. It allocates
// nothing. Owner only.
func (w *World) ApplyForces(dt time.Duration) {
	wind := w.gust.spend(dt)
	for _, p := range w.players {
		p.Velocity = p.Velocity.add(wind)
	}
	if w.gust.Left > 0 {
		return
	}
	if w.calm -= dt; w.calm <= 0 {
		side := float64(w.random.IntN(2)*2 - 1)
		w.gust, w.calm = Force{Vec{side * gustPush, 0}, gustTime}, calmTime
	}
}

// Wind returns the push of the gust that blows, to the right, or 0. Owner only.
func (w *World) Wind() float64 {
	if w.gust.Left == 0 {
		return 0
	}
	return w.gust.Acceleration.X
}
