package adaptive

import (
	"math"
	"time"
)

// hopelessRun is how many frames in a row must fit no setting before the governor
// goes to the floor. No total grows on such frames, as they are late everywhere.
const hopelessRun = 4

// predictive is the [Predictive] policy. Its tally says which setting the recent
// frames speak for. Its caution, cooling and throttleCheck say whether it may go up
// there, and its clockCheck says when to go up although the tally is against it.
type predictive struct {
	*state
	tally    tally
	caution  caution
	clock    clockCheck
	cooling  cooling
	throttle throttleCheck

	drop, rise evidence // since a lower, or a higher, setting was last no better
	hopeless   int      // frames in a row that fit no setting
}

func (p *predictive) observe(s Sample) (setting, Decision) {
	c, since := p.costOf(s), s.At-p.switchedAt
	p.cooling.update(s.At, p.heat)
	p.caution.update(since, p.load.cpu)
	p.clock.update(since, p.state, s.Interval)
	p.throttle.update(s.At, since, c, p.running())
	lower, higher := p.tally.add(p.state, c, p.mayRiseTo)
	p.drop.add(c, lower.total > 0 || c.late)
	p.rise.add(c, higher.total > 0)
	if p.hopeless++; c.at(p.minScale, p.state)*p.rateOn(p.lowestRung()) <= slack {
		p.hopeless = 0
	}

	floor := setting{p.lowestRung(), p.scale}
	if c.gpu > c.cpu {
		floor.scale = p.minScale
	}
	switch {
	case p.hopeless >= hopelessRun && floor != p.setting:
		return floor, p.dropped(s.At, c)
	case lower.total > p.caution.lossToDrop(since):
		return lower.setting, p.dropped(s.At, c)
	case p.running() < p.throttle.fps && since < p.throttle.rest():
	case higher.run > p.caution.runToRise(p.fillOn(higher.setting)) && p.caution.hasWaited(since, p.load.cpu):
		p.caution.rose()
		p.clock.rose(false)
		return higher.setting, Decision{Reason: ReasonHeadroom, Counts: p.rise.Counts}
	case p.clock.isDue() && !p.caution.blind && !p.hot():
		p.caution.rose()
		p.clock.rose(true)
		return setting{p.rung - 1, p.scale}, Decision{Reason: ReasonHeadroom, Counts: p.rise.Counts}
	}
	return p.setting, Decision{}
}

func (p *predictive) dropped(now time.Duration, c cost) Decision {
	counts, since := p.drop.Counts, now-p.switchedAt
	if c.gpuKnown {
		counts.Busy += gpuLag
	}
	counts.Busy = min(counts.Busy, counts.Late)
	if p.clock.dropped(since, p.drop.typicalWork(), counts) {
		p.caution.onProbation = false // the return was a guess, so its loss proves nothing
	}
	p.caution.dropped(counts)
	p.throttle.dropped(now, since, p.running(), p.drop.typicalWork())
	return Decision{Reason: ReasonMissed, Counts: counts}
}

// gpuLag is how many frames a GPU timer's result is behind. The last late frames
// get the benefit of the doubt, since their times have not come in.
const gpuLag = 2

// fillOn returns the share of a frame that the mean load would take on a setting.
func (p *predictive) fillOn(to setting) float64 {
	return cost{cpu: p.load.cpu, gpu: p.load.gpu}.at(to.scale, p.state) * p.rateOn(to.rung)
}

// mayRiseTo reports whether to keep a total for a better setting.
func (p *predictive) mayRiseTo(to setting, gpuKnown bool) bool {
	switch {
	case p.hot() && (above(p.ladder.Rung(to.rung), p.cooling.ceiling) || to.scale < p.scale):
		return false
	case gpuKnown:
		return true
	case p.scale > 0:
		// Nothing says what more pixels would cost, so they come a step at a time.
		return to == setting{p.rung, p.scale - 1} || (to.scale == p.scale && !p.caution.blind)
	default:
		// A probe that fails at the smallest scale rules out all the others.
		return !p.caution.blind || to.scale == p.minScale
	}
}

func (p *predictive) observeHeat(now time.Duration, reading Thermal) (rung int) {
	p.cooling.update(now, p.heat)
	switch nearLimit := p.cooling.observe(now, reading); {
	case reading.Status >= ThermalSevere:
		rung = p.lowestRung()
	case nearLimit || (reading.Status == ThermalModerate && p.heat < ThermalModerate):
		rung = p.nextLower()
	default:
		return p.rung
	}
	p.cooling.hold(now, p.ladder.Rung(rung))
	return rung
}

func (p *predictive) moved(_ time.Duration, why Reason) {
	p.tally, p.drop, p.rise = tally{}, evidence{}, evidence{}
	switch why {
	case ReasonMissed, ReasonHeadroom:
	case ReasonThermal: // a reading confirms what the throttleCheck has seen
		throttle := p.throttle
		p.forget()
		p.throttle = throttle
	default:
		p.forget()
	}
}

// restart keeps the totals, so that short bursts of frames add up.
func (p *predictive) restart() { p.hopeless = 0 }

// forget keeps what is known of the device, which a new load does not change.
func (p *predictive) forget() {
	*p = predictive{state: p.state, cooling: p.cooling, clock: clockCheck{steady: p.clock.steady}}
}

func (p *predictive) dwell() time.Duration {
	return max(p.caution.runToRise(0), p.caution.wait(), p.throttle.rest())
}

func (p *predictive) hot() bool { return p.cooling.ceiling > 0 }

// evidence describes the samples behind a move.
type evidence struct {
	Counts
	logWork float64
}

// add counts a frame, or starts again if it does not belong.
func (e *evidence) add(c cost, belongs bool) {
	if !belongs {
		*e = evidence{}
		return
	}
	e.Counts.add(c.verdict, 1)
	e.logWork += math.Log(c.cpu + time.Microsecond.Seconds())
}

// typicalWork is the geometric mean of the CPU times, which one pause hardly moves.
func (e *evidence) typicalWork() float64 { return math.Exp(e.logWork / float64(e.Samples)) }
