package fixedstep

import (
	"sync"
	"time"

	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Measurement is one batch of one stepper, Before and After included. For a game it
// is the Updates of one frame.
type Measurement struct {
	Name            string
	Start, Duration time.Duration // Start is on the loop's MeasureClock
	Batch           Batch
}

// Measure adds a listener that hears of each stepper's batch, on the owner:
// inline as the batch ends, and in worker mode by the next tick, step or Wait.
// That costs two clock readings a batch. Owner only, as is remove.
func (w *World) Measure(listener func(Measurement)) (remove func()) {
	drop := w.measured.On(listener)
	w.noteListeners()
	return func() {
		drop()
		w.noteListeners()
	}
}

func (w *World) watchWorker(watch func(stepper string, start, duration time.Duration, steps int)) {
	if w.worker != nil {
		w.watcher = watch
		w.noteListeners()
	}
}

func (w *World) noteListeners() { w.measuring.Store(w.measured.Listeners() > 0 || w.watcher != nil) }

// tell delivers a measurement, on the owner.
func (w *World) tell(m Measurement) {
	if w.watcher != nil {
		w.watcher(m.Name, m.Start, m.Duration, m.Batch.Steps)
	}
	if w.measured.Listeners() > 0 {
		seam.Of(w.ctx).Playback.Lack("the times that the fixed step's Measure heard")
	}
	w.measured.Emit(m)
}

func (w *World) runBatch(r *runner, span Span) Batch {
	fed := w.fed
	fed.Span = span
	if r.counter != nil {
		return r.counter.count(r.run(fed, w.steppers, w.fail))
	}
	var start time.Duration
	measuring := w.measuring.Load()
	if measuring {
		start = w.loop.MeasureClock()
	}
	zone := w.zones.Begin(seam.KindStepper, r.Name, nil)
	batch := r.run(fed, w.steppers, w.fail)
	zone.EndSteps(batch.Steps)
	if measuring {
		w.publish(Measurement{Name: r.Name, Start: start, Duration: max(0, w.loop.MeasureClock()-start), Batch: batch})
	}
	return batch
}

// causes lists for Loop.Why what holds the loop awake.
func (w *World) causes() (causes []timeplugin.Cause) {
	w.steppers.each(func(r *runner) {
		if r.counter == nil {
			causes = append(causes, timeplugin.Cause{Kind: "stepper", Name: r.Name})
		}
	})
	if r := w.replacement.Load(); r != nil {
		causes = append(causes, timeplugin.Cause{Kind: "stepper", Name: r.name})
	}
	return causes
}

// counter is a [seam.Counter].
type counter struct {
	world  *World
	runner *runner

	mu    sync.Mutex // a worker counts while the owner measures
	batch Batch      // the sum of those since the last End
}

func (w *World) addCounter(s Stepper) (seam.Counter, error) {
	r, err := newRunner(s)
	if err != nil {
		return nil, err
	}
	r.counter = &counter{world: w, runner: r}
	w.steppers.add(r)
	return r.counter, nil
}

func (c *counter) count(b Batch) Batch {
	if c.world.measuring.Load() {
		c.mu.Lock()
		defer c.mu.Unlock()
		sum := c.batch
		c.batch = Batch{Steps: sum.Steps + b.Steps, Alpha: b.Alpha, Overrun: sum.Overrun || b.Overrun, Lost: add(sum.Lost, b.Lost), Time: b.Time}
	}
	return b
}

func (c *counter) Begin() (start time.Duration) {
	if !c.world.measuring.Load() {
		return -1
	}
	return c.world.loop.MeasureClock()
}

func (c *counter) End(start time.Duration) {
	if start < 0 {
		return
	}
	m := Measurement{Name: c.runner.Name, Start: start, Duration: max(0, c.world.loop.MeasureClock()-start)}
	c.mu.Lock()
	m.Batch, c.batch = c.batch, Batch{}
	c.mu.Unlock()
	c.world.measured.Emit(m)
}

func (c *counter) Remove() { c.runner.removed.Store(true) }
