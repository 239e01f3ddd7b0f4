package profile

import (
	"cmp"
	"context"
	"runtime/pprof"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/fixedstep"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin records an app's frames. Its API is a [*Profiler].
var Plugin = app.DefineWith("profile", defaults, newProfiler, timeplugin.Plugin, fixedstep.Plugin)

// Profiler holds an app's latest frames.
type Profiler struct {
	door

	ctx      *app.Context
	cfg      Config
	loop     *timeplugin.Loop
	world    *fixedstep.World
	slow     *app.Event[SlowFrame]
	recorder recorder
	judge    judge
	history  history
	log      *summaryLog // nil without Config.LogEvery

	wantNames    atomic.Bool
	warnedOfFull bool
}

type door = seam.Door[seam.Profiler]

func newProfiler(c *app.Context, cfg Config) (*Profiler, error) {
	p := &Profiler{
		ctx:   c,
		cfg:   cfg,
		loop:  app.Require(c, timeplugin.Plugin),
		world: app.Require(c, fixedstep.Plugin),
		slow:  app.NewEvent[SlowFrame](c, "slow frame"),
	}
	p.history.frames.slots = make([]frame, cfg.Frames)
	p.recorder = recorder{profiler: p, zones: seam.Of(c).Zones, place: betweenFrames, cache: newNameCache(), base: context.Background()}
	if followsRealTime(c.Clock()) {
		p.judge.collector.now = p.loop.MeasureClock
	}
	p.wantNames.Store(cfg.Callbacks)
	p.switchNames()
	p.offerHooks()

	c.OnStart(func(ctx context.Context) error {
		// Go offers no way to read a goroutine's labels, but pprof.Do puts them here too.
		pprof.ForLabels(ctx, func(key, value string) bool {
			p.recorder.base = pprof.WithLabels(p.recorder.base, pprof.Labels(key, value))
			return true
		})
		p.recorder.zones.Recorder = &p.recorder
		return nil
	})
	if cfg.LogEvery > 0 {
		p.log = &summaryLog{profiler: p}
		c.OnStop(p.log.writer.Wait)
	}
	return p, nil
}

// RecordCallbacks turns the recording of names on or off, as Config.Callbacks does at
// the start. So that no frame is half recorded, it takes effect when a frame next
// begins. Safe from any goroutine.
func (p *Profiler) RecordCallbacks(on bool) { p.wantNames.Store(on) }

// OnSlow adds a listener that hears of each slow frame, once that frame is part of
// the recording. Its time is not held against the adaptive rate, nor against the
// next frame. Owner only, as is remove.
func (p *Profiler) OnSlow(listener func(SlowFrame)) (remove func()) { return p.slow.On(listener) }

func (p *Profiler) switchNames() {
	switch want := p.wantNames.Load(); {
	case want && !p.recorder.byName:
		p.history.reserveSpans(p.cfg.MaxSpans)
		p.recorder.byName = true
		seam.Of(p.world).WatchWorker(p.recorder.noteWorkersBatch)
	case !want && p.recorder.byName:
		p.recorder.byName = false
		seam.Of(p.world).WatchWorker(nil)
	}
}

func (p *Profiler) endFrame(m *timeplugin.Measurement, hosted bool) {
	r := &p.recorder
	f := frame{
		number: m.Frame.Number, start: m.Start, end: max(r.end, m.Start), work: m.Work, late: m.Late,
		posts: m.Posts, phases: m.Phases, starts: r.starts, budget: cmp.Or(p.cfg.Budget, m.Interval),
	}
	if f.budget == 0 { // a stepped frame has no plan of its own
		f.budget = time.Duration(float64(time.Second) / p.loop.Rate().FPS)
	}
	spans := r.spans
	if r.partial {
		spans = nil
		p.warnOfFull()
	}
	f.culprit = p.judge.blame(&f, m, spans, hosted)
	if !r.byName {
		spans = nil
	}
	p.history.add(&f, spans)
	r.reset()

	if f.isSlow() && p.slow.Listeners() > 0 {
		p.tell(f.slowFrame())
	}
	if p.log != nil {
		p.log.endFrame(m.Start)
	}
}

// tell keeps the listeners out of the zones, or a slow one would make each next frame slow.
func (p *Profiler) tell(slow SlowFrame) {
	start := p.loop.MeasureClock()
	p.recorder.zones.Recorder = nil
	defer func() { p.recorder.zones.Recorder = &p.recorder }()
	p.slow.Emit(slow)
	took := p.loop.MeasureClock() - start
	p.loop.Charge(took)
	p.judge.busy += took
}

func (p *Profiler) warnOfFull() {
	if !p.warnedOfFull {
		p.warnedOfFull = true
		p.ctx.Logger().Warn("one frame ran more named code than MaxSpans, so only its phases are recorded; raise MaxSpans", "maxSpans", p.cfg.MaxSpans)
	}
}

// pauses returns the collector's pauses in a span of time. It is safe from any goroutine.
func (p *Profiler) pauses(from, to time.Duration) []seam.Slice {
	c := collector{now: p.judge.collector.now}
	return c.slices(from, to)
}

func (p *Profiler) offerHooks() {
	hooks := seam.Of(p)
	hooks.Frames = func(after uint64, most int) (frames []seam.KeptFrame) {
		for _, f := range p.history.after(after, most) {
			record := seam.KeptFrame{Number: f.number, Start: f.start, Work: f.work + f.culprit.extra, Budget: f.budget, Late: f.late}
			if f.isSlow() {
				record.Culprit, record.Verdict, record.CameLate = f.culprit.name, f.slowFrame().String(), f.culprit.cause != OwnWork
			}
			frames = append(frames, record)
		}
		return frames
	}
	hooks.Slices = func(number uint64) ([]seam.Slice, bool) {
		f, spans, gapStart, ok := p.history.find(number)
		if !ok {
			return nil, false
		}
		return append(f.slices(spans), p.pauses(gapStart, f.end)...), true
	}
	hooks.Running = func() string {
		if n := p.recorder.running.Load(); n != nil {
			return n.text
		}
		return ""
	}
}
