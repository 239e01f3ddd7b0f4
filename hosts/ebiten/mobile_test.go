package ebitenhost

import (
	"context"
	"errors"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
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
