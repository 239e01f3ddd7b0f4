package adaptive

import (
	"math"
	"slices"
)

// fit is a refresh rate and its standard error, both in hertz.
type fit struct{ hz, sigma float64 }

func (f fit) agrees(hz float64) bool { return math.Abs(f.hz-hz) <= tolerance*hz+3*f.sigma }

// Shares of a refresh period.
const (
	maxOffGrid     = 0.4  // a gap further than this from a whole number of periods is not used
	maxScatter     = 0.2  // of the timestamps around the fitted grid
	maxHiddenNoise = 0.08 // the same, for a period that no gap shows
)

// ticks are the gaps of one window, in seconds.
type ticks struct {
	gaps []float64
	// blur is how far rounded stamps can move a gap. At 400 Hz with stamps in
	// whole milliseconds, gaps of 2 and 3 ms are both one refresh.
	blur float64
}

// blurMargin allows for the error of a guessed period.
const blurMargin = 1.1

// newTicks allows for the 1 ms to which browsers round their stamps, or the 2 ms of
// some privacy settings where the gaps show it.
func newTicks(gaps []float64) ticks {
	const fine, coarse = 0.001, 0.002
	if slices.ContainsFunc(gaps, func(gap float64) bool { return math.Abs(math.Remainder(gap, coarse)) > coarse/100 }) {
		return ticks{gaps, blurMargin * fine}
	}
	return ticks{gaps, blurMargin * coarse}
}

// fitRefresh finds the period of which the gaps are whole multiples. With
// hidden set it also tries periods shorter than every gap: under load, gaps of
// two and three refreshes betray a rate that never shows by itself.
func fitRefresh(gaps []float64, hidden bool) (fit, bool) {
	var buffer [maxWindowGaps]float64
	t := newTicks(gaps)
	sorted := ticks{buffer[:copy(buffer[:], gaps)], t.blur}
	slices.Sort(sorted.gaps)
	short, median := sorted.gaps[len(gaps)/10], sorted.gaps[len(gaps)/2]

	for _, guess := range [...]float64{sorted.centre(short, 0.5), sorted.centre(median, 0.5)} {
		if f, ok := t.fitSteady(guess, maxScatter); ok {
			return f, true
		}
	}
	if hidden {
		short = sorted.centre(short, 0.1)
		for refreshes := 2.0; refreshes <= 4; refreshes++ {
			period := short / refreshes
			if !t.showPeriod(short, period) {
				continue
			}
			if f, ok := t.fitSteady(period, maxHiddenNoise); ok {
				return f, true
			}
		}
	}
	return fit{}, false
}

// showPeriod reports whether some gap is whole periods away from short. Gaps of one
// length are a multiple of any fraction of it, and so show none.
func (t ticks) showPeriod(short, period float64) bool {
	return slices.ContainsFunc(t.gaps, func(gap float64) bool {
		return math.Abs(gap-short) > period/2 && math.Abs(math.Remainder(gap-short, period)) < maxScatter*period
	})
}

// centre moves guess to the mean of the gaps within a share of it. A median
// would be biased, because stamps come in coarse steps.
func (t ticks) centre(guess, share float64) float64 {
	for range 4 {
		sum, n := 0.0, 0.0
		for _, gap := range t.gaps {
			if math.Abs(gap-guess) < max(0.9*share*guess, t.blur) {
				sum += gap
				n++
			}
		}
		if n > 0 {
			guess = sum / n
		}
	}
	return guess
}

// fitSteady is fitGrid for a window in which the rate did not change. Across a
// change, a line can fit well at a rate that the display never had.
func (t ticks) fitSteady(guess, scatter float64) (fit, bool) {
	whole, ok := t.fitGrid(guess, scatter)
	if !ok || whole.hz < minDisplayHz*(1-tolerance) || whole.hz > maxDisplayHz*(1+tolerance) {
		return fit{}, false
	}
	quarter := len(t.gaps) / 4
	for _, end := range [...][]float64{t.gaps[:quarter], t.gaps[len(t.gaps)-quarter:]} {
		// On coarse stamps a short part can look exact by chance, so its error has a floor.
		part, ok := ticks{end, t.blur}.fitGrid(guess, scatter)
		if ok && math.Abs(part.hz-whole.hz) > tolerance/2*whole.hz+4*max(part.sigma, 8*whole.sigma) {
			return fit{}, false
		}
	}
	return whole, true
}

// fitGrid numbers the ticks by the guessed period and fits a line through their
// times. A gap off the grid starts a new line with the same slope.
func (t ticks) fitGrid(guess, scatter float64) (fit, bool) {
	const maxRefreshes = 8 // past this, the guess's own error could miscount
	var all, run, singles regression
	var index, at float64
	used := 0
	run.add(0, 0)
	for _, gap := range t.gaps {
		refreshes := math.Round(gap / guess)
		if math.Abs(gap-guess) < t.blur/blurMargin {
			refreshes = 1 // rounding can add over half a short period
		}
		if refreshes < 1 || refreshes > maxRefreshes || math.Abs(gap-refreshes*guess) > max(maxOffGrid*guess, t.blur) {
			all.merge(run)
			run, index, at = regression{}, 0, 0
		} else {
			index, at = index+refreshes, at+gap
			used++
			if refreshes == 1 {
				singles.add(0, gap)
			}
		}
		run.add(index, at)
	}
	all.merge(run)
	if used*4 < len(t.gaps)*3 {
		return fit{}, false
	}

	period := all.sxy / all.sxx
	deviation := math.Sqrt(max(0, all.syy-period*all.sxy) / float64(used-1))
	// Gaps of two unrelated lengths can fit a grid that neither of them has.
	if singles.n > 0 && math.Abs(singles.meanY-period) > tolerance*period+3*math.Sqrt(singles.syy)/singles.n {
		return fit{}, false
	}
	hz := 1 / period
	relativeError := max(1e-6, deviation/math.Sqrt(all.sxx)/period)
	roundingNoise := t.blur / math.Sqrt(12) // the deviation of an even spread
	return fit{hz: hz, sigma: hz * relativeError}, deviation <= max(scatter*period, roundingNoise)
}

// regression holds the centred sums of a least-squares line.
type regression struct{ n, meanX, meanY, sxx, sxy, syy float64 }

func (r *regression) add(x, y float64) {
	r.n++
	dx, dy := x-r.meanX, y-r.meanY
	r.meanX += dx / r.n
	r.meanY += dy / r.n
	r.sxx += dx * (x - r.meanX)
	r.sxy += dx * (y - r.meanY)
	r.syy += dy * (y - r.meanY)
}

func (r *regression) merge(other regression) {
	r.sxx += other.sxx
	r.sxy += other.sxy
	r.syy += other.syy
}
