package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/config"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/input"
)

// benchInputGrowth times each operation that takes a collection, with 100 items and with 1,000.
func benchInputGrowth(t *table) {
	dir, err := os.MkdirTemp("", "bindings")
	check(err)
	defer func() { check(os.RemoveAll(dir)) }()
	grows := func(measure string, prepare func(a *tactus.App, keys []input.Key) (op func())) {
		sized := func(n int) (_ contender, stop func()) {
			a, stop := start(app.Config{Plugins: []app.Plugin{cues.Plugin}})
			keys := make([]input.Key, n)
			for i := range keys {
				keys[i] = input.Key(fmt.Sprint("Button", i))
				a.Input.Bind(string(keys[i]), keys[i])
			}
			return repeat(1000/n, prepare(a, keys)), stop
		}
		large, stopLarge := sized(1000)
		defer stopLarge()
		usual, stopUsual := sized(100)
		defer stopUsual()
		r := race(21, large, usual)
		t.within(measure+", 1,000", r[0], "100", r[1], 15)
	}

	grows("a layer of actions, opened and closed", func(a *tactus.App, keys []input.Key) func() {
		return func() {
			layer := a.Input.NewLayer("menu")
			for _, key := range keys {
				layer.Bind(string(key), key)
			}
			layer.Close()
		}
	})
	grows("Bind and Keys, of one action's keys", func(a *tactus.App, keys []input.Key) func() {
		return func() { a.Input.Bind("any", keys...).Keys() }
	})
	grows("Bindings, Clashes and SetBindings, of entries", func(a *tactus.App, _ []input.Key) func() {
		return func() {
			bindings := a.Input.Bindings()
			bindings.Clashes("", input.KeyW)
			check(a.Input.SetBindings(bindings))
		}
	})
	grows("LoadBindings, of lines", func(a *tactus.App, keys []input.Key) func() {
		path := filepath.Join(dir, fmt.Sprint(len(keys)))
		check(config.SaveBindings(path, a.Input.Bindings()))
		return func() { check(config.LoadBindings(path, a.Input.SetBindings)) }
	})
	grows("a frame of taps, typing and moves", func(a *tactus.App, keys []input.Key) func() {
		reader := a.Input.NewReader()
		return func() {
			for i, key := range keys {
				a.Input.KeyDown(key)
				a.Input.KeyUp(key)
				check(a.Input.Type("a"))
				check(a.Input.PointerMove(input.Contact{X: float64(i)}))
			}
			a.Time.Step(16)
			reader.Advance()
			reader.Edit("")
		}
	})
	grows("Define, Loop and Stop, of cues", func(a *tactus.App, keys []input.Key) func() {
		player, sounds, round := app.Require(a, cues.Plugin), make([]cues.Sound, len(keys)), 0
		return func() {
			round++
			for i := range sounds {
				sounds[i] = cues.Sound{Name: fmt.Sprint(round, i), Tone: cues.Tone{Frequency: 440, Duration: time.Second}}
			}
			check(player.Define(context.Background(), sounds...))
			for _, sound := range sounds {
				player.Loop(sound.Name)
				player.Stop(sound.Name)
			}
		}
	})
}
