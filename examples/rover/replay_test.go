package rover

import (
	"bytes"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/plugins/replay"
)

func TestARecordingPlaysBackToTheSameState(t *testing.T) {
	var file bytes.Buffer
	r := start(t, replay.RecordTo(Config(new(sketch)), &file))
	display := r.Display(144)
	display.Jitter = time.Millisecond
	tap := func(key input.Key, wait time.Duration) {
		r.Input.KeyDown(key)
		r.Input.KeyUp(key)
		display.Run(wait)
	}
	drive := func(legs int) {
		for range legs {
			r.steer()
			display.Run(70 * time.Millisecond)
		}
	}
	tap(input.Space, time.Second)
	drive(100)
	tap(input.KeyP, 3*time.Second)
	tap(input.KeyP, time.Second)
	drive(50)
	r.Lifecycle.Push(lifecycle.Background)
	display.Run(time.Second)
	r.Lifecycle.Pop(lifecycle.Background)
	drive(50)
	require.NoError(t, r.Stop(t.Context()))
	require.Positive(t, r.State().Score)

	played, result, err := replay.Play(t.Context(), &file, Config(nil))
	require.NoError(t, err)
	assert.Equal(t, r.State(), app.Require(played, Game).State())
	assert.Equal(t, r.Time.Snapshot().Number, result.Checked)
}

func TestPlaybackNamesTheFrameOfACheat(t *testing.T) {
	var file bytes.Buffer
	r := start(t, replay.RecordTo(Config(nil), &file))
	r.Input.KeyDown(input.ArrowUp)
	r.Frames(30)
	r.edit(func(s *State) { s.Fuel = fullTank })
	r.Frames(30)
	require.NoError(t, r.Stop(t.Context()))

	_, _, err := replay.Play(t.Context(), &file, Config(nil))
	var diverged *replay.DivergedError
	require.ErrorAs(t, err, &diverged)
	assert.EqualValues(t, 31, diverged.Frame)
}
