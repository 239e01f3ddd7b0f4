package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"github.com/benbjohnson/clock"

	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/offloop"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/words"
)

// Clock is an app's one source of time. Now must be safe from any goroutine.
// The Clock and Mock of github.com/benbjohnson/clock both fit.
type Clock interface {
	Now() time.Time
}

// Config describes an app. Every field may be left unset.
type Config struct {
	// Plugins are built and started in this order, except that a dependency
	// comes before its dependant. One that is needed but not listed is added.
	Plugins []Plugin
	// Settings edit the plugins' configs, in order.
	Settings []Setting
	// Services registers host services, which plugins get through [Service].
	// Each is built at first use and shut down after the last plugin stops.
	Services func(Injector)
	// Clock is the source of time. Unset, it is the system's.
	Clock Clock
	// Logger receives the app's log. Unset, it is [slog.Default].
	Logger *slog.Logger
	// OnError receives each failure of a callback, as a [*CallbackError], on
	// the owner. Unset, failures are logged and repeats are summarised.
	OnError func(error)
	// StopTimeout bounds a stop that has no live context of the caller's: the
	// end of a Run, and the rollback of a failed New or Start. Unset, it is 30 s.
	StopTimeout time.Duration
}

// App is a built set of plugins. It starts once and stops once.
type App struct {
	door

	plugins     []*Context // those built so far, in start order
	byDef       map[*definition]*Context
	services    services
	failures    failures
	clock       Clock
	logger      *slog.Logger
	stopTimeout time.Duration
	playback    seam.Playback

	startChecks []func() error

	state atomic.Int32
	owner seam.Owner
	zones seam.Zones

	life    context.Context // ends at Quit
	endLife context.CancelFunc
	quit    atomic.Bool
	onStop  context.CancelFunc    // ends the seam's Stopping
	failure atomic.Pointer[error] // of the first Fail
}

// New builds every plugin: first those in base, which is how tactus.New passes the
// defaults, then those of cfg. If it fails, services that were built are shut
// down, and no hook runs. Safe from any goroutine.
func New(cfg Config, base ...Plugin) (*App, error) {
	a, err := build(cfg, base)
	if err != nil {
		return nil, fmt.Errorf("tactus: cannot build the app: %w", err)
	}
	return a, nil
}

func build(cfg Config, base []Plugin) (*App, error) {
	if cfg.StopTimeout < 0 {
		return nil, BadField("Config.StopTimeout", cfg.StopTimeout, "positive, or 0 for 30s")
	}
	defs, err := order(base, cfg.Plugins)
	if err != nil {
		return nil, err
	}
	sections, err := configure(defs, cfg.Settings)
	if err != nil {
		return nil, err
	}

	a := &App{
		byDef:       make(map[*definition]*Context, len(defs)),
		clock:       cfg.Clock,
		logger:      cmp.Or(cfg.Logger, slog.Default()),
		stopTimeout: cmp.Or(cfg.StopTimeout, offloop.StopTimeout),
	}
	a.life, a.endLife = context.WithCancel(context.Background())
	if a.clock == nil {
		a.clock = clock.New()
	}
	a.failures = failures{onError: cfg.OnError, logger: a.logger, clock: a.clock}

	if err := a.construct(cfg.Services, sections); err != nil {
		a.state.Store(int32(Stopped))
		ctx, cancel := a.freshContext(context.Background())
		defer cancel()
		return nil, errors.Join(err, a.services.shutdown(offloop.ShareOvertime(ctx)))
	}
	return a, nil
}

func (a *App) construct(register func(Injector), sections []*Section) error {
	if register != nil {
		if err := guard.Run(func() { register(a.services.injector()) }); err != nil {
			return fmt.Errorf("in Config.Services: %w", err)
		}
	}
	hooks := seam.App{
		Owner: &a.owner, Playback: &a.playback, Preferences: new(seam.Preferences), Zones: &a.zones, Games: new(seam.Games),
		Hold: a.hold, AfterStart: a.afterStart, Dependencies: a.dependencies,
		Config: func(plugin string) (config, defaults any) {
			s := sections[slices.IndexFunc(sections, func(s *Section) bool { return s.def.name == plugin })]
			return s.config, s.def.newConfig()
		},
	}
	hooks.Stopping, a.onStop = context.WithCancel(context.Background())
	*seam.Of(a) = hooks
	for _, s := range sections {
		c := &Context{app: a, def: s.def}
		*seam.Of(c) = hooks
		a.byDef[s.def] = c
	}
	for _, s := range sections {
		c := a.byDef[s.def]
		err := guard.Try(func() (err error) {
			c.api, err = s.build(c, s.config)
			return err
		})
		if wiring, ok := errors.AsType[wiringError](err); ok {
			err = wiring
		}
		if err != nil {
			return within(s.def.name, "constructor", err)
		}
		a.plugins = append(a.plugins, c)
	}
	return nil
}

func (a *App) dependencies(plugin string) (names []string) {
	for _, c := range a.plugins {
		if c.def.name == plugin {
			for _, dependency := range c.def.depends {
				names = append(names, dependency.Name())
			}
		}
	}
	return names
}

func (a *App) has(def *definition) bool { return a.byDef[def] != nil }

func (a *App) resolve(call string, def *definition) (any, error) {
	c, ok := a.byDef[def]
	if !ok {
		return nil, wiringErrorf("%s of plugin %q, which is not in the app; add it to Config.Plugins", call, def.name)
	}
	return c.api, nil
}

// Quit asks whatever runs the app to finish the current frame and stop it.
// Safe from any goroutine, and from inside callbacks.
func (a *App) Quit() {
	a.endLife()
	// Before Start nothing waits yet, and constructors may still be adding hooks.
	if !a.quit.Swap(true) && a.State() != Built {
		a.owner.AnnounceQuit()
	}
}

// Done is closed once Quit has been called, the context of [App.RunWith] has ended
// or Stop has begun. A host with a loop of its own leaves it then, and calls Stop.
// Safe from any goroutine.
func (a *App) Done() <-chan struct{} { return a.life.Done() }

// State returns where the app is in its life. Safe from any goroutine.
func (a *App) State() State { return State(a.state.Load()) }

// State is a stage in an app's life. States only move forward.
type State int

// The stages of an app's life, in order.
const (
	Built State = iota
	Starting
	Started
	Stopping
	Stopped
)

func (s State) String() string {
	return words.Enum("State", s, "built", "starting", "started", "stopping", "stopped")
}
