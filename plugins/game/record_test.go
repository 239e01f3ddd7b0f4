package game_test

import (
	"bytes"
	"context"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	clockplugin "github.com/tactus/tactus/plugins/clock"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

var addCommand = []game.Command[tally]{{Name: "add", Run: func(s tally, args []string) (tally, error) {
	s.Presses += len(strings.Join(args, ""))
	return s, nil
}}}

// record runs act between frames of a recorded app.
func record(t *testing.T, act func(*tactustest.App), plugins ...app.Plugin) (*tactustest.App, *bytes.Buffer) {
	t.Helper()
	var recording bytes.Buffer
	a := tactustest.Start(t, replay.RecordTo(app.Config{Plugins: plugins}, &recording))
	a.Frames(2)
	act(a)
	a.Frames(2)
	require.NoError(t, a.Stop(t.Context()))
	return a, &recording
}

func TestSetStateRestoreAndCommandsPlayBack(t *testing.T) {
	def := define(counter{Hz: 60, Commands: addCommand})
	live, recording := record(t, func(a *tactustest.App) {
		session := app.Require(a, def)
		saved := session.Save()
		a.Frames(5)
		session.Restore(saved)
		a.Frames(1)
		session.SetState(tally{Updates: 100})
		require.NoError(t, app.Require(a, game.Plugin).Run("add", "abc"))
	}, def)
	played, _, err := replay.Play(t.Context(), recording, app.Config{Plugins: []app.Plugin{def}})
	require.NoError(t, err)
	assert.Equal(t, app.Require(live, def).Save(), app.Require(played, def).Save())
	assert.Equal(t, 3, app.Require(played, def).State().Presses)
}

func TestACommandThatTheAppRunsItselfIsNotPlayedTwice(t *testing.T) {
	def := define(counter{Commands: addCommand})
	cheat := app.Define("cheat", func(c *app.Context) (struct{}, error) {
		app.Require(c, timeplugin.Plugin).OnFrame(timeplugin.Layout, func(timeplugin.Frame) {
			c.Report("add", app.Require(c, game.Plugin).Run("add", "a"))
		})
		return struct{}{}, nil
	}, timeplugin.Plugin, game.Plugin)
	_, recording := record(t, func(a *tactustest.App) { require.NoError(t, app.Require(a, game.Plugin).Run("add", "0123456789")) }, def, cheat)
	played, _, err := replay.Play(t.Context(), recording, app.Config{Plugins: []app.Plugin{def, cheat}})
	require.NoError(t, err)
	assert.Equal(t, 14, app.Require(played, def).State().Presses)
}

func TestAChangeOfStateThatCannotBePlayedIsNamed(t *testing.T) {
	type hidden struct{ n int }
	secret := game.Define("secret", game.Game[hidden, any]{
		Update:   func(s hidden, _ game.Frame) hidden { return s },
		Checksum: func(s hidden) uint64 { return uint64(s.n) },
	})
	cfg := app.Config{Plugins: []app.Plugin{secret}}
	set := func(a *tactustest.App) { app.Require(a, secret).SetState(hidden{7}) }
	for want, act := range map[string]func(*tactustest.App){
		"secret.SetState was called while recording, with a value that does not come back from JSON": set,
		"secret.SetState was called while recording, by a callback that playback does not run": func(a *tactustest.App) {
			require.NoError(t, a.Time.Post(func() { set(a) }))
		},
	} {
		_, recording := record(t, act, secret)
		_, _, err := replay.Play(t.Context(), recording, cfg)
		require.ErrorContains(t, err, want)
	}

	_, recording := record(t, set, secret)
	player, err := replay.NewPlayer(recording)
	require.NoError(t, err)
	a := tactustest.Start(t, player.Config(cfg))
	require.NoError(t, player.GoTo(t.Context(), 2))
	set(a)
	require.NoError(t, player.Run(t.Context()), "a test may make the call again itself")

	_, recording = record(t, func(a *tactustest.App) { require.NoError(t, app.Require(a, game.Plugin).Run("add")) }, define(counter{Commands: addCommand}))
	_, _, err = replay.Play(t.Context(), recording, app.Config{Plugins: []app.Plugin{define(counter{})}})
	require.ErrorContains(t, err, `a call of "counter.Command(add)", which the app lacks`)
}

func TestAGameWithNoChecksumLeavesTheNameReplayFree(t *testing.T) {
	own := app.Define("replay", func(*app.Context) (int, error) { return 1, nil })
	def := define(counter{})
	a := tactustest.Start(t, app.Config{Plugins: []app.Plugin{def, own}})
	app.Require(a, def).SetState(tally{Updates: 4})
	assert.Equal(t, 4, app.Require(a, def).State().Updates)
}

func TestARestoreOfAStateWithAFrameTimePlaysInItsZone(t *testing.T) {
	type farm struct {
		Sown  time.Time
		Plots map[string]*time.Time
	}
	paris, err := time.LoadLocation("Europe/Paris")
	require.NoError(t, err)
	for _, zone := range []*time.Location{paris, time.Local, time.FixedZone("XT", 5400)} {
		var clock *clockplugin.Clock
		def := game.Define("farm", game.Game[farm, any]{
			Initialize: func(_ context.Context, setup game.Setup) (farm, error) {
				clock = app.Require(setup, clockplugin.Plugin)
				return farm{}, nil
			},
			Update: func(s farm, f game.Frame) farm {
				if f.Number == 1 {
					s = farm{clock.FrameTime(), map[string]*time.Time{"rye": new(clock.FrameTime().UTC())}}
				}
				return s
			},
		}, clockplugin.Plugin)
		var recording bytes.Buffer
		cfg := app.Config{Plugins: []app.Plugin{def}, Clock: tactustest.NewClock(time.Date(2030, 6, 1, 12, 0, 0, 0, zone))}
		live := tactustest.Start(t, replay.RecordTo(cfg, &recording))
		live.Frames(2)
		app.Require(live, def).Restore(app.Require(live, def).Save())
		live.Frames(2)
		require.NoError(t, live.Stop(t.Context()))

		played, _, err := replay.Play(t.Context(), &recording, app.Config{Plugins: cfg.Plugins})
		require.NoError(t, err, zone)
		assert.Equal(t, app.Require(live, def).State().Sown.String(), app.Require(played, def).State().Sown.String())
	}
}

func TestADivergenceNamesTheFieldsThatDifferAndLeavesTheGameThere(t *testing.T) {
	type ship struct{ Fuel, Steps, hull int }
	define := func(leakFrom int) *app.Def[*game.Session[ship, any], game.Config[any]] {
		return game.Define("ship", game.Game[ship, any]{Update: func(s ship, _ game.Frame) ship {
			if s.Steps++; s.Steps >= leakFrom {
				s.Fuel, s.hull = s.Fuel-1, 1
			}
			return s
		}})
	}
	_, recording := record(t, func(a *tactustest.App) { a.Frames(200) }, define(1000))
	leaky := define(70)
	played, result, err := replay.Play(t.Context(), recording, app.Config{Plugins: []app.Plugin{leaky}})
	require.ErrorContains(t, err, "in frame 70")
	require.ErrorContains(t, err, "these fields differ: `Fuel`, `hull`;")
	assert.Equal(t, []any{uint64(70), 70}, []any{result.Frames, app.Require(played, leaky).State().Steps})
}

// slowClock makes whatever is timed on it take that long.
type slowClock struct {
	*tactustest.Clock
	reading time.Duration
}

func (c slowClock) Now() time.Time {
	c.Advance(c.reading)
	return c.Clock.Now()
}

func TestTheHashTakesATwentiethOfTheTimeButComesEverySecond(t *testing.T) {
	for cost, want := range map[time.Duration]uint64{0: 500, 5 * time.Millisecond: 100, time.Second: 11} {
		var recording bytes.Buffer
		cfg := app.Config{Plugins: []app.Plugin{define(counter{})}}
		live := replay.RecordTo(cfg, &recording)
		live.Clock = slowClock{tactustest.NewClock(time.Unix(0, 0)), cost}
		a := tactustest.Start(t, live)
		for range 500 {
			a.Time.Step(20)
		}
		require.NoError(t, a.Stop(t.Context()))
		_, result, err := replay.Play(t.Context(), &recording, cfg)
		require.NoError(t, err)
		assert.InDelta(t, want, result.Checked, 0.1*float64(want), "a hash of %v", cost)
	}
}
