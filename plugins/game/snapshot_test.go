package game_test

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/tactustest"
)

func play[S any](t *testing.T, g game.Game[S, any]) (*tactustest.App, *game.Session[S, any]) {
	t.Helper()
	def := game.Define("test", g)
	a := tactustest.Start(t, app.Config{Plugins: []app.Plugin{def}})
	return a, app.Require(a, def)
}

func TestASaveCanBeRestoredTwice(t *testing.T) {
	type unit struct{ health int }
	type army struct {
		trail        []int
		kills        map[string]int
		leader, hero *unit
	}
	a, session := play(t, game.Game[army, any]{
		Initialize: func(context.Context, game.Setup) (army, error) {
			u := new(unit)
			return army{[]int{0}, map[string]int{}, u, u}, nil
		},
		Update: func(s army, _ game.Frame) army {
			s.trail[0]++
			s.kills["rat"]++
			s.leader.health++
			return s
		},
	})
	a.Frames(3)
	saved := session.Save()
	for range 2 {
		a.Frames(5)
		session.Restore(saved)
		s := session.State()
		assert.Equal(t, army{[]int{3}, map[string]int{"rat": 3}, &unit{3}, &unit{3}}, s)
		assert.Same(t, s.leader, s.hero)
	}
}

func TestAGamesOwnCloneMakesItsSaves(t *testing.T) {
	type world struct{ cells, atlas []int }
	a, session := play(t, game.Game[world, any]{
		Initialize: func(context.Context, game.Setup) (world, error) { return world{[]int{0}, []int{7}}, nil },
		Update:     func(s world, _ game.Frame) world { s.cells[0]++; return s },
		Clone:      func(s world) world { return world{slices.Clone(s.cells), s.atlas} },
	})
	saved := session.Save()
	a.Frames(2)
	assert.Equal(t, []int{0}, saved.State.cells)
	assert.Same(t, &session.State().atlas[0], &saved.State.atlas[0])
}

func TestDiffNamesEachPlace(t *testing.T) {
	type ship struct{ Fuel, hull int }
	type fleet struct{ Ships []ship }
	a, b := fleet{[]ship{{}, {}, {3, 1}}}, fleet{[]ship{{}, {}, {4, 2}}}
	assert.Empty(t, game.Diff(a, a))
	assert.Equal(t, []game.Difference{{Path: "Ships[2].Fuel", A: "3", B: "4"}, {Path: "Ships[2].hull", A: "1", B: "2"}}, game.Diff(a, b))
	assert.Equal(t, "Ships[2].Fuel: 3 != 4", game.Diff(a, b)[0].String())
}

type menus struct {
	Fired, Closed int
	menu          *input.Layer
}

var menuGame = game.Game[menus, any]{
	Initialize: func(_ context.Context, setup game.Setup) (menus, error) {
		controls := setup.Input.NewLayer("controls")
		controls.Bind("fire", input.Space)
		controls.Bind("menu", input.KeyM)
		return menus{}, nil
	},
	Update: func(s menus, f game.Frame) menus {
		switch {
		case f.Pressed("fire"):
			s.Fired++
		case f.Pressed("menu"):
			s.menu = f.NewLayer("menu", input.Modal())
			s.menu.Bind("close", input.Escape)
		case s.menu != nil && f.Pressed("close"):
			s.menu.Close()
			s.menu, s.Closed = nil, s.Closed+1
		}
		return s
	},
}

func TestTheGamesLayersFollowItsState(t *testing.T) {
	a, session := play(t, menuGame)
	hears := func() bool {
		before := session.State().Fired
		a.Press(input.Space)
		return session.State().Fired > before
	}
	overlay := a.Input.NewLayer("overlay")
	overlay.Bind("stats", input.F3)
	playing := session.Save()
	a.Press(input.KeyM)
	inMenu := session.Save()
	require.False(t, hears())

	for range 2 {
		session.Restore(playing)
		assert.True(t, hears())
		session.Restore(inMenu)
		assert.False(t, hears())
		a.Press(input.Escape)
		assert.Equal(t, 1, session.State().Closed)
		assert.True(t, hears())
		a.Press(input.KeyM) // another layer of the same name
	}

	var old game.Saved[menus]
	require.NoError(t, json.Unmarshal([]byte(`{"State":{"Fired":9},"Steps":5000,"Elapsed":1}`), &old))
	session.Restore(old)
	assert.True(t, hears(), "a save that names no layer closes the menu, and leaves the controls")
	assert.Equal(t, []string{"stats"}, a.Input.ActionsOf(input.F3), "a layer that is not the game's stays")
}

func TestASaveOutlivesManyLayers(t *testing.T) {
	a, session := play(t, menuGame)
	for range 400 {
		a.Press(input.KeyM)
		a.Press(input.Escape)
	}
	a.Press(input.KeyM)
	inMenu := session.Save()
	a.Press(input.Escape)
	session.Restore(inMenu)
	a.Press(input.Escape)
	a.Press(input.Space)
	assert.Equal(t, menus{Fired: 1, Closed: 401}, session.State())
}

func TestTheSeedIsRandomUnlessFixedAndIsRecorded(t *testing.T) {
	def := game.Define("dice", game.Game[uint64, any]{
		Initialize: func(_ context.Context, setup game.Setup) (uint64, error) { return setup.Seed, nil },
		Update:     func(seed uint64, _ game.Frame) uint64 { return seed },
	})
	cfg := app.Config{Plugins: []app.Plugin{def}}
	seedOf := func(cfg app.Config) uint64 { return app.Require(tactustest.Start(t, cfg), def).State() }
	assert.NotEqual(t, seedOf(cfg), seedOf(cfg))
	assert.EqualValues(t, 7, seedOf(app.Config{Plugins: cfg.Plugins, Settings: []app.Setting{def.Configure(func(c *game.Config[any]) { c.Seed = 7 })}}))

	live, recording := record(t, func(*tactustest.App) {}, def)
	played, _, err := replay.Play(t.Context(), bytes.NewReader(recording.Bytes()), cfg)
	require.NoError(t, err)
	assert.Equal(t, app.Require(live, def).State(), app.Require(played, def).State())
}
