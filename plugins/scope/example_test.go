package scope_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/scope"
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
