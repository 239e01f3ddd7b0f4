// Command hello is the README's program: a dot that crosses the terminal until Ctrl-C.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/signal"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func main() {
	a, err := tactus.New(app.Config{})
	if err != nil {
		log.Fatal(err)
	}

	x := 0.0
	a.Time.OnFrame(timeplugin.Animate, func(f timeplugin.Frame) {
		x += 20 * f.Delta.Seconds() // 20 columns a second, at any frame rate
	})
	a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) {
		fmt.Printf("\r%*s\x1b[K", 1+int(x)%60, "●")
	})
	a.Time.KeepAwake() // it never stands still, so do not idle

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := a.Run(ctx); err != nil { // 60 frames a second, until Ctrl-C
		log.Print(err)
	}
}
