package motion

import (
	"cmp"
	"fmt"
	"math"
	"time"
)

// Fling coasts from a velocity until friction stops it, as a list does after a swipe.
// If it is Bounded, it springs back from beyond Min or Max, and rests on that bound.
type Fling struct {
	// Velocity is in units a second.
	Value, Velocity float64
	// Friction is the share of the velocity that is left after a second, below 1. Where
	// it is 0 it is 0.135, with which a fling goes as far as it would in half a second.
	Friction Decay
	Bounded  bool
	Min, Max float64
	// Swing is as in [Spring]. Advance keeps it; save it with the other fields.
	Swing float64 `json:",omitzero"`
}

const (
	defaultFriction = 0.135
	// reboundRate makes the spring at a bound, which is critically damped.
	reboundRate = 16
)

// AtRest reports whether the fling stands still, within its bounds. Safe from any
// goroutine.
func (f Fling) AtRest() bool { return f.Velocity == 0 && f.Value == f.clamp(f.Value) }

// Advance lets d pass. Once less than 1/2000 of the way is left, the fling comes to rest
// at the end of it. It panics if d is negative, if a field is not finite, unless Friction
// is from 0 to below 1, or if Min is above Max. For one goroutine at a time.
func (f *Fling) Advance(d time.Duration) {
	friction := float64(cmp.Or(f.Friction, defaultFriction))
	if d < 0 || !(friction > 0 && friction < 1 && f.Min <= f.Max && isFinite(f.Value+f.Velocity+f.Min+f.Max+f.Swing)) {
		panic(fmt.Sprintf("tactus: Advance(%v) of the Fling %+v; every field must be finite, the time 0 or more, "+
			"Friction from 0 to below 1, and Min at most Max", d, *f))
	}
	// It can at most spring in from one bound, coast across, and rebound at the other.
	for d > 0 && !f.AtRest() {
		if bound, beyond := f.boundPassed(); beyond {
			d = f.rebound(bound, d)
		} else {
			d = f.coast(-log(friction), d)
		}
	}
}

func (f *Fling) clamp(value float64) float64 {
	if !f.Bounded {
		return value
	}
	return max(f.Min, min(value, f.Max))
}

// boundPassed returns the bound that the fling is beyond, or is just leaving.
func (f *Fling) boundPassed() (bound float64, beyond bool) {
	bound = f.clamp(f.Value)
	leaving := f.Value == f.Min && f.Velocity < 0 || f.Value == f.Max && f.Velocity > 0
	return bound, f.Bounded && (bound != f.Value || leaving)
}

// coast slows down at the given rate. It returns what is left of d if it meets a bound.
func (f *Fling) coast(rate float64, d time.Duration) (left time.Duration) {
	way := f.Velocity / rate
	end := f.Value + way
	if math.Abs(way) > f.Swing || math.Abs(way) <= f.Swing*restShare { // a new movement
		f.Swing = math.Abs(way)
	}
	fade, bound := exp(-mul(rate, seconds(d))), f.clamp(end)
	if atBound := min((end-bound)/way, 1); bound != end && fade <= atBound {
		f.Value, f.Velocity, f.Swing = bound, mul(f.Velocity, atBound), 0
		return d - within(d, -log(atBound)/rate)
	}
	if way = mul(way, fade); math.Abs(way) > f.Swing*restShare || bound != end {
		f.Value, f.Velocity = f.clamp(end-way), mul(f.Velocity, fade)
	} else {
		f.Value, f.Velocity, f.Swing = end, 0, 0
	}
	return 0
}

// rebound springs towards bound. It returns what is left of d if the fling is so fast
// that it passes the bound, and coasts on.
func (f *Fling) rebound(bound float64, d time.Duration) (left time.Duration) {
	x := f.Value - bound
	drift := f.Velocity + mul(reboundRate, x) // the distance is (x + drift·t)·e^(-rate·t)
	if t := -x / drift; t > 0 && t <= seconds(d) {
		f.Value, f.Velocity, f.Swing = bound, mul(drift, exp(-mul(reboundRate, t))), 0
		return d - within(d, t)
	}
	s := Spring{
		Value: f.Value, Velocity: f.Velocity, Target: bound, Swing: f.Swing,
		Stiffness: reboundRate * reboundRate, Damping: 2 * reboundRate,
	}
	s.Advance(d)
	f.Value, f.Velocity, f.Swing = s.Value, s.Velocity, s.Swing
	return 0
}

// within returns so many seconds, but at most d.
func within(d time.Duration, t float64) time.Duration {
	if ns := mul(t, float64(time.Second)); ns < float64(d) {
		return time.Duration(ns)
	}
	return d
}
