package gio

import (
	"sync"
	"sync/atomic"
	"time"
)

// waker asks the window for an event until the owner has ticked. Once is not
// enough: Gio drops an Invalidate that comes while it delivers the last one's
// events, and that can be just after the tick which found nothing to do.
type waker struct {
	invalidate func()
	owed       atomic.Bool
	bell       chan struct{}
	deadline   *time.Timer
	stopped    chan struct{}
	running    sync.WaitGroup
}

// The wait before asking again doubles, since a covered window may not answer.
const firstRetry, lastRetry = 4 * time.Millisecond, time.Second

func startWaker(invalidate func()) *waker {
	w := &waker{invalidate: invalidate, bell: make(chan struct{}, 1), stopped: make(chan struct{})}
	w.deadline = time.AfterFunc(time.Hour, w.wake)
	w.deadline.Stop()
	w.running.Go(w.run)
	return w
}

// wake never blocks. Safe from any goroutine.
func (w *waker) wake() {
	w.owed.Store(true)
	select {
	case w.bell <- struct{}{}:
	default:
	}
}

// wakeAfter replaces the one deadline.
func (w *waker) wakeAfter(d time.Duration) { w.deadline.Reset(d) }

func (w *waker) dropDeadline() { w.deadline.Stop() }

// answer says that a tick begins, which sees all that was done before any wake so far.
func (w *waker) answer() { w.owed.Store(false) }

func (w *waker) stop() {
	w.deadline.Stop()
	close(w.stopped)
	w.running.Wait()
}

func (w *waker) run() {
	wait := firstRetry
	retry := time.NewTimer(wait)
	defer retry.Stop()
	for {
		select {
		case <-w.stopped:
			return
		case <-w.bell:
			wait = firstRetry
		case <-retry.C:
			wait = min(2*wait, lastRetry)
		}
		if w.owed.Load() {
			w.invalidate()
			retry.Reset(wait)
		}
	}
}
