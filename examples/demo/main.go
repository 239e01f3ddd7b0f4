// Command demo runs a few small plugins at 120 fps in real time. For a while it
// gives them more work than fits in a frame, so that the rate steps down and
// later comes back. It ends by itself, or on Ctrl-C, with what it measured. With
// -inspect it serves the inspector's page, and runs until Ctrl-C.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/config"
	"github.com/tactus/tactus/plugins/inspect"
	"github.com/tactus/tactus/plugins/profile"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

type options struct {
	duration    time.Duration
	config      string
	printConfig bool
	plot, trace string
	inspect     string
}

func main() {
	var o options
	flag.DurationVar(&o.duration, "duration", 15*time.Second, "how long to run; with -inspect, the default is until Ctrl-C")
	flag.StringVar(&o.inspect, "inspect", "", "serve the inspector's page at this `address`, such as 127.0.0.1:0")
	flag.StringVar(&o.plot, "plot", "", "write an SVG plot of the run to this `file`")
	flag.StringVar(&o.trace, "trace", "", "write a trace of the last frames, which Perfetto opens, to this `file`")
	flag.StringVar(&o.config, "config", "", "read settings from this YAML or JSON `file`; TACTUS_ variables override it")
	flag.BoolVar(&o.printConfig, "print-config", false, "print the settings in force and exit")
	flag.Parse()
	timed := o.inspect == ""
	flag.Visit(func(f *flag.Flag) { timed = timed || f.Name == "duration" })
	if !timed {
		o.duration = math.MaxInt64
	}

	tactus.Main(program(o, os.Stdout))
}

// appConfig lists only two plugins. Those that they depend on are added.
func appConfig(o options, out io.Writer) app.Config {
	settings := []app.Setting{
		timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
			c.MaxFPS, c.IdleFPS = 120, 0
			c.Adaptive.Policy, c.Adaptive.Floor = adaptive.Predictive, 30
		}),
		profile.Plugin.Configure(func(c *profile.Config) { c.Frames, c.Callbacks = 2000, o.trace != "" }),
		inspect.Plugin.Configure(func(c *inspect.Config) { c.Addr = o.inspect }),
	}
	if o.config != "" {
		settings = append(settings, config.File(o.config))
	}
	return app.Config{Plugins: []app.Plugin{statusPlugin(out), profile.Plugin}, Settings: append(settings, config.Env())}
}

// program returns the two arguments of tactus.Main.
func program(o options, out io.Writer) (tactus.Config, func(context.Context, *tactus.App) error) {
	var settings bytes.Buffer // shown only once they are known to be valid
	cfg := appConfig(o, out)
	cfg.Settings = append(cfg.Settings, config.Print(&settings))
	return cfg, func(ctx context.Context, a *tactus.App) error {
		if o.printConfig {
			_, err := settings.WriteTo(out)
			return err
		}
		return runAndSummarise(ctx, a, o, out)
	}
}

func runAndSummarise(ctx context.Context, a *tactus.App, o options, out io.Writer) error {
	if o.duration <= 0 {
		return fmt.Errorf("-duration is %v; it must be positive, such as 15s", o.duration)
	}
	ctx, cancel := context.WithTimeout(ctx, o.duration)
	defer cancel()
	if err := a.Run(ctx); err != nil {
		return err
	}
	history := app.Require(a, historyPlugin)
	history.summarise(out)
	return errors.Join(writeFile(o.plot, history.plot), writeFile(o.trace, app.Require(a, profile.Plugin).WriteTrace))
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
