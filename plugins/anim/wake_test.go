package anim_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func TestAKeyStartsATweenAndThenTheLoopSleeps(t *testing.T) {
	r, display := asleep(t)
	x, drawn := 0.0, []float64{}
	open := r.Input.Bind("open", input.Space)
	r.Time.OnFrame(timeplugin.Input, func(timeplugin.Frame) {
		if r.Input.Pressed(open) {
			r.play(to(&x, 6, 100*ms))
		}
	})
	r.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { drawn = append(drawn, x) })
	display.Run(time.Second)
	drawn = nil
	r.Input.KeyDown(input.Space)
	r.Input.KeyUp(input.Space)
	assert.Equal(t, 7, display.Run(time.Minute))
	assert.InDeltaSlice(t, []float64{0, 1, 2, 3, 4, 5, 6}, drawn, 1e-6)
	assert.Zero(t, drawn[0])
	assert.Equal(t, 6.0, x)
}

func TestTheLoopSleepsThroughARealTimeWait(t *testing.T) {
	r, display := asleep(t)
	s := r.root.New("toast", scope.RealTime())
	display.Run(time.Minute) // which the playback must not take for its own
	var alpha float64
	r.playIn(s, anim.Wait(3*time.Second), to(&alpha, 1, 100*ms))
	assert.Zero(t, display.Run(2990*ms))
	assert.InDelta(t, 7, display.Run(time.Minute), 1)
	assert.Equal(t, []string{"finished"}, r.log)
}

func TestTheLoopSleepsThroughAWaitInGameTimeToo(t *testing.T) {
	r, display := asleep(t)
	r.play(anim.Wait(time.Second))
	assert.Equal(t, 1, display.Run(time.Minute))
	assert.Equal(t, []string{"finished"}, r.log)
}

func TestAPausedAnimationLetsTheLoopSleep(t *testing.T) {
	r, display := asleep(t)
	s := r.root.New("world")
	var x float64
	r.playIn(s, to(&x, 1, time.Second))
	display.Run(500 * ms)
	s.Pause()
	assert.Equal(t, 1, display.Run(time.Minute))
	require.Empty(t, r.log)
	s.Resume()
	assert.InDelta(t, 30, display.Run(time.Minute), 1)
	assert.Equal(t, 1.0, x)
}

func TestAnAnimationGoesOnWhenTheLoopsScaleComesBack(t *testing.T) {
	r, display := asleep(t)
	var x float64
	r.Time.SetScale(0)
	r.play(to(&x, 1, time.Second))
	assert.Equal(t, 1, display.Run(time.Second))
	r.Time.SetScale(1)
	display.Run(1100 * ms)
	assert.Equal(t, 1.0, x)
}

func TestCancelLetsTheLoopSleep(t *testing.T) {
	r, display := asleep(t)
	p := r.play(anim.Parallel(to(new(float64), 1, time.Hour), anim.Wait(time.Hour)))
	display.Run(time.Second)
	p.Cancel()
	assert.LessOrEqual(t, display.Run(time.Minute), 1)
}

func TestAWaitingUntilTicksAtTheIdleRateInAnyScope(t *testing.T) {
	for _, options := range [][]scope.Option{nil, {scope.RealTime()}} {
		r, display := asleep(t)
		s, ready := r.root.New("screen", options...), false
		r.playIn(s, anim.Until(func() bool { return ready }))
		assert.InDelta(t, 300, display.Run(10*time.Second), 1)
		s.Pause()
		assert.LessOrEqual(t, display.Run(10*time.Second), 1)
		s.Resume()
		assert.InDelta(t, 300, display.Run(10*time.Second), 1)
		ready = true
		assert.Equal(t, 1, display.Run(10*time.Second))
	}
}

func TestAStandingPlaybackLetsTheLoopSleep(t *testing.T) {
	r, display := asleep(t)
	var x float64
	p := r.playIn(r.root.New("screen", scope.RealTime()), anim.Wait(4*time.Second), to(&x, 1, time.Second))
	p.SetSpeed(0)
	assert.LessOrEqual(t, display.Run(time.Minute), 1)
	p.SetSpeed(2)
	assert.LessOrEqual(t, display.Run(1900*ms), 1)
	assert.InDelta(t, 31, display.Run(700*ms), 1)
	assert.Equal(t, 1.0, x)
}

func TestWhyNamesWhatMovesOrPolls(t *testing.T) {
	r, display := asleep(t)
	var x, y float64
	r.animator.Play(r.root, anim.Named("slide", to(&x, 1, time.Second)))
	r.animator.Play(r.root, anim.Until(func() bool { return y == 1 }))
	display.Run(100 * ms)
	assert.Equal(t, []timeplugin.Cause{
		{Kind: "animation", Name: "anim_test.TestWhyNamesWhatMovesOrPolls", Count: 1},
		{Kind: "animation", Name: "slide", Count: 1},
	}, r.Time.Why())
	y = 1
	display.Run(time.Second)
	assert.Empty(t, r.Time.Why())
}
