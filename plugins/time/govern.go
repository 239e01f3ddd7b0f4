package timeplugin

import (
	"time"

	"github.com/tactus/tactus/adaptive"
)

// FrameDrawn says that this frame did its real work. Only such frames tell the
// governor anything, so a renderer, or a server's tick, calls it every time. If 5 s of
// frames pass without it while the adaptive rate is on, the loop warns once. Owner only.
func (l *Loop) FrameDrawn() { l.rate.sampling.markDrawn() }

// FrameProbed marks this frame as a warm-up, such as one that compiles shaders,
// so that the governor does not hold it against the rate. Owner only.
func (l *Loop) FrameProbed() { l.rate.excludeFrame() }

// SceneChanged tells the governor that the load has changed, so that it forgets
// its samples and its back-off. Owner only.
func (l *Loop) SceneChanged() { l.rate.governor.SceneChanged(l.time.host) }

// AllowScale lets the governor lower [Rate.RenderScale] before the rate when the
// GPU is the limit, in steps of 1, 0.85, 0.75, 0.6 and 0.5, down to floor. A
// floor of 1 forbids it again. Owner only.
func (l *Loop) AllowScale(floor float64) error {
	if err := l.rate.governor.AllowScale(l.time.host, floor); err != nil {
		return err
	}
	l.rate.update(adaptive.Decision{Reason: adaptive.ReasonLimit})
	return nil
}

// undrawnWarningAfter is how long an adaptive loop runs with no FrameDrawn
// before it warns that the governor has no samples.
const undrawnWarningAfter = 5 * time.Second

// standing says whether a frame tells the governor anything about the load.
type standing uint8

const (
	excluded standing = iota // stepped, idle or a warm-up
	undrawn                  // it counts if FrameDrawn is called
	drawn                    // it counts
)

// sampling tracks which frames count.
type sampling struct {
	latest     standing
	hinted     bool // FrameDrawn was called, or the warning was logged
	undrawnFor time.Duration
}

func (s *sampling) markDrawn() {
	s.hinted = true
	if s.latest == undrawn {
		s.latest = drawn
	}
}

// excludeFrame keeps the latest frame from the governor.
func (r *rateControl) excludeFrame() { r.sampling.latest = excluded }

// observe gives the governor the last frame, as a host's next one begins in the
// given state. afterBreak says that a pause or a sleep lay between the two.
func (r *rateControl) observe(last adaptive.Sample, afterBreak bool, state activity) {
	switch {
	case afterBreak:
		r.governor.Restart(last.At)
	case r.sampling.latest != drawn:
		r.warnIfUndrawn(last.Interval)
	case r.forced == 0 && !r.display.isPending() && !r.display.panel.lagging:
		last.GPU = r.gpu.recent(last.At)
		if decision, moved := r.governor.Observe(last); moved {
			r.update(decision)
		}
	}
	r.sampling.latest = undrawn
	if state == idle {
		r.sampling.latest = excluded
	}
}

func (r *rateControl) warnIfUndrawn(interval time.Duration) {
	s := &r.sampling
	if s.hinted {
		return
	}
	if s.undrawnFor += interval; s.undrawnFor >= undrawnWarningAfter {
		s.hinted = true
		r.ctx.Logger().Warn("the adaptive rate is on, but no frame has called FrameDrawn, so load cannot move it; call FrameDrawn in each frame that does real work")
	}
}
