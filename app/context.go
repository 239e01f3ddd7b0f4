package app

import (
	"context"
	"fmt"
	"log/slog"
	"slices"

	"github.com/tactus/tactus/internal/seam"
)

// Context is a plugin's handle on its app. It stays valid for the app's life,
// so a plugin may keep it.
type Context struct {
	door

	app   *App
	def   *definition
	api   any
	hooks hooks
}

type door = seam.AppDoor

// Logger returns the app's logger, tagged with the plugin's name. Safe from
// any goroutine.
func (c *Context) Logger() *slog.Logger { return c.app.logger.With("plugin", c.def.name) }

// Clock returns the app's source of time. Safe from any goroutine.
func (c *Context) Clock() Clock { return c.app.clock }

// Quit is [App.Quit]. Safe from any goroutine.
func (c *Context) Quit() {
	if !c.app.playback.IsOnStage() { // A recording that is being watched ends by itself.
		c.app.Quit()
	}
}

// Fail is a Quit for a fault that the app cannot survive. [App.Stop] returns err, and
// so do Run, every host and tactus.Main. The first failure wins, and a nil err is a
// plain Quit. Safe from any goroutine.
func (c *Context) Fail(err error) {
	if err != nil {
		c.app.failure.CompareAndSwap(nil, new(fmt.Errorf("plugin %q failed: %w", c.def.name, err)))
	}
	c.app.Quit()
}

// Done is [App.Done]. Safe from any goroutine.
func (c *Context) Done() <-chan struct{} { return c.app.Done() }

// State is [App.State], but Stopping while a playback runs what ran during Stop. Safe from
// any goroutine.
func (c *Context) State() State {
	if c.app.playback.InStop.Load() {
		return Stopping
	}
	return c.app.State()
}

// Plugins returns the names of the app's plugins in start order. In a constructor
// it has only those built so far. Safe from any goroutine once New has returned.
func (c *Context) Plugins() []string {
	names := make([]string, len(c.app.plugins))
	for i, plugin := range c.app.plugins {
		names[i] = plugin.def.name
	}
	return names
}

// OnStart adds a hook for [App.Start]. Its context bounds the start, not the
// app's life. A hook that returns after that context ended counts as failed, and
// stop hooks added after it in the constructor do not run. So a hook that acquires
// something should call [Context.OnStop] itself, as soon as it has: a stop hook
// added that way always runs. OnStart panics once the plugin has started. Owner only.
func (c *Context) OnStart(hook func(context.Context) error) {
	if c.hooks.started {
		panic(wiringErrorf("plugin %q called OnStart after it started; call it from the constructor", c.def.name))
	}
	c.hooks.start = append(c.hooks.start, hook)
}

// OnStopping adds a hook that runs when Stop begins, while every plugin is
// still whole. These hooks run in start order, before any OnStop hook. They
// finish work that was accepted, which can happen before Start, so they run
// even if the plugin never started. Owner only.
func (c *Context) OnStopping(hook func(context.Context) error) {
	c.hooks.stopping = append(c.hooks.stopping, hook)
}

// OnStop adds a hook for [App.Stop], which runs if the plugin started. Stop
// hooks run in reverse. Owner only.
func (c *Context) OnStop(hook func(context.Context) error) {
	c.hooks.addStop(hook, c.State() != Built)
}

func (c *Context) has(def *definition) bool { return c.app.has(def) }

func (c *Context) resolve(call string, def *definition) (any, error) {
	if !slices.ContainsFunc(c.def.depends, func(p Plugin) bool { return p.definition() == def }) {
		return nil, wiringErrorf("%s of plugin %q, which %q does not declare; add it to the dependencies in app.Define(%[3]q, ...), inside app.Optional if it may be missing",
			call, def.name, c.def.name)
	}
	return c.app.resolve(call, def)
}
