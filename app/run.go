package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tactus/tactus/internal/offloop"
)

// Start runs every plugin's start hooks, in order, on the calling goroutine.
// If one fails, panics or returns after ctx ended, the app is stopped on a
// fresh context and cannot be used again. Owner only.
func (a *App) Start(ctx context.Context) (err error) {
	if !a.state.CompareAndSwap(int32(Built), int32(Starting)) {
		return fmt.Errorf("tactus: Start on an app that is %s; an app starts once, so build another with New, or drive a started one with its loop's Run", a.State())
	}
	a.owner.Forget()
	a.owner.Enter()
	defer func() { // deferred, so that a hook's runtime.Goexit rolls back too
		a.owner.Leave()
		if a.State() != Started {
			err = errors.Join(err, a.stopAfter(ctx))
		}
	}()
	defer a.logHangAfter(ctx, a.stopTimeout)()
	for _, c := range a.plugins {
		if err := c.hooks.runStart(ctx); err != nil {
			return fmt.Errorf("tactus: %w", within(c.def.name, "start", err))
		}
	}
	for _, check := range a.startChecks {
		if err := check(); err != nil {
			return fmt.Errorf("tactus: cannot start: %w", err)
		}
	}
	a.state.Store(int32(Started))
	a.owner.Forget() // another goroutine may run the frames
	return nil
}

func (a *App) afterStart(check func() error) { a.startChecks = append(a.startChecks, check) }

// Stop runs the stopping hooks, then the stop hooks in reverse, then shuts the
// services down. It goes on past errors and panics and returns them joined, after
// the error of a [Context.Fail]. A second Stop does nothing. Inside a callback, or
// while the app is being run, it refuses: use [App.Quit] there. Owner only.
func (a *App) Stop(ctx context.Context) error {
	if a.State() >= Stopping {
		return nil
	}
	if !a.owner.EnterAlone() {
		return errors.New("tactus: Stop inside a callback or while the app is being run; call Quit, which lets the frame finish first")
	}
	defer a.owner.Leave()
	defer a.logHangAfter(ctx, offloop.Overtime+time.Second)()
	ctx = offloop.ShareOvertime(ctx)
	a.state.Store(int32(Stopping))
	defer a.state.Store(int32(Stopped))
	a.Quit()
	a.onStop()

	var errs []error
	for _, c := range a.plugins {
		errs = append(errs, within(c.def.name, "stopping", c.hooks.runStopping(ctx)))
	}
	for _, c := range slices.Backward(a.plugins) {
		errs = append(errs, within(c.def.name, "stop", c.hooks.runStop(ctx)))
	}
	errs = append(errs, a.services.shutdown(ctx))
	a.failures.flush()
	if failure := a.failure.Load(); failure != nil {
		errs = slices.Insert(errs, 0, *failure)
	}
	if err := errors.Join(errs...); err != nil {
		return fmt.Errorf("tactus: %w", err)
	}
	return nil
}

// RunWith starts the app, calls drive, and stops the app however drive ends, on
// a fresh context bounded by [Config.StopTimeout]. tactus's Run and every host are
// built on it. When ctx ends the app quits, which closes [App.Done]. A callback
// that still runs a StopTimeout after that is logged with its stack. Owner only.
func (a *App) RunWith(ctx context.Context, drive func(context.Context) error) (err error) {
	if err := a.Start(ctx); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, a.stopAfter(ctx)) }()
	defer context.AfterFunc(ctx, a.Quit)()
	defer a.logHangAfter(a.life, a.stopTimeout)()
	a.owner.Forget() // a host may run frames on another goroutine
	return drive(ctx)
}

// stopAfter stops the app when ctx, which may have ended, is all there is.
func (a *App) stopAfter(ctx context.Context) error {
	fresh, cancel := a.freshContext(ctx)
	defer cancel()
	return a.Stop(fresh)
}

func (a *App) freshContext(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), a.stopTimeout)
}
