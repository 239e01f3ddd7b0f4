package seam

import (
	"context"
	"time"
)

// App is the hooks of an app.Context.
type App struct {
	// These are shared by all plugins of the app.
	*Owner
	Playback    *Playback
	Preferences *Preferences
	Zones       *Zones
	Games       *Games

	// Stopping ends as Stop begins, before any hook runs.
	Stopping context.Context

	// Dependencies returns the names of the plugins that the named one declares.
	Dependencies func(plugin string) []string

	// AfterStart adds a check that runs after the last start hook of all plugins, and
	// whose error fails Start.
	AfterStart func(check func() error)

	// Hold marks the app as being run until release, which makes Stop refuse. It is
	// for the loop's Run, whose waits between callbacks are no hang. A callback that
	// still runs a StopTimeout after ctx has ended is logged with its stack.
	Hold func(ctx context.Context) (release func())
}

// Playback says which recording an app plays. The player sets it while the app is
// being built, so a plugin keeps the pointer and asks when the answer matters.
type Playback struct {
	Version int // of the recording's format; 0 in a live app
	// WallAhead is how far the wall clock moves until the next tick, during a call that
	// version 2 recorded between ticks.
	WallAhead time.Duration
}

// Before reports whether the app plays a recording from before the given format
// version, and so must follow the rules that were in force then.
func (p *Playback) Before(version int) bool { return p.Version != 0 && p.Version < version }
