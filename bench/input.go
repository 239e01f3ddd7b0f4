package main

import (
	"context"
	"fmt"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func inputBenchmarks() []benchmark {
	return []benchmark{{"input", "feeding and reading actions and the pointer", benchInput}}
}

func benchInput(t *table) {
	a, stop := start(app.Config{})
	defer stop()
	keys, actions := make([]input.Key, 100), make([]*input.Action, 100)
	for i := range keys {
		keys[i] = input.Key(fmt.Sprint("Button", i))
		actions[i] = a.Input.Bind(string(keys[i]), keys[i])
	}
	seen, n := 0.0, 0
	a.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) {
		for _, action := range actions {
			seen += float64(action.Presses()) + action.Value()
		}
		for s := range a.Input.Samples() {
			seen += s.X
		}
	})
	busy := repeat(200, func() {
		for range 5 {
			n++
			a.Input.KeyDown(keys[(n+10)%len(keys)])
			a.Input.KeyUp(keys[n%len(keys)])
			check(a.Input.PointerMove(input.Contact{X: float64(n % 1000)}))
			check(a.Input.Scroll(0, 1))
		}
		a.Time.Step(16)
	})
	t.plain("a frame with 100 actions and 20 events", race(101, busy)[0])
	t.atMost("allocations in that frame", allocations(busy), count(0))

	r := race(101, emptyFrames(timeplugin.Plugin, input.Plugin), emptyFrames(timeplugin.Plugin))
	t.within("an empty frame, nothing bound", r[0], "without the plugin", r[1], 0)
}

// emptyFrames steps an app of only these plugins, none of which needs stopping.
func emptyFrames(plugins ...app.Plugin) contender {
	a, err := app.New(app.Config{Plugins: plugins})
	check(err)
	check(a.Start(context.Background()))
	loop := app.Require(a, timeplugin.Plugin)
	return repeat(10_000, func() { loop.Step(16) })
}
