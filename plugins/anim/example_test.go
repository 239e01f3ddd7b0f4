package anim_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/scope"
)

func Example() {
	a, err := tactus.New(app.Config{Plugins: []app.Plugin{anim.Plugin}})
	if err != nil {
		log.Fatal(err)
	}
	if err := a.Start(context.Background()); err != nil {
		log.Fatal(err)
	}
	animator, root := app.Require(a, anim.Plugin), app.Require(a, scope.Plugin)

	alpha, y := 0.0, -100.0
	animator.Play(root.New("dialog"), anim.Sequence(
		anim.Parallel(
			anim.To(&alpha, 1, time.Second, motion.EaseOut),
			anim.SpringTo(&y, 0),
		),
		anim.Call(func() { fmt.Println("open") }),
	)).OnEnd(func(o anim.Outcome) { fmt.Println(o) })

	for range 4 {
		a.Time.Step(500)
		fmt.Printf("alpha %.2f, y %.1f\n", alpha, y)
	}
	// Output:
	// alpha 0.68, y 7.5
	// alpha 1.00, y 0.2
	// alpha 1.00, y -0.1
	// open
	// finished
	// alpha 1.00, y 0.0
}
