package gio_test

import (
	"context"
	"image/color"
	"log"
	"os"

	gioapp "gioui.org/app"
	"gioui.org/op/paint"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/gio"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// A window that is green while the space bar is down.
func ExampleRun() {
	a, err := tactus.New(app.Config{})
	if err != nil {
		log.Fatal(err)
	}
	var canvas gio.Canvas
	lamp := a.Input.Bind("lamp", input.Space)
	a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) {
		paint.Fill(canvas.Begin().Ops, color.NRGBA{G: uint8(255 * lamp.Value()), A: 255})
	})
	go func() {
		if err := gio.Run(context.Background(), a, gio.Options{Canvas: &canvas, Title: "Lamp"}); err != nil {
			log.Fatal(err)
		}
		os.Exit(0)
	}()
	gioapp.Main()
}
