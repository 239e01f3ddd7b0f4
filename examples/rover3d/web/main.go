//go:build js && wasm

// Command web is the 3D rover as WebAssembly. To play it, run ../serve.
package main

import (
	"errors"
	"log"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/internal/canvas2d"
	"github.com/tactus/tactus/examples/internal/roverweb"
	"github.com/tactus/tactus/examples/rover3d"
	"github.com/tactus/tactus/hosts/browser"
	"github.com/tactus/tactus/hosts/browser/three"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// fewerPixels lets the governor give up pixels before it gives up frames.
var fewerPixels = app.Define("fewer-pixels", func(c *app.Context) (struct{}, error) {
	return struct{}{}, app.Require(c, timeplugin.Plugin).AllowScale(0.5)
}, timeplugin.Plugin)

func main() {
	hud, hudErr := browser.FindCanvas("#hud")
	view, viewErr := browser.FindCanvas("#view")
	if err := errors.Join(hudErr, viewErr); err != nil {
		log.Fatal(err)
	}
	cfg, world := rover3d.Config(canvas2d.New(hud))
	cfg.Plugins = append(cfg.Plugins, three.Plugin, fewerPixels)
	cfg.Settings = append(cfg.Settings, three.Plugin.Configure(func(c *three.Config) { c.Scene, c.Canvas = world, view }))
	roverweb.Main(cfg, hud)
}
