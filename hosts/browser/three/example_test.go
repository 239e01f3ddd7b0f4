//go:build js && wasm

package three_test

import (
	"context"
	"errors"
	"log"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/browser"
	"github.com/tactus/tactus/hosts/browser/three"
	"github.com/tactus/tactus/scene"
)

func Example() {
	hud, hudErr := browser.FindCanvas("#hud")
	view, viewErr := browser.FindCanvas("#view")
	if err := errors.Join(hudErr, viewErr); err != nil {
		log.Fatal(err)
	}
	world := scene.New()
	tactus.Main(tactus.Config{
		Plugins:  []app.Plugin{three.Plugin},
		Settings: []app.Setting{three.Plugin.Configure(func(c *three.Config) { c.Scene, c.Canvas = world, view })},
	}, func(ctx context.Context, a *tactus.App) error {
		a.Time.OnFrame(tactus.Render, func(f tactus.Frame) {
			world.Begin()
			world.Put(scene.ID{Name: "box"}, scene.Object{Rotation: scene.Vec{Y: f.Elapsed.Seconds()}})
		})
		return browser.Run(ctx, a, browser.Options{Canvas: hud})
	})
}
