package timeplugin

import (
	"time"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
)

// undrawnWarningAfter is how long an adaptive loop runs with no FrameDrawn
// before it says that it has nothing to go on.
const undrawnWarningAfter = 5 * time.Second

// governing is the loop's side of the adaptive governor.
type governing struct {
	governor *adaptive.Governor
	adaptive bool

	// About the last frame:
	drawn, probed bool
	sampleable    bool // it was a tick's, and the loop has not idled since

	undrawn    time.Duration
	drawnKnown bool // FrameDrawn was seen, or its absence was logged
}

func (l *Loop) initRates() (err error) {
	cfg := l.cfg.Adaptive
	if _, mock := l.mockClock(); mock {
		cfg.Floor = 0 // a mock's jumps would all look like late frames
	}
	l.rates.adaptive = cfg.Floor > 0
	l.rates.changed = app.NewEvent[RateChange](l.ctx, "rate")
	if l.rates.governor, err = adaptive.NewGovernor(l.cfg.MaxFPS, cfg); err != nil {
		return err
	}
	l.publishRate(l.chooseRate())
	return nil
}

// FrameDrawn says that this frame did its real work. Only such frames tell the
// governor anything, so a renderer, or a server's tick, calls it every time.
// Owner only.
func (l *Loop) FrameDrawn() { l.rates.drawn, l.rates.drawnKnown = true, true }

// FrameProbed marks this frame as a warm-up, such as one that compiles shaders,
// so that the governor does not hold it against the rate. Owner only.
func (l *Loop) FrameProbed() { l.rates.probed = true }

// SceneChanged tells the governor that the load is now another, so that it
// forgets its samples and its back-off. Owner only.
func (l *Loop) SceneChanged() { l.rates.governor.SceneChanged(l.hostTime) }

// AllowScale lets the governor lower [Rate.RenderScale] before the rate when the
// GPU is the limit, in steps of 1, 0.85, 0.75, 0.6 and 0.5, down to floor. A
// floor of 1 forbids it again. Owner only.
func (l *Loop) AllowScale(floor float64) error {
	if err := l.rates.governor.AllowScale(l.hostTime, floor); err != nil {
		return err
	}
	l.settleRate(adaptive.Decision{Reason: adaptive.ReasonLimit})
	return nil
}

// awaitsDisplay reports that the ladder is still a stand-in, on which no drop
// is decided.
func (l *Loop) awaitsDisplay() bool {
	d := l.link.current()
	return d != nil && d.isLearning() && l.rates.displayHz == 0
}

// govern gives the governor the interval that ends as a host's frame begins.
func (l *Loop) govern(d *Driver, gap time.Duration, idle bool) {
	r := &l.rates
	if !r.adaptive {
		return
	}
	l.warnIfUndrawn(gap)
	isSample := r.sampleable && r.drawn && !r.probed && r.forced == 0 && !l.awaitsDisplay()
	r.sampleable = !idle
	if d.fresh {
		r.governor.Restart(l.hostTime)
	} else if isSample {
		sample := adaptive.Sample{At: l.hostTime, Interval: gap, VSync: d.host.VSync}
		sample.Work, sample.Excused = l.meter.lastWork()
		if decision, moved := r.governor.Observe(sample); moved {
			l.settleRate(decision)
		}
	}
}

func (l *Loop) warnIfUndrawn(gap time.Duration) {
	r := &l.rates
	if r.drawnKnown {
		return
	}
	if r.undrawn += gap; r.undrawn >= undrawnWarningAfter {
		r.drawnKnown = true
		l.ctx.Logger().Warn("the adaptive rate is on, but no frame has called FrameDrawn, so load cannot move it; call FrameDrawn in each frame that does real work")
	}
}
