package game_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
)

// Pond is a game in which a fish darts somewhere else every second.
type Pond struct {
	Paused bool
	Menu   motion.Spring // how far the pause menu has slid in

	Tempo    game.Tempo
	Fish     motion.Tween
	Was      float64       // where the fish was a step ago
	NextDart time.Duration // a timer is the time that it has left
	Seed     uint64        // with Draws, the random numbers
	Draws    uint64
}

func (p *Pond) random() float64 {
	p.Draws++
	return rand.New(rand.NewPCG(p.Seed, p.Draws)).Float64()
}

func (p *Pond) advanceWorld(dt time.Duration) {
	p.Was = p.Fish.Value()
	p.Fish.Advance(dt)
	if p.NextDart -= dt; p.NextDart <= 0 {
		p.NextDart += time.Second
		p.Fish = motion.Tween{From: p.Fish.Value(), To: 100 * p.random(), Duration: 400 * time.Millisecond, Ease: motion.EaseOut}
	}
}

var Fishing = game.Define("fishing", game.Game[Pond, io.Writer]{
	Hz: 50,
	Initialize: func(_ context.Context, setup game.Setup) (Pond, error) {
		setup.Input.Bind("pause", input.Escape)
		setup.Input.Bind("focus", input.ShiftLeft)
		return Pond{Seed: setup.Seed}, nil
	},
	Update: func(p Pond, f game.Frame) Pond {
		if f.Pressed("pause") {
			p.Paused, p.Menu.Target = !p.Paused, 1-p.Menu.Target
		}
		p.Menu.Advance(f.Delta) // the menu always moves at full speed
		slowdown := 1
		if p.Paused {
			slowdown = 0
		} else if f.Held("focus") {
			slowdown = 4
		}
		if p.Tempo.Step(slowdown) {
			p.advanceWorld(f.Delta)
		}
		return p
	},
	Render: func(p Pond, view game.View, out io.Writer) {
		fmt.Fprintln(out, p.Was+(p.Fish.Value()-p.Was)*p.Tempo.Alpha(view))
	},
	AtRest: func(p Pond) bool { return p.Paused && p.Menu.AtRest() },
})

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func ExampleSession_Save() {
	a := started(app.Config{Plugins: []app.Plugin{Fishing}})
	defer stop(a)
	play := func(steps int) {
		for range steps {
			a.Time.Step(20)
		}
	}
	session := app.Require(a, Fishing)
	play(10)

	file, err := json.Marshal(session.Save())
	must(err)
	play(100)
	first := session.Save()

	var saved game.Saved[Pond]
	must(json.Unmarshal(file, &saved))
	session.Restore(saved)
	play(100)
	fmt.Println(session.Save() == first, first.Steps, first.Elapsed)
	// Output: true 110 2.2s
}

// The world slows down and stands still, while its menu keeps moving.
func Example_pauseAndSlowMotion() {
	a := started(app.Config{Plugins: []app.Plugin{Fishing}})
	defer stop(a)
	a.Time.Step(20)
	for _, key := range []input.Key{input.ShiftLeft, input.Escape} {
		a.Input.KeyDown(key)
		for range 100 {
			a.Time.Step(20)
		}
		pond := app.Require(a, Fishing).State()
		fmt.Println(pond.NextDart, pond.Menu.Value)
	}
	// Output:
	// 480ms 0
	// 480ms 1
}

// A settings screen waits for a key, and gives it to an action.
func ExampleFrame_AnyKey() {
	type Settings struct{ Choosing bool }
	screen := game.Define("settings", game.Game[Settings, any]{
		Initialize: func(context.Context, game.Setup) (Settings, error) { return Settings{Choosing: true}, nil },
		Update: func(s Settings, f game.Frame) Settings {
			if key, pressed := f.AnyKey(); pressed && s.Choosing {
				f.Bind("jump", key)
				s.Choosing = false
			}
			return s
		},
	})
	a := started(app.Config{Plugins: []app.Plugin{screen}})
	defer stop(a)
	a.Input.KeyDown(input.KeyJ)
	a.Time.Step(16)
	fmt.Println(a.Input.ActionsOf(input.KeyJ))
	// Output: [jump]
}
