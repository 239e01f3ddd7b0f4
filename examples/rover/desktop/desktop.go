// Package desktop gives the rover's commands their flags, whatever their host.
package desktop

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Parse adds -record, -watch and -keys to the command's flags, reads them all, and returns
// the app that they ask for. The viewer is nil without -watch. On a mistake it ends the
// process with a message, as the flag package does. Call it once, from main.
func Parse(surface rover.Surface) (app.Config, *replay.Viewer) {
	var o options
	if dir, err := os.UserConfigDir(); err == nil {
		o.keys = filepath.Join(dir, "tactus-rover", "keys.yaml")
	}
	flag.StringVar(&o.record, "record", "", "record the run to `FILE`")
	flag.StringVar(&o.watch, "watch", "", "watch the recording in `FILE`")
	flag.StringVar(&o.keys, "keys", o.keys, "keep the player's keys in `FILE`; if empty, they are not kept")
	flag.Parse()
	cfg, viewer, err := o.config(surface, flag.Args())
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
	return cfg, viewer
}

type options struct{ record, watch, keys string }

func (o options) config(surface rover.Surface, args []string) (app.Config, *replay.Viewer, error) {
	cfg := rover.Config(surface)
	cfg.Settings = append(cfg.Settings, timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.SleepWhenIdle = true }))
	switch {
	case len(args) > 0:
		return cfg, nil, fmt.Errorf("unexpected argument %q; to watch a recording, put -watch before it", args[0])
	case o.watch != "" && o.record != "":
		return cfg, nil, errors.New("-watch and -record exclude each other; give one")
	case o.watch != "":
		return watch(cfg, o.watch)
	case o.keys != "":
		cfg.Settings = append(cfg.Settings, rover.KeepKeys(&keysFile{path: o.keys}))
	}
	return replay.Record(cfg, o.record), nil, nil
}

func watch(cfg app.Config, path string) (_ app.Config, viewer *replay.Viewer, err error) {
	file, err := os.Open(path) // the viewer reads it until the process ends
	if err == nil {
		cfg, viewer, err = rover.Watch(cfg, file)
	}
	if err != nil {
		err = fmt.Errorf("cannot watch %q: %w", path, err)
	}
	return cfg, viewer, err
}
