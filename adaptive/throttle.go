package adaptive

import (
	"cmp"
	"time"
)

// A device can throttle between two thermal readings, or give none. Frames then run
// late, the drop cools it at once, the work looks light, and the return heats it
// again: a switch every few seconds, for as long as the load lasts.
const (
	// Work that fitted fills between these shares of a frame once it is throttled.
	// Under that, the CPU did not cause the drop.
	minThrottledFill, maxThrottledFill = 0.9, 1.4
	// Throttling slows work by a quarter or more. Noise that tips tight work over
	// comes to about a tenth, so minSlowdown lies between the two.
	minSlowdown = 1.18
	// usualSpan is the time constant of the work that a slowdown is measured from.
	usualSpan = 5 * time.Second
	// easeSpan is how soon after a drop throttled work is light again.
	easeSpan = 2 * time.Second
	// briefStay is how soon after a return with no rest the throttling is back.
	briefStay = 10 * time.Second

	// The third such drop in a row is followed by trialRest, which shows cheaply
	// whether resting helps. Later ones get fullRest, a phone's thermal time constant.
	trialRest, fullRest = 20 * time.Second, 2 * time.Minute
	// Overload that comes during a rest is the program's own. It takes burstFrames
	// heavy frames to show that, and a trial that fails is not repeated for doubtSpan.
	burstFrames = 4
	doubtSpan   = 5 * time.Minute
)

// throttleCheck delays a return when the drops look like unreported throttling.
type throttleCheck struct {
	fps        float64 // the rate that was lost
	drops      int     // in a row, that looked like throttling
	slowdowns  float64 // their sum of work over the usual work
	usual      float64 // in seconds
	burst      float64 // recent frames too heavy for fps, less a share of the others
	doubtUntil time.Duration
}

// rest returns the least time from the last drop to a return.
func (t *throttleCheck) rest() time.Duration {
	switch {
	case t.drops < 3 || t.slowdowns < minSlowdown*float64(t.drops):
		return 0
	case t.drops == 3:
		return trialRest
	default:
		return fullRest
	}
}

// update takes a frame, and the rate that it ran at.
func (t *throttleCheck) update(now, since time.Duration, c cost, fps float64) {
	t.usual = cmp.Or(t.usual, c.cpu)
	t.usual += min(1, c.interval/usualSpan.Seconds()) * (c.cpu - t.usual)
	switch {
	case fps >= t.fps || since < easeSpan:
	case max(c.cpu, c.gpu)*t.fps <= slack:
		t.burst = max(0, t.burst-1.0/latePenalty)
	case t.burst+1 < burstFrames:
		t.burst++
	default:
		t.giveUp(now)
	}
}

// dropped takes a drop from fps after a stay there, and the seconds of work that
// caused it.
func (t *throttleCheck) dropped(now, stay time.Duration, fps, work float64) {
	switch rest := t.rest(); {
	case fps == t.fps && stay < rest/4: // the rest bought nothing
		t.giveUp(now)
	case fps != t.fps || stay > briefStay+2*rest:
		t.drops = 0
	}
	if t.fps, t.burst = fps, 0; t.drops == 0 {
		t.slowdowns = 0
	}
	if fill := work * fps; fill < minThrottledFill || fill > maxThrottledFill || now < t.doubtUntil {
		t.drops = 0
		return
	}
	t.drops++
	t.slowdowns += work / t.usual
}

func (t *throttleCheck) giveUp(now time.Duration) {
	if t.rest() == trialRest {
		t.doubtUntil = now + doubtSpan
	}
	t.drops = 0
}
