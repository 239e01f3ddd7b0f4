//go:build js && wasm

package browser_test

import (
	"context"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/hosts/browser"
)

func Example() {
	tactus.Main(tactus.Config{}, func(ctx context.Context, a *tactus.App) error {
		canvas, err := browser.FindCanvas("canvas")
		if err != nil {
			return err
		}
		a.Time.OnFrame(tactus.Render, func(tactus.Frame) {
			pointer := a.Input.Pointer()
			canvas.Begin(a.Input.Viewport()).Call("fillRect", pointer.X, pointer.Y, 20, 20)
		})
		return browser.Run(ctx, a, browser.Options{Canvas: canvas, UnfocusedFPS: 30})
	})
}
