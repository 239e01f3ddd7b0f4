package fixedstep

import (
	"cmp"
	"math"
	"time"

	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// The limits that a config leaves unset start from these.
const (
	defaultFrameDelta = 250 * time.Millisecond
	defaultSteps      = 8
)

// allowance is the real time in a frame for which an unset limit makes room.
type allowance struct {
	planned time.Duration // by the loop
	shared  time.Duration // what the hungriest stepper takes, and so game time too
}

func (c *Config) frameDelta(a allowance) time.Duration {
	return cmp.Or(c.MaxFrameDelta, max(defaultFrameDelta, a.planned))
}

// limit returns the cap on the steps of a batch.
func (c *Config) limit(steps *accumulator, a allowance, scale float64) int64 {
	perFrame := int64(c.MaxStepsPerFrame)
	if perFrame == 0 {
		if c.Overrun != Carry { // Carry catches up in later frames instead
			a.planned = max(a.planned, a.shared)
		}
		perFrame = max(defaultSteps, steps.covering(a.planned))
	}
	return int64(min(float64(perFrame)*max(1, math.Ceil(scale)), math.MaxInt32))
}

// take returns the most real time that r takes from one frame without losing any.
func (c *Config) take(r *runner) time.Duration {
	most := c.frameDelta(allowance{})
	if r.Variable {
		return most
	}
	fresh := accumulator{milliHz: r.time.milliHz}
	take := min(fresh.length(int64(cmp.Or(c.MaxStepsPerFrame, defaultSteps))), most)
	if c.Overrun == Carry {
		take = add(take, max(0, most-time.Duration(r.backlog.Load())))
	}
	return min(take, most)
}

// steppers is a world as the loop sees it. seam.Steppers describes its methods.
type steppers struct{ *World }

func (w steppers) Take() (most time.Duration) {
	w.steppers.each(func(r *runner) { most = max(most, w.steppers.cfg.take(r)) })
	if most == 0 && w.replacement.Load() != nil {
		return w.steppers.cfg.frameDelta(allowance{})
	}
	return most
}

func (w steppers) StepNear(interval time.Duration) (nearest time.Duration) {
	distance := func(d time.Duration) float64 { return float64(max(d, interval)) / float64(min(d, interval)) }
	w.steppers.each(func(r *runner) {
		if !r.Variable && distance(r.delta) < distance(nearest) {
			nearest = r.delta
		}
	})
	return nearest
}

// admit returns the span that a frame feeds the steppers. Under the loop's clamp that
// is the frame's Delta, so that game time and steps agree.
func (w *World) admit(f timeplugin.Frame) (Span, allowance) {
	timing, cfg := seam.Of(w.loop).Timing(), &w.steppers.cfg
	a := allowance{planned: timing.Planned}
	if timing.Slow {
		a.shared = steppers{w}.Take()
	}
	most := cfg.frameDelta(a)
	if timing.Cut > 0 {
		most = min(most, max(f.RealDelta-timing.Cut, a.shared))
	}
	return w.steppers.scaler.span(f.RealDelta, most, f.Scale), a
}
