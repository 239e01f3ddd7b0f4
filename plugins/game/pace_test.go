package game_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func TestFixedUpdateSeesEachPressOnceAtAnyFrameRate(t *testing.T) {
	for _, fps := range []float64{25, 50, 240} {
		var last game.Frame
		r := start(t, counter{Hz: 50, Update: func(s tally, f game.Frame) tally {
			last = f
			return count(s, f)
		}})
		r.Input.KeyDown(input.Space)
		r.Script(tactustest.Constant(fps), time.Second)
		assert.Equal(t, tally{Updates: 50, Presses: 1, Elapsed: time.Second}, r.session.State())
		assert.EqualValues(t, 50, last.Number)
		assert.Equal(t, time.Second, last.Elapsed)
	}
}

func TestRenderGetsTheShareOfAStepLeftOver(t *testing.T) {
	r := start(t, counter{Hz: 50})
	r.Time.Step(25)
	assert.InDelta(t, 0.25, r.screen.view.Alpha, 1e-9)
	assert.Equal(t, 1, r.screen.state.Updates)
}

func TestUpdateStaysOnTheOwnerInWorkerMode(t *testing.T) {
	r := start(t, counter{Hz: 120}, fixedstep.Plugin.Configure(func(c *fixedstep.Config) { c.Mode = fixedstep.Worker }))
	for range 60 {
		r.Frames(1)
		seen := r.session.State().Updates
		require.NoError(t, app.Require(r, fixedstep.Plugin).Wait(t.Context()))
		require.Equal(t, seen, r.session.State().Updates)
	}
	r.Time.Step(0)
	assert.Equal(t, 120, r.session.State().Updates)
}

func TestGameKeepsTheLoopAwakeUnlessAtRest(t *testing.T) {
	for _, hz := range []float64{0, 10, 120} {
		r := start(t, counter{Hz: hz, AtRest: func(s tally) bool { return s.Presses%2 == 1 }},
			timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.SleepWhenIdle, c.IdleAfter = true, 0 }))
		display := r.Display(60)
		press := func() {
			r.Input.KeyDown(input.Space)
			r.Input.KeyUp(input.Space)
			display.Run(time.Second)
		}
		assert.InDelta(t, 300, display.Run(5*time.Second), 1)
		press()
		assert.Zero(t, display.Run(5*time.Second))
		assert.InDelta(t, 1, r.screen.view.Alpha, 0)

		r.session.SetState(tally{Presses: 3})
		assert.Equal(t, 1, display.Run(time.Second), "a new state is shown")
		r.session.SetSurface(&r.screen)
		assert.Equal(t, 1, display.Run(time.Second), "a new surface is drawn on")

		press()
		assert.InDelta(t, 300, display.Run(5*time.Second), 1, "the one frame that a key brings is enough to end the rest")
	}
}

func TestAtRestEachFrameHasAStepEvenAtScaleZero(t *testing.T) {
	r := start(t, counter{Hz: 60, AtRest: func(tally) bool { return true }})
	r.Frames(2)
	r.Time.SetScale(0)
	r.Frames(2)
	assert.Equal(t, 4, r.session.State().Updates)
}

func TestPanicInAtRestIsReportedAndKeepsTheLoopAwake(t *testing.T) {
	r := start(t, counter{AtRest: func(tally) bool { panic("boom") }})
	assert.InDelta(t, 300, r.Display(60).Run(5*time.Second), 1)
	assert.ErrorContains(t, r.takeFailures(), `callback "counter.AtRest": panic: boom`)
}

func TestOnlyDrawnFramesMoveTheGovernor(t *testing.T) {
	for drawn, fps := range map[bool]float64{true: 30, false: 60} {
		r := start(t, counter{}, timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.Adaptive = adaptive.Config{Floor: 30}.WithDefaults() }))
		display := r.Display(60)
		display.Announce, display.ManualDrawn = true, true
		display.Run(time.Second)
		if !drawn {
			r.session.SetSurface(nil)
		}
		display.Work = 25 * time.Millisecond
		display.Run(10 * time.Second)
		assert.InDelta(t, fps, r.Time.Rate().FPS, 0.01)
	}
}

func TestTheWorldMeasuresAGamesUpdates(t *testing.T) {
	for _, mode := range []fixedstep.Mode{fixedstep.Inline, fixedstep.Worker} {
		var wall *tactustest.Clock
		r := start(t, counter{Hz: 50, Update: func(s tally, _ game.Frame) tally {
			wall.Advance(50 * time.Millisecond)
			return s
		}}, fixedstep.Plugin.Configure(func(c *fixedstep.Config) { c.Mode = mode }))
		wall = r.Wall
		world := app.Require(r, fixedstep.Plugin)
		var sum fixedstep.Measurement
		world.Measure(func(m fixedstep.Measurement) {
			sum.Duration += m.Duration
			sum.Batch.Steps += m.Batch.Steps
		})
		r.Time.Step(20)
		require.NoError(t, world.Wait(t.Context()))
		r.Time.Step(0) // in which a worker's step runs at the latest

		assert.Equal(t, fixedstep.Measurement{Duration: 50 * time.Millisecond, Batch: fixedstep.Batch{Steps: 1}}, sum, mode)
	}
}
