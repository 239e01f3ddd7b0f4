package replay_test

import (
	"bytes"
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/tactustest"
)

func TestARecordingThatIsLeftOnEndsWholeAtItsLimitAndSaysSo(t *testing.T) {
	var file bytes.Buffer
	a, failures := startRecording(t, &file, replay.Plugin.Configure(func(c *replay.Config) { c.MaxBytes = 8000 }))
	a.Frames(1000)
	require.Len(t, *failures, 1)
	require.ErrorIs(t, (*failures)[0], replay.ErrTooLong)
	end, err := app.Require(a, replay.Plugin).Flush(t.Context())
	require.NoError(t, err)
	assert.Empty(t, end, "the file has its end")
	require.ErrorIs(t, a.Stop(t.Context()), replay.ErrTooLong)
	assert.InDelta(t, 8100, file.Len(), 100)

	played, result, err := playDiary(t, file.Bytes())
	require.NoError(t, err)
	assert.Equal(t, replay.Result{Frames: played.frames, Checked: played.frames, AtLimit: true}, result)
	assert.Equal(t, app.Require(a, diaryPlugin).lines[:len(played.lines)], played.lines)
	assert.Contains(t, result.String(), "the recording ended at its size limit")
}

// steppers returns plugins that call step a hundred times a second.
func steppers(step func()) map[string]app.Plugin {
	return map[string]app.Plugin{
		"a stepper": app.Define("stepper", func(c *app.Context) (func(), error) {
			return app.Require(c, fixedstep.Plugin).Add(fixedstep.Stepper{Hz: 100, Step: func(fixedstep.Step) { step() }})
		}, fixedstep.Plugin),
		"a game": game.Define("idle", game.Game[rally, any]{Hz: 100, Update: func(r rally, _ game.Frame) rally { step(); return r }}),
	}
}

// forgeScale records three frames of an app that has no steppers. The second covers 10 ms times scale.
func forgeScale(t *testing.T, scale float64) []byte {
	t.Helper()
	var file bytes.Buffer
	forger := tactustest.Start(t, replay.RecordTo(app.Config{}, &file))
	forger.Time.Step(0)
	forger.Time.SetScale(scale)
	forger.Time.Step(10)
	forger.Time.Step(0)
	require.NoError(t, forger.Stop(t.Context()))
	return file.Bytes()
}

func uncheckedWith(plugin app.Plugin) app.Config {
	return app.Config{
		Plugins:  []app.Plugin{plugin},
		Settings: []app.Setting{replay.Plugin.Configure(func(c *replay.Config) { c.Unchecked = true })},
	}
}

func TestAViewerGivesUpAFrameOfEndlessStepsAndShowsOneThatIsOnlyLong(t *testing.T) {
	var steps int
	for name, plugin := range steppers(func() {
		if steps++; steps%65_536 == 0 {
			time.Sleep(600 * time.Millisecond)
		}
	}) {
		for scale, frames := range map[float64]uint64{140_000: 3, 1e9: 1} {
			synctest.Test(t, func(t *testing.T) {
				steps = 0
				viewer, err := replay.Watch(bytes.NewReader(forgeScale(t, scale)))
				require.NoError(t, err)
				tactustest.Start(t, viewer.Config(uncheckedWith(plugin))).Display(60).Run(time.Second)
				status := viewer.Status()
				assert.Equal(t, frames, status.Frame, name)
				if frames == 3 {
					assert.NoError(t, status.Err, name)
					assert.Equal(t, 140_000, steps, name)
				} else {
					assert.ErrorContains(t, status.Err, "too many steps", name)
					assert.Equal(t, 3*65_536, steps, name)
				}
			})
		}
	}
}

func TestAPlaybackEndsWithItsContextEvenWithinAFrameOfEndlessSteps(t *testing.T) {
	var steps int
	var cancel func()
	for name, plugin := range steppers(func() { steps++; cancel() }) {
		for scale, want := range map[float64]struct {
			steps  int
			goesOn bool
		}{1000: {1000, true}, 1e9: {65_536, false}} {
			player, _ := startPlayer(t, forgeScale(t, scale), uncheckedWith(plugin))
			ctx, end := context.WithCancel(t.Context())
			steps, cancel = 0, end
			require.ErrorIs(t, player.Run(ctx), context.Canceled, name)
			assert.Equal(t, want.steps, steps, name)
			assert.Equal(t, want.goesOn, player.Run(t.Context()) == nil, "only a whole frame can be played on from")
		}
	}
}

func TestFlushGivesAWholeFileWhileTheRecordingGoesOn(t *testing.T) {
	var file bytes.Buffer
	a, _ := startRecording(t, &file)
	for frames := uint64(5); frames <= 15; frames += 5 {
		a.Frames(5)
		end, err := app.Require(a, replay.Plugin).Flush(t.Context())
		require.NoError(t, err)
		_, result, err := playDiary(t, slices.Concat(file.Bytes(), end))
		require.NoError(t, err)
		assert.Equal(t, replay.Result{Frames: frames, Checked: frames}, result)
	}

	_, err := app.Require(tactustest.Start(t, diaryConfig()), replay.Plugin).Flush(t.Context())
	require.ErrorContains(t, err, "no recording under way")
}

func TestFlushGivesUpWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		unblock := make(chan struct{})
		defer close(unblock)
		a, _ := startRecording(t, writerFunc(func(p []byte) (int, error) { <-unblock; return len(p), nil }))
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		_, err := app.Require(a, replay.Plugin).Flush(ctx)
		require.ErrorIs(t, err, context.DeadlineExceeded)
	})
}
