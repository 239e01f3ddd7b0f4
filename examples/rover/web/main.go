//go:build js && wasm

// Command web is the rover as WebAssembly. To play it, run ../serve.
package main

import (
	"context"
	"log"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/examples/internal/canvas2d"
	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/hosts/browser"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	canvas, err := browser.FindCanvas("canvas")
	if err != nil {
		return err
	}
	cfg := rover.Config(canvas2d.New(canvas))
	cfg.Settings = append(cfg.Settings, timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
		c.MaxFPS, c.Adaptive.Floor, c.SleepWhenIdle = 144, 30, true
		c.Adaptive.Policy = adaptive.Predictive
	}))
	a, err := tactus.New(cfg)
	if err != nil {
		return err
	}
	return browser.Run(context.Background(), a, browser.Options{Canvas: canvas, UnfocusedFPS: 30})
}
