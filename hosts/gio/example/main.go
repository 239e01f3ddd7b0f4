// Command example plays the rover in a desktop window.
//
//	go -C hosts/gio run ./example [-record FILE | -watch FILE] [-keys FILE]
package main

import (
	"context"
	"os"

	gioapp "gioui.org/app"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/examples/rover/desktop"
	"github.com/tactus/tactus/hosts/gio"
)

func main() {
	go func() {
		s := newSurface()
		cfg, _ := desktop.Parse(s)
		tactus.Main(cfg, func(ctx context.Context, a *tactus.App) error {
			return gio.Run(ctx, a, gio.Options{Canvas: &s.canvas, Title: "Rover", Width: 960, Height: 540})
		})
		os.Exit(0)
	}()
	gioapp.Main()
}
