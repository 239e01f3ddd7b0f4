package adaptive

import "time"

// stepwise is the [Stepwise] policy. It counts late and heavy samples in two
// sliding windows, and compares the counts with the thresholds of its Config.
type stepwise struct {
	*state
	cfg Config

	recent, long window
	lateInARow   int
	wait         time.Duration // the dwell
	onProbation  bool          // the last switch was a return that is not yet proven
}

func newStepwise(st *state, cfg Config) *stepwise {
	p := &stepwise{state: st, cfg: cfg, wait: cfg.Dwell}
	if cfg.Floor > 0 {
		p.recent, p.long = newWindow(cfg.DropWindow, st.maxFPS), newWindow(cfg.ReturnWindow, st.maxFPS)
	}
	return p
}

func (p *stepwise) observe(s Sample) (setting, Decision) {
	v := p.judge(s)
	p.recent.push(v)
	p.long.push(v)
	if p.lateInARow++; !v.late {
		p.lateInARow = 0
	}
	p.endProbation(s.At)

	if to := p.stepDown(s); to != p.setting {
		return to, Decision{Reason: ReasonMissed, Counts: p.recent.Counts}
	}
	if to := p.stepUp(s.At); to != p.setting {
		return to, Decision{Reason: ReasonHeadroom, Counts: p.long.Counts}
	}
	return p.setting, Decision{}
}

func (p *stepwise) judge(s Sample) verdict {
	frame, work := 1/p.running(), s.Work.Seconds()
	v := verdict{at: s.At}
	v.late = p.cameLate(s) || (!s.VSync && work > frame)
	v.busy = v.late && work > p.cfg.Busy*frame
	v.heavy = p.rung > 0 && work > p.cfg.Heavy/p.ladder.Rung(p.rung-1)
	return v
}

func (p *stepwise) stepDown(s Sample) setting {
	const rounding = 1e-9 // a tenth of 120 must be 12, not 12.000000000000002
	c, to := p.recent.Counts, p.setting
	overloaded := c.Late >= p.cfg.DropLate && float64(c.Late) >= p.cfg.DropShare*float64(c.Samples)-rounding
	// Frames can be so slow that the window never holds DropLate of them.
	crawling := p.lateInARow >= p.cfg.DropLate && c.Samples < p.cfg.DropLate
	switch {
	case !overloaded && !crawling:
	case c.unexplained() && p.scale < p.minScale: // the GPU is the limit
		to.scale++
	case crawling:
		to.rung = max(p.nextLower(), p.ladder.atMost(1/s.Interval.Seconds()))
	default:
		to.rung = p.nextLower()
	}
	return to
}

func (p *stepwise) stepUp(now time.Duration) setting {
	c, to, waited := p.long.Counts, p.setting, now-p.switchedAt
	enough := min(float64(p.cfg.ReturnSamples), 0.75*p.running()*p.cfg.ReturnWindow.Seconds())
	calm := !p.hot() && float64(c.Samples) >= enough && c.Late < p.cfg.ReturnLate
	light := float64(c.Heavy) <= p.cfg.ReturnHeavyShare*float64(c.Samples)
	// Under a limit, light work proves nothing about the rung above.
	limited := p.limit > 0 && !above(p.limit, p.ladder.Rung(p.rung))
	switch {
	case !calm:
	case p.scale > 0 && waited/2 >= p.wait:
		to.scale--
	case p.scale == 0 && p.rung > 0 && waited >= p.wait && light && !limited:
		to.rung--
	}
	return to
}

func (p *stepwise) observeHeat(_ time.Duration, reading Thermal) (rung int) {
	switch {
	case reading.Status >= ThermalSevere:
		return p.lowestRung()
	case reading.Status == ThermalModerate && !p.hot():
		return p.nextLower()
	default:
		return p.rung
	}
}

func (p *stepwise) moved(now time.Duration, why Reason) {
	if why == ReasonMissed || why == ReasonThermal {
		if p.endProbation(now); p.onProbation {
			p.wait += min(p.wait, p.cfg.MaxDwell-p.wait)
		}
	}
	p.onProbation = why == ReasonHeadroom
}

func (p *stepwise) endProbation(now time.Duration) {
	if p.onProbation && now-p.switchedAt > p.cfg.Probation {
		p.forget()
	}
}

func (p *stepwise) restart() {
	p.recent.clear()
	p.long.clear()
	p.lateInARow = 0
}

func (p *stepwise) forget()              { p.wait, p.onProbation = p.cfg.Dwell, false }
func (p *stepwise) dwell() time.Duration { return p.wait }
func (p *stepwise) hot() bool            { return p.heat >= ThermalModerate }
