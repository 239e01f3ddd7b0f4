package motion

import "math"

// This file stands in for the functions of package math that differ between
// platforms. Throughout the package, a product that is added to goes through mul.

// mul returns x*y, rounded. The conversion keeps the compiler from fusing it with
// an addition, which only some processors would do.
func mul(x, y float64) float64 { return float64(x * y) }

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// maxSeries is the largest |z| for which series is accurate to the last bit or two.
const maxSeries = 0.625

// series returns cosh(r) and sinh(r)/r, where z is r². For a negative z, they
// are cos(r) and sin(r)/r, where z is -r².
func series(z float64) (even, odd float64) {
	even, odd = 1/20922789888000.0, 1/355687428096000.0 // 1/16! and 1/17!
	for _, inverse := range &inverseFactorials {
		even, odd = mul(even, z)+inverse.even, mul(odd, z)+inverse.odd
	}
	return even, odd
}

// inverseFactorials runs from 1/14! and 1/15! down to 1/0! and 1/1!.
var inverseFactorials = [...]struct{ even, odd float64 }{
	{1 / 87178291200.0, 1 / 1307674368000.0},
	{1 / 479001600.0, 1 / 6227020800.0},
	{1 / 3628800.0, 1 / 39916800.0},
	{1 / 40320.0, 1 / 362880.0},
	{1 / 720.0, 1 / 5040.0},
	{1 / 24.0, 1 / 120.0},
	{1 / 2.0, 1 / 6.0},
	{1, 1},
}

// exp returns e to the power of x.
func exp(x float64) float64 {
	doublings := 0.0
	if math.Abs(x) > 0.75 {
		const beyondFloat64 = 800
		x = max(-beyondFloat64, min(x, beyondFloat64))
		doublings = math.Round(x / math.Ln2)
		x -= mul(doublings, math.Ln2)
	}
	even, odd := series(x * x)
	if doublings == 0 {
		return even + mul(x, odd)
	}
	return math.Ldexp(even+mul(x, odd), int(doublings))
}

// log returns the natural logarithm of a positive, finite x.
func log(x float64) float64 {
	fraction, doublings := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, doublings = fraction+fraction, doublings-1
	}
	// log(f) = 2(s + s³/3 + s⁵/5 + ...), where s = (f-1)/(f+1).
	s := (fraction - 1) / (fraction + 1)
	sum := 0.0
	for n := 21.0; n > 0; n -= 2 {
		sum = mul(sum, s*s) + 1/n
	}
	return mul(2*s, sum) + mul(float64(doublings), math.Ln2)
}

// sincos returns the sine and cosine of a finite angle, given in whole turns.
func sincos(turns float64) (sin, cos float64) {
	quarters := mul(4, turns-math.Floor(turns))
	whole := math.Round(quarters)
	r := (quarters - whole) * (math.Pi / 2)
	cos, odd := series(-r * r)
	sin = mul(r, odd)
	for range int(whole) {
		sin, cos = cos, -sin
	}
	return sin, cos
}
