package timeplugin

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/words"
)

// Auto is what to give [Loop.SetRate] to hand the rate back to the loop.
const Auto float64 = math.MaxFloat64

// Mode is who chooses the rate.
type Mode int

// The modes. Each prints as its lower-case word.
const (
	ModeFixed  Mode = iota // Config.MaxFPS
	ModeAuto               // the governor
	ModeForced             // SetRate
)

func (m Mode) String() string {
	return words.Enum("Mode", m, "fixed", "auto", "forced")
}

// Rate is the frame rate and all that goes into it. Idling is no part of it.
type Rate struct {
	// FPS is the rate that frames really run at.
	FPS float64
	// Asked is the rate that Mode chose, before MaxFPS, the display and limits.
	Asked float64
	Mode  Mode
	// Reason is why the rate or the render scale last changed.
	Reason adaptive.Reason
	// HeldBy is what keeps FPS under MaxFPS, or ReasonNone.
	HeldBy adaptive.Reason
	// Limit names the limit that sets FPS, if one does.
	Limit string
	// DisplayHz is the display's rate, or 0 if there is none or it is not known.
	DisplayHz float64
	// Ladder holds the rates that the governor chooses from.
	Ladder adaptive.Ladder
	// Thermal is the last reading whose status was known.
	Thermal adaptive.Thermal
	// RenderScale is the share of its full size at which to render.
	RenderScale float64
}

// RateChange is one change of the rate. If only the render scale changed, From
// equals To.
type RateChange struct {
	From, To    float64
	Reason      adaptive.Reason
	Mode        Mode
	DisplayHz   float64
	Thermal     adaptive.Thermal
	RenderScale float64
	// Counts are the samples that decided a change for "missed" or "headroom".
	Counts adaptive.Counts
	// Dwell is how long the governor now waits before it tries a higher rate.
	Dwell time.Duration
}

type limit struct {
	name string
	fps  float64
}

type rates struct {
	mu      sync.Mutex
	current Rate // written by the owner, under mu
	changed *app.Event[RateChange]

	displayHz  float64
	forced     float64 // 0 if not forced
	limits     []*limit
	full, idle cadence

	governing
}

func (r *rates) cadence(idle bool) cadence {
	if idle {
		return r.idle
	}
	return r.full
}

// Rate returns the rate in force. It allocates nothing. Safe from any goroutine.
func (l *Loop) Rate() Rate {
	l.rates.mu.Lock()
	defer l.rates.mu.Unlock()
	return l.rates.current
}

// OnRate adds a listener for changes of the rate and the render scale. Owner
// only, as is remove.
func (l *Loop) OnRate(listener func(RateChange)) (remove func()) { return l.rates.changed.On(listener) }

// SetRate forces a rate from the next frame on, or with [Auto] gives it back.
// MaxFPS, the display and limits still cap it. Owner only.
func (l *Loop) SetRate(fps float64) (Rate, error) {
	if fps == Auto {
		fps = 0
	} else if !isRate(fps) {
		return l.Rate(), fmt.Errorf("tactus: SetRate(%v); the rate must be %s, or timeplugin.Auto", fps, rateRange)
	}
	if fps != l.rates.forced {
		l.rates.forced = fps
		l.rates.governor.Restart(l.hostTime)
		l.settleRate(adaptive.Decision{Reason: adaptive.ReasonForced})
	}
	return l.Rate(), nil
}

// Limit holds the rate to at most fps until lift, which may be called again.
// The lowest limit wins, and [Rate] shows its name. Both are for the owner only.
func (l *Loop) Limit(name string, fps float64) (lift func(), err error) {
	if name == "" || !isRate(fps) {
		return nil, fmt.Errorf("tactus: Limit(%q, %v); a limit needs a name and a rate %s", name, fps, rateRange)
	}
	placed := &limit{name: name, fps: fps}
	l.setLimits(append(l.rates.limits, placed))
	return func() {
		l.setLimits(slices.DeleteFunc(l.rates.limits, func(other *limit) bool { return other == placed }))
	}, nil
}

