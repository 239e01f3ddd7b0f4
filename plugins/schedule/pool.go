package schedule

import (
	"context"
	"slices"
	"sync"

	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/offloop"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// work is one function on its way off the loop and back.
type work struct {
	name     string
	ctx      context.Context
	job      Job  // zero unless it came from Go
	promised bool // it runs even if ctx has ended by its turn
	run      func() error
	done     func(error) // on the owner

	err       error
	abandoned bool
}

func (w *work) isJob() bool { return w.job.ended != nil }

// pool runs work on a bounded number of goroutines, and holds the results for
// the owner. It is safe from any goroutine.
type pool struct {
	ctx        context.Context
	cancel     context.CancelFunc
	signal     *timeplugin.Signal
	workers    offloop.Group
	maxWorkers int
	maxJobs    int

	mu                        sync.Mutex
	waiting, running, results []*work
	jobs                      int
	// Nothing runs until opened, because a New that fails has no Stop to wait for it.
	opened, closed bool
}

func (p *pool) init(cfg Config, signal *timeplugin.Signal) {
	p.ctx, p.cancel = context.WithCancel(context.Background())
	p.signal, p.maxWorkers, p.maxJobs = signal, cfg.MaxWorkers, cfg.MaxJobs
}

func (p *pool) open() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.opened = true
	p.dispatch()
}

// close cancels all work, and admits no more jobs.
func (p *pool) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	// Under the lock, because cancelling reaches one context after another, and a
	// worker freed by the first could start a job that it has yet to reach.
	p.cancel()
	p.opened, p.closed = true, true
	p.dispatch()
}

// admit takes a job, if there is room.
func (p *pool) admit(w *work) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.closed:
		return timeplugin.ErrStopped
	case p.jobs >= p.maxJobs:
		return ErrTooManyJobs
	}
	p.jobs++
	p.waiting = append(p.waiting, w)
	p.dispatch()
	return nil
}

// submit takes work whose source bounds it: a repeat or a key has one at a time.
func (p *pool) submit(w *work) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.waiting = append(p.waiting, w)
	p.dispatch()
}

func (p *pool) dispatch() {
	for p.opened && len(p.waiting) > 0 && len(p.running) < p.maxWorkers {
		w := shift(&p.waiting)
		p.running = append(p.running, w)
		// Decided here, so that work which got a worker runs however soon Stop follows.
		cancelled := w.ctx.Err()
		p.workers.Go(w.name, func() {
			err := guard.ErrExited
			defer func() { p.finish(w, err) }()
			if cancelled != nil && !w.promised {
				err = cancelled
			} else {
				err = guard.Try(w.run)
			}
		})
	}
}

// finish starts the next work before its own goroutine ends, so that workers is
// empty only when nothing waits.
func (p *pool) finish(w *work, err error) {
	defer p.signal.Raise()
	p.mu.Lock()
	defer p.mu.Unlock()
	if i := slices.Index(p.running, w); i >= 0 {
		p.running = slices.Delete(p.running, i, i+1)
		p.addResult(w, err)
		p.dispatch()
	}
}

func (p *pool) addResult(w *work, err error) {
	if w.isJob() {
		w.job.ended.Store(true)
	}
	w.err = err
	p.results = append(p.results, w)
}

// abandon gives up on all work that has not ended. A job's result is then err,
// and what comes later is dropped. It returns how much promised work never began.
func (p *pool) abandon(err error) (broken int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, w := range p.waiting {
		broken += oneIf(w.promised)
	}
	for _, w := range slices.Concat(p.running, p.waiting) {
		if w.isJob() {
			w.abandoned = true
			p.addResult(w, err)
		}
	}
	p.running, p.waiting = nil, nil
	return broken
}

func (p *pool) countResults() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.results)
}

// takeResult returns the oldest result, or nil.
func (p *pool) takeResult() *work {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.results) == 0 {
		return nil
	}
	w := shift(&p.results)
	p.jobs -= oneIf(w.isJob())
	return w
}
