// Package nanos is arithmetic on durations and rates that neither drifts nor
// overflows, and gives the same result on every processor.
package nanos

import (
	"math"
	"time"
)

// Never is the longest duration, where every result here stops.
const Never = time.Duration(math.MaxInt64)

// Add returns a+b. Only a may be negative.
func Add(a, b time.Duration) time.Duration {
	if a > Never-b {
		return Never
	}
	return a + b
}

// Carry is the fraction of a nanosecond that has been rounded away so far. It
// goes into the next result, so that rounding never adds up.
type Carry float64

// Round rounds ns, which is not negative.
func (c *Carry) Round(ns float64) time.Duration {
	ns = float64(ns) // forbids fusing the caller's multiplication with the sums below
	if ns >= float64(Never) {
		return Never
	}
	if ns == 0 {
		return 0
	}
	whole := max(0, math.Floor(ns+float64(*c)+0.5))
	*c += Carry(ns - whole)
	return time.Duration(whole)
}

// Scale multiplies d by a factor that is not negative.
func (c *Carry) Scale(d time.Duration, factor float64) time.Duration {
	if factor == 1 {
		return d
	}
	return c.Round(float64(d) * factor)
}

// OfCount converts a count of a counter that runs at hz. Whole seconds are taken
// out first: at 10 MHz, count times a billion overflows after 15 minutes.
func OfCount(count, hz int64) time.Duration {
	return time.Duration(count/hz)*time.Second + time.Duration(count%hz)*time.Second/time.Duration(hz)
}
