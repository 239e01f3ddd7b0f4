package gio_test

import (
	"context"
	"image/color"
	"os"

	gioapp "gioui.org/app"
	"gioui.org/op/paint"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/hosts/gio"
	"github.com/tactus/tactus/plugins/input"
)

// A window that is green while the space bar is down.
func ExampleRun() {
	go func() {
		tactus.Main(tactus.Config{}, func(ctx context.Context, a *tactus.App) error {
			var canvas gio.Canvas
			lamp := a.Input.Bind("lamp", input.Space)
			a.Time.OnFrame(tactus.Render, func(tactus.Frame) {
				paint.Fill(canvas.Begin().Ops, color.NRGBA{G: uint8(255 * lamp.Value()), A: 255})
			})
			return gio.Run(ctx, a, gio.Options{Canvas: &canvas, Title: "Lamp"})
		})
		os.Exit(0)
	}()
	gioapp.Main()
}
