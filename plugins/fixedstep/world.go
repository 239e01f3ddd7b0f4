package fixedstep

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

const pluginName = "fixedstep"

// Plugin runs the steppers in the animate phase. Its API is a [*World].
var Plugin = app.DefineWith(pluginName, defaults, newWorld, timeplugin.Plugin)

// World is an app's steppers.
type World struct {
	door

	ctx      *app.Context
	loop     *timeplugin.Loop
	steppers *Coordinator
	worker   *worker // nil when inline

	clock func() time.Time // the owner's
	fed   feed             // what is being stepped, on the steppers' goroutine

	replacement atomic.Pointer[replacement]
	builtIn     func(Span) // runSteppers, bound once so that a frame allocates nothing

	measured  *app.Event[Measurement]
	watcher   func(stepper string, start, duration time.Duration, steps int)
	measuring atomic.Bool // one of those two listens
	zones     *seam.Zones // the app's when inline; a worker's are never recorded

	// Both lead to the owner: directly when inline, or else through the worker.
	fail    func(name string, err error)
	publish func(Measurement)
}

type door = seam.Door[seam.World[Stepper]]

type replacement struct {
	name     string
	stepping func(Span, func(Span))
}

func newWorld(c *app.Context, cfg Config) (*World, error) {
	w := &World{
		ctx:      c,
		loop:     app.Require(c, timeplugin.Plugin),
		steppers: &Coordinator{cfg: cfg},
		measured: app.NewEvent[Measurement](c, "measure"),
	}
	w.builtIn, w.fail, w.publish = w.runSteppers, c.Report, w.tell
	w.followOldRules()
	seam.Of(w.loop).Steppers = steppers{w}
	*seam.Of(w) = seam.World[Stepper]{AddCounter: w.addCounter, WatchWorker: w.watchWorker}
	w.loop.OnWhy(w.causes)
	handOver := w.advance
	if cfg.Mode == Worker {
		w.worker, w.zones = newWorker(w), new(seam.Zones)
		handOver, w.fail, w.publish = w.worker.handOver, w.worker.fail, w.worker.publish
	} else {
		w.steppers.scale, w.steppers.playback, w.zones = w.loop.Scale, seam.Of(c).Playback, seam.Of(c).Zones
	}
	w.loop.OnFrame(timeplugin.Animate, func(f timeplugin.Frame) {
		var fed feed
		if fed.Span, fed.allowance = w.admit(f); w.clock != nil {
			fed.at = w.clock()
		}
		handOver(fed)
	}, timeplugin.Named(pluginName))
	return w, nil
}

// Add adds a stepper, which runs after those added before it and holds the loop
// at its full rate. One added by another stepper starts with the next frame.
// remove takes effect at once, even within a batch, and may be called again; in
// worker mode a callback that has begun runs on, so follow it with [World.Wait]
// before freeing what that uses. Both are safe from any goroutine.
func (w *World) Add(s Stepper) (remove func(), err error) {
	if w.ctx.State() >= app.Stopping {
		return nil, fmt.Errorf("%w, so stepper %q was not added", timeplugin.ErrStopped, s.Name)
	}
	drop, err := w.steppers.Add(s)
	if err != nil {
		return nil, err
	}
	release := w.loop.KeepAwake()
	return func() { drop(); release() }, nil
}

// SetClock sets where [Batch.Time] comes from. Pass the clock plugin's FrameTime,
// which steppers in worker mode may not call themselves. now is called on the
// owner, once in each frame; nil ends that. Owner only.
func (w *World) SetClock(now func() time.Time) { w.clock = now }

// Cores returns Config.Cores, for the field of that name in a [Pool]. Safe from
// any goroutine.
func (w *World) Cores() int { return int(w.steppers.cfg.Cores) }

// Replace puts stepping in charge of the world's time, and holds the loop at its
// full rate, until restore. It is called where the steppers would have been,
// with the span that they would have got. Before it returns it may call
// steppers, with any span and as often as it likes, or never. It panics if
// another is in charge. Safe from any goroutine, as is restore, which may be
// called again.
func (w *World) Replace(stepping func(span Span, steppers func(Span))) (restore func()) {
	if stepping == nil {
		panic("tactus: Replace with a nil function; pass one")
	}
	r := &replacement{name: guard.FuncName(stepping), stepping: stepping}
	if !w.replacement.CompareAndSwap(nil, r) {
		panic("tactus: Replace while the stepping is replaced already; there is one at a time, so call its restore first")
	}
	release := w.loop.KeepAwake()
	return func() { w.replacement.CompareAndSwap(r, nil); release() }
}

// Wait returns once the worker has stepped all the time that frames gave it, and
// its failures and measurements are delivered. Until the next frame the owner
// may then touch what the steppers do. It fails if ctx ends first. Inline, there
// is nothing to wait for. Owner only, so never from a stepper in worker mode.
func (w *World) Wait(ctx context.Context) error {
	if w.worker == nil {
		return nil
	}
	return w.worker.wait(ctx)
}

func (w *World) advance(fed feed) {
	w.fed = fed
	r := w.replacement.Load()
	if r == nil {
		w.runSteppers(fed.Span)
		return
	}
	defer w.zones.Begin("stepping", r.name, nil).End()
	if err := guard.Run(func() { r.stepping(fed.Span, w.builtIn) }); err != nil {
		w.fail(r.name, err)
	}
}

func (w *World) runSteppers(span Span) {
	if span.Delta < 0 || span.Lost < 0 || !isScale(span.Scale) {
		panic(fmt.Sprintf("tactus: the steppers were given the span %+v; its fields must be finite, and 0 or more", span))
	}
	w.steppers.pass(func(r *runner) {
		if batch := w.runBatch(r, span); r.hasBegunToLag(batch) {
			w.ctx.Logger().Warn("a stepper loses time in every frame; raise the frame rate, MaxStepsPerFrame or MaxFrameDelta, or make its steps cheaper",
				"stepper", r.Name, "steps", batch.Steps, "lost", batch.Lost)
		}
	})
}
