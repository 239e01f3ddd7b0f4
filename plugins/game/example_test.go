package game_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strconv"
	"strings"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
)

type Walker struct{ X float64 }

var Walk = game.Define("walk", game.Game[Walker, io.Writer]{
	Initialize: func(_ context.Context, setup game.Setup) (Walker, error) {
		setup.Input.Bind("walk", input.ArrowRight, input.KeyD)
		return Walker{}, nil
	},
	Update: func(w Walker, f game.Frame) Walker {
		if f.Held("walk") {
			w.X += 20 * f.Delta.Seconds()
		}
		return w
	},
	Render: func(w Walker, _ game.View, out io.Writer) {
		fmt.Fprintln(out, strings.Repeat(".", int(w.X))+"@")
	},
	Diagnostics: []game.Diagnostic[Walker]{
		{Name: "x", Read: func(w Walker) string { return fmt.Sprint(w.X) }},
	},
	Commands: []game.Command[Walker]{
		{Name: "warp", Run: func(w Walker, args []string) (_ Walker, err error) {
			w.X, err = strconv.ParseFloat(strings.Join(args, " "), 64)
			return w, err
		}},
	},
})

func started(cfg app.Config) *tactus.App {
	a, err := tactus.New(cfg)
	if err == nil {
		err = a.Start(context.Background())
	}
	if err != nil {
		log.Fatal(err)
	}
	return a
}

func stop(a *tactus.App) {
	if err := a.Stop(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func Example() {
	a := started(app.Config{
		Plugins:  []app.Plugin{Walk},
		Settings: []app.Setting{Walk.Configure(func(c *game.Config[io.Writer]) { c.Surface = os.Stdout })},
	})
	defer stop(a)

	a.Time.Step(100)
	a.Input.KeyDown(input.KeyD)
	a.Time.Step(100)
	a.Time.Step(100)
	// Output:
	// @
	// ..@
	// ....@
}

func ExampleSession_SetState() {
	a := started(app.Config{Plugins: []app.Plugin{Walk}})
	defer stop(a)

	session := app.Require(a, Walk)
	session.SetState(Walker{X: 5})
	a.Input.KeyDown(input.ArrowRight)
	a.Time.Step(500)
	fmt.Println(session.State().X)
	// Output: 15
}

func ExampleTools() {
	a := started(app.Config{Plugins: []app.Plugin{Walk}})
	defer stop(a)

	tools := app.Require(a, game.Plugin)
	if err := tools.Run("warp", "7"); err != nil {
		fmt.Println(err)
	}
	for _, reading := range tools.Diagnostics() {
		fmt.Println(reading.Name, reading.Value)
	}
	// Output: x 7
}
