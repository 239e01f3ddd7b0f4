package game_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/tactustest"
)

func TestAFixedUpdateReadsTextAndPadsOnce(t *testing.T) {
	var texts []string
	var pads []input.Event
	r := start(t, counter{Hz: 60, Update: func(s tally, f game.Frame) tally {
		f.SetTyping(true)
		if text := f.Input.Text(); text != "" {
			texts = append(texts, text)
		}
		for e := range f.Input.PadEvents() {
			pads = append(pads, e)
		}
		return s
	}})
	require.NoError(t, r.Input.Type("é日"))
	require.NoError(t, r.Input.ConnectPad(2))
	r.Script(tactustest.Constant(240), time.Second)
	assert.Equal(t, []string{"é日"}, texts)
	assert.Equal(t, []input.Event{{Kind: input.EventPadConnect, ID: 2}}, pads)
	assert.True(t, r.Input.IsTyping())
}

func TestUpdateWaitsForAnyKeyAndRebinds(t *testing.T) {
	for _, hz := range []float64{0, 120} {
		waiting := true
		r := start(t, counter{Hz: hz, Update: func(s tally, f game.Frame) tally {
			if key, pressed := f.AnyKey(); pressed && waiting {
				waiting = false
				f.Bind("fire", key)
			}
			return count(s, f)
		}})
		r.Frames(3)
		r.Press(input.KeyQ)
		r.Press(input.Space)
		assert.Zero(t, r.session.State().Presses, "neither the press that chose the key nor the old key fires")
		r.Press(input.KeyQ)
		assert.Equal(t, 1, r.session.State().Presses)
	}
}

func TestUpdateBindsAxesSticksAndLayers(t *testing.T) {
	var dialog *input.Layer
	var last game.Frame
	r := start(t, counter{
		Initialize: func(context.Context, game.Setup) (tally, error) { return tally{}, nil },
		Update: func(s tally, f game.Frame) tally {
			if last = f; dialog == nil {
				f.BindAxis("turn", input.Axis{Negative: input.KeyA})
				f.BindStick("move", input.Stick{Right: input.KeyD, Left: input.Escape})
				dialog = f.NewLayer("dialog")
				dialog.Bind("close", input.Escape)
			}
			return s
		},
	})
	r.Frames(1)
	for _, key := range []input.Key{input.KeyA, input.KeyD, input.Escape} {
		r.Input.KeyDown(key)
	}
	r.Frames(1)
	assert.Equal(t, []any{-1.0, input.Vector{X: 1}, true}, []any{last.Value("turn"), last.Vector("move"), last.Pressed("close")})
}
