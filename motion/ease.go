package motion

import (
	"fmt"
	"math"
)

// Ease maps the share of a movement's time that has passed to the share of its
// way that is done. The zero Ease is linear. It is comparable, and in JSON or a
// config file it is a string, such as "ease-out" or "cubic-bezier(0.2, 0, 0, 1)".
type Ease struct {
	shape          shape
	ends           ends    // of any shape but linear and bezier
	x1, y1, x2, y2 float64 // a bezier's control points; x1 is also the number of steps
}

type shape uint8

const (
	linear shape = iota
	bezier
	back
	elastic
	bounce
	steps
)

// ends says where a shape shows: at the start, at the end, or at both.
type ends uint8

const (
	in ends = iota
	out
	inOut
)

// The curves of CSS. Standard is the one that CSS calls "ease".
var (
	Linear    = Ease{}
	Standard  = Bezier(0.25, 0.1, 0.25, 1)
	EaseIn    = Bezier(0.42, 0, 1, 1)
	EaseOut   = Bezier(0, 0, 0.58, 1)
	EaseInOut = Bezier(0.42, 0, 0.58, 1)
)

// Back overshoots by a tenth, Elastic swings like a spring, and Bounce rebounds
// like a ball. In does so at the start, Out at the end, and InOut at both.
//
// Each InOut is its In and its Out, at half the size. The curves that other libraries
// call by these names have constants of their own, and so differ: their BackInOut
// peaks at 1.10 where this one peaks at 1.05, and their ElasticInOut swings every 0.225
// of the time where this one does every 0.15. Saved games hold these curves, so they
// stay as they are.
var (
	BackIn       = Ease{shape: back, ends: in}
	BackOut      = Ease{shape: back, ends: out}
	BackInOut    = Ease{shape: back, ends: inOut}
	ElasticIn    = Ease{shape: elastic, ends: in}
	ElasticOut   = Ease{shape: elastic, ends: out}
	ElasticInOut = Ease{shape: elastic, ends: inOut}
	BounceIn     = Ease{shape: bounce, ends: in}
	BounceOut    = Ease{shape: bounce, ends: out}
	BounceInOut  = Ease{shape: bounce, ends: inOut}
)

// Bezier returns the curve of CSS's cubic-bezier. It panics unless x1 and x2 are
// from 0 to 1, and y1 and y2 are finite. Safe from any goroutine.
func Bezier(x1, y1, x2, y2 float64) Ease { return mustEase(newBezier(x1, y1, x2, y2)) }

func newBezier(x1, y1, x2, y2 float64) (Ease, error) {
	if !(x1 >= 0 && x1 <= 1 && x2 >= 0 && x2 <= 1 && isFinite(y1) && isFinite(y2)) {
		return Ease{}, fmt.Errorf("a Bezier of (%v, %v, %v, %v); x1 and x2 must be from 0 to 1, and y1 and y2 finite", x1, y1, x2, y2)
	}
	return Ease{shape: bezier, x1: x1, y1: y1, x2: x2, y2: y2}, nil
}

// Steps returns an ease that makes n equal jumps, each at the end of its part of the
// time, as for the frames of a sprite. It is CSS's steps(n). It panics unless n is from
// 1 to a million. Safe from any goroutine.
func Steps(n int) Ease { return mustEase(newSteps(n, out)) }

// StepsAtStart is [Steps] with each jump at the start of its part, as in CSS's
// steps(n, start). Safe from any goroutine.
func StepsAtStart(n int) Ease { return mustEase(newSteps(n, in)) }

func newSteps(n int, jumps ends) (Ease, error) {
	if n < 1 || n > 1e6 {
		return Ease{}, fmt.Errorf("an ease of %d steps; there must be from 1 to a million", n)
	}
	return Ease{shape: steps, ends: jumps, x1: float64(n)}, nil
}

func mustEase(e Ease, err error) Ease {
	if err != nil {
		panic("tactus: " + err.Error())
	}
	return e
}

// At returns the share of the way at a share of the time. It is exactly 0 up to a
// progress of 0, and exactly 1 from 1 on. It panics for NaN. Safe from any
// goroutine.
func (e Ease) At(progress float64) float64 {
	switch {
	case progress <= 0:
		return 0
	case progress >= 1:
		return 1
	case math.IsNaN(progress):
		panic("tactus: Ease.At(NaN); the progress must be a number, from 0 to 1")
	}
	return e.between(progress)
}

// between is At for a progress from 0 to 1.
func (e *Ease) between(p float64) float64 {
	switch {
	case e.shape == linear:
		return p
	case e.shape == bezier:
		return cubic(e.y1, e.y2, solveCubic(e.x1, e.x2, p))
	case e.shape == steps:
		const rounding = 1e-9 // or 0.29 of the time would be in step 28 of 100
		step := min(math.Floor(mul(p, e.x1)+rounding), e.x1-1)
		if e.ends == in {
			step++
		}
		return step / e.x1
	case e.ends == in:
		return e.shape.easeIn(p)
	case e.ends == out:
		return 1 - e.shape.easeIn(1-p)
	case p < 0.5:
		return e.shape.easeIn(p+p) / 2
	default:
		return 1 - mul(0.5, e.shape.easeIn(2-(p+p)))
	}
}

func (s shape) easeIn(p float64) float64 {
	switch s {
	case back:
		const pull = 1.70158 // dips by 10%
		return mul(p*p, mul(pull+1, p)-pull)
	case elastic:
		// A swing every 0.3 of the time, which doubles every 0.1 and starts from 0.
		const start = 1.0 / 1024
		_, swing := sincos((1 - p) / 0.3)
		return mul(swing, (exp(mul(10*math.Ln2, p-1))-start)/(1-start))
	default:
		// Parabolas, each half as wide as the one after it. The last is cut at its top.
		t, top, halfWidth := mul(p, 11), 11.0, 4.0
		for t < top-halfWidth && halfWidth > 0.5 {
			top, halfWidth = top-mul(1.5, halfWidth), mul(0.5, halfWidth)
		}
		return mul(mul(halfWidth, halfWidth)-mul(t-top, t-top), 1.0/16)
	}
}

// cubic returns one coordinate of the Bézier curve through 0, p1, p2 and 1, at t.
func cubic(p1, p2, t float64) float64 {
	u := 1 - t
	return mul(3*t*u, mul(p1, u)+mul(p2, t)) + mul(t*t, t)
}

// solveCubic returns the t at which cubic is x. It takes Newton's steps, and
// halves the range instead where the curve is too flat for them.
func solveCubic(p1, p2, x float64) (t float64) {
	const tolerance, maxSteps = 1e-9, 40
	low, high := 0.0, 1.0
	t = x
	for range maxSteps {
		miss := cubic(p1, p2, t) - x
		if math.Abs(miss) < tolerance {
			break
		}
		if miss > 0 {
			high = t
		} else {
			low = t
		}
		u := 1 - t
		slope := 3 * (mul(p1, u*u) + mul(p2-p1, 2*u*t) + mul(1-p2, t*t))
		if t -= miss / slope; !(t > low && t < high) {
			t = mul(0.5, low+high)
		}
	}
	return t
}
