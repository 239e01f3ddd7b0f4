// Command widgets shows Gio's widgets beside scopes and springs. Each note that
// is sent springs in, counts down and leaves. The pointer holds a note's clock,
// and a switch slows them all.
//
//	go -C hosts/gio run ./example/widgets
package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	gioapp "gioui.org/app"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/gio"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func main() {
	go func() {
		if err := run(); err != nil {
			log.Fatal(err)
		}
		os.Exit(0)
	}()
	gioapp.Main()
}

func run() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	onDemand := timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.SleepWhenIdle, c.IdleAfter = true, 0 })
	a, err := tactus.New(app.Config{Plugins: []app.Plugin{scope.Plugin, anim.Plugin}, Settings: []app.Setting{onDemand}})
	if err != nil {
		return err
	}
	b := &board{scope: app.Require(a, scope.Plugin).New("board"), animator: app.Require(a, anim.Plugin)}
	b.add("Type a note and press Enter")
	b.add("Point at one to hold it, or click it away")
	return gio.Run(ctx, a, gio.Options{Widgets: newView(b).layout, VSync: true, Title: "Notes", Width: 520, Height: 360})
}
