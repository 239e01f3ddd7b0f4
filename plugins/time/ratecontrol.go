package timeplugin

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
)

// rateControl chooses the frame rate from the config, the display, the governor,
// heat, limits and a forced rate. Its times are host times.
type rateControl struct {
	full, idle cadence // the result: while active, and while idle
	display    display

	adaptive bool
	sampling sampling
	heat     heat
	gpu      gpuReport
	governor *adaptive.Governor

	maxFPS, idleFPS float64
	capUnset        bool    // maxFPS follows the display
	forced          float64 // 0 if not forced
	limits          []limit // lowest first, and then oldest
	placed          int     // counts the limits so far

	ctx     *app.Context
	changed *app.Event[RateChange]
	replan  func() // tells the host that the next frame is due at another time

	mu      sync.Mutex
	current Rate // written by the owner, under mu
}

type limit struct {
	name   string
	fps    float64
	serial int
}

func (l limit) compare(other limit) int {
	return cmp.Or(cmp.Compare(l.fps, other.fps), cmp.Compare(l.serial, other.serial))
}

func (r *rateControl) init(c *app.Context, cfg Config, replan func()) (err error) {
	r.ctx, r.replan, r.changed = c, replan, app.NewEvent[RateChange](c, "rate")
	r.maxFPS, r.idleFPS, r.adaptive = cmp.Or(cfg.MaxFPS, defaultFPS), cfg.IdleFPS, cfg.Adaptive.Floor > 0
	r.capUnset = cfg.MaxFPS == 0
	r.heat.heard = app.NewEvent[adaptive.Thermal](c, "thermal")
	if r.governor, err = adaptive.NewGovernor(r.maxFPS, cfg.Adaptive); err != nil {
		return err
	}
	r.publish(r.choose())
	return nil
}

func (r *rateControl) get() Rate {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.current
}

func (r *rateControl) cadence(state activity) cadence {
	if state == idle {
		return r.idle
	}
	return r.full
}

func (r *rateControl) force(now time.Duration, fps float64) {
	if fps != r.forced {
		r.forced = fps
		r.governor.Restart(now)
		r.update(adaptive.Decision{Reason: adaptive.ReasonForced})
	}
}

func (r *rateControl) addLimit(now time.Duration, name string, fps float64) limit {
	r.placed++
	placed := limit{name, fps, r.placed}
	at, _ := slices.BinarySearchFunc(r.limits, placed, limit.compare)
	r.setLimits(now, slices.Insert(r.limits, at, placed))
	return placed
}

func (r *rateControl) removeLimit(now time.Duration, placed limit) {
	if at, found := slices.BinarySearchFunc(r.limits, placed, limit.compare); found {
		r.setLimits(now, slices.Delete(r.limits, at, at+1))
	}
}

func (r *rateControl) setLimits(now time.Duration, limits []limit) {
	r.limits = limits
	r.ctx.Report("Limit", r.governor.SetLimit(now, r.lowestLimit().fps))
	r.update(adaptive.Decision{Reason: adaptive.ReasonLimit})
}

func (r *rateControl) lowestLimit() limit {
	if len(r.limits) == 0 {
		return limit{}
	}
	return r.limits[0]
}

// update chooses the rate again, after one of its inputs changed.
func (r *rateControl) update(why adaptive.Decision) {
	rate := r.choose()
	r.adopt(rate, why, rate.FPS != r.current.FPS || rate.RenderScale != r.current.RenderScale)
}

func (r *rateControl) adopt(rate Rate, why adaptive.Decision, changed bool) {
	before := r.current
	rate.Reason = before.Reason
	if changed {
		rate.Reason = why.Reason
	}
	r.publish(rate)
	if changed {
		// A default cap that follows the display asks nothing of a panel.
		if rate.FPS != before.FPS && (why.Reason != adaptive.ReasonDisplay || !r.capUnset) {
			r.display.rateChanged(rate.FPS, r.isUnexplained(why, before.FPS))
		}
		r.replan()
		if r.changed.Listeners() > 0 {
			seam.Of(r.ctx).Playback.Miss("the changes that OnRate heard")
		}
		r.changed.Emit(RateChange{
			From: before.FPS, To: rate.FPS, Reason: why.Reason, Mode: rate.Mode, DisplayHz: rate.DisplayHz,
			Thermal: rate.Thermal, RenderScale: rate.RenderScale, Counts: why.Counts, Dwell: r.governor.Dwell(),
		})
	}
}

// isUnexplained reports a drop from fps for which neither work nor GPU time accounts.
func (r *rateControl) isUnexplained(why adaptive.Decision, fps float64) bool {
	return why.Reason == adaptive.ReasonMissed && 2*why.Counts.Busy < why.Counts.Late && r.gpu.took.Seconds() < 1/fps
}

func (r *rateControl) publish(rate Rate) {
	r.full = newCadence(rate.FPS, r.display.hz)
	r.idle = r.full
	if r.idleFPS > 0 && r.idleFPS < rate.FPS {
		r.idle = newCadence(r.idleFPS, r.display.hz)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.current = rate
}

func (r *rateControl) choose() Rate {
	g := r.governor
	rate := Rate{
		FPS: g.FPS(), Asked: r.maxFPS, DisplayHz: r.display.hz,
		Ladder: g.Ladder(), Thermal: r.heat.known, RenderScale: g.RenderScale(),
	}
	if r.adaptive {
		rate.Mode, rate.Asked = ModeAuto, g.FPS()
	}
	heldBy := cmp.Or(g.HeldBy(), adaptive.ReasonDisplay)
	if r.forced > 0 {
		// The governor takes no samples meanwhile, so it could never restore the scale.
		rate.Mode, rate.Asked, rate.RenderScale, heldBy = ModeForced, r.forced, 1, adaptive.ReasonForced
		allowed := min(r.forced, r.maxFPS)
		if rate.FPS, _ = adaptive.Fit(allowed, r.display.hz); !sameRate(rate.FPS, allowed) {
			heldBy = adaptive.ReasonDisplay
		}
	}
	if lowest := r.lowestLimit(); lowest.fps > 0 {
		if fps, _ := adaptive.Fit(lowest.fps, r.display.hz); fps < rate.FPS {
			rate.FPS, rate.Limit, heldBy = fps, lowest.name, adaptive.ReasonLimit
		}
	}
	if rate.FPS < 0.99*r.maxFPS || rate.Limit != "" {
		rate.HeldBy = heldBy
	}
	return rate
}
