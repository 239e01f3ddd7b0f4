package fixedstep

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/offloop"
	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

const (
	workerName = "world worker"
	// maxWaiting bounds the failures, and the measurements, that wait for the owner.
	maxWaiting = 65536
)

// worker is the goroutine of worker mode, and the queues between it and the owner.
type worker struct {
	world *World
	group offloop.Group
	bell  chan struct{} // rung for gathered time, and closed by Stop

	failures     *timeplugin.Inbox[failure]
	measurements *timeplugin.Inbox[Measurement]
	missed       atomic.Int64 // measurements that found no room

	mu          sync.Mutex
	gathered    feed          // with the allowance and the time of the latest frame
	hasGathered bool          // a frame of no length is still a frame
	busy        bool          // from a frame's hand-over until nothing is left to step
	rested      chan struct{} // made by wait, closed when busy ends
}

type failure struct {
	name string
	err  error
}

func newWorker(world *World) *worker {
	w := &worker{world: world, bell: make(chan struct{}, 1)}
	w.failures = timeplugin.NewInbox(world.ctx, workerName, maxWaiting, func(f failure) { world.ctx.Report(f.name, f.err) })
	w.measurements = timeplugin.NewInbox(world.ctx, workerName, maxWaiting, w.emit)
	world.ctx.OnStart(func(context.Context) error {
		seam.Of(world.ctx).Playback.Miss("when the fixed step's worker ran")
		w.group.Go(workerName, w.run)
		return nil
	})
	// Not OnStop: the last steps may use plugins that stop before this one.
	world.ctx.OnStopping(w.stop)
	return w
}

func (w *worker) handOver(fed feed) {
	w.mu.Lock()
	fed.Span = w.gathered.plus(fed.Span)
	w.gathered, w.hasGathered, w.busy = fed, true, true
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
	for fed, ok := w.take(); ok; fed, ok = w.take() {
		w.world.advance(fed)
	}
}

// take returns all the time that has gathered. If there is none, the worker rests.
func (w *worker) take() (fed feed, ok bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	fed, ok = w.gathered, w.hasGathered
	w.gathered, w.hasGathered, w.busy = feed{}, false, ok
	if !ok && w.rested != nil {
		close(w.rested)
		w.rested = nil
	}
	return fed, ok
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

func (w *worker) fail(name string, err error) { w.failures.Put(failure{name, err}) }

// publish keeps the earliest measurements when too many wait.
func (w *worker) publish(m Measurement) {
	switch err := w.measurements.Send(m); {
	case errors.Is(err, timeplugin.ErrInboxFull):
		w.missed.Add(1)
	case err != nil:
		w.measurements.Put(m) // the last steps run during Stop, when only Put works
	}
}

func (w *worker) emit(m Measurement) {
	if missed := w.missed.Swap(0); missed > 0 {
		w.world.ctx.Report("Measure", fmt.Errorf("listeners missed %d batches, because more than %d came between two ticks", missed, maxWaiting))
	}
	w.world.tell(m)
}

func (w *worker) deliver() {
	w.failures.Deliver()
	w.measurements.Deliver()
}
