package tactustest

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// Constant yields for ever the deltas of a steady rate. They differ by a
// nanosecond where they must, so that fps of them make exactly one second. It
// panics unless fps is from 0.001 to 1e6. Safe from any goroutine.
func Constant(fps float64) iter.Seq[time.Duration] {
	if !(fps >= 0.001 && fps <= 1e6) {
		panic(fmt.Sprintf("tactustest: Constant(%v); the rate must be from 0.001 to 1e6 frames a second", fps))
	}
	return func(yield func(time.Duration) bool) {
		var passed time.Duration
		for n := 1.0; ; n++ {
			end := time.Duration(math.Round(n * float64(time.Second) / fps))
			if !yield(end - passed) {
				return
			}
			passed = end
		}
	}
}

// Repeat yields the deltas in turn, for ever. It panics if one is negative or none
// is positive. Safe from any goroutine.
func Repeat(deltas ...time.Duration) iter.Seq[time.Duration] {
	if len(deltas) == 0 || slices.Min(deltas) < 0 || slices.Max(deltas) == 0 {
		panic(fmt.Sprintf("tactustest: Repeat(%v); pass deltas of 0 or more, of which at least one is positive", deltas))
	}
	deltas = slices.Clone(deltas)
	return func(yield func(time.Duration) bool) {
		for i := 0; yield(deltas[i]); {
			i = (i + 1) % len(deltas)
		}
	}
}

// Jitter moves the end of each of the deltas by up to spread either way, as a
// host's timestamps do, so the error never adds up. No delta is negative, and a
// seed always gives the same sequence. It panics unless spread is from 0 to an
// hour. Safe from any goroutine.
func Jitter(deltas iter.Seq[time.Duration], spread time.Duration, seed uint64) iter.Seq[time.Duration] {
	if spread < 0 || spread > time.Hour {
		panic(fmt.Sprintf("tactustest: Jitter with a spread of %v; it must be from 0 to 1h", spread))
	}
	return func(yield func(time.Duration) bool) {
		random := rand.NewPCG(seed, 0)
		var ahead time.Duration
		for delta := range deltas {
			offset := time.Duration(random.Uint64()%uint64(2*spread+1)) - spread
			moved := max(0, delta+offset-ahead)
			ahead += moved - delta
			if !yield(moved) {
				return
			}
		}
	}
}

// Script steps a frame for each of the deltas until exactly span has passed, and
// moves the wall clock along. The last frame is cut short to fit. It ends early if
// the deltas do or the app quits, and returns how many frames ran. Owner only.
func (a *App) Script(deltas iter.Seq[time.Duration], span time.Duration) (frames int) {
	a.tb.Helper()
	if span < 0 {
		a.tb.Fatalf("tactustest: Script for %v; time cannot run backwards, so pass 0 or more", span)
	}
	if span == 0 || a.hasQuit() {
		return 0
	}
	for delta := range deltas {
		delta = min(delta, span)
		a.frame(delta)
		frames++
		if span -= delta; span == 0 || a.hasQuit() {
			break
		}
	}
	return frames
}
