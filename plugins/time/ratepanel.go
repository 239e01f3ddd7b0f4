package timeplugin

import (
	"math"
	"time"

	"github.com/tactus/tactus/adaptive"
)

// panel tells a display that follows the frame rate from one that has become slower.
//
// A host may set its panel to each new rate, to save power. If the slower panel
// then counted as the display, its rate would be the top rung for good. So a
// display that slows to a rate which the loop chose keeps its old rate on record,
// until the loop wants another and the panel does not go along.
type panel struct {
	asked       [2]float64 // the last two rates; an estimate may be one behind
	sinceAsked  time.Duration
	unexplained bool // the last rate may be the result of a slower display

	slowedTo  float64 // the panel's rate while it follows; otherwise 0
	lagging   bool    // the last tick came at that rate, which does not suit the loop's
	laggedFor time.Duration
}

// panelPatience is how long a panel may take to change its rate.
const panelPatience = time.Second

func (p *panel) ask(fps float64, unexplained bool) {
	p.asked, p.unexplained = [2]float64{fps, p.asked[0]}, unexplained
	p.sinceAsked, p.laggedFor = 0, 0
}

func (p *panel) wasAsked(hz float64) bool {
	return sameRate(hz, p.asked[0]) || sameRate(hz, p.asked[1])
}

// followsAnnounced reports whether a host's new word is its answer to a change of rate.
func (p *panel) followsAnnounced(hz, displayHz float64) bool {
	return p.sinceAsked < panelPatience && p.wasAsked(hz) && p.follow(hz, displayHz)
}

// followsLearned is the same for a new estimate, which comes seconds later.
func (p *panel) followsLearned(hz, displayHz float64) bool {
	return (p.slowedTo > 0 || (!p.unexplained && p.wasAsked(hz))) && p.follow(hz, displayHz)
}

func (p *panel) follow(hz, displayHz float64) bool {
	slower := hz > 0 && hz < displayHz && !sameRate(hz, displayHz)
	if slower {
		p.slowedTo = hz
	}
	return slower
}

// isStuck takes a tick, and reports that the panel is not following after all.
func (p *panel) isStuck(gap, work time.Duration, fps float64) bool {
	if p.slowedTo == 0 {
		return false
	}
	fitted, locked := adaptive.Fit(fps, p.slowedTo)
	suits := locked && sameRate(fitted, fps)
	atOldRate := math.Abs(gap.Seconds()-1/p.slowedTo) < math.Abs(gap.Seconds()-1/fps)
	if p.lagging = !suits && atOldRate && work.Seconds() < 1/fps; p.lagging {
		p.laggedFor += gap
	}
	return p.laggedFor > panelPatience
}
