package game_test

import (
	"bytes"
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func TestRestoreBringsBackTheStepCountAndElapsedTimeThroughJSON(t *testing.T) {
	const step = 20 * time.Millisecond
	for _, hz := range []float64{0, 50} {
		var last game.Frame
		r := start(t, counter{Hz: hz, Update: func(s tally, f game.Frame) tally {
			last = f
			return count(s, f)
		}})
		r.Script(tactustest.Constant(50), 10*step)
		file, err := json.Marshal(r.session.Save())
		require.NoError(t, err)
		r.Script(tactustest.Constant(50), 100*step)

		var saved game.Saved[tally]
		require.NoError(t, json.Unmarshal(file, &saved))
		assert.Equal(t, game.Saved[tally]{State: tally{Updates: 10, Elapsed: 10 * step}, Steps: 10, Elapsed: 10 * step}, saved)
		r.session.Restore(saved)
		r.Frame(step)
		assert.Equal(t, []any{uint64(11), 11 * step, 11}, []any{last.Number, last.Elapsed, r.session.State().Updates})
		if hz == 0 {
			assert.Equal(t, last.Frame, r.screen.view.Frame, "Render agrees with Update on the time")
		}

		r.session.SetState(tally{})
		r.Frame(step)
		assert.EqualValues(t, 12, last.Number, "SetState leaves the count alone")
	}
}

func TestInsideUpdateSaveGivesTheGameBeforeItAndRestoreWaitsForItsEnd(t *testing.T) {
	var r *rig
	var saved game.Saved[tally]
	r = start(t, counter{Update: func(s tally, f game.Frame) tally {
		if f.Number == 3 {
			saved = r.session.Save()
		}
		if f.Pressed("fire") {
			r.session.Restore(saved)
			assert.Equal(t, s, r.session.State())
		}
		return count(s, f)
	}})
	r.Frames(3)
	assert.Equal(t, []int{2, 2}, []int{int(saved.Steps), saved.State.Updates})
	r.Frames(5)
	r.Input.KeyDown(input.Space)
	r.Frames(1)
	assert.Equal(t, saved, r.session.Save())
	assert.Equal(t, saved.State, r.screen.state)
}

func TestAKeyEndsARestAtScaleZero(t *testing.T) {
	r := start(t, counter{Hz: 60, AtRest: func(s tally) bool { return s.Presses == 0 }},
		timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.SleepWhenIdle, c.IdleAfter = true, 0 }))
	r.Time.SetScale(0)
	display := r.Display(60)
	display.Run(time.Second)
	r.Input.KeyDown(input.Space)
	display.Run(time.Second)
	assert.Equal(t, 1, r.session.State().Presses)
}

func TestChecksumGuardsAGamesRecordings(t *testing.T) {
	sum := func(s tally) uint64 { return uint64(s.Presses) }
	cfg := app.Config{Plugins: []app.Plugin{define(counter{Checksum: sum})}}
	var recording bytes.Buffer
	live := tactustest.Start(t, replay.RecordTo(cfg, &recording))
	live.Frames(2)
	live.Press(input.Space)
	require.NoError(t, live.Stop(t.Context()))

	_, result, err := replay.Play(t.Context(), bytes.NewReader(recording.Bytes()), cfg)
	require.NoError(t, err)
	assert.Equal(t, replay.Result{Frames: 4, Checked: 4}, result)

	deaf := define(counter{Checksum: sum, Update: func(s tally, _ game.Frame) tally { return s }})
	_, _, err = replay.Play(t.Context(), &recording, app.Config{Plugins: []app.Plugin{deaf}})
	assert.ErrorContains(t, err, "differs from the recording in frame 3")
}

func TestAtTenFramesASecondAGameTimerKeepsUpWithTheSteps(t *testing.T) {
	def := define(counter{Hz: 60})
	a := tactustest.Start(t, app.Config{Plugins: []app.Plugin{def, schedule.Plugin}})
	var steps int
	app.Require(a, schedule.Plugin).After(3*time.Second, func() { steps = app.Require(a, def).State().Updates })
	a.Display(10).Run(10 * time.Second)
	assert.InDelta(t, 180, steps, 6, "a frame has 6 steps")
}
