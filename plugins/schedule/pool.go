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
	name   string
	ctx    context.Context
	job    Job  // zero unless it came from Go
	isTask bool // it runs even if ctx has ended by its turn
	run    func() error
	done   func(error) // on the owner

	index     int // in running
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
	finished   chan struct{} // wakes Stop, in which no tick delivers the signal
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
	p.finished = make(chan struct{}, 1)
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
	// Under the lock: contexts are cancelled one by one, and a worker freed by the
	// first could otherwise start a job whose context is not cancelled yet.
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

// submit takes work that needs no limit here: a repeat or a key has one at a time.
func (p *pool) submit(w *work) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.waiting = append(p.waiting, w)
	p.dispatch()
}

func (p *pool) dispatch() {
	for p.opened && len(p.waiting) > 0 && len(p.running) < p.maxWorkers {
		w := shift(&p.waiting)
		w.index, p.running = len(p.running), append(p.running, w)
		// Decided here, so that work which got a worker runs however soon Stop follows.
		cancelled := w.ctx.Err()
		p.workers.Go(w.name, func() {
			err := guard.ErrExited
			defer func() { p.finish(w, err) }()
			if cancelled != nil && !w.isTask {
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
	if w.abandoned {
		return
	}
	last := len(p.running) - 1
	p.running[w.index], p.running[last].index = p.running[last], w.index
	p.running = slices.Delete(p.running, last, last+1)
	p.addResult(w, err)
	p.dispatch()
	select {
	case p.finished <- struct{}{}:
	default:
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
// and what comes later is dropped. It returns how many tasks never began.
func (p *pool) abandon(err error) (unstarted int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, w := range p.waiting {
		if w.isTask {
			unstarted++
		}
	}
	for _, w := range slices.Concat(p.running, p.waiting) {
		if w.abandoned = true; w.isJob() {
			p.addResult(w, err)
		}
	}
	p.running, p.waiting = nil, nil
	return unstarted
}

// isIdle reports whether no work waits, runs or has a result to deliver.
func (p *pool) isIdle() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.waiting)+len(p.running)+len(p.results) == 0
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
	if w.isJob() {
		p.jobs--
	}
	return w
}
