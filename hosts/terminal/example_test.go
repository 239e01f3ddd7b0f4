package terminal_test

import (
	"context"
	"fmt"

	"github.com/gdamore/tcell/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/hosts/terminal"
	"github.com/tactus/tactus/plugins/input"
)

func ExampleRun() {
	tactus.Main(tactus.Config{}, func(ctx context.Context, a *tactus.App) error {
		var canvas terminal.Canvas
		engine := a.Input.Bind("engine", input.Space)
		a.Time.OnFrame(tactus.Render, func(tactus.Frame) {
			canvas.Clear(tcell.StyleDefault)
			canvas.Text(0, 0, fmt.Sprint("engine on: ", engine.Held()), tcell.StyleDefault)
		})
		options := terminal.Options{
			Canvas:   &canvas,
			Holds:    map[string]terminal.Hold{"engine": {Policy: terminal.Latch}},
			QuitKeys: []input.Key{input.KeyQ},
		}
		options.Screen = simulatePlayer(a, engine)
		return terminal.Run(ctx, a, options)
	})
	// Output: the engine starts
}

// simulatePlayer stands in for a terminal, and for a player who starts the engine and quits.
func simulatePlayer(a *tactus.App, engine *input.Action) tcell.Screen {
	screen := tcell.NewSimulationScreen("")
	a.Time.OnFrame(tactus.Signals, func(f tactus.Frame) {
		switch {
		case f.Number == 1:
			screen.InjectKey(tcell.KeyRune, ' ', tcell.ModNone)
		case engine.Pressed():
			fmt.Println("the engine starts")
			screen.InjectKey(tcell.KeyRune, 'q', tcell.ModNone)
		}
	})
	return screen
}
