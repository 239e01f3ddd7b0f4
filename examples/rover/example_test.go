package rover_test

import (
	"context"
	"fmt"
	"log"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/plugins/input"
)

func Example() {
	a, err := tactus.New(rover.Config(nil))
	if err != nil {
		log.Fatal(err)
	}
	err = a.RunWith(context.Background(), func(context.Context) error {
		a.Input.KeyDown(input.ArrowUp)
		for range 30 {
			a.Time.Step(1000.0 / 60)
		}
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	s := app.Require(a, rover.Game).State()
	fmt.Printf("%s at %.0f, %.0f with %.1f fuel\n", s.Screen, s.Position.X, s.Position.Y, s.Fuel)
	// Output: driving at 320, 257 with 98.8 fuel
}
