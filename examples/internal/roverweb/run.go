//go:build js && wasm

package roverweb

import (
	"context"
	"syscall/js"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/hosts/browser"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Main plays the rover that cfg describes, with its HUD on canvas.
func Main(cfg tactus.Config, canvas *browser.Canvas) {
	cfg.Settings = append(cfg.Settings, timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
		c.MaxFPS, c.Adaptive.Floor, c.SleepWhenIdle = 144, 30, true
	}))
	tactus.Main(cfg, func(ctx context.Context, a *tactus.App) error {
		a.Time.Once(tactus.Render, func(tactus.Frame) { js.Global().Call("dispatchEvent", js.Global().Get("Event").New("picture")) })
		return browser.Run(ctx, a, browser.Options{Canvas: canvas, UnfocusedFPS: 30})
	})
}
