package profile

import (
	"cmp"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/fixedstep"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin records an app's frames. Its API is a [*Profiler].
var Plugin = app.DefineWith("profile", defaults, newProfiler, timeplugin.Plugin, fixedstep.Plugin)

// Profiler holds an app's latest frames.
type Profiler struct {
	ctx     *app.Context
	cfg     Config
	loop    *timeplugin.Loop
	world   *fixedstep.World
	slow    *app.Event[SlowFrame]
	history history

	stopListening func() // nil unless callbacks are being recorded
	wantCallbacks bool
	pending       []span // since the last frame ended
	partial       bool   // pending lacks some of them
	warned        bool
	blame         blamer
}

func newProfiler(c *app.Context, cfg Config) (*Profiler, error) {
	p := &Profiler{
		ctx:   c,
		cfg:   cfg,
		loop:  app.Require(c, timeplugin.Plugin),
		world: app.Require(c, fixedstep.Plugin),
		slow:  app.NewEvent[SlowFrame](c, "slow frame"),
	}
	p.history.frames.slots = make([]frame, cfg.Frames)
	p.loop.Measure(p.endFrame)
	if cfg.LogEvery > 0 {
		l := &summaryLog{profiler: p}
		p.loop.Measure(l.endFrame)
		c.OnStop(l.writer.Wait)
	}
	p.wantCallbacks = cfg.Callbacks
	p.switchCallbacks()
	return p, nil
}

// RecordCallbacks turns the recording of callbacks and steppers on or off, as
// Config.Callbacks does at the start. So that no frame is half recorded, it
// takes effect when a frame next ends. Owner only.
func (p *Profiler) RecordCallbacks(on bool) { p.wantCallbacks = on }

// OnSlow adds a listener that hears of each frame over budget, once that frame
// is part of the recording. Its time is not held against the adaptive rate.
// Owner only, as is remove.
func (p *Profiler) OnSlow(listener func(SlowFrame)) (remove func()) { return p.slow.On(listener) }

func (p *Profiler) switchCallbacks() {
	switch listening := p.stopListening != nil; {
	case p.wantCallbacks && !listening:
		p.history.reserveSpans(p.cfg.MaxSpans)
		callbacks, steppers := p.loop.MeasureCallbacks(p.endCallback), p.world.Measure(p.endBatch)
		p.stopListening = func() { callbacks(); steppers() }
	case !p.wantCallbacks && listening:
		p.stopListening()
		p.stopListening = nil
	}
}

// endBatch takes a batch for the worker's, until endCallback knows better.
func (p *Profiler) endBatch(m fixedstep.Measurement) {
	p.note(span{name: m.Name, start: m.Start, duration: m.Duration, source: workerStepper, phase: timeplugin.Animate, steps: m.Batch.Steps})
}

func (p *Profiler) endCallback(m timeplugin.CallbackMeasurement) {
	callback := span{name: m.Name, start: m.Start, duration: m.Duration, phase: m.Phase}
	if m.Name == fixedstep.Plugin.Name() {
		// A worker's batches reach the owner before this callback starts, or after it.
		for i := len(p.pending) - 1; i >= 0 && p.pending[i].source == workerStepper && p.pending[i].start >= m.Start; i-- {
			p.pending[i].source = inlineStepper
		}
	}
	p.note(callback)
}

func (p *Profiler) note(s span) {
	if len(p.pending) < p.cfg.MaxSpans {
		p.pending = append(p.pending, s)
	} else {
		p.partial = true
	}
}

func (p *Profiler) endFrame(m timeplugin.Measurement) {
	f := frame{
		number: m.Frame.Number, start: m.Start, work: m.Work, late: m.Late, posts: m.Posts, phases: m.Phases,
		budget: cmp.Or(p.cfg.Budget, m.Interval),
	}
	if f.budget == 0 { // a stepped frame has no plan of its own
		f.budget = time.Duration(float64(time.Second) / p.loop.Rate().FPS)
	}
	spans := p.takePending()
	if f.isSlow() {
		f.culprit = p.blame.find(&f, spans)
	}
	p.history.add(&f, spans)

	if f.isSlow() && p.slow.Listeners() > 0 {
		start := p.loop.MeasureClock()
		p.slow.Emit(f.slowFrame())
		p.loop.Charge(p.loop.MeasureClock() - start)
	}
	p.switchCallbacks()
}

// takePending returns spans that are valid until the next one is noted.
func (p *Profiler) takePending() []span {
	spans, partial := p.pending, p.partial
	p.pending, p.partial = p.pending[:0], false
	if !partial {
		return spans
	}
	if !p.warned {
		p.warned = true
		p.ctx.Logger().Warn("one frame ran more callbacks and steppers than MaxSpans, so only its phases are recorded; raise MaxSpans", "maxSpans", p.cfg.MaxSpans)
	}
	return nil
}
