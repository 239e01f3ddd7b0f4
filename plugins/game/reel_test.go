package game_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/game"
)

func TestAFullReelKeepsFewerSnapshotsAndThenForgetsItsOldestFrames(t *testing.T) {
	const stateBytes, maxBytes = 80_000, 1 << 20
	var drawn int64
	a, session := play(t, game.Game[[]int64, any]{
		Initialize: func(context.Context, game.Setup) ([]int64, error) { return make([]int64, stateBytes/8), nil },
		Update:     func(s []int64, _ game.Frame) []int64 { s[0]++; return s },
		Render:     func(s []int64, _ game.View, _ any) { drawn = s[0] },
	})
	session.SetSurface("screen")
	hooks := *seam.Of(session)
	reel := hooks.Tools().NewReel(maxBytes)
	record := func(frames int) {
		require.NoError(t, reel.Show(0))
		for range frames {
			a.Frames(1)
			reel.Mark()
		}
	}
	// mustShow draws with a frame in which the game is held, as it is under a viewer.
	mustShow := func(frames ...uint64) {
		hooks.Hold(hooks.Now())
		defer hooks.Resume(nil, 0)
		for _, frame := range frames {
			require.NoError(t, reel.Show(frame))
			a.Frames(1)
			require.EqualValues(t, frame, drawn)
		}
	}

	record(1500) // A snapshot every 32 steps would take four times the limit.
	assert.EqualValues(t, 1, reel.First())
	mustShow(1, 1499, 700, 33, 32, 1500)

	record(10_000)
	assert.Greater(t, reel.First(), uint64(1500))
	assert.Less(t, reel.First(), uint64(10_000))
	mustShow(reel.First(), 11_499, reel.First()+1)
}
