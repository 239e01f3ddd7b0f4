//go:build js && wasm

// Command web is the 3D rover as WebAssembly. To play it, run ../serve.
package main

import (
	"context"
	"log"
	"syscall/js"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/examples/internal/canvas2d"
	"github.com/tactus/tactus/examples/rover3d"
	"github.com/tactus/tactus/hosts/browser"
	"github.com/tactus/tactus/hosts/browser/three"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func main() {
	if err := run(); err != nil {
		js.Global().Get("document").Call("getElementById", "status").Set("textContent", err.Error())
		log.Fatal(err)
	}
}

func run() error {
	hud, err := browser.FindCanvas("#hud")
	if err != nil {
		return err
	}
	view, err := browser.FindCanvas("#view")
	if err != nil {
		return err
	}
	cfg, world := rover3d.Config(canvas2d.New(hud))
	cfg.Plugins = append(cfg.Plugins, three.Plugin)
	cfg.Settings = append(cfg.Settings,
		three.Plugin.Configure(func(c *three.Config) { c.Scene, c.Canvas = world, view }),
		timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
			c.MaxFPS, c.SleepWhenIdle = 144, true
			c.Adaptive.Policy, c.Adaptive.Floor = adaptive.Predictive, 30
		}))
	a, err := tactus.New(cfg)
	if err != nil {
		return err
	}
	if err := a.Time.AllowScale(0.5); err != nil {
		return err
	}
	return browser.Run(context.Background(), a, browser.Options{Canvas: hud, UnfocusedFPS: 30})
}
