package app

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tactus/tactus/internal/guard"
)

type hook = func(context.Context) error

// hooks are one plugin's start and stop hooks, and how far they have run.
type hooks struct {
	start    []hook
	stopping []hook
	stop     []stopHook

	succeeded int // start hooks that ran well
	started   bool
}

// stopHook remembers which start hooks came before it, so that a plugin which
// fails half way through its start still releases the first half.
type stopHook struct {
	run   hook
	after int  // start hooks added before it
	late  bool // added once Start had begun, so what it releases exists
}

func (h *hooks) addStop(run hook, late bool) {
	h.stop = append(h.stop, stopHook{run: run, after: len(h.start), late: late})
}

func (h *hooks) runStart(ctx context.Context) error {
	for h.succeeded < len(h.start) {
		if err := ctx.Err(); err != nil {
			return fmt.Errorf("the context ended before its turn: %w", err)
		}
		if err := call(ctx, h.start[h.succeeded]); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return fmt.Errorf("it returned after its context ended: %w", err)
		}
		h.succeeded++
	}
	h.started = true
	return nil
}

func (h *hooks) runStopping(ctx context.Context) error {
	var errs []error
	for _, run := range h.stopping {
		errs = append(errs, call(ctx, run))
	}
	return errors.Join(errs...)
}

func (h *hooks) runStop(ctx context.Context) error {
	var errs []error
	for _, s := range slices.Backward(h.stop) {
		if h.started || s.late || (s.after > 0 && s.after <= h.succeeded) {
			errs = append(errs, call(ctx, s.run))
		}
	}
	return errors.Join(errs...)
}

func call(ctx context.Context, run hook) error {
	return guard.Try(func() error { return run(ctx) })
}
