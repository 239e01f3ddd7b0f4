package game_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// relic is the state of the game in testdata/v2-*.replay, which has no checksum.
type relic struct {
	Steps, Fired int
	Cells        []int
}

// relicPlugins returns that game. Each of its keys but Space leans on a rule of version 2.
func relicPlugins() (plugins []app.Plugin, state func() relic) {
	var session *game.Session[relic, any]
	var loop *timeplugin.Loop
	var saved game.Saved[relic]
	def := game.Define("relic", game.Game[relic, any]{
		Hz: 100,
		Initialize: func(_ context.Context, setup game.Setup) (relic, error) {
			setup.Input.Bind("fire", input.Space)
			setup.Input.Bind("menu", input.KeyM)
			setup.Input.Bind("checkpoint", input.KeyC)
			setup.Input.Bind("freeze", input.KeyF)
			return relic{Cells: []int{0}}, nil
		},
		Update: func(s relic, f game.Frame) relic {
			s.Steps++
			switch {
			case f.Pressed("fire"):
				s.Fired++
				s.Cells[0]++
			case f.Pressed("menu"):
				f.NewLayer("menu", input.Modal())
			case f.Pressed("checkpoint"):
				session.Restore(saved)
			case f.Pressed("freeze"):
				loop.SetScale(0)
			}
			return s
		},
	})
	saver := app.Define("saver", func(c *app.Context) (struct{}, error) {
		session, loop = app.Require(c, def), app.Require(c, timeplugin.Plugin)
		loop.OnFrame(timeplugin.Layout, func(f timeplugin.Frame) {
			switch f.Number {
			case 1:
				saved = session.Save()
			case 10:
				session.Restore(saved)
			}
		})
		return struct{}{}, nil
	}, def, timeplugin.Plugin)
	return []app.Plugin{saver}, func() relic { return session.State() }
}

// The states are those that the release ended in.
func TestVersion2RecordingsPlayByTheirOwnRules(t *testing.T) {
	for name, want := range map[string]relic{
		"shallow":    {Steps: 24, Cells: []int{2}},
		"layers":     {Steps: 24, Cells: []int{0}},
		"checkpoint": {Steps: 23, Cells: []int{0}},
		"freeze":     {Steps: 16, Cells: []int{0}},
	} {
		plugins, state := relicPlugins()
		_, result, err := replay.PlayFile(t.Context(), "testdata/v2-"+name+".replay", app.Config{Plugins: plugins, OnError: func(error) {}})
		require.NoError(t, err, name)
		assert.Equal(t, replay.Result{Frames: 15}, result, name)
		assert.Equal(t, want, state(), name)
	}
}
