// Package tactustest runs apps in tests, on time that the test controls. Nothing
// in it sleeps, so a day of frames takes as long as the work in them.
//
// [Start] gives a started app. Drive it one frame at a time with Time.Step, or
// with [App.Frames] and [App.Advance], which move its wall clock along too. To
// see what a host would get, with the cap, idling, pauses and the adaptive rate,
// drive it from a simulated [Display].
//
// Everything here is for the test's goroutine, which owns the app, except for
// the methods of [Clock].
package tactustest

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
)

// App is a started app in a test.
type App struct {
	*tactus.App

	// Wall is the app's source of time. It is nil if the config brought a clock
	// that is no [*Clock], which the helpers then leave alone.
	Wall *Clock

	tb      testing.TB
	display *Display // the one that is attached
	carry   float64  // the nanosecond fractions that Frames has rounded away
}

// Start builds and starts an app, and stops it when the test ends. An error in any
// of the three fails the test. Where cfg leaves them unset, the clock is a [Clock]
// at noon UTC on 1 January 2025, the log goes to the test's, and a failing
// callback fails the test. The calling goroutine owns the app.
func Start(tb testing.TB, cfg app.Config) *App {
	tb.Helper()
	if cfg.Clock == nil {
		cfg.Clock = NewClock(time.Date(2025, time.January, 1, 12, 0, 0, 0, time.UTC))
	}
	if cfg.Logger == nil {
		cfg.Logger = slog.New(slog.NewTextHandler(logWriter{tb}, nil))
	}
	if cfg.OnError == nil {
		cfg.OnError = func(err error) { tb.Errorf("%v", err) }
	}
	built, err := tactus.New(cfg)
	if err == nil {
		err = built.Start(context.Background())
	}
	if err != nil {
		tb.Fatalf("%v", err)
		return nil
	}
	tb.Cleanup(func() {
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		if err := built.Stop(ctx); err != nil {
			tb.Errorf("%v", err)
		}
	})
	wall, _ := cfg.Clock.(*Clock)
	if wall != nil {
		built.Time.TimeLeft() // so that it is exact from the first frame
	}
	return &App{App: built, Wall: wall, tb: tb}
}

type logWriter struct{ tb testing.TB }

func (w logWriter) Write(line []byte) (int, error) {
	w.tb.Logf("%s", line)
	return len(line), nil
}
