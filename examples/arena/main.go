// Command arena is an authoritative game server on tactus, written to be copied.
// It serves a playable page, and steps all its rooms on one loop.
//
//	go run . -addr 127.0.0.1:8080 -bots 3
//
// The loop owns the game (arena.go, room.go, package world) and never touches a
// socket or a file. Each connection has goroutines of its own (session.go), which
// reach the loop by posting, and hear from it through a seat (seat.go), which
// a player who loses the connection can take back (rejoin.go). The guide is
// docs/server.md.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/config"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/metrics"
	"github.com/tactus/tactus/plugins/profile"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

type options struct {
	addr, config string
	printConfig  bool
	bots         int
	duration     time.Duration
}

func main() {
	var o options
	var level slog.Level
	flag.StringVar(&o.addr, "addr", "", "listen on this `host:port`; port 0 picks a free one (default "+serverDefaults().Addr+")")
	flag.StringVar(&o.config, "config", "", "read settings from this YAML `file`, such as arena.yaml")
	flag.BoolVar(&o.printConfig, "print-config", false, "print the settings in force and exit")
	flag.IntVar(&o.bots, "bots", 0, "connect this many websocket clients that play")
	flag.DurationVar(&o.duration, "duration", 0, "measure for this long once the bots are in, print a summary and exit")
	flag.TextVar(&level, "log", slog.LevelInfo, "log from this `level` up: debug, info, warn or error")
	flag.Parse()
	if flag.NArg() > 0 {
		fmt.Fprintf(os.Stderr, "arena: unexpected argument %q; see -help\n", flag.Arg(0))
		os.Exit(2)
	}

	log := slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level}))
	serving, draining := watchSignals()
	if err := run(serving, draining, o, log, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "arena:", err)
		os.Exit(1)
	}
}

// watchSignals ends serving at SIGTERM or Ctrl-C, and draining at a Ctrl-C after that.
// Another SIGTERM changes nothing, because some supervisors send two.
func watchSignals() (serving, draining context.Context) {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, syscall.SIGTERM, os.Interrupt)
	serving, drain := context.WithCancel(context.Background())
	draining, hurry := context.WithCancel(context.Background())
	go func() {
		defer hurry()
		<-signals
		drain()
		for s := range signals {
			if s == os.Interrupt {
				return
			}
		}
	}()
	return serving, draining
}

// appConfig layers the settings: the code's, the file's, the environment's, the flags'.
func appConfig(o options, log *slog.Logger) (app.Config, error) {
	telemetry, err := newTelemetry()
	if err != nil {
		return app.Config{}, err
	}
	settings := []app.Setting{
		timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.MaxFPS, c.IdleFPS = stepHz, 0 }),
		// After a hiccup a server catches up, so that its matches keep to real time.
		fixedstep.Plugin.Configure(func(c *fixedstep.Config) { c.Overrun = fixedstep.Carry }),
		profile.Plugin.Configure(func(c *profile.Config) { c.Callbacks = true }),
		metrics.Plugin.Configure(func(c *metrics.Config) { c.MeterProvider = telemetry.provider }),
		serverPlugin.Configure(func(c *serverConfig) { c.telemetry = telemetry }),
	}
	if o.config != "" {
		settings = append(settings, config.File(o.config))
	}
	settings = append(settings, config.Env())
	if o.addr != "" {
		settings = append(settings, serverPlugin.Configure(func(c *serverConfig) { c.Addr = o.addr }))
	}
	return app.Config{
		Plugins:  []app.Plugin{metrics.Plugin, serverPlugin, reportPlugin},
		Settings: append(settings, app.ConfigureAll(requireInlineSteps)),
		Logger:   log,
	}, nil
}

func run(serving, draining context.Context, o options, log *slog.Logger, out io.Writer) error {
	cfg, err := appConfig(o, log)
	if err != nil {
		return err
	}
	if o.printConfig {
		cfg.Settings = append(cfg.Settings, config.Print(out))
	}
	a, err := tactus.New(cfg)
	if err != nil {
		return err
	}
	if err := o.check(app.Require(a, serverPlugin)); err != nil || o.printConfig {
		return errors.Join(err, a.Stop(context.Background()))
	}

	// A signal does not end the loop's context: frames must go on during the drain.
	return a.RunWith(context.Background(), func(ctx context.Context) error {
		serving, stopServing := context.WithCancel(serving)
		draining, stopDraining := context.WithCancel(draining)
		operated := make(chan error)
		go func() {
			err := operate(serving, draining, a, o, out)
			a.Quit()
			operated <- err
		}()
		err := a.Time.Run(ctx)
		stopServing() // in case the app quit by itself
		stopDraining()
		return errors.Join(err, <-operated)
	})
}

// operate runs beside the loop, and returns when the app should stop.
func operate(serving, draining context.Context, a *tactus.App, o options, out io.Writer) (err error) {
	srv := app.Require(a, serverPlugin)
	crowd := startBots(srv.localAddr(), o.bots)
	defer crowd.stop()
	if o.duration > 0 {
		err = measureLoad(serving, a, crowd, o, out)
		crowd.stop()
	} else {
		<-serving.Done()
	}
	srv.drain(draining)
	return err
}

func (o options) check(srv *server) error {
	seats := min(srv.cfg.MaxConnections, srv.arena.cfg.MaxRooms*srv.arena.cfg.RoomSize)
	switch {
	case o.bots < 0 || o.bots > seats:
		return fmt.Errorf("-bots is %d; it must be from 0 to %d, or raise server.maxConnections and arena.maxRooms", o.bots, seats)
	case o.bots > 0 && 2*o.bots > maxOpenFiles()-spareFiles:
		return fmt.Errorf("-bots is %d, each needs two open files, and the limit is %d; raise it with ulimit -n", o.bots, maxOpenFiles())
	case o.duration < 0 || o.duration > maxLoadDuration:
		return fmt.Errorf("-duration is %v; it must be from 0 to %v", o.duration, maxLoadDuration)
	}
	return nil
}
