// Command widgets shows a list of colours under Gio's own widgets. Drag the list and let
// go, and it coasts. Rows animate out and in as you filter them, click one away or
// restore them all. A switch slows everything down.
//
//	go -C hosts/gio run ./example/widgets
package main

import (
	"context"
	"os"

	gioapp "gioui.org/app"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/gio"
	"github.com/tactus/tactus/plugins/anim"
)

var config = tactus.Config{Plugins: []app.Plugin{anim.Plugin}, Settings: []app.Setting{tactus.OnDemand()}}

func main() {
	go func() {
		tactus.Main(config, func(ctx context.Context, a *tactus.App) error {
			return gio.Run(ctx, a, gio.Options{Widgets: newView(newList(a)).layout, VSync: true, Title: "Colours", Width: 520, Height: 420})
		})
		os.Exit(0)
	}()
	gioapp.Main()
}
