package netplay_test

import (
	"bytes"
	"log/slog"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/netplay"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/tactustest"
)

func recorded(p *plan) { p.cfg = replay.RecordTo(p.cfg, &p.recording) }

// spectator starts an app that has the machine's game, and neither its config nor a network.
func spectator(t *testing.T, g rules, config func(app.Config) app.Config) *machine {
	t.Helper()
	m := &machine{def: game.Define("test", g)}
	online := netplay.For(m.def)
	m.App = tactustest.Start(t, config(app.Config{
		Plugins: []app.Plugin{online}, Logger: slog.New(slog.DiscardHandler), OnError: func(err error) { m.failures = append(m.failures, err) },
	}))
	m.Match, m.session = app.Require(m, online), app.Require(m, m.def)
	m.session.SetSurface(&m.view)
	m.OnLeave(func(player int) { m.leavers = append(m.leavers, player) })
	return m
}

func playBack(t *testing.T, live *machine, g rules) (*machine, replay.Result, error) {
	t.Helper()
	if !live.stopped {
		live.stop(t)
	}
	player, err := replay.NewPlayer(bytes.NewReader(live.recording.Bytes()))
	require.NoError(t, err)
	m := spectator(t, g, player.Config)
	err = player.Run(t.Context())
	return m, player.Result(), err
}

func mustPlayBack(t *testing.T, live *machine, g rules) *machine {
	t.Helper()
	played, result, err := playBack(t, live, g)
	require.NoError(t, err)
	require.Empty(t, played.failures)
	require.Empty(t, result.Unrecorded)
	require.Positive(t, result.Checked)
	require.Equal(t, live.session.Save(), played.session.Save())
	return played
}

func TestRecordedMatchesPlayBackFromTheirConfirmedInput(t *testing.T) {
	for seed := range uint64(60) {
		t.Run(strconv.FormatUint(seed, 10), func(t *testing.T) {
			live := playRandomMatch(t, seed, recorded)
			again := &machine{quitAt: live.quitAt}
			played := mustPlayBack(t, live, again.rules(len(live.world().Presses)))
			assert.Equal(t, live.saw, again.saw)
			assert.Equal(t, live.leavers, played.leavers)
			assert.Zero(t, played.Stats().Rollbacks)
			select {
			case <-played.Done():
			default:
				t.Error("the match's Quit was not played")
			}
		})
	}
}

func TestARecordingHoldsALobbyAndTheMatchesThatFollow(t *testing.T) {
	var g rules
	p := gather(t, 2, 1, internet, func(p *plan) {
		lobby(p)
		recorded(p)
		p.game.Checksum = func(w world) uint64 { return w.Sum + w.Seed + w.Steps }
		g = p.game
	})
	play := func(frames int) {
		for n := range frames {
			p.machines[n%2].tap()
			p.frames(3)
		}
	}
	for _, seed := range []uint64{5, 6, 7} {
		play(5)
		for _, m := range p.machines {
			require.NoError(t, m.Begin(m.me, seed, p.Sender(m.me)))
		}
		if play(20); seed == 6 {
			p.machines[1].Leave()
		}
	}
	for _, live := range p.machines {
		require.Greater(t, live.Stats().Step, live.Stats().Confirmed, "it stops on predictions")
		assert.Equal(t, live.me, mustPlayBack(t, live, g).view.Me)
	}
}

func TestARecordedMatchCanBeWatchedBackwards(t *testing.T) {
	p := gather(t, 2, 1, internet, recorded)
	live := p.machines[1]
	var confirmed []uint64
	for range 90 {
		p.machines[0].tap()
		p.frames(1)
		confirmed = append(confirmed, live.Stats().Confirmed)
	}
	live.stop(t)

	viewer, err := replay.Watch(bytes.NewReader(live.recording.Bytes()))
	require.NoError(t, err)
	var drawn uint64
	g := new(machine).rules(2)
	g.Render = func(w world, _ game.View, _ *game.View) { drawn = w.Steps }
	display := spectator(t, g, viewer.Config).Display(60)
	display.Run(2 * time.Second)
	for frame := 90; frame > 0; frame-- {
		require.Equal(t, confirmed[frame-1], drawn, "frame %d", frame)
		viewer.StepBy(-1)
		display.Run(40 * time.Millisecond)
	}
	require.NoError(t, viewer.Status().Err)
}

func TestAPlaybackSaysWhatAMatchsRecordingLacks(t *testing.T) {
	p := gather(t, 2, 1, internet, recorded)
	live := p.machines[0]
	for range 15 {
		live.tap()
		p.frames(2)
	}
	live.session.SetState(world{Presses: []int{9, 9}})
	p.frames(60)
	for _, m := range p.machines {
		m.desyncs = nil
	}
	_, result, err := playBack(t, live, new(machine).rules(2))
	require.ErrorContains(t, err, "a change of the state during a match")
	assert.Contains(t, result.Unrecorded, "a change of the state during a match")

	player, err := replay.NewPlayer(&live.recording)
	require.NoError(t, err)
	played := spectator(t, rules{Hz: 60, Players: 2, Update: func(w world, _ game.Frame) world { return w }}, func(cfg app.Config) app.Config {
		cfg.Settings = []app.Setting{replay.Plugin.Configure(func(c *replay.Config) { c.Unchecked = true })}
		return player.Config(cfg)
	})
	require.NoError(t, player.Run(t.Context()))
	require.NotEmpty(t, played.failures)
	require.ErrorContains(t, played.failures[0], "does not fit this game's players and actions")
}
