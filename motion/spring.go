package motion

import (
	"cmp"
	"fmt"
	"math"
	"time"
)

// Spring pulls Value towards Target, as a damped spring does. Change Target at
// any time: the movement bends towards it, and keeps its velocity.
type Spring struct {
	// Velocity is in units a second.
	Value, Velocity, Target float64
	// Stiffness, Damping and Mass are 100, 10 and 1 where they are 0. From a
	// Damping of 2√(Stiffness×Mass) on, the spring does not overshoot.
	Stiffness, Damping, Mass float64
	// Swing is the size of the present movement, from which the spring knows when
	// the rest is too small to see. Advance keeps it; save it with the other fields.
	Swing float64 `json:",omitzero"`
}

const (
	// restShare is the share of its swing within which a spring comes to rest:
	// half a pixel in a thousand.
	restShare = 1.0 / 2000
	// roundingShare is the share of Target within which rounding could hold a
	// spring still for ever.
	roundingShare = 1e-12
)

// TimedSpring returns a spring that looks as if it took d, which is the period that it
// would have with no damping. With a bounce of 0 it just fails to overshoot; towards 1 it
// swings more, and towards -1 it creeps. Set its Value and Target afterwards. It panics
// unless d is positive and bounce is between -1 and 1. Safe from any goroutine.
func TimedSpring(d time.Duration, bounce float64) Spring {
	if d <= 0 || !(math.Abs(bounce) < 1) {
		panic(fmt.Sprintf("tactus: a spring of %v with a bounce of %v; the time must be positive, and the bounce between -1 and 1", d, bounce))
	}
	rate, ratio := 2*math.Pi/seconds(d), 1-bounce
	if bounce < 0 {
		ratio = 1 / (1 + bounce)
	}
	return Spring{Stiffness: mul(rate, rate), Damping: mul(2*ratio, rate), Mass: 1}
}

// AtRest reports whether the spring stands exactly on its target. Safe from any
// goroutine.
func (s Spring) AtRest() bool { return s.Value == s.Target && s.Velocity == 0 }

// Advance lets d pass. Once less than 1/2000 of the movement is left, the spring
// comes to rest on its target. It panics if d is negative, if a field is not
// finite, or if a constant is negative. For one goroutine at a time.
func (s *Spring) Advance(d time.Duration) {
	mass := cmp.Or(s.Mass, 1)
	pull, drag := cmp.Or(s.Stiffness, 100)/mass, cmp.Or(s.Damping, 10)/mass/2
	x, v := s.Value-s.Target, s.Velocity
	before := amplitude(x, v, pull)
	if d < 0 || !(mass > 0 && pull > 0 && drag > 0 && isFinite(pull+mul(drag, drag)) && isFinite(before+s.Swing)) {
		panic(fmt.Sprintf("tactus: Advance(%v) of the Spring %+v; every field must be finite and of a sane size, "+
			"and the time, Stiffness, Damping and Mass must be 0 or more", d, *s))
	}
	if d == 0 {
		return
	}
	// A spring with so little left would be at rest, had it not been given a new movement.
	if before > s.Swing || before <= s.Swing*restShare {
		s.Swing = before
	}

	even, odd := response(pull, drag, seconds(d))
	x, v = mul(even, x)+mul(odd, mul(drag, x)+v), mul(even, v)-mul(odd, mul(pull, x)+mul(drag, v))
	if amplitude(x, v, pull) > max(s.Swing*restShare, math.Abs(s.Target)*roundingShare) {
		s.Value, s.Velocity = s.Target+x, v
	} else {
		s.Value, s.Velocity, s.Swing = s.Target, 0, 0
	}
}

// amplitude returns how far the spring would swing with no damping. Unlike the
// distance, it only ever falls, so passing through the target is not rest.
func amplitude(x, v, pull float64) float64 { return math.Sqrt(mul(x, x) + v*v/pull) }

// response returns the two terms that solve x″ = -pull·x - 2·drag·x′ after t:
// e^(-drag·t) times cosh(wt), and times sinh(wt)/w, where w² = drag² - pull.
func response(pull, drag, t float64) (even, odd float64) {
	w2 := mul(drag, drag) - pull
	if z := w2 * t * t; math.Abs(z) <= maxSeries { // a short step, or close to critical damping
		even, odd = series(z)
		fade := exp(-mul(drag, t))
		return fade * even, fade * odd * t
	}
	w := math.Sqrt(math.Abs(w2))
	if w2 < 0 { // it swings
		sin, cos := sincos(w * t / (2 * math.Pi))
		fade := exp(-mul(drag, t))
		return fade * cos, fade * sin / w
	}
	// It creeps. The slow rate is drag-w, in a form that does not cancel.
	slow, fast := exp(-pull/(drag+w)*t), exp(-(drag+w)*t)
	return (slow + fast) / 2, (slow - fast) / (2 * w)
}
