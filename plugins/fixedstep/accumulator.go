package fixedstep

import (
	"math"
	"math/bits"
	"time"
)

const (
	minHz, maxHz = 0.001, 1e6
	// A step lasts kilosecond/milliHz nanoseconds, which is seldom a whole number.
	kilosecond = uint64(1000 * time.Second)

	// maxTolerance is how far a step may move to keep the cadence even.
	maxTolerance = time.Millisecond
	// rounding is how close to a step's time a frame counts as exactly on it.
	rounding = time.Microsecond
)

// accumulator turns time into steps of one rate. It is all integers, so the
// time fed always equals the steps taken, plus left, plus the time lost.
type accumulator struct {
	milliHz   uint64
	tolerance time.Duration

	left time.Duration // fed and not yet stepped; negative after an early step
	// fraction is the part of a nanosecond, in 1/milliHz, by which past steps were
	// longer than the time taken from left.
	fraction uint64
	// leansLate says what to do with a step whose time is within the tolerance of
	// a frame: hold it back, or run it. It changes only when frames drift out of
	// that window, so that jitter cannot run two steps in one frame and none in
	// the next.
	leansLate bool
	waiting   bool // the last batch had time for more steps than were ready
}

func newAccumulator(hz float64) accumulator {
	a := accumulator{milliHz: uint64(math.Round(hz * 1000))}
	a.tolerance = min(maxTolerance, a.length(1)/4)
	return a
}

// advance feeds a span, and returns the batch that it makes, of at most ready steps.
func (a *accumulator) advance(span feed, cfg *Config, ready int64) Batch {
	limit, lost, before := cfg.limit(a, span.allowance, span.Scale), span.Lost, a.left
	a.left = add(a.left, span.Delta)
	steps := a.due(limit)
	if a.waiting = ready < min(steps, limit); a.waiting {
		a.take(ready)
		kept := min(a.left, max(cfg.frameDelta(span.allowance), a.length(1)))
		a.left, lost = kept, add(lost, a.left-kept)
		return Batch{Steps: int(ready), Alpha: almostOne, Lost: lost} // the picture rests on the last step
	}
	overrun := steps > limit

	if cfg.Overrun == SlowMotion {
		if excess := span.Delta - a.length(limit); excess > a.rounding() || (overrun && excess > 0) {
			a.left, lost = add(before, span.Delta-excess), add(lost, excess)
			steps = a.due(limit)
		}
	}
	backlog := steps > limit
	steps = min(steps, limit, ready)
	a.take(steps)

	if overrun && cfg.Overrun != SlowMotion {
		kept := time.Duration(0)
		if cfg.Overrun == Carry {
			kept = min(a.left, cfg.frameDelta(span.allowance))
		}
		a.left, lost = kept, add(lost, a.left-kept)
		a.leansLate = false
	} else {
		a.lean(steps > 0)
	}
	// The loop's clamp may have cut what the cap would have.
	overrun = overrun || span.shared > 0 && span.Lost > 0 && steps == limit
	return Batch{Steps: int(steps), Alpha: a.alpha(backlog), Overrun: overrun, Lost: lost}
}

// due counts the steps to run now. None runs early if that would break the limit.
func (a *accumulator) due(limit int64) int64 {
	onTime := a.count(a.left + a.rounding())
	switch {
	case onTime > a.count(a.left-a.rounding()): // without jitter there is nothing to even out
		return onTime
	case a.leansLate:
		return a.count(a.left - a.tolerance)
	case onTime < limit:
		return a.count(a.left + a.tolerance)
	default:
		return onTime
	}
}

// lean remembers on which side of a step's time a frame fell when it was just
// outside the tolerance, so that the next one is treated alike if it is just inside.
func (a *accumulator) lean(stepped bool) {
	switch {
	case stepped && a.left < 2*a.tolerance:
		a.leansLate = false
	case a.length(1)-a.left <= 2*a.tolerance:
		a.leansLate = true
	}
}

func (a *accumulator) rounding() time.Duration { return min(rounding, a.tolerance) }

// alpha stays in [0, 1) while a step runs early or is held back.
func (a *accumulator) alpha(backlog bool) float64 {
	left := max(a.left, 0)
	if backlog {
		left -= a.length(a.count(left))
	}
	return min(float64(left)*float64(a.milliHz)/float64(kilosecond), almostOne)
}

// almostOne is under 1 even as a float32, which is what renderers blend with.
const almostOne = 1 - 1.0/(1<<24)

// count returns how many of the next steps fit in d.
func (a *accumulator) count(d time.Duration) int64 {
	if d < 0 {
		return 0
	}
	steps, _ := mulAddDiv(uint64(d), a.milliHz, a.milliHz-1-a.fraction, kilosecond)
	return int64(steps)
}

// covering returns how many steps it takes to last d.
func (a *accumulator) covering(d time.Duration) int64 {
	steps, _ := mulAddDiv(uint64(d), a.milliHz, kilosecond-1, kilosecond)
	return int64(steps)
}

// length returns how long the next steps last.
func (a *accumulator) length(steps int64) time.Duration {
	ns, _ := mulAddDiv(uint64(steps), kilosecond, a.fraction, a.milliHz)
	return time.Duration(min(ns, math.MaxInt64))
}

func (a *accumulator) take(steps int64) {
	ns, fraction := mulAddDiv(uint64(steps), kilosecond, a.fraction, a.milliHz)
	a.left, a.fraction = a.left-time.Duration(ns), fraction
}

// giveBack undoes the take of the last steps.
func (a *accumulator) giveBack(steps int64) {
	ns, fraction := mulAddDiv(uint64(steps), kilosecond, 0, a.milliHz)
	if fraction > a.fraction {
		ns, a.fraction = ns+1, a.fraction+a.milliHz
	}
	a.left, a.fraction = a.left+time.Duration(ns), a.fraction-fraction
}

// mulAddDiv returns (x*y + z) / divisor through 128 bits, or the largest number
// if the result does not fit.
func mulAddDiv(x, y, z, divisor uint64) (quotient, remainder uint64) {
	hi, lo := bits.Mul64(x, y)
	lo, carry := bits.Add64(lo, z, 0)
	if hi += carry; hi >= divisor {
		return math.MaxUint64, 0
	}
	return bits.Div64(hi, lo, divisor)
}
