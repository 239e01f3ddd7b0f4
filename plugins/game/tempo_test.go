package game_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/tactustest"
)

func TestATempoSlowsTheSameStepsSmoothlyAndStandsInAPause(t *testing.T) {
	type body struct {
		Tempo  game.Tempo
		Was, X float64
	}
	var drawn []float64
	slowdown := 1
	def := game.Define("body", game.Game[body, *[]float64]{
		Hz: 60,
		Update: func(b body, f game.Frame) body {
			if b.Tempo.Step(slowdown) {
				assert.Equal(t, time.Second/60, f.Delta)
				b.Was, b.X = b.X, b.X+1
			}
			return b
		},
		Render: func(b body, view game.View, drawn *[]float64) {
			*drawn = append(*drawn, b.Was+(b.X-b.Was)*b.Tempo.Alpha(view))
		},
	})
	a := tactustest.Start(t, app.Config{Plugins: []app.Plugin{def}})
	app.Require(a, def).SetSurface(&drawn)

	const frame, settling = 1000.0 / 144, 8
	for _, slowdown = range []int{1, 4, 0, 7, 0, 1, 3} {
		from := len(drawn)
		for range 101 {
			a.Time.Step(frame)
		}
		want := 0.0
		if slowdown > 0 {
			want = 60.0 / 144 / float64(slowdown)
		}
		for i := max(from, 1); i < len(drawn); i++ {
			moved := drawn[i] - drawn[i-1]
			require.InDelta(t, 0.21, moved, 0.2101, "a change of tempo never jumps or goes back")
			if i >= from+settling*max(slowdown, 1) {
				require.InDelta(t, want, moved, 1e-4, "frame %d at slowdown %d", i-from, slowdown)
			}
		}
	}
}
