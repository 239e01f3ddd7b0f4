package adaptive

import (
	"math"
	"time"
)

const (
	// latePenalty is how many frames on time one late frame cancels. At 4,
	// halving the rate pays once 9% of frames are late.
	latePenalty = 4
	// scalePenalty is the share of a frame's worth that a step of the render
	// scale costs: so little that the scale gives way before the rate.
	scalePenalty = 0.06
	// reach is how many rungs either way have a total. It bounds the work per
	// sample, and spans a whole ladder from 500 Hz down to 30.
	reach = 16
	// slack keeps work that fills a frame exactly from counting as over it.
	slack = 1 + 1e-6
)

// cost is what one frame needed, in seconds, at the current render scale. In its
// verdict, busy means that a measured time was over the frame.
type cost struct {
	verdict
	cpu, gpu float64
	gpuKnown bool
	interval float64
	grain    float64 // intervals come in multiples of this; 0 without vsync
}

func (st *state) costOf(s Sample) cost {
	frame := slack / st.running()
	c := cost{cpu: s.Work.Seconds(), gpu: s.GPU.Seconds(), gpuKnown: s.GPU > 0, interval: s.Interval.Seconds()}
	if s.VSync {
		c.grain = st.refresh()
	}
	c.busy = max(c.cpu, c.gpu) > frame
	c.heavy = st.rung > 0 && max(c.cpu, c.gpu) > 1/st.ladder.Rung(st.rung-1)
	switch {
	case c.cpu > frame:
	case st.cameLate(s):
		// The GPU takes the blame. It needed some of the last refresh: guess a
		// little, so that the mildest remedy is tried first.
		const guessedShare = 0.2
		c.gpu = max(c.gpu, (s.Interval-s.Excused).Seconds()-(1-guessedShare)*c.grain, frame*slack)
	case s.VSync && c.interval <= st.lateAfter(true):
		// A longer GPU time is an earlier frame's, which has been counted.
		c.gpu = min(c.gpu, frame/slack)
	}
	c.late = max(c.cpu, c.gpu) > frame
	return c
}

// at returns the time that the frame would have needed at another render scale.
func (c cost) at(scale int, st *state) float64 {
	ratio := renderScale(scale) / renderScale(st.scale)
	return max(c.cpu, c.gpu*ratio*ratio)
}

// tally holds, for each setting near the current one, how many frames' worth it
// would have gained of late. A total never falls below zero, so old frames do not
// count against a setting: this is a CUSUM test for a change of load.
type tally struct {
	totals [2*reach + 1][scaleSteps]float64 // the current rung is in the middle
	fps    float64                          // the running rate that they compare with
	ladder Ladder
}

// leader is the setting with the largest total, on one side of the current one.
type leader struct {
	setting
	total float64
	run   time.Duration // the longest run without a late frame that a higher total is worth
}

// add credits one frame to every setting, and returns the leaders among those that
// are worth less than the current one and those that are worth more.
func (t *tally) add(st *state, c cost, mayRiseTo func(to setting, gpuKnown bool) bool) (lower, higher leader) {
	if fps := st.running(); fps != t.fps || st.ladder != t.ladder {
		*t = tally{fps: fps, ladder: st.ladder}
	}
	// A late frame lasts until its work is done, whatever the rung.
	lateFor := max(c.cpu, c.gpu)
	if c.grain > 0 {
		lateFor = math.Ceil(lateFor/c.grain/slack) * c.grain
	}
	flawless := t.fps * (1 - scalePenalty*float64(st.scale)) // in frames a second
	actual := flawless
	if c.late {
		actual = -latePenalty / max(lateFor, 1/t.fps+c.grain)
	}

	for scale := range st.minScale + 1 {
		need := c.at(scale, st)
		for rung := max(0, st.rung-reach); rung <= min(st.lowestRung(), st.rung+reach); rung++ {
			to, fps := setting{rung, scale}, st.rateOn(rung)
			worth := fps * (1 - scalePenalty*float64(scale))
			total, lead := &t.totals[rung-st.rung+reach][scale], worth-flawless
			if lead == 0 || (lead > 0 && !mayRiseTo(to, c.gpuKnown)) {
				*total = 0
				continue
			}
			if need*fps > slack {
				worth = -latePenalty / max(lateFor, 1/fps+c.grain)
			}
			*total = max(0, *total+(worth-actual)*c.interval)

			side := &lower
			if lead > 0 {
				// A total is capped, or after a long wait it would outlast a new load.
				*total = min(*total, 2*maxRun.Seconds()*lead)
				side, higher.run = &higher, max(higher.run, time.Duration(*total/lead*float64(time.Second)))
			}
			if *total > side.total {
				side.setting, side.total = to, *total
			}
		}
	}
	return lower, higher
}
