// Command example plays the rover on Ebitengine. On closing, it prints the final
// state as one line of JSON.
//
//	go -C hosts/ebiten run ./example [-record FILE | -watch FILE] [-keys FILE] [-inspect ADDR]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/examples/rover/desktop"
	ebitenhost "github.com/tactus/tactus/hosts/ebiten"
	"github.com/tactus/tactus/plugins/inspect"
)

func main() {
	s, err := newSurface()
	if err != nil {
		log.Fatal(err)
	}
	addr := flag.String("inspect", "", "serve the inspector's page at this `address`, such as 127.0.0.1:0")
	cfg, _ := desktop.Parse(s)
	if *addr != "" {
		cfg.Plugins = append(cfg.Plugins, inspect.Plugin)
		cfg.Settings = append(cfg.Settings, inspect.Plugin.Configure(func(c *inspect.Config) { c.Addr = *addr }))
	}
	tactus.Main(cfg, func(ctx context.Context, a *tactus.App) error {
		ebiten.SetWindowTitle("Rover")
		ebiten.SetWindowSize(960, 540)
		ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
		if err := ebitenhost.Run(ctx, a, ebitenhost.Options{Canvas: &s.canvas}); err != nil {
			return err
		}
		_, err := fmt.Println(app.Require(a, rover.Game).State().JSON())
		return err
	})
}
