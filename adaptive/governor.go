package adaptive

import (
	"fmt"
	"math"
	"time"
)

// Governor moves along a [Ladder]: down when frames run late or the device is
// hot, up when work has been light for a while. Apart from [NewGovernor] it
// allocates nothing, and a sample takes amortised constant time.
type Governor struct {
	cfg       Config
	maxFPS    float64
	displayHz float64 // 0 without a display
	limit     float64 // 0 without one
	heat      ThermalStatus

	ladder          Ladder
	rung            int
	scale, minScale int // steps of renderScale

	recent, long window
	emptiedAt    time.Duration
	switchedAt   time.Duration
	dwell        time.Duration
	onProbation  bool // the last switch was a return that is not yet proven
}

// NewGovernor returns a governor on the top rung, with no display. With a Floor of
// 0 its ladder has one rung, so it never moves. Safe from any goroutine.
func NewGovernor(maxFPS float64, cfg Config) (*Governor, error) {
	if err := cfg.validate(maxFPS); err != nil {
		return nil, err
	}
	cfg = cfg.WithDefaults()
	g := &Governor{cfg: cfg, maxFPS: maxFPS, dwell: cfg.Dwell, emptiedAt: math.MinInt64}
	g.ladder = g.ladderFor(0)
	if cfg.Floor > 0 {
		g.recent, g.long = newWindow(cfg.DropWindow, maxFPS), newWindow(cfg.ReturnWindow, maxFPS)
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
func (g *Governor) Dwell() time.Duration { return g.dwell }

const scaleSteps = 5

func renderScale(step int) float64 { return [scaleSteps]float64{1, 0.85, 0.75, 0.6, 0.5}[step] }

// Observe takes one sample, and reports whether the rate or the render scale
// moved. It ignores a stall, and the first interval after a switch or a Restart.
// One goroutine at a time.
func (g *Governor) Observe(s Sample) (Decision, bool) {
	if g.cfg.Floor == 0 || s.Interval <= 0 || s.Interval > g.cfg.MaxInterval || s.At-s.Interval <= g.emptiedAt {
		return Decision{}, false
	}
	v := g.judge(s)
	g.recent.push(v)
	g.long.push(v)
	g.endProbation(s.At)

	if recent := g.recent.Counts; g.overloaded(recent) && g.stepDown(s.At, recent) {
		return Decision{Reason: ReasonMissed, Counts: recent}, true
	}
	if long := g.long.Counts; g.calm(long) && g.stepUp(s.At, long) {
		return Decision{Reason: ReasonHeadroom, Counts: long}, true
	}
	return Decision{}, false
}

// running returns the rate that frames really run at, which a limit may hold
// below the rung.
func (g *Governor) running() float64 {
	if g.limit == 0 || g.limit >= g.FPS() {
		return g.FPS()
	}
	fps, _ := Fit(g.limit, g.displayHz)
	return fps
}

func (g *Governor) judge(s Sample) verdict {
	frame, refresh := 1/g.running(), 1/g.maxFPS
	if g.displayHz > 0 {
		refresh = 1 / g.displayHz
	}
	slot := frame
	if s.VSync || g.displayHz > 0 {
		slot = math.Ceil(frame/refresh-tolerance) * refresh
	}
	work := s.Work.Seconds()
	// Under vsync, a tool that tips a frame over costs it a whole refresh.
	tippedOver := work <= frame && (s.Work+s.Excused).Seconds() > frame

	v := verdict{at: s.At}
	v.late = (!tippedOver && (s.Interval-s.Excused).Seconds() > slot+refresh/2) || (!s.VSync && work > frame)
	v.busy = v.late && work > g.cfg.Busy*frame
	v.heavy = g.rung > 0 && work > g.cfg.Heavy/g.ladder.Rung(g.rung-1)
	return v
}

func (g *Governor) overloaded(c Counts) bool {
	const rounding = 1e-9 // a tenth of 120 must be 12, not 12.000000000000002
	return c.Late >= g.cfg.DropLate && float64(c.Late) >= g.cfg.DropShare*float64(c.Samples)-rounding
}

func (g *Governor) calm(c Counts) bool {
	enough := min(float64(g.cfg.ReturnSamples), 0.75*g.running()*g.cfg.ReturnWindow.Seconds())
	return g.heat < ThermalModerate && float64(c.Samples) >= enough && c.Late < g.cfg.ReturnLate
}

func (g *Governor) stepDown(now time.Duration, c Counts) bool {
	gpuBound := c.Busy*2 < c.Late
	if gpuBound && g.scale < g.minScale {
		g.scale++
	} else if !g.lowerRate() {
		return false
	}
	g.dropped(now)
	return true
}

// lowerRate moves to the highest rung under the running rate, if there is one.
func (g *Governor) lowerRate() bool {
	running := g.running()
	for i := g.rung + 1; i < g.ladder.Len(); i++ {
		if g.ladder.Rung(i) < running {
			g.rung = i
			return true
		}
	}
	return false
}

func (g *Governor) stepUp(now time.Duration, c Counts) bool {
	waited := now - g.switchedAt
	light := float64(c.Heavy) <= g.cfg.ReturnHeavyShare*float64(c.Samples)
	// Under a limit, light work proves nothing about the rung above.
	limited := g.limit > 0 && !above(g.limit, g.FPS())
	switch {
	case g.scale > 0 && waited/2 >= g.dwell:
		g.scale--
	case g.scale == 0 && g.rung > 0 && waited >= g.dwell && light && !limited:
		g.rung--
	default:
		return false
	}
	g.switched(now)
	g.onProbation = true
	return true
}

func (g *Governor) dropped(now time.Duration) {
	g.endProbation(now)
	if g.onProbation {
		g.dwell += min(g.dwell, g.cfg.MaxDwell-g.dwell)
	}
	g.switched(now)
}

func (g *Governor) endProbation(now time.Duration) {
	if g.onProbation && now-g.switchedAt > g.cfg.Probation {
		g.onProbation, g.dwell = false, g.cfg.Dwell
	}
}

func (g *Governor) switched(now time.Duration) {
	g.switchedAt, g.onProbation = now, false
	g.Restart(now)
}

// Restart empties the samples. Call it when frames resume after a break. One
// goroutine at a time.
func (g *Governor) Restart(now time.Duration) {
	g.recent.clear()
	g.long.clear()
	g.emptiedAt = now
}

// SceneChanged empties the samples and resets the dwell, because what was learned
// about the old load no longer holds. One goroutine at a time.
func (g *Governor) SceneChanged(now time.Duration) {
	g.dwell, g.onProbation = g.cfg.Dwell, false
	g.Restart(now)
}

// SetHeat takes a thermal status. Rising to moderate drops one rung, and severe or
// worse drops to the lowest. ThermalUnknown changes nothing. One goroutine at a
// time.
func (g *Governor) SetHeat(now time.Duration, status ThermalStatus) error {
	if err := (Thermal{Status: status}).Validate(); err != nil || status == ThermalUnknown {
		return err
	}
	before, rung := g.heat, g.rung
	g.heat = status
	switch {
	case status >= ThermalSevere:
		g.rung = g.ladder.Len() - 1
	case status == ThermalModerate && before < ThermalModerate:
		g.lowerRate()
	}
	if g.rung != rung {
		g.dropped(now)
	}
	return nil
}

// SetDisplay takes the display's rate, or 0 for none, and moves to the highest new
// rung that is not above the current rate. Only when every new rung is higher does
// the rate rise. One goroutine at a time.
func (g *Governor) SetDisplay(now time.Duration, hz float64) error {
	if hz != 0 {
		if err := checkRate("the display's rate", hz); err != nil {
			return err
		}
	}
	before, refined := g.FPS(), g.displayHz > 0 && same(hz, g.displayHz)
	g.displayHz, g.ladder = hz, g.ladderFor(hz)
	g.rung = g.ladder.atMost(before)
	if g.heat >= ThermalSevere {
		g.rung = g.ladder.Len() - 1
	}
	if !same(g.FPS(), before) {
		g.switched(now)
	} else if !refined {
		g.Restart(now)
	}
	return nil
}

func (g *Governor) ladderFor(hz float64) Ladder {
	if g.cfg.Floor == 0 {
		fps, _ := Fit(g.maxFPS, hz)
		return oneRung(fps)
	}
	return NewLadder(hz, g.maxFPS, g.cfg.Floor)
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
		g.scale = g.minScale
		g.switched(now)
	}
	return nil
}
