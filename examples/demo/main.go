// Command demo runs a few small plugins at 120 fps in real time. For a while it
// gives them more work than fits in a frame, so that the rate steps down and
// later comes back. It ends by itself, or on Ctrl-C, with what it measured.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

type options struct {
	duration time.Duration
	plot     string
}

func main() {
	var o options
	flag.DurationVar(&o.duration, "duration", 15*time.Second, "how long to run")
	flag.StringVar(&o.plot, "plot", "", "write an SVG plot of the run to this `file`")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, o, os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

// appConfig lists only the status line. The plugins that it depends on are added.
func appConfig(out io.Writer) app.Config {
	return app.Config{
		Plugins: []app.Plugin{statusPlugin(out)},
		Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
			c.MaxFPS, c.IdleFPS, c.Adaptive.Floor = 120, 0, 30
		})},
	}
}

func run(ctx context.Context, o options, out io.Writer) error {
	if o.duration <= 0 {
		return fmt.Errorf("-duration is %v; it must be positive, such as 15s", o.duration)
	}
	a, err := tactus.New(appConfig(out))
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, o.duration)
	defer cancel()
	if err := a.Run(ctx); err != nil {
		return err
	}

	history := app.Require(a, historyPlugin)
	history.summarise(out)
	return writeFile(o.plot, history.plot)
}

// writeFile does nothing for an empty path.
func writeFile(path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
