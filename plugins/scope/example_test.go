package scope_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func Example() {
	a, err := tactus.New(app.Config{Plugins: []app.Plugin{scope.Plugin}})
	if err != nil {
		log.Fatal(err)
	}
	if err := a.Start(context.Background()); err != nil {
		log.Fatal(err)
	}
	root := app.Require(a, scope.Plugin)

	world, menu := root.New("world"), root.New("menu")
	world.SetScale(0.1) // slow motion, while the menu is open
	menu.Defer(func() { world.SetScale(1) })
	menu.After(time.Second, menu.Close)
	fuse := world.After(3*time.Second, func() { fmt.Println("boom") })

	for range 2 {
		a.Time.StepDuration(time.Second)
		left, _ := fuse.Left()
		fmt.Println(left)
	}
	world.Close() // and the fuse with it
	a.Time.StepDuration(time.Minute)
	// Output:
	// 2.9s
	// 1.9s
}

func ExampleStates() {
	tactus.Main(tactus.Config{Plugins: []app.Plugin{scope.Plugin}}, func(ctx context.Context, a *tactus.App) error {
		screens := scope.NewStates[string](app.Require(a, scope.Plugin), "screens")
		screens.On("game", func(s *scope.Scope) {
			s.After(20*time.Millisecond, func() { screens.Push("menu") })
			s.Defer(func() { fmt.Println("the game is over") })
		})
		screens.On("menu", func(s *scope.Scope) {
			s.Once(timeplugin.Render, func(timeplugin.Frame) { fmt.Println("the menu covers the game") })
			s.After(20*time.Millisecond, func() { screens.Set("credits") })
		})
		screens.On("credits", func(*scope.Scope) { a.Quit() })
		screens.Set("game")
		return a.Run(ctx)
	})
	// Output:
	// the menu covers the game
	// the game is over
}
