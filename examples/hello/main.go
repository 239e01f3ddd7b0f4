// Command hello is the README's program: a dot that crosses the terminal until Ctrl-C.
package main

import (
	"context"
	"fmt"

	"github.com/tactus/tactus"
)

func main() {
	tactus.Main(tactus.Config{}, func(ctx context.Context, a *tactus.App) error {
		x := 0.0
		a.Time.OnFrame(tactus.Animate, func(f tactus.Frame) {
			x += 20 * f.Delta.Seconds() // 20 columns a second, at any frame rate
		})
		a.Time.OnFrame(tactus.Render, func(tactus.Frame) {
			fmt.Printf("\r%*s\x1b[K", 1+int(x)%60, "●")
		})
		a.Time.KeepAwake() // it never stands still, so do not idle
		return a.Run(ctx)  // 60 frames a second, until Ctrl-C
	})
}
