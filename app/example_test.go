package app_test

import (
	"context"
	"fmt"
	"log"

	"github.com/samber/do/v2"

	"github.com/tactus/tactus/app"
)

type ScoreConfig struct{ Bonus int }

func (c ScoreConfig) Validate() error {
	if c.Bonus < 0 {
		return app.BadField("Bonus", c.Bonus, "0 or more")
	}
	return nil
}

type Score struct {
	total, bonus int
	changed      *app.Event[int]
}

func (s *Score) Add(points int) {
	s.total += points + s.bonus
	s.changed.Emit(s.total)
}

func (s *Score) OnChange(listener func(total int)) (remove func()) { return s.changed.On(listener) }

var ScorePlugin = app.DefineWith("score",
	func() ScoreConfig { return ScoreConfig{Bonus: 1} },
	func(c *app.Context, cfg ScoreConfig) (*Score, error) {
		return &Score{bonus: cfg.Bonus, changed: app.NewEvent[int](c, "change")}, nil
	})

var BoardPlugin = app.Define("board", func(c *app.Context) (struct{}, error) {
	app.Require(c, ScorePlugin).OnChange(func(total int) { fmt.Println("score:", total) })
	return struct{}{}, nil
}, ScorePlugin)

// The board declares the score, so listing the board is enough.
func Example() {
	a, err := app.New(app.Config{
		Plugins:  []app.Plugin{BoardPlugin},
		Settings: []app.Setting{ScorePlugin.Configure(func(c *ScoreConfig) { c.Bonus = 5 })},
	})
	if err != nil {
		log.Fatal(err)
	}
	app.Require(a, ScorePlugin).Add(10)
	// Output: score: 15
}

func ExampleBadField() {
	_, err := app.New(app.Config{
		Plugins:  []app.Plugin{ScorePlugin},
		Settings: []app.Setting{ScorePlugin.Configure(func(c *ScoreConfig) { c.Bonus = -1 })},
	})
	fmt.Println(err)
	// Output: tactus: cannot build the app: plugin "score": config: Bonus is -1; it must be 0 or more
}

type Store struct{}

func (*Store) Shutdown() { fmt.Println("store closed") }

// A service outlives every plugin, so a stop hook can still use it.
func ExampleService() {
	saver := app.Define("saver", func(c *app.Context) (*Store, error) {
		c.OnStop(func(context.Context) error {
			fmt.Println("saving")
			return nil
		})
		return app.Service[*Store](c)
	})
	a, err := app.New(app.Config{
		Plugins: []app.Plugin{saver},
		Services: func(i do.Injector) {
			do.Provide(i, func(do.Injector) (*Store, error) { return new(Store), nil })
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	ctx := context.Background()
	if err := a.Start(ctx); err != nil {
		log.Fatal(err)
	}
	if err := a.Stop(ctx); err != nil {
		log.Fatal(err)
	}
	// Output:
	// saving
	// store closed
}
