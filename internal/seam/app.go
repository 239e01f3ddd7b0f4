package seam

import "context"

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

	// Config returns pointers to the config of the named plugin, and to its defaults.
	Config func(plugin string) (config, defaults any)

	// AfterStart adds a check that runs after the last start hook of all plugins, and
	// whose error fails Start.
	AfterStart func(check func() error)

	// Hold marks the app as being run until release, which makes Stop refuse. It is
	// for the loop's Run, whose waits between callbacks are no hang. A callback that
	// still runs a StopTimeout after ctx has ended is logged with its stack.
	Hold func(ctx context.Context) (release func())
}
