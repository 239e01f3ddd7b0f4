package fixedstep_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/fixedstep"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func startApp(settings ...app.Setting) (a *tactus.App, stop func()) {
	a = must(tactus.New(app.Config{Plugins: []app.Plugin{fixedstep.Plugin}, Settings: settings}))
	must(0, a.Start(context.Background()))
	return a, func() { must(0, a.Stop(context.Background())) }
}

func Example() {
	a, stop := startApp()
	defer stop()

	var previous, current, drawn float64
	remove, err := app.Require(a, fixedstep.Plugin).Add(fixedstep.Stepper{
		Name: "physics",
		Hz:   50,
		Step: func(s fixedstep.Step) {
			previous, current = current, current+100*s.Delta.Seconds()
		},
		After: func(b fixedstep.Batch) {
			drawn = previous + (current-previous)*b.Alpha
		},
	})
	if err != nil {
		log.Panic(err)
	}
	defer remove()

	for range 3 {
		a.Time.Step(25)
		fmt.Printf("at %.1f, drawn at %.1f\n", current, drawn)
	}
	// Output:
	// at 2.0, drawn at 0.5
	// at 4.0, drawn at 3.0
	// at 6.0, drawn at 5.5
}

func ExampleWorld_Wait() {
	a, stop := startApp(fixedstep.Plugin.Configure(func(c *fixedstep.Config) { c.Mode = fixedstep.Worker }))
	defer stop()
	world, ctx := app.Require(a, fixedstep.Plugin), context.Background()
	steps := 0
	must(world.Add(fixedstep.Stepper{Hz: 50, Step: func(fixedstep.Step) { steps++ }}))

	a.Time.Step(100)
	if err := world.Wait(ctx); err != nil {
		log.Panic(err)
	}
	fmt.Println(steps)
	// Output: 5
}

func ExampleWorld_Replace() {
	a, stop := startApp()
	defer stop()
	world := app.Require(a, fixedstep.Plugin)
	must(world.Add(fixedstep.Stepper{Hz: 50, After: func(b fixedstep.Batch) { fmt.Println(b.Steps, "steps") }}))

	// A handicap: the world runs at half speed, and the rest of the app does not.
	restore := world.Replace(func(span fixedstep.Span, steppers func(fixedstep.Span)) {
		span.Delta /= 2
		steppers(span)
	})
	defer restore()

	a.Time.Step(120)
	// Output: 3 steps
}

func ExampleStepper_lockstep() {
	a, stop := startApp()
	defer stop()
	var inputs []string // one for each step, once every player has sent theirs

	lockstep := fixedstep.Stepper{
		Hz:    50,
		Ready: func() int { return len(inputs) },
		Step: func(s fixedstep.Step) {
			fmt.Println("step", s.Number, inputs[0])
			inputs = inputs[1:]
		},
	}
	must(app.Require(a, fixedstep.Plugin).Add(lockstep))

	inputs = append(inputs, "left")
	a.Time.Step(60) // time for three steps
	fmt.Println("waiting")
	inputs = append(inputs, "jump", "right")
	a.Time.Step(0)
	// Output:
	// step 1 left
	// waiting
	// step 2 jump
	// step 3 right
}

func ExampleCoordinator() {
	physics := fixedstep.Stepper{Hz: 50, Step: func(s fixedstep.Step) { fmt.Println("step", s.Number) }}

	c, err := fixedstep.NewCoordinator(fixedstep.Config{Overrun: fixedstep.Carry})
	if err != nil {
		log.Fatal(err)
	}
	if _, err := c.Add(physics); err != nil {
		log.Fatal(err)
	}
	if err := c.Advance(45*time.Millisecond, 1); err != nil {
		log.Fatal(err)
	}
	// Output:
	// step 1
	// step 2
}

type Room struct {
	name  string
	steps int
}

func (r *Room) Step(fixedstep.Step) error {
	if r.steps++; r.name == "attic" {
		panic("a bug")
	}
	return nil
}

func (r *Room) Close(error) { fmt.Println("closing", r.name) }

func ExamplePool_ForEach() {
	a, stop := startApp()
	defer stop()
	rooms := []*Room{{name: "lobby"}, {name: "attic"}, {name: "arena"}}

	pool := fixedstep.Pool[*Room]{Cores: fixedstep.AllCores}
	stepRooms := func(s fixedstep.Step) {
		err := pool.ForEach(rooms, s, (*Room).Step)
		if failed, ok := errors.AsType[*fixedstep.ForEachError](err); ok {
			for _, f := range slices.Backward(failed.Failures) {
				rooms[f.Index].Close(f.Err)
				rooms = slices.Delete(rooms, f.Index, f.Index+1)
			}
		}
	}

	must(app.Require(a, fixedstep.Plugin).Add(fixedstep.Stepper{Name: "rooms", Hz: 60, Step: stepRooms}))
	a.Time.Step(50)
	for _, room := range rooms {
		fmt.Println(room.name, room.steps)
	}
	// Output:
	// closing attic
	// lobby 3
	// arena 3
}
