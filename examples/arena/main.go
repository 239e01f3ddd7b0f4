// Command arena is an authoritative game server on tactus, written to be copied.
// It serves a playable page, and steps all its rooms on one loop.
//
//	go run . -addr 127.0.0.1:8080 -bots 3
//
// The loop owns the game (arena.go, room.go, package world) and never touches a
// socket or a file. Each connection has goroutines of its own (session.go), which
// reach the loop by posting, and hear from it through a seat (seat.go), which
// a player who loses the connection can take back (rejoin.go). The page predicts
// its own ship with package client, compiled to WebAssembly (page.go). The guide is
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
	"github.com/tactus/tactus/examples/arena/ulimit"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/inspect"
	"github.com/tactus/tactus/plugins/metrics"
	"github.com/tactus/tactus/plugins/profile"
)

type options struct {
	addr, config string
	inspect      string
	printConfig  bool
	compilePage  string
	bots         int
	duration     time.Duration
}

func main() {
	var o options
	var level slog.Level
	flag.StringVar(&o.addr, "addr", "", "listen on this `host:port`; port 0 picks a free one (default "+serverDefaults().Addr+")")
	flag.StringVar(&o.config, "config", "", "read settings from this YAML `file`, such as arena.yaml")
	flag.StringVar(&o.inspect, "inspect", "", "serve the inspector's page at this loopback `host:port`, such as 127.0.0.1:0")
	flag.BoolVar(&o.printConfig, "print-config", false, "print the settings in force and exit")
	flag.StringVar(&o.compilePage, "compile-page", "", "write the page's WebAssembly into this `folder` and exit, as go generate does")
	flag.IntVar(&o.bots, "bots", 0, "connect this many websocket clients that play")
	flag.DurationVar(&o.duration, "duration", 0, "measure for this long once the bots are in, print a summary and exit")
	flag.TextVar(&level, "log", slog.LevelInfo, "log from this `level` up: debug, info, warn or error")
	flag.Parse()
	if flag.NArg() > 0 {
		fmt.Fprintf(os.Stderr, "arena: unexpected argument %q; see -help\n", flag.Arg(0))
		os.Exit(2)
	}

	cfg, err := appConfig(o, slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: level})))
	if err != nil {
		fmt.Fprintln(os.Stderr, "arena:", err)
		os.Exit(1)
	}
	tactus.Main(cfg, o.run)
}

// watchSignals ends serving at SIGTERM or Ctrl-C, and draining at a Ctrl-C after that.
// Another SIGTERM changes nothing, because some supervisors send two. It takes the signals
// over from Main, whose second signal would end the process with the matches unsaved.
func watchSignals(ctx context.Context) (serving, draining context.Context) {
	signals := make(chan os.Signal, 2)
	signal.Reset(syscall.SIGTERM, os.Interrupt)
	signal.Notify(signals, syscall.SIGTERM, os.Interrupt)
	serving, drain := context.WithCancel(ctx)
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
		tactus.Server(stepHz),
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
	if o.inspect != "" {
		settings = append(settings, inspect.Plugin.Configure(func(c *inspect.Config) { c.Addr = o.inspect }))
	}
	settings = append(settings, app.ConfigureAll(requireInlineSteps))
	if o.printConfig {
		settings = append(settings, config.Print(os.Stdout))
	}
	return app.Config{Plugins: []app.Plugin{metrics.Plugin, inspect.Plugin, serverPlugin, reportPlugin}, Settings: settings, Logger: log}, nil
}

func (o options) run(ctx context.Context, a *tactus.App) error {
	if o.compilePage != "" {
		return compilePage(ctx, ".", o.compilePage)
	}
	if err := o.check(app.Require(a, serverPlugin)); err != nil || o.printConfig {
		return err
	}
	serving, draining := watchSignals(ctx)

	// A signal does not end the loop's context: frames must go on during the drain.
	return a.RunWith(context.Background(), func(ctx context.Context) error {
		serving, stopServing := context.WithCancel(serving)
		draining, stopDraining := context.WithCancel(draining)
		operated := make(chan error)
		go func() {
			err := operate(serving, draining, a, o, os.Stdout)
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
	case o.bots > 0 && 2*o.bots > ulimit.OpenFiles()-spareFiles:
		return fmt.Errorf("-bots is %d, each needs two open files, and the limit is %d; raise it with ulimit -n", o.bots, ulimit.OpenFiles())
	case o.duration < 0 || o.duration > maxLoadDuration:
		return fmt.Errorf("-duration is %v; it must be from 0 to %v", o.duration, maxLoadDuration)
	}
	return nil
}
