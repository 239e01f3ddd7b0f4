package terminal_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gdamore/tcell/v2"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/terminal"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func ExampleRun() {
	a, err := tactus.New(app.Config{})
	if err != nil {
		log.Fatal(err)
	}
	var canvas terminal.Canvas
	engine := a.Input.Bind("engine", input.Space)
	a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) {
		canvas.Clear(tcell.StyleDefault)
		canvas.Text(0, 0, fmt.Sprint("engine on: ", engine.Held()), tcell.StyleDefault)
	})
	options := terminal.Options{
		Canvas:   &canvas,
		Holds:    map[string]terminal.Hold{"engine": {Policy: terminal.Latch}},
		QuitKeys: []input.Key{input.KeyQ},
	}

	// A simulated screen and player stand in for the real ones.
	screen := tcell.NewSimulationScreen("")
	options.Screen = screen
	a.Time.OnFrame(timeplugin.Signals, func(f timeplugin.Frame) {
		switch {
		case f.Number == 1:
			screen.InjectKey(tcell.KeyRune, ' ', tcell.ModNone)
		case engine.Pressed():
			fmt.Println("the engine starts")
			screen.InjectKey(tcell.KeyRune, 'q', tcell.ModNone)
		}
	})

	if err := terminal.Run(context.Background(), a, options); err != nil {
		log.Fatal(err)
	}
	fmt.Println("the app is", a.State())
	// Output:
	// the engine starts
	// the app is stopped
}
