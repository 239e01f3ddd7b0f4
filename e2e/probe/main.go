//go:build js && wasm

// Command probe is the app that the browser tests drive. It takes its settings
// from the page's query, and tells the page's probe object all that it sees.
package main

import (
	"context"
	"errors"
	"net/url"
	"syscall/js"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/browser"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func probe() js.Value { return js.Global().Get("probe") }

func main() {
	result := "ok"
	if err := run(); err != nil {
		result = err.Error()
	}
	probe().Set("result", result)
}

func run() error {
	query, err := url.ParseQuery(probe().Get("query").String())
	if err != nil {
		return err
	}
	options := browser.Options{
		Pressure: query.Has("pressure"), CaptureWheel: query.Has("wheel"), NoOverlay: query.Has("nooverlay"),
		RunHidden: query.Has("runhidden"),
	}
	if query.Has("unfocused") {
		options.UnfocusedFPS = 10
	}
	if query.Has("canvas") {
		if options.Canvas, err = browser.FindCanvas(query.Get("canvas")); err != nil {
			return err
		}
	}

	cfg := app.Config{OnError: func(err error) { note("errors", err.Error()) }}
	if query.Has("game") {
		others := make([]*browser.Canvas, len(query["other"]))
		for i, selector := range query["other"] {
			if others[i], err = browser.FindCanvas(selector); err != nil {
				return err
			}
		}
		cfg = withGame(cfg, options.Canvas, others...)
	}
	if query.Has("slide") {
		cfg.Plugins = append(cfg.Plugins, slowSlide(query.Get("slide") == "reduced"))
	}
	cfg.Settings = append(cfg.Settings, timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
		c.IdleFPS, c.IdleAfter, c.SleepWhenIdle = 0, 100*time.Millisecond, query.Has("sleep")
		if query.Has("adaptive") {
			c.MaxFPS, c.Adaptive.Floor = 144, 20
		}
	}))
	a, err := tactus.New(cfg)
	if err != nil {
		return err
	}
	a.Input.Bind("bound", input.ArrowDown, input.KeyR, input.MouseRight, input.GamepadSouth)
	observe(a)

	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	offerCommands(a, cancel)
	err = browser.Run(ctx, a, options)
	if a.State() != app.Stopped {
		err = errors.Join(err, errors.New("the app was not stopped"))
	}
	return err
}
