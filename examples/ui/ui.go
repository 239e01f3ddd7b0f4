package main

import (
	"fmt"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/budget"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

var config = app.Config{
	Plugins: []app.Plugin{uiPlugin},
	Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
		c.SleepWhenIdle, c.IdleAfter = true, 0
	})},
}

// UI is the whole app: a key that opens a Screen.
type UI struct {
	Screen *Screen // nil while none is open
}

var uiPlugin = app.Define("ui", func(c *app.Context) (*UI, error) {
	ui, names := new(UI), makeNames(1_000_000)
	open := app.Require(c, input.Plugin).Bind("open", input.Enter)
	app.Require(c, timeplugin.Plugin).OnFrame(timeplugin.Input, func(timeplugin.Frame) {
		if open.Pressed() {
			ui.Screen = openScreen(c, names)
			ui.Screen.life.Defer(func() { ui.Screen = nil })
		}
	})
	return ui, nil
}, timeplugin.Plugin, input.Plugin, scope.Plugin, anim.Plugin, budget.Plugin)

func makeNames(n int) []string {
	colours := []string{"amber", "blue", "coral", "green", "ivory"}
	animals := []string{"bat", "crane", "fox", "heron", "lynx", "newt", "otter", "wren"}
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprint(colours[i%len(colours)], "-", animals[i%len(animals)], "-", i)
	}
	return names
}