func (l *Loop) setLimits(limits []*limit) {
	l.rates.limits = limits
	l.report("Limit", l.rates.governor.SetLimit(l.hostTime, l.rates.lowestLimit().fps))
	l.settleRate(adaptive.Decision{Reason: adaptive.ReasonLimit})
}

func (r *rates) lowestLimit() (lowest limit) {
	for _, placed := range r.limits {
		if lowest.fps == 0 || placed.fps < lowest.fps {
			lowest = *placed
		}
	}
	return lowest
}

func (l *Loop) setDisplay(hz float64) {
	l.rates.displayHz = hz
	l.report("display", l.rates.governor.SetDisplay(l.hostTime, hz))
	l.settleRate(adaptive.Decision{Reason: adaptive.ReasonDisplay})
}

// settleRate works the rate out again, and emits the change if there is one.
func (l *Loop) settleRate(why adaptive.Decision) {
	r := &l.rates
	before, rate := r.current, l.chooseRate()
	changed := rate.FPS != before.FPS || rate.RenderScale != before.RenderScale
	if why.Reason == adaptive.ReasonDisplay {
		// Neither the display that the app starts on nor a finer estimate is news.
		changed = l.frame.Number > 0 && math.Abs(rate.FPS-before.FPS) > 0.01*before.FPS
	}
	rate.Reason = before.Reason
	if changed {
		rate.Reason = why.Reason
	}
	l.publishRate(rate)
	if changed {
		l.link.nudge() // the next frame is due at another time
		r.changed.Emit(RateChange{
			From: before.FPS, To: rate.FPS, Reason: why.Reason, Mode: rate.Mode, DisplayHz: rate.DisplayHz,
			Thermal: rate.Thermal, RenderScale: rate.RenderScale, Counts: why.Counts, Dwell: r.governor.Dwell(),
		})
	}
}

func (l *Loop) publishRate(rate Rate) {
	r := &l.rates
	r.full = newCadence(rate.FPS, r.displayHz)
	r.idle = r.full
	if l.cfg.IdleFPS > 0 && l.cfg.IdleFPS < rate.FPS {
		r.idle = newCadence(l.cfg.IdleFPS, r.displayHz)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.current = rate
}

func (l *Loop) chooseRate() Rate {
	r, g := &l.rates, l.rates.governor
	rate := Rate{
		FPS: g.FPS(), Asked: l.cfg.MaxFPS, DisplayHz: r.displayHz,
		Ladder: g.Ladder(), Thermal: l.heat.known, RenderScale: g.RenderScale(),
	}
	if r.adaptive {
		rate.Mode, rate.Asked = ModeAuto, g.FPS()
	}
	heldBy := adaptive.ReasonDisplay
	switch {
	case r.forced > 0:
		rate.Mode, rate.Asked, heldBy = ModeForced, r.forced, adaptive.ReasonForced
		rate.FPS, _ = adaptive.Fit(min(r.forced, l.cfg.MaxFPS), r.displayHz)
	case g.FPS() < g.Ladder().Rung(0) && rate.Thermal.Status >= adaptive.ThermalModerate:
		heldBy = adaptive.ReasonThermal
	case g.FPS() < g.Ladder().Rung(0):
		heldBy = adaptive.ReasonMissed
	}
	if lowest := r.lowestLimit(); lowest.fps > 0 {
		if fps, _ := adaptive.Fit(lowest.fps, r.displayHz); fps < rate.FPS {
			rate.FPS, rate.Limit, heldBy = fps, lowest.name, adaptive.ReasonLimit
		}
	}
	if rate.FPS < 0.99*l.cfg.MaxFPS || rate.Limit != "" {
		rate.HeldBy = heldBy
	}
	return rate
}
