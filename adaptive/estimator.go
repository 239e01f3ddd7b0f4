package adaptive

import (
	"math"
	"time"
)

const (
	minDisplayHz, maxDisplayHz = 24, 500

	// A window closes when it is full, or once it has both minWindowGaps and
	// minWindowSpan, so that slow displays are learned as soon as fast ones.
	maxWindowGaps = 120
	minWindowGaps = 16
	minWindowSpan = 0.5 // seconds
	// It stays open while jitter leaves its fit vaguer than this.
	maxRelativeError = 0.002

	// A loaded 144 Hz display looks like a steady 48 Hz one, so a lower rate is
	// believed only after this many ticks whose work cannot explain it.
	ticksToLower = 2 * 120
	// Work over this share of a refresh may have cost the next one.
	heavyWorkShare = 0.75

	// The estimate settles after this many agreeing windows, so that it does
	// not wander for ever in its last digits.
	windowsToSettle = 16
	// A longer gap is a stall, and says nothing about the display.
	maxGap = 500 * time.Millisecond
)

// Estimator learns a display's rate, from 24 to 500 Hz, from the timestamps of
// its vsync ticks. The zero value is ready. It allocates nothing, and its work
// per tick is bounded.
type Estimator struct {
	gaps    [maxWindowGaps]float64 // the open window, in seconds
	count   int
	retryAt int // the count at which to fit again, after a fit too vague to use
	span    float64
	heavy   int // ticks in the open window that followed heavy work

	current pool
	hz      float64 // current, as reported
	lower   pool    // the evidence so far for a lower rate
	suspect float64 // what Suspect was told, until the window closes; 0 for nothing
}

// Hz returns the display's rate, or 0 while it is unknown. An estimate close to a
// common rate is reported as that rate. One goroutine at a time.
func (e *Estimator) Hz() float64 { return e.hz }

// Suspect says that frames came late with time to spare and were lowered to fps,
// as happens when the display slows down. If the ticks that follow show a lower
// rate that is at least fps, or no divisor of the old one, it is believed without
// the usual wait. One goroutine at a time.
func (e *Estimator) Suspect(fps float64) {
	e.suspect = fps
	e.closeWindow()
}

func (e *Estimator) closeWindow() { e.count, e.retryAt, e.span, e.heavy = 0, 0, 0, 0 }

// Observe takes the gap between two consecutive ticks and the work done in the
// first, and reports whether Hz changed. Leave out a gap in which the host was not
// asked to tick. One goroutine at a time.
func (e *Estimator) Observe(gap, work time.Duration) (changed bool) {
	if gap <= 0 || gap > maxGap {
		return false
	}
	e.gaps[e.count] = gap.Seconds()
	e.count++
	e.span += gap.Seconds()
	if work.Seconds()*e.hz > heavyWorkShare {
		e.heavy++
	}
	full := e.count == maxWindowGaps
	if !full && (e.count < minWindowGaps || e.span < minWindowSpan || e.count < e.retryAt) {
		return false
	}
	f, ok := fitRefresh(e.gaps[:e.count], e.hz == 0)
	if ok && e.hz > 0 && f.hz > e.hz && !f.agrees(e.hz) {
		// The window may have begun at the old rate, so only its end counts.
		f, ok = fitRefresh(e.gaps[e.count/2:e.count], false)
	}
	if ok && !full && f.sigma > maxRelativeError*f.hz {
		e.retryAt = e.count + e.count/4
		return false
	}
	before := e.hz
	if ok {
		e.weigh(f)
	}
	e.suspect = 0
	e.closeWindow()
	return e.hz != before
}

func (e *Estimator) weigh(f fit) {
	switch {
	case e.hz == 0 || (!f.agrees(e.hz) && f.hz > e.hz):
		e.current, e.lower = pool{}, pool{}
		e.current.add(f, e.count)
	case f.agrees(e.hz):
		e.lower = pool{}
		if e.current.windows < windowsToSettle {
			e.current.add(f, e.count)
		}
	case e.heavy*10 > e.count:
		e.lower = pool{}
	default:
		if e.lower.windows > 0 && !f.agrees(e.lower.mean().hz) {
			e.lower = pool{}
		}
		_, loadCouldExplain := Fit(f.hz, e.hz)
		suspected := e.suspect > 0 && (!above(e.suspect, f.hz) || !loadCouldExplain)
		if e.lower.add(f, e.count); e.lower.ticks >= ticksToLower || suspected {
			e.current, e.lower = e.lower, pool{}
		}
	}
	e.hz = snap(e.current.mean())
}

// pool averages fits, each weighted by its certainty.
type pool struct {
	weight, sum    float64
	windows, ticks int
}

func (p *pool) add(f fit, ticks int) {
	weight := 1 / (f.sigma * f.sigma)
	p.weight += weight
	p.sum += weight * f.hz
	p.windows++
	p.ticks += ticks
}

func (p *pool) mean() fit { return fit{hz: p.sum / p.weight, sigma: 1 / math.Sqrt(p.weight)} }

// snap returns the common rate that f is close to, or else its own.
func snap(f fit) float64 {
	const near = 0.004
	for _, hz := range [...]float64{
		24, 25, 30, 40, 48, 50, 60, 72, 75, 80, 85, 90, 100, 120, 144, 160, 165, 170, 175, 180, 200, 240, 280, 300, 360, 480, 500,
	} {
		if math.Abs(f.hz-hz) > near*hz {
			continue
		}
		// Television rates are only 0.1% under the whole ones, so they are
		// reported only where the fit can tell the two apart.
		television := math.Round(hz/1.001*100) / 100
		if (hz == 30 || hz == 60 || hz == 120) && f.hz < (hz+television)/2 && hz-f.hz > 3*f.sigma {
			return television
		}
		return hz
	}
	return math.Round(f.hz*10) / 10
}
