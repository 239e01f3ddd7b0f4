package tactus

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/tactus/tactus/internal/offloop"
)

// Main is the body of a program's main function. It builds the app and calls run, which
// adds its callbacks and then calls [App.Run] or a host's Run. SIGINT or SIGTERM ends
// run's context, and a second signal ends the process at once.
//
// However run ends, the app is stopped. Main then returns, or after an error prints it
// to stderr and exits with code 1. The context's own error, returned after a signal, does
// not count as one. The calling goroutine owns the app.
func Main(cfg Config, run func(ctx context.Context, a *App) error) {
	if err := buildAndRun(cfg, run); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(cfg Config, run func(context.Context, *App) error) (err error) {
	if run == nil {
		return errors.New("tactus: Main with a nil function; pass one that calls the app's Run")
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	defer catchSignals(cancel)()

	a, err := New(cfg)
	if err != nil {
		return err
	}
	defer func() {
		fresh, cancel := context.WithTimeout(context.Background(), cmp.Or(cfg.StopTimeout, offloop.StopTimeout))
		defer cancel()
		err = errors.Join(err, a.Stop(fresh))
	}()
	if err := run(ctx, a); err != ctx.Err() { //nolint:errorlint // an error that wraps it has more to say
		return err
	}
	return nil
}
