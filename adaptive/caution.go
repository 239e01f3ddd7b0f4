package adaptive

import "time"

// What a drop needs, in frames' worth by which a lower setting is ahead.
const (
	// dropLoss is five late frames in a row, so no single hitch reaches it.
	dropLoss = 24
	// probeLoss is three. It holds for the first probeSpan of a blind probe,
	// since most of those fail.
	probeLoss = 12
	probeSpan = 500 * time.Millisecond
)

// What a return needs: a lead that is worth so long a run without a late frame.
const (
	// easyRun is for work that leaves room. Waiting costs half the frames, and a
	// mistake only five late ones, so it is short.
	easyRun, easyFill = 500 * time.Millisecond, 0.83
	// tightRun is for work that fills most of the frame, where a lucky second
	// says little.
	tightRun, tightFill = 2500 * time.Millisecond, 0.92
	// The run doubles, up to maxRun, each time a return is lost within probation.
	maxRun    = 4 * time.Second
	probation = 3 * time.Second
)

// After a blind drop, only trying the higher setting shows whether it fits. Each
// such probe is a small stutter, so they are rationed.
const (
	// firstWait follows a drop on which most frames were late, and marginalWait
	// one that may have been bad luck. Each failed probe doubles the wait.
	firstWait, marginalWait = 6 * time.Second, 2 * time.Second
	// maxWait is short beside a scene, so that a lighter one is soon found.
	maxWait = 10 * time.Second
	// CPU work that falls under lighterShare of what it was is most likely a new
	// scene, and cuts the wait to a quarter.
	lighterShare = 0.85
	// settleSpan is how long after a switch the mean load is that of the new setting.
	settleSpan = time.Second
)

// caution keeps the predictive policy from repeating a return that does not hold.
type caution struct {
	onProbation bool // the last switch was a return that is not yet proven
	lostReturns int  // in a row

	// blind says that no measured time explained the last drop. The GPU is the
	// usual cause, and the tally cannot see when that has passed.
	blind       bool
	probeWait   time.Duration
	waiting     bool    // for the first probe since that drop
	settledWork float64 // the mean CPU time soon after it
}

func (c *caution) update(since time.Duration, work float64) {
	if since < settleSpan {
		c.settledWork = work
	}
	if c.onProbation && since > probation {
		c.onProbation, c.lostReturns, c.probeWait = false, 0, 0
	}
}

func (c *caution) lossToDrop(since time.Duration) float64 {
	if c.blind && c.onProbation && since < probeSpan {
		return probeLoss
	}
	return dropLoss
}

// runToRise takes the share of the higher setting's frame that the load would fill.
func (c *caution) runToRise(fill float64) time.Duration {
	tightness := min(max((fill-easyFill)/(tightFill-easyFill), 0), 1)
	run := easyRun + time.Duration(tightness*float64(tightRun-easyRun))
	return min(run<<c.lostReturns, maxRun)
}

func (c *caution) wait() time.Duration {
	if c.waiting {
		return c.probeWait
	}
	return 0
}

func (c *caution) hasWaited(since time.Duration, work float64) bool {
	return since >= c.wait() || (work < lighterShare*c.settledWork && since >= c.wait()/4)
}

func (c *caution) rose() { c.onProbation, c.waiting = true, false }

func (c *caution) dropped(counts Counts) {
	c.blind = counts.unexplained()
	switch {
	case c.blind:
		if c.onProbation {
			c.probeWait *= 2
		}
		least := firstWait
		if 2*counts.Late < counts.Samples {
			least = marginalWait
		}
		c.probeWait = min(max(c.probeWait, least), maxWait)
	case c.onProbation && easyRun<<c.lostReturns < maxRun:
		c.lostReturns++
	}
	c.onProbation, c.waiting = false, c.blind
}
