package app

import (
	"context"
	"fmt"
	"sync"
	"time"
)

// DetectHangs watches the started app for callbacks that keep the owner longer
// than limit, in real time. Such a hang is logged once, with the callback's
// function and stack, and hung returns an error for as long as it lasts. It costs
// a tick one clock reading, and an app at rest nothing. It panics unless limit is
// positive. Call it from the constructor. Owner only; hung is safe from any
// goroutine.
func (c *Context) DetectHangs(limit time.Duration) (hung func() error) {
	if limit <= 0 {
		panic(wiringErrorf("plugin %q called DetectHangs(%v); the limit must be positive", c.def.name, limit))
	}
	w := &watchdog{app: c.app, limit: limit}
	c.app.owner.OnTurn(w.beginTurn)
	c.OnStopping(w.stop)
	return w.hung
}

// watchdog times the owner's turns. Its timer is not reset for each turn: it
// fires once per limit while turns come, and once more after the last.
type watchdog struct {
	app   *App
	limit time.Duration

	mu    sync.Mutex
	began time.Time   // of the latest turn
	timer *time.Timer // nil until the first turn
	armed bool
	err   error // set if the latest turn hung
}

func (w *watchdog) beginTurn() {
	if w.app.State() != Started {
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.began, w.err = time.Now(), nil
	switch {
	case w.timer == nil:
		w.app.owner.Identify()
		w.timer = time.AfterFunc(w.limit, w.check)
	case !w.armed:
		w.timer.Reset(w.limit)
	}
	w.armed = true
}

func (w *watchdog) check() {
	began, overdue := w.rearm()
	if !overdue {
		return
	}
	callback, stack := w.app.findCallback(w.limit)
	w.mu.Lock()
	if w.began.Equal(began) {
		w.err = fmt.Errorf("callback %s has not returned after %v", callback, w.limit)
	}
	w.mu.Unlock()
	w.app.logHang(callback, stack)
}

// rearm sets the timer for the latest turn, unless that turn's limit has passed.
func (w *watchdog) rearm() (began time.Time, overdue bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.app.owner.Forget() // the app may change hands between turns
	left, started := w.limit-time.Since(w.began), w.app.State() == Started
	if w.armed = started && left > 0; w.armed {
		w.timer.Reset(left)
	}
	return w.began, started && left <= 0 && w.app.owner.InTurn()
}

func (w *watchdog) hung() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.app.owner.InTurn() {
		return nil
	}
	return w.err
}

func (w *watchdog) stop(context.Context) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.timer != nil {
		w.timer.Stop()
	}
	return nil
}

// hold is the Hold of seam.App.
func (a *App) hold(ctx context.Context) (release func()) {
	a.owner.BeginHold()
	cancelLog := a.logHangAfter(ctx, a.stopTimeout)
	a.owner.Forget()
	return sync.OnceFunc(func() {
		cancelLog()
		a.owner.EndHold()
	})
}

// logHangAfter logs the callback that still runs when patience has passed after
// the end of ctx, unless cancel comes first.
func (a *App) logHangAfter(ctx context.Context, patience time.Duration) (cancel func()) {
	if ctx.Done() == nil {
		return func() {}
	}
	a.owner.Identify()
	cancelled := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		select {
		case <-cancelled:
		case <-time.After(patience):
			if a.owner.InTurn() {
				a.logHang(a.findCallback(patience))
			}
		}
	})
	return func() {
		stop()
		close(cancelled)
	}
}

// findCallback tells where the owner is, given how long it has been stuck.
func (a *App) findCallback(stuckFor time.Duration) (callback, stack string) {
	return a.owner.Goroutine().Callback(min(stuckFor/2, time.Second))
}

func (a *App) logHang(callback, stack string) {
	if a.owner.NoteHang() {
		a.logger.Error("a callback hangs, so the app can neither run nor stop", "callback", callback, "stack", stack)
	}
}
