package ebitenhost

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/profile"
)

// The tests that need a window are in the e2e module.

func TestNewGameReturnsAFailedStartFromUpdate(t *testing.T) {
	failure := errors.New("no level")
	broken := app.Define("broken", func(c *app.Context) (struct{}, error) {
		c.OnStart(func(context.Context) error { return failure })
		return struct{}{}, nil
	})
	a, err := tactus.New(tactus.Config{Plugins: []app.Plugin{broken}})
	require.NoError(t, err)
	game := NewGame(t.Context(), a, nil, Options{})
	for range 2 {
		width, _ := game.(ebiten.LayoutFer).LayoutF(320, 200)
		assert.Equal(t, 320.0, width)
		require.ErrorIs(t, game.Update(), failure)
		game.Draw(nil)
	}
}

// stillGame's Update returns err.
type stillGame struct{ err error }

func (stillGame) Layout(int, int) (int, int) { return 16, 10 }
func (stillGame) Draw(*ebiten.Image)         {}
func (g stillGame) Update() error            { return g.err }

func TestNewGameStopsTheAppAndReturnsTheGamesError(t *testing.T) {
	for _, end := range []error{errors.New("out of lives"), ebiten.Termination} {
		a, err := tactus.New(tactus.Config{})
		require.NoError(t, err)
		game := NewGame(t.Context(), a, stillGame{end}, Options{})
		game.(ebiten.LayoutFer).LayoutF(320, 200)
		require.ErrorIs(t, game.Update(), end)
		assert.Equal(t, app.Stopped, a.State())
	}
}

func TestOnlyAnExistingGameGetsAFrameOnEveryRefresh(t *testing.T) {
	for game, want := range map[ebiten.Game]int{nil: 72, stillGame{}: 144} {
		a, err := tactus.New(tactus.Config{})
		require.NoError(t, err)
		require.NoError(t, run(t.Context(), a, game, Options{}, func(h *host) error {
			defer a.Time.KeepAwake()()
			start, inLastSecond := time.Now(), 0
			for refresh := range 4 * 144 {
				if ran, _ := h.driver.Update(start.Add(time.Duration(refresh) * time.Second / 144)); ran && refresh >= 3*144 {
					inLastSecond++
				}
			}
			assert.InDelta(t, want, inLastSecond, 1)
			return nil
		}))
	}
}

func TestTheProfilerNamesAnExistingGamesMethods(t *testing.T) {
	names := profile.Plugin.Configure(func(c *profile.Config) { c.Callbacks = true })
	a, err := tactus.New(tactus.Config{Plugins: []app.Plugin{profile.Plugin}, Settings: []app.Setting{names}})
	require.NoError(t, err)
	require.NoError(t, run(t.Context(), a, stillGame{}, Options{}, func(h *host) error {
		for screen := ebiten.NewImage(16, 10); a.Time.Snapshot().Number < 3; h.Draw(screen) {
			h.LayoutF(320, 200)
			require.NoError(t, h.Update())
		}
		return nil
	}))
	var seen []string
	summary := app.Require(a, profile.Plugin).Summary()
	for _, named := range append(summary.Callbacks, summary.Zones...) {
		seen = append(seen, named.Name)
	}
	assert.Subset(t, seen, []string{"Game.Layout", "Game.Update", "Game.Draw"})
}
