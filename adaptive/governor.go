package adaptive

import (
	"fmt"
	"math"
	"time"
)

// Governor moves along a [Ladder] by its [Policy]: down when frames run late or
// the device is hot, up when there is room. Apart from [NewGovernor] it allocates
// nothing, and a sample takes amortised constant time.
type Governor struct {
	state
	policy      policy
	floor       float64
	maxInterval time.Duration
	restartedAt time.Duration
	unexplained bool // the last move was a drop that the work did not explain
}

// NewGovernor returns a governor on the top rung, with no display. With a Floor of
// 0 its ladder has one rung, so it never moves. Safe from any goroutine.
func NewGovernor(maxFPS float64, cfg Config) (*Governor, error) {
	if err := cfg.validate(maxFPS); err != nil {
		return nil, err
	}
	cfg = cfg.WithDefaults()
	g := &Governor{state: state{maxFPS: maxFPS}, floor: cfg.Floor, maxInterval: cfg.MaxInterval, restartedAt: math.MinInt64}
	g.ladder = g.ladderFor(0)
	if cfg.policy() == Predictive {
		g.policy = &predictive{state: &g.state}
	} else {
		g.policy = newStepwise(&g.state, cfg)
	}
	return g, nil
}

// FPS returns the rate of the current rung. One goroutine at a time.
func (g *Governor) FPS() float64 { return g.ladder.Rung(g.rung) }

// Ladder returns the rungs for the current display. One goroutine at a time.
func (g *Governor) Ladder() Ladder { return g.ladder }

// RenderScale returns the share of its full size at which to render. One goroutine
// at a time.
func (g *Governor) RenderScale() float64 { return renderScale(g.scale) }

// Dwell returns how long after a switch the next return may come. One goroutine at
// a time.
func (g *Governor) Dwell() time.Duration { return g.policy.dwell() }

// HeldBy returns what keeps the governor off its top rung: ReasonThermal,
// ReasonMissed, or ReasonNone when it is there. One goroutine at a time.
func (g *Governor) HeldBy() Reason {
	switch {
	case g.rung == 0:
		return ReasonNone
	case g.policy.hot():
		return ReasonThermal
	default:
		return ReasonMissed
	}
}

// Observe takes one sample, and reports whether the rate or the render scale
// moved. It ignores a stall, and the first interval after a switch or a Restart.
// One goroutine at a time.
func (g *Governor) Observe(s Sample) (Decision, bool) {
	if g.floor == 0 || s.Interval <= 0 || s.Interval > g.maxInterval || s.At-s.Interval <= g.restartedAt {
		return Decision{}, false
	}
	s.GPU = max(s.GPU, 0)
	g.load.add(s, 1/g.running())
	to, decision := g.policy.observe(s)
	if decision.Reason == ReasonNone {
		return Decision{}, false
	}
	g.move(s.At, to, decision.Reason)
	g.unexplained = decision.Reason == ReasonMissed && decision.Counts.unexplained()
	return decision, true
}

func (g *Governor) move(now time.Duration, to setting, why Reason) {
	g.setting = to
	g.policy.moved(now, why)
	g.switchedAt, g.load.samples, g.unexplained = now, 0, false
	g.Restart(now)
}

// Restart says that frames resume after a break, so that the samples before it are
// not read as one run with those after. One goroutine at a time.
func (g *Governor) Restart(now time.Duration) {
	g.policy.restart()
	g.restartedAt = now
}

// SceneChanged empties the samples and resets the dwell, because what was learned
// about the old load no longer holds. One goroutine at a time.
func (g *Governor) SceneChanged(now time.Duration) {
	g.policy.forget()
	g.Restart(now)
}

// SetHeat is [Governor.ObserveHeat] for a reading with only a status. One goroutine
// at a time.
func (g *Governor) SetHeat(now time.Duration, status ThermalStatus) error {
	return g.ObserveHeat(now, Thermal{Status: status})
}

