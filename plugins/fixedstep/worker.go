package fixedstep

import (
	"context"
	"fmt"
	"sync"

	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/inbox"
	"github.com/tactus/tactus/internal/offloop"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

const (
	workerName = "world worker"
	// maxWaiting bounds the failures, and the measurements, that wait for the owner.
	maxWaiting = 65536
)

// worker is the goroutine of worker mode, and the mail between it and the owner.
type worker struct {
	world    *World
	group    offloop.Group
	bell     chan struct{} // rung for gathered time, and closed by Stop
	signal   *timeplugin.Signal
	failures inbox.Latest[failure]

	mu           sync.Mutex
	gathered     Span
	hasGathered  bool          // a frame of no length is still a frame
	busy         bool          // from a frame's hand-over until nothing is left to step
	rested       chan struct{} // made by wait, closed when busy ends
	measurements []Measurement
	missed       int

	spare []Measurement // swaps with measurements, so that neither allocates
}

type failure struct {
	name string
	err  error
}

func newWorker(world *World) *worker {
	w := &worker{world: world, bell: make(chan struct{}, 1)}
	w.failures.Limit = maxWaiting
	w.signal = world.loop.NewSignal(workerName, w.deliver)
	world.ctx.OnStart(func(context.Context) error {
		w.group.Go(workerName, w.run)
		return nil
	})
	// Not OnStop: the last steps may use plugins that stop before this one.
	world.ctx.OnStopping(w.stop)
	return w
}

func (w *worker) handOver(span Span) {
	w.mu.Lock()
	w.gathered, w.hasGathered, w.busy = w.gathered.plus(span), true, true
	w.mu.Unlock()
	select {
	case w.bell <- struct{}{}:
	default:
	}
}

func (w *worker) run() {
	stopped := false
	defer func() {
		if !stopped { // a callback called runtime.Goexit
			w.fail(workerName, guard.ErrExited)
			w.group.Go(workerName, w.run)
		}
	}()
	w.drain()
	for range w.bell {
		w.drain()
	}
	stopped = true
}

func (w *worker) drain() {
	for span, ok := w.take(); ok; span, ok = w.take() {
		w.world.advance(span)
	}
}

// take returns all the time that has gathered. If there is none, the worker rests.
func (w *worker) take() (span Span, ok bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	span, ok = w.gathered, w.hasGathered
	w.gathered, w.hasGathered, w.busy = Span{}, false, ok
	if !ok && w.rested != nil {
		close(w.rested)
		w.rested = nil
	}
	return span, ok
}

func (w *worker) wait(ctx context.Context) error {
	defer w.deliver()
	w.mu.Lock()
	if w.busy && w.rested == nil {
		w.rested = make(chan struct{})
	}
	rested := w.rested
	w.mu.Unlock()
	if rested == nil {
		return nil
	}
	select {
	case <-rested:
		return nil
	case <-ctx.Done():
		return fmt.Errorf("tactus: %w", w.blame(fmt.Errorf("the worker was still stepping when the context ended: %w", ctx.Err())))
	}
}

func (w *worker) stop(ctx context.Context) error {
	defer w.deliver()
	close(w.bell)
	return w.blame(w.group.Wait(ctx))
}

// blame names the stepper that keeps the worker. It keeps nil.
func (w *worker) blame(err error) error {
	if r := w.world.steppers.running.Load(); r != nil && err != nil {
		return fmt.Errorf("stepper %q: %w", r.Name, err)
	}
	return err
}

func (w *worker) fail(name string, err error) {
	w.failures.Put(failure{name, err})
	w.signal.Raise()
}

func (w *worker) publish(m Measurement) {
	w.mu.Lock()
	if len(w.measurements) < maxWaiting {
		w.measurements = append(w.measurements, m)
	} else {
		w.missed++
	}
	w.mu.Unlock()
	w.signal.Raise()
}

func (w *worker) deliver() {
	report := w.world.ctx.Report
	failures, err := w.failures.Take()
	report(workerName, err)
	for _, f := range failures {
		report(f.name, f.err)
	}

	w.mu.Lock()
	measurements, missed := w.measurements, w.missed
	w.measurements, w.missed, w.spare = w.spare, 0, nil // nil, because a listener may call Wait
	w.mu.Unlock()
	if missed > 0 {
		report("Measure", fmt.Errorf("listeners missed %d batches, because more than %d came between two ticks", missed, maxWaiting))
	}
	for _, m := range measurements {
		w.world.measured.Emit(m)
	}
	w.spare = measurements[:0]
}
