package adaptive

import (
	"fmt"
	"math"

	"github.com/tactus/tactus/internal/nanos"
)

// tolerance is how far apart two rates may be and still count as one, so that
// a 59.94 Hz display satisfies a floor of 60.
const tolerance = 0.01

// floorTolerance is wider, so that a display that runs at 59 Hz keeps its half
// rate under a floor of 30.
const floorTolerance = 0.02

// Ladder is a list of rates from the highest down. It is an immutable value, so
// copying it allocates nothing and shares nothing.
type Ladder struct {
	base        float64
	first, last int // the rungs are base/first to base/last
}

// NewLadder returns the divisors of displayHz from maxFPS down to floor, with a
// tolerance of 1% at the top and 2% at the floor. If none fits, its one rung is the
// lower of maxFPS and displayHz. A displayHz of 0 means no display, and maxFPS
// stands in for it. Other rates outside 1 to 1000 give an empty ladder. Safe from
// any goroutine.
func NewLadder(displayHz, maxFPS, floor float64) Ladder {
	if displayHz == 0 {
		displayHz = maxFPS
	}
	if !nanos.ValidRate(displayHz) || !nanos.ValidRate(maxFPS) || !nanos.ValidRate(floor) {
		return Ladder{}
	}
	const rounding = 1e-9
	first := max(1, int(math.Ceil(displayHz/(maxFPS*(1+tolerance))-rounding)))
	last := int(displayHz/(floor*(1-floorTolerance)) + rounding)
	if first > last {
		return oneRung(min(maxFPS, displayHz))
	}
	return Ladder{base: displayHz, first: first, last: last}
}

func oneRung(fps float64) Ladder { return Ladder{base: fps, first: 1, last: 1} }

// Len counts the rungs. Safe from any goroutine.
func (l Ladder) Len() int {
	if l.base == 0 {
		return 0
	}
	return l.last - l.first + 1
}

// Rung returns the rate of rung i, where 0 is the highest. It panics unless
// 0 <= i < Len. Safe from any goroutine.
func (l Ladder) Rung(i int) float64 {
	if i < 0 || i >= l.Len() {
		panic(fmt.Sprintf("adaptive: rung %d of a ladder of %d", i, l.Len()))
	}
	return l.base / float64(l.first+i)
}

// Rungs returns the rates as a new slice. Safe from any goroutine.
func (l Ladder) Rungs() []float64 {
	rungs := make([]float64, l.Len())
	for i := range rungs {
		rungs[i] = l.Rung(i)
	}
	return rungs
}

func (l Ladder) String() string { return fmt.Sprintf("%.5g", l.Rungs()) }

// atMost returns the highest rung that is not above fps, or else the lowest.
func (l Ladder) atMost(fps float64) int {
	for i := range l.Len() {
		if !above(l.Rung(i), fps) {
			return i
		}
	}
	return l.Len() - 1
}

// Fit returns the rate that a cap of fps gives on a display: a divisor of
// displayHz if one is within 1% or the display is the slower, in which case frames
// lock to it; otherwise fps itself, which is met on average. A displayHz of 0
// means no display. Safe from any goroutine.
func Fit(fps, displayHz float64) (rate float64, locked bool) {
	if displayHz <= 0 {
		return fps, false
	}
	divisor := displayHz / max(1, math.Round(displayHz/fps))
	if fps >= displayHz || same(divisor, fps) {
		return divisor, true
	}
	return fps, false
}

func above(a, b float64) bool { return a > b*(1+tolerance+1e-9) }

func same(a, b float64) bool { return math.Abs(a-b) <= b*(tolerance+1e-9) }
