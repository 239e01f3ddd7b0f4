package anim_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
)

func TestWhatFollowsAPauseWaitsForResume(t *testing.T) {
	r := start(t)
	world := r.root.New("world")
	s := world.New("part")
	var x, y float64
	r.playIn(s, anim.Wait(15*ms), anim.Call(world.Pause), to(&y, 1, 0), r.note("after"), to(&x, 100, 100*ms))
	r.playIn(s, anim.Wait(18*ms), r.note("beside"))
	r.steps(10)
	assert.Empty(t, r.log)
	assert.Equal(t, []float64{0, 0}, []float64{x, y})
	world.Resume()
	r.steps(1)
	assert.Equal(t, []string{"after", "beside", "finished"}, r.log)
	assert.Equal(t, []float64{10, 1}, []float64{x, y})
}

func TestNoFunctionIsCalledInAPausedScope(t *testing.T) {
	r := start(t)
	s, calls := r.root.New("world"), 0
	r.playIn(s, anim.Until(func() bool { calls++; return false }))
	r.playIn(s, anim.Repeat(anim.Forever, anim.Call(func() { calls++ })))
	r.playIn(s, anim.Over(time.Hour, motion.Linear, func(float64) { calls++ }))
	r.steps(1)
	s.Pause()
	r.steps(10)
	assert.Equal(t, 3, calls)
	s.Resume()
	r.steps(1)
	assert.Equal(t, 6, calls)
}

func TestReducedMotionHoldsOnlyMovementStill(t *testing.T) {
	var x float64
	turns := 0
	next, second := anim.Call(func() { turns++ }), anim.Wait(time.Second)
	for name, pass := range map[string]anim.Track{
		"a wait":              anim.Sequence(second, next),
		"a wait and a slide":  anim.Sequence(second, next, to(&x, 1, 300*ms)),
		"a wait and a spring": anim.Sequence(second, next, anim.SpringTo(&x, 1)),
		"a progress bar":      anim.Sequence(to(&x, 1, time.Second), next),
		"a spring":            anim.Sequence(anim.SpringTo(&x, 1), next),
	} {
		r := start(t)
		r.animator.SetReducedMotion(true)
		r.play(anim.Repeat(anim.Forever, pass))
		r.steps(1)
		turns = 0
		r.steps(1000)
		assert.Equal(t, 10, turns, name)
	}

	r := start(t)
	r.animator.SetReducedMotion(true)
	slide, glow := 0.0, 0.5
	r.play(anim.Repeat(anim.Forever, anim.Sequence(second, to(&slide, 1, 300*ms), second, to(&slide, 0, 300*ms))))
	r.play(anim.Yoyo(anim.Forever, anim.Sequence(to(&glow, 1, time.Second), anim.Wait(50*ms))))
	r.steps(150)
	assert.Equal(t, []float64{1, 0.5}, []float64{slide, glow}, "slides change, and a pulse does not flash")
}

func TestAnyRepeatDoesBoundedWorkInAFrame(t *testing.T) {
	r := start(t)
	var x float64
	huge := func(track anim.Track) anim.Track { return anim.Repeat(math.MaxInt, anim.Repeat(math.MaxInt, track)) }
	r.play(huge(to(&x, 1, time.Second))).Finish()
	r.play(huge(to(&x, 2, 0)))
	r.steps(1)
	r.animator.SetReducedMotion(true)
	r.play(huge(to(&x, 3, time.Second)), huge(anim.SpringTo(&x, 4)))
	r.steps(1)
	assert.Equal(t, 4.0, x)
	assert.Equal(t, []string{"finished", "finished", "finished"}, r.log)

	calls := 0
	p := r.play(anim.Repeat(500, anim.Repeat(500, anim.Call(func() { calls++ }))))
	r.steps(1)
	assert.InDelta(t, 100_000, calls, 1000)
	r.steps(2)
	assert.Equal(t, 250_000, calls, "none is lost")
	assert.True(t, p.Done())
}
