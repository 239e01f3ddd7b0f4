package hostkit

import (
	"sync"
	"sync/atomic"
	"time"
)

// Waker merges the loop's wakes and its next deadline into one request for a tick.
// A host either receives from [Waker.Woken], or has [Waker.Pump] call its toolkit.
type Waker struct {
	woken    chan struct{}
	deadline *time.Timer
	owed     atomic.Bool
}

// NewWaker returns a waker with nothing pending. Safe from any goroutine.
func NewWaker() *Waker {
	w := &Waker{woken: make(chan struct{}, 1)}
	w.deadline = time.AfterFunc(time.Hour, w.Wake)
	w.deadline.Stop()
	return w
}

// Wake asks for a tick, and never blocks. Pass it as timeplugin.Host's Wake. Safe from
// any goroutine.
func (w *Waker) Wake() {
	w.owed.Store(true)
	select {
	case w.woken <- struct{}{}:
	default:
	}
}

// WakeAt replaces the deadline with the time that a tick returned. The zero time leaves
// no deadline. Safe from any goroutine.
func (w *Waker) WakeAt(next time.Time) {
	if next.IsZero() {
		w.deadline.Stop()
	} else {
		w.deadline.Reset(time.Until(next))
	}
}

// Woken delivers one value for any number of wakes. Safe from any goroutine.
func (w *Waker) Woken() <-chan struct{} { return w.woken }

// Answer says that a tick is about to begin, which serves every wake so far. A host
// that uses Pump must call it. Safe from any goroutine.
func (w *Waker) Answer() { w.owed.Store(false) }

// Owed reports whether there has been a wake since the last Answer. Safe from any
// goroutine.
func (w *Waker) Owed() bool { return w.owed.Load() }

// The wait before asking again doubles, since a covered window may never answer.
const firstRetry, lastRetry = 4 * time.Millisecond, time.Second

// Pump calls ask after each wake, on a goroutine of its own, so ask may block. Toolkits
// drop a request that comes at a bad moment, so Pump repeats it, ever more slowly,
// until [Waker.Answer]. stop drops the deadline and waits for ask to return. Safe from
// any goroutine.
func (w *Waker) Pump(ask func()) (stop func()) {
	stopped := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() { w.pump(ask, stopped) })
	return sync.OnceFunc(func() {
		w.deadline.Stop()
		close(stopped)
		running.Wait()
	})
}

func (w *Waker) pump(ask func(), stopped <-chan struct{}) {
	wait := firstRetry
	retry := time.NewTimer(wait)
	defer retry.Stop()
	for {
		select {
		case <-stopped:
			return
		case <-w.woken:
			wait = firstRetry
		case <-retry.C:
			wait = min(2*wait, lastRetry)
		}
		if w.Owed() {
			ask()
			retry.Reset(wait)
		}
	}
}
