package schedule

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/seam"
)

// ErrTooManyJobs is why [Go] refuses while Config.MaxJobs are undelivered.
var ErrTooManyJobs = errors.New("tactus: too many jobs are under way; start fewer, or raise the schedule plugin's MaxJobs")

// Job is the handle of work that [Go] accepted. The zero Job is one that has ended.
type Job struct {
	cancel context.CancelFunc
	ended  *atomic.Bool
}

// Cancel ends the job's context, and reports whether its work was still waiting
// or running. Its result is delivered all the same. Safe from any goroutine.
func (j Job) Cancel() bool {
	if j.ended == nil || j.ended.Swap(true) {
		return false
	}
	j.cancel()
	return true
}

// Go runs fn off the loop, and then calls done on the owner with what it
// returned, exactly once: between frames, paused or not, or else during Stop. A
// panic comes as an *app.PanicError. If done is nil, a failure goes to the app's
// OnError instead.
//
// Cancel and Stop end fn's context. If fn is still waiting for a worker then, it
// does not run, and done gets the context's error. Go never blocks: it fails with
// [ErrTooManyJobs] or timeplugin.ErrStopped, and then calls nothing. Before Start,
// fn waits for it. Safe from any goroutine.
func Go[T any](s *Scheduler, fn func(context.Context) (T, error), done func(T, error), options ...Option) (Job, error) {
	if fn == nil {
		return Job{}, errors.New("tactus: Go with a nil function; pass one")
	}
	name := merge(options).name
	if name == "" {
		name = guard.FuncName(fn)
	}
	ctx, cancel := context.WithCancel(s.pool.ctx)
	job := Job{cancel: cancel, ended: new(atomic.Bool)}
	var result T
	w := &work{name: name, ctx: ctx, job: job}
	w.run = func() (err error) {
		result, err = fn(ctx)
		return err
	}
	w.done = func(err error) {
		defer cancel()
		if done == nil {
			s.reportFailure(ctx, name, err)
			return
		}
		s.loop.RequestFrame() // to show what done changes
		var value T
		if !w.abandoned { // or else fn may yet write result
			value = result
		}
		done(value, err)
	}
	if err := s.pool.admit(w); err != nil {
		cancel()
		return Job{}, err
	}
	return job, nil
}

// Settle waits for all work that is off the loop now, and delivers its results.
// Between steps, it makes a test of such work exact. If ctx ends first, the error
// names what is still running. Owner only.
func (s *Scheduler) Settle(ctx context.Context) error {
	seam.Of(s.ctx).Enter()
	defer seam.Of(s.ctx).Leave()
	err := s.pool.workers.Wait(ctx)
	s.deliverResults()
	if err != nil {
		return fmt.Errorf("tactus: Settle: %w", err)
	}
	return nil
}

// deliverResults leaves those that come meanwhile for the next time, so that a
// chain of quick jobs cannot hold up the loop.
func (s *Scheduler) deliverResults() {
	defer func() {
		if s.pool.countResults() > 0 { // after a runtime.Goexit, nothing else would raise it
			s.pool.signal.Raise()
		}
	}()
	for range s.pool.countResults() {
		if w := s.pool.takeResult(); w != nil {
			seam.Of(s.ctx).Playback.Miss("the results of off-loop work")
			s.ctx.Guard(w.name, func() { w.done(w.err) })
		}
	}
}

// reportFailure reports whether err was a failure. Work that gave up because ctx
// ended has not failed, nor has work that Stop cancelled through another context, such
// as a scope's. After Stop nobody else knows that the work is not done, so that is logged.
func (s *Scheduler) reportFailure(ctx context.Context, name string, err error) (failed bool) {
	_, panicked := errors.AsType[*guard.PanicError](err)
	switch stopping := s.pool.ctx.Err() != nil || seam.Of(s.ctx).Stopping.Err() != nil; {
	case panicked || ctx.Err() == nil && !stopping || !errors.Is(err, context.Canceled):
		s.ctx.Report(name, err)
		return err != nil
	case stopping:
		s.ctx.Logger().Warn("Stop cancelled background work before it finished", "work", name)
	}
	return false
}
