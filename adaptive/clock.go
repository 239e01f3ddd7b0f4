package adaptive

import "time"

// A CPU with time to spare lowers its clock. Work measured on a low rung can then
// look too heavy for a higher rung that it would fit at the full clock.
const (
	// maxStretch is how much longer work takes at a low clock.
	maxStretch = 1.5
	// Frequency governors aim to be about 70% busy. Work that fills more of the
	// frame than fullClockFill ran at the full clock, and work that fills less than
	// lowClockFill ran at a low one, if the clock moves at all.
	fullClockFill, lowClockFill = 0.75, 0.67
	// worthwhileFill is the most of a frame that noisy work can fill and still pay.
	worthwhileFill = 0.9

	// After a drop, work that grows by over stretchedRatio shows that the clock
	// moves. Work that stays from lighterRatio to sameRatio shows that it does not.
	stretchedRatio, sameRatio, lighterRatio = 1.15, 1.1, 0.8

	// A probe comes once the work has looked stretched for clockWait. That grows
	// steeply with each failure, as there is seldom anything to find.
	clockWait, maxClockWait = 1500 * time.Millisecond, time.Minute
	clockWaitGrowth         = 6
)

// clockCheck decides when to try a higher rung in case the CPU has clocked down.
type clockCheck struct {
	steady     bool    // this CPU's clock does not follow its load
	failedWork float64 // the work that caused the last drop, until it is compared

	suspicion time.Duration // for how long the work has looked stretched
	wait      time.Duration // longer than clockWait after a failed probe
	probing   bool
}

func (c *clockCheck) update(since time.Duration, st *state, interval time.Duration) {
	work, fps := st.load.cpu, st.running()
	if c.failedWork > 0 && since > settleSpan {
		if ratio := work / c.failedWork; ratio > stretchedRatio {
			c.steady = false
		} else if ratio > lighterRatio && ratio < sameRatio && work*fps < lowClockFill {
			c.steady = true
		}
		c.failedWork = 0
	}

	higher := st.rateOn(max(0, st.rung-1))
	switch {
	case higher == fps:
		c.suspicion = 0 // on the top rung, or under a limit
	case !c.steady && work*fps < fullClockFill && work*higher > worthwhileFill &&
		max(work/maxStretch, st.load.gpu)*higher < worthwhileFill:
		c.suspicion += interval
	default:
		c.suspicion = max(0, c.suspicion-interval)
	}
}

func (c *clockCheck) isDue() bool { return c.suspicion > max(c.wait, clockWait) }

func (c *clockCheck) rose(probing bool) { c.probing, c.failedWork, c.suspicion = probing, 0, 0 }

// dropped reports whether the drop ends a probe.
func (c *clockCheck) dropped(since time.Duration, work float64, counts Counts) (probeFailed bool) {
	probeFailed = c.probing && since < probeSpan
	c.probing, c.failedWork, c.suspicion = false, 0, 0
	if probeFailed {
		c.wait = min(max(c.wait, clockWait)*clockWaitGrowth, maxClockWait)
		return true
	}
	c.wait = 0
	if !counts.unexplained() {
		c.failedWork = work
	}
	return false
}
