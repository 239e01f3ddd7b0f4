// Command example plays the rover in a desktop window.
//
//	go -C hosts/gio run ./example
package main

import (
	"context"
	"log"
	"os"
	"os/signal"
	"syscall"

	gioapp "gioui.org/app"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/hosts/gio"
)

func main() {
	go func() {
		if err := play(); err != nil {
			log.Fatal(err)
		}
		os.Exit(0)
	}()
	gioapp.Main()
}

func play() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	s := newSurface()
	a, err := tactus.New(rover.Config(s))
	if err != nil {
		return err
	}
	return gio.Run(ctx, a, gio.Options{Canvas: &s.canvas, Title: "Rover", Width: 960, Height: 540})
}
