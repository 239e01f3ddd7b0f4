// Command example plays the rover on Ebitengine. On closing, it prints the final
// state as one line of JSON.
//
//	go -C hosts/ebiten run ./example [-record FILE]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"syscall"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/rover"
	ebitenhost "github.com/tactus/tactus/hosts/ebiten"
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func main() {
	record := flag.String("record", "", "record the run to `FILE`, for examples/rover/replay")
	flag.Parse()
	log.SetFlags(0)
	if err := play(*record); err != nil {
		log.Fatal(err)
	}
}

func play(record string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	s, err := newSurface()
	if err != nil {
		return err
	}
	cfg := rover.Config(s)
	cfg.Settings = append(cfg.Settings, timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.SleepWhenIdle = true }))
	a, err := tactus.New(replay.Record(cfg, record))
	if err != nil {
		return err
	}

	ebiten.SetWindowTitle("Rover")
	ebiten.SetWindowSize(960, 540)
	ebiten.SetWindowResizingMode(ebiten.WindowResizingModeEnabled)
	if err := ebitenhost.Run(ctx, a, ebitenhost.Options{Canvas: &s.canvas}); err != nil {
		return err
	}
	_, err = fmt.Println(app.Require(a, rover.Game).State().JSON())
	return err
}
