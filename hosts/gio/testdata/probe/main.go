// Command probe is an app with no game, for the end-to-end tests. It sleeps when
// idle, prints what it hears, and answers each line of its input through a post.
package main

import (
	"bufio"
	"context"
	"fmt"
	"image/color"
	"log"
	"os"
	"time"

	gioapp "gioui.org/app"
	"gioui.org/op/paint"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/gio"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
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
	a, err := tactus.New(app.Config{Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
		c.SleepWhenIdle, c.IdleAfter = true, 100*time.Millisecond
	})}})
	if err != nil {
		return err
	}
	fire, strokes := a.Input.Bind("fire", input.KeyF), 0
	a.Input.OnEvent(func(e input.Event) {
		switch e.Kind {
		case input.EventKeyDown:
			strokes++
			fmt.Println("stroke", strokes)
		case input.EventResize:
			fmt.Println("size", e.X*e.Value, e.Y*e.Value)
		case input.EventPointerDown:
			fmt.Println("click", e.X*a.Input.Viewport().PixelRatio, e.Y*a.Input.Viewport().PixelRatio, e.Buttons)
		}
	})
	a.Lifecycle.OnChange(func(c lifecycle.Change) { fmt.Println("reasons", c.Reasons) })
	var canvas gio.Canvas
	a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) {
		for range fire.Presses() {
			fmt.Println("pressed")
		}
		for range fire.Releases() {
			fmt.Println("released")
		}
		paint.Fill(canvas.Begin().Ops, color.NRGBA{G: 0x80, A: 0xff})
	})

	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			switch line := lines.Text(); line {
			case "quit":
				a.Quit()
			case "cancel":
				cancel()
			case "frames":
				fmt.Println("frames", a.Time.Snapshot().Number)
			default:
				_ = a.Time.Post(func() { fmt.Println("posted", line) })
			}
		}
	}()
	err = gio.Run(ctx, a, gio.Options{Canvas: &canvas, Title: "probe", Width: 320, Height: 200})
	fmt.Println("the app is", a.State())
	return err
}
