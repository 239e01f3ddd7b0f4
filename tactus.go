// Package tactus is a frame-scheduler kernel for UIs, games and game servers.
// It draws nothing itself: it decides when a frame runs, what runs in it and in
// which order, and makes all of that testable without a window or a real clock.
//
// [Main] is a program's whole main function. Under it, [New] builds an app from the
// default plugins and yours, and [App.Run] runs it in real time. Package app tells
// how to write a plugin, package timeplugin how a frame goes, and package tactustest
// how to test both.
package tactus

import (
	"context"

	"github.com/tactus/tactus/app"
	clockplugin "github.com/tactus/tactus/plugins/clock"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Config describes an app. Every field may be left unset.
type Config = app.Config

// Frame is what a frame callback is told.
type Frame = timeplugin.Frame

// The phases of a frame, in order. See [timeplugin.Phase].
const (
	Input   = timeplugin.Input
	Animate = timeplugin.Animate
	Layout  = timeplugin.Layout
	Sync    = timeplugin.Sync
	Signals = timeplugin.Signals
	Render  = timeplugin.Render
)

// App is a container with the default plugins at hand. Start, Stop and Quit are
// those of [app.App], and app.Require finds any other plugin in it.
type App struct {
	*app.App

	Time      *timeplugin.Loop
	Lifecycle *lifecycle.Lifecycle
	Clock     *clockplugin.Clock
	Input     *input.Input
}

// New builds the default plugins, then those of cfg. Safe from any goroutine.
func New(cfg Config) (*App, error) {
	a, err := app.New(cfg, timeplugin.Plugin, lifecycle.Plugin, input.Plugin, clockplugin.Plugin)
	if err != nil {
		return nil, err
	}
	return &App{
		App:       a,
		Time:      app.Require(a, timeplugin.Plugin),
		Lifecycle: app.Require(a, lifecycle.Plugin),
		Clock:     app.Require(a, clockplugin.Plugin),
		Input:     app.Require(a, input.Plugin),
	}, nil
}

// Run starts the app, runs frames in real time until ctx ends or Quit is called,
// and stops it. Either way of ending is clean and gives nil, unless ctx cuts a
// start hook short, which is Start's error. If a plugin calls Fail, Run returns that
// error. The calling goroutine owns the app.
func (a *App) Run(ctx context.Context) error { return a.RunWith(ctx, a.Time.Run) }
