package input_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/config"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func started(cfg app.Config) *tactus.App {
	a, err := tactus.New(cfg)
	must(err)
	must(a.Start(context.Background()))
	return a
}

func Example() {
	a := started(app.Config{})
	defer a.Stop(context.Background()) //nolint:errcheck // nothing here can fail to stop

	jump := a.Input.Bind("jump", input.Space, input.GamepadSouth)
	move := a.Input.BindStick("move",
		input.Stick{Left: input.KeyA, Right: input.KeyD, Up: input.KeyW, Down: input.KeyS},
		input.Stick{X: input.GamepadLeftX, Y: input.GamepadLeftY})
	a.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) {
		fmt.Println(jump.Pressed(), jump.Held(), move.Vector())
	})

	a.Input.KeyDown(input.Space)
	a.Time.Step(16)
	a.Input.KeyDown(input.KeyA)
	a.Time.Step(16)
	// Output:
	// true true {0 0}
	// false true {-1 0}
}

func ExampleReader() {
	a := started(app.Config{Plugins: []app.Plugin{fixedstep.Plugin}})
	defer a.Stop(context.Background()) //nolint:errcheck // nothing here can fail to stop
	jump := a.Input.Bind("jump", input.Space)

	reader := a.Input.NewReader()
	_, err := app.Require(a, fixedstep.Plugin).Add(fixedstep.Stepper{Hz: 60, Step: func(s fixedstep.Step) {
		reader.Advance()
		fmt.Println("step", s.Number, reader.Pressed(jump))
	}})
	must(err)

	a.Input.KeyDown(input.Space)
	a.Time.Step(1000.0 / 30)
	// Output:
	// step 1 true
	// step 2 false
}

func ExampleView_Gestures() {
	size := input.Plugin.Configure(func(c *input.Config) { c.Width, c.Height = 1280, 720 })
	a := started(app.Config{Settings: []app.Setting{size}})
	defer a.Stop(context.Background()) //nolint:errcheck // nothing here can fail to stop

	a.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) {
		for g := range a.Input.Gestures() {
			fmt.Println(g.Kind, "at", g.X, g.Y)
		}
	})

	finger := input.Contact{ID: 1, Device: input.Touch, X: 500, Y: 500}
	must(a.Input.Resize(1000, 1000, 2))
	must(a.Input.PointerDown(finger, input.Primary))
	must(a.Input.PointerUp(finger, input.Primary))
	a.Time.Step(16)
	// Output: tap at 640 360
}

func ExampleParseKey() {
	fmt.Println(input.ParseKey("keyw"))
	_, err := input.ParseKey("Spcae")
	fmt.Println(err)
	// Output:
	// KeyW <nil>
	// tactus: there is no key "Spcae"; did you mean "Space"?
}

func ExampleChord() {
	a := started(app.Config{})
	defer a.Stop(context.Background()) //nolint:errcheck // nothing here can fail to stop

	save := a.Input.Bind("save", input.Chord(input.Control, input.KeyS), input.Chord(input.Meta, input.KeyS))
	back := a.Input.Bind("back", input.KeyS)

	a.Input.KeyDown(input.ControlLeft)
	a.Input.KeyDown(input.KeyS)
	a.Time.Step(16)
	fmt.Println(save.Pressed(), back.Pressed())
	// Output: true false
}

func ExampleInput_NewLayer() {
	a := started(app.Config{})
	defer a.Stop(context.Background()) //nolint:errcheck // nothing here can fail to stop
	quit := a.Input.Bind("quit", input.Escape)

	dialog := a.Input.NewLayer("dialog", input.Modal())
	cancel := dialog.Bind("cancel", input.Escape)
	a.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) {
		if cancel.Pressed() {
			dialog.Close()
		}
	})

	for range 2 {
		a.Input.KeyDown(input.Escape)
		a.Input.KeyUp(input.Escape)
		a.Time.Step(16)
		fmt.Println(cancel.Pressed(), quit.Pressed())
	}
	// Output:
	// true false
	// false true
}

func ExampleView_Edit() {
	a := started(app.Config{})
	defer a.Stop(context.Background()) //nolint:errcheck // nothing here can fail to stop

	var name string
	a.Input.SetTyping(true)
	a.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) {
		name = a.Input.Edit(name)
		fmt.Println(name + a.Input.Composing())
	})

	must(a.Input.Type("ab"))
	a.Input.KeyDown(input.Backspace)
	must(a.Input.Type("c"))
	a.Time.Step(16)
	// Output: ac
}

func ExampleBindings() {
	a := started(app.Config{})
	defer a.Stop(context.Background()) //nolint:errcheck // nothing here can fail to stop
	dir, err := os.MkdirTemp("", "game")
	must(err)
	defer os.RemoveAll(dir)
	path, key := filepath.Join(dir, "keys.yaml"), input.KeyA
	a.Input.Bind("jump", input.Space)
	a.Input.BindAxis("turn", input.Axis{Negative: input.KeyA, Positive: input.KeyD})

	if err := config.LoadBindings(path, a.Input.SetBindings); err != nil {
		log.Print(err) // the rest of the file is in force
	}
	if others := a.Input.Bindings().Clashes("jump", key); len(others) > 0 {
		fmt.Println(key, "is also", others)
	}
	must(a.Input.SetBindings(input.Bindings{"jump": {key}}))
	must(config.SaveBindings(path, a.Input.Bindings()))

	text, err := os.ReadFile(path)
	must(err)
	fmt.Print(string(text))
	// Output:
	// KeyA is also [turn.negative]
	// jump: [KeyA]
	// turn.analog: []
	// turn.negative: [KeyA]
	// turn.positive: [KeyD]
}

func ExampleInput_OnPausedPress() {
	a := started(app.Config{})
	defer a.Stop(context.Background()) //nolint:errcheck // nothing here can fail to stop

	a.Input.OnPausedPress(func(e input.Event) {
		if e.Key == input.KeyP {
			a.Lifecycle.Pop("menu")
		}
	})

	a.Lifecycle.Push("menu")
	a.Input.KeyDown(input.KeyP)
	a.Time.Step(16)
	fmt.Println(a.Time.IsPaused())
	// Output: false
}
