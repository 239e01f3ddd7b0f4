package rewind_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/rewind"
)

var Fall = game.Define("fall", game.Game[int, any]{
	Hz:     50,
	Update: func(depth int, f game.Frame) int { return depth + int(f.Number) },
})

var Past = rewind.For(Fall)

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func Example() {
	a, err := tactus.New(app.Config{Plugins: []app.Plugin{Past}})
	must(err)
	must(a.Start(context.Background()))
	for range 10 {
		a.Time.Step(20)
	}

	history := app.Require(a, Past)
	must(history.Seek(history.Step() - 7)) // the game stands there, and is drawn
	history.Resume()                       // and plays on
	a.Time.Step(20)

	fmt.Println(history.Step(), app.Require(a, Fall).State())
	must(a.Stop(context.Background()))
	// Output: 4 10
}