// ObserveHeat takes a thermal reading. Rising to moderate drops one rung, and severe
// or worse drops to the lowest. ThermalUnknown leaves the status as it was. Under
// [Predictive], a headroom that is about to reach throttling drops one rung too.
// One goroutine at a time.
func (g *Governor) ObserveHeat(now time.Duration, reading Thermal) error {
	if err := reading.Validate(); err != nil {
		return err
	}
	rung := g.policy.observeHeat(now, reading)
	if reading.Status != ThermalUnknown {
		g.heat = reading.Status
	}
	if rung != g.rung {
		g.move(now, setting{rung, g.scale}, ReasonThermal)
	}
	return nil
}

// SetDisplay takes the display's rate, or 0 for none, and moves to the highest new
// rung that is not above the current rate. If the old display may have held the
// rate down, it goes on to the highest rung that the recent work fits, unless the
// device is hot or the render scale is lowered. One goroutine at a time.
func (g *Governor) SetDisplay(now time.Duration, hz float64) error {
	if hz != 0 {
		if err := checkRate("the display's rate", hz); err != nil {
			return err
		}
	}
	before, refined := g.FPS(), g.displayHz > 0 && same(hz, g.displayHz)
	slower := hz > 0 && hz < g.displayHz && !refined
	// Frames that were late with time to spare were most likely waiting for this display.
	blameless := slower && g.unexplained
	mayRise := blameless || (!refined && !slower && hz != g.displayHz)
	g.displayHz, g.ladder = hz, g.ladderFor(hz)
	g.rung = g.ladder.atMost(before)
	switch {
	case g.heat >= ThermalSevere:
		g.rung = g.lowestRung()
	case mayRise && g.load.known && g.scale == 0 && !g.policy.hot():
		g.rung = min(g.rung, g.ladder.atMost(1/max(g.load.cpu, g.load.gpu)))
	}
	if blameless {
		g.policy.forget()
	}
	if !same(g.FPS(), before) {
		g.move(now, g.setting, ReasonDisplay)
	} else if !refined {
		g.Restart(now)
	}
	return nil
}

// SetMaxFPS changes the top rate. A governor on its top rung stays on the top rung,
// and any other keeps to its rate or the next below. One goroutine at a time.
func (g *Governor) SetMaxFPS(now time.Duration, fps float64) error {
	if err := checkRate("the top rate", fps); err != nil {
		return err
	}
	before := g.FPS()
	g.maxFPS = fps
	if g.ladder = g.ladderFor(g.displayHz); g.rung > 0 || g.policy.hot() {
		g.rung = g.ladder.atMost(before)
	}
	if !same(g.FPS(), before) {
		g.move(now, g.setting, ReasonDisplay)
	}
	return nil
}

func (g *Governor) ladderFor(hz float64) Ladder {
	if g.floor == 0 {
		fps, _ := Fit(g.maxFPS, hz)
		return oneRung(fps)
	}
	return NewLadder(hz, g.maxFPS, g.floor)
}

// SetLimit says that something else holds frames to at most fps, or with 0 that
// nothing does. Samples are then judged against that rate. The rung is kept, so
// lifting the limit restores the rate at once. One goroutine at a time.
func (g *Governor) SetLimit(now time.Duration, fps float64) error {
	if fps != 0 {
		if err := checkRate("a limit", fps); err != nil {
			return err
		}
	}
	before := g.running()
	if g.limit = fps; g.running() != before {
		g.Restart(now)
	}
	return nil
}

// AllowScale lets the render scale give way, in steps of 1, 0.85, 0.75, 0.6 and
// 0.5, down to floor. A floor of 1, the default, forbids it. One goroutine at a
// time.
func (g *Governor) AllowScale(now time.Duration, floor float64) error {
	if !(floor > 0 && floor <= 1) {
		return fmt.Errorf("adaptive: the render scale's floor is %v; it must be above 0 and at most 1", floor)
	}
	g.minScale = 0
	for g.minScale+1 < scaleSteps && renderScale(g.minScale+1) >= floor {
		g.minScale++
	}
	if g.scale > g.minScale {
		g.move(now, setting{g.rung, g.minScale}, ReasonLimit)
	}
	return nil
}
