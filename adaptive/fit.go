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

// coarsestStep is a little over the millisecond to which some browsers round
// their stamps. At 400 Hz, gaps of 2 and 3 ms are both one refresh.
const coarsestStep = 0.0011

// fitRefresh finds the period of which the gaps are whole multiples. With
// hidden set it also tries periods shorter than every gap: under load, gaps of
// two and three refreshes betray a rate that never shows by itself.
func fitRefresh(gaps []float64, hidden bool) (fit, bool) {
	var buffer [maxWindowGaps]float64
	sorted := buffer[:copy(buffer[:], gaps)]
	slices.Sort(sorted)

	shortest := centre(sorted, sorted[len(sorted)/10], 0.5)
	for _, guess := range [...]float64{shortest, centre(sorted, sorted[len(sorted)/2], 0.5)} {
		if f, ok := fitSteady(gaps, guess, maxScatter); ok {
			return f, true
		}
	}
	if hidden {
		shortest = centre(sorted, sorted[len(sorted)/10], 0.1)
		for refreshes := 2.0; refreshes <= 4; refreshes++ {
			if f, ok := fitSteady(gaps, shortest/refreshes, maxHiddenNoise); ok {
				return f, true
			}
		}
	}
	return fit{}, false
}

// centre moves guess to the mean of the gaps within a share of it. A median
// would be biased, because stamps come in coarse steps.
func centre(gaps []float64, guess, share float64) float64 {
	for range 4 {
		sum, n := 0.0, 0.0
		for _, gap := range gaps {
			if math.Abs(gap-guess) < max(0.9*share*guess, coarsestStep) {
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
func fitSteady(gaps []float64, guess, scatter float64) (fit, bool) {
	whole, ok := fitGrid(gaps, guess, scatter)
	if !ok || whole.hz < minDisplayHz*(1-tolerance) || whole.hz > maxDisplayHz*(1+tolerance) {
		return fit{}, false
	}
	for _, end := range [...][]float64{gaps[:len(gaps)/4], gaps[len(gaps)-len(gaps)/4:]} {
		// On coarse stamps a short part can look exact by chance, so its error has a floor.
		if part, ok := fitGrid(end, guess, scatter); ok && math.Abs(part.hz-whole.hz) > tolerance/2*whole.hz+4*max(part.sigma, 8*whole.sigma) {
			return fit{}, false
		}
	}
	return whole, true
}

// fitGrid numbers the ticks by the guessed period and fits a line through their
// times. A gap off the grid starts a new line with the same slope.
func fitGrid(gaps []float64, guess, scatter float64) (fit, bool) {
	const maxRefreshes = 8 // past this, the guess's own error could miscount
	var all, run, singles regression
	var index, at float64
	used := 0
	run.add(0, 0)
	for _, gap := range gaps {
		refreshes := math.Round(gap / guess)
		if refreshes < 1 || refreshes > maxRefreshes || math.Abs(gap-refreshes*guess) > max(maxOffGrid*guess, coarsestStep) {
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
	if used*4 < len(gaps)*3 {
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
	return fit{hz: hz, sigma: hz * relativeError}, deviation <= scatter*period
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
