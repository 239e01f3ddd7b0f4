package anim_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func TestANewTrackReplacesTheOldOne(t *testing.T) {
	r := start(t)
	var x float64
	r.play(to(&x, 100, 100*ms), r.note("never"))
	r.steps(4)
	r.playIn(r.root.New("other"), to(&x, 0, 40*ms))
	assert.Equal(t, []string{"replaced"}, r.log)
	r.steps(1)
	assert.Equal(t, 30.0, x)
}

func TestWhatRunsBesideAReplacedTrackGoesOnToItsEnd(t *testing.T) {
	r := start(t)
	var x, y float64
	r.play(anim.Parallel(to(&x, 100, 100*ms), to(&y, 100, 100*ms)), r.note("never"))
	r.steps(4)
	r.play(to(&x, 0, 0))
	r.steps(6)
	assert.Equal(t, []float64{0, 100}, []float64{x, y})
	assert.Equal(t, []string{"finished", "replaced"}, r.log)

	r.log = nil
	r.play(anim.Parallel(to(&x, 1, 10*ms), to(&x, 2, 10*ms)))
	r.steps(1)
	assert.Equal(t, 2.0, x)
	assert.Equal(t, []string{"replaced"}, r.log)
}

func TestAnOldToastDoesNotFadeOutTheNewOne(t *testing.T) {
	r := start(t)
	var alpha float64
	toast := anim.Sequence(to(&alpha, 1, 10*ms), anim.Wait(100*ms), to(&alpha, 0, 10*ms), r.note("hidden"))
	r.play(toast)
	r.steps(8)
	r.play(toast)
	r.steps(11)
	assert.Equal(t, 1.0, alpha)
	r.steps(1)
	assert.Equal(t, []string{"replaced", "hidden", "finished"}, r.log)
}

func TestANewTrackReplacesAnOlderOneThatHasNotStarted(t *testing.T) {
	for _, delay := range []time.Duration{0, 20 * ms} {
		r := start(t)
		alpha := 0.5
		r.play(anim.Wait(100*ms), to(&alpha, 1, 10*ms), r.note("shown"))
		r.steps(2)
		r.play(anim.Wait(delay), to(&alpha, 0, 10*ms))
		r.steps(20)
		assert.Zero(t, alpha)
		assert.Equal(t, []string{"finished", "replaced"}, r.log)
	}

	r := start(t)
	var x float64
	r.play(anim.Wait(100*ms), anim.SpringTo(&x, 1))
	r.play(anim.SpringTo(&x, 0))
	r.steps(20)
	assert.Zero(t, x, "even by a spring that is on its target already")
}

func TestAnOlderTrackLeavesANewerOneThatHasNotStarted(t *testing.T) {
	r := start(t)
	var x float64
	r.play(anim.Wait(20*ms), anim.Repeat(2, to(&x, 1, 10*ms)))
	r.play(anim.Wait(100*ms), to(&x, 2, 10*ms))
	r.steps(5)
	assert.Equal(t, 1.0, x)
	r.steps(10)
	assert.Equal(t, 2.0, x)
	assert.Equal(t, []string{"finished", "finished"}, r.log)
}

func TestARetargetedSpringKeepsItsVelocity(t *testing.T) {
	for _, inFrame := range []bool{false, true} {
		r := start(t)
		var x float64
		r.play(anim.SpringTo(&x, 100))
		back := func() { r.play(anim.SpringTo(&x, 0)) }
		if inFrame {
			r.root.After(100*ms, back)
		}
		r.steps(10)
		assert.InDelta(t, 34.030, x, 0.0005)
		if !inFrame {
			back()
		}
		r.steps(10)
		assert.InDelta(t, 50.913, x, 0.0005)
		r.steps(200)
		assert.Zero(t, x)
		assert.Equal(t, []string{"replaced", "finished"}, r.log)
	}
}

func TestASpringThatIsRetargetedInEveryFrameMoves(t *testing.T) {
	for _, phase := range []timeplugin.Phase{timeplugin.Input, timeplugin.Animate, timeplugin.Render} {
		r := start(t)
		var x float64
		var want motion.Spring
		r.Time.OnFrame(phase, func(f timeplugin.Frame) {
			want.Advance(f.Delta)
			want.Target++
			r.animator.Play(r.root, anim.SpringTo(&x, want.Target))
		})
		r.steps(50)
		assert.Greater(t, x, 30.0)
		assert.InDelta(t, want.Value, x, 1e-9)
	}
}

func TestTheSameTargetAgainChangesNothing(t *testing.T) {
	r, display := asleep(t)
	var x float64
	first := r.play(anim.SpringTo(&x, 100))
	r.Time.OnFrame(timeplugin.Layout, func(timeplugin.Frame) {
		if again := r.animator.Play(r.root, anim.SpringTo(&x, 100)); !first.Done() {
			assert.Same(t, first, again)
		}
	})
	assert.InDelta(t, 92, display.Run(time.Minute), 5, "and at rest it lets the loop sleep")
	assert.Equal(t, 100.0, x)
	assert.Equal(t, []string{"finished"}, r.log)
}

func TestATinySpringDoesNotEndEarly(t *testing.T) {
	r := start(t)
	var x float64
	p := r.play(anim.SpringTo(&x, 0.001))
	r.steps(30)
	assert.InDelta(t, 0.00112435, x, 1e-8)
	assert.False(t, p.Done())
}

func TestASpringTakesItsOptions(t *testing.T) {
	r := start(t)
	var x float64
	r.play(anim.SpringTo(&x, 0, anim.Stiffness(50), anim.Damping(3), anim.Mass(2), anim.Velocity(40)))
	r.Frame(200 * ms)
	want := motion.Spring{Stiffness: 50, Damping: 3, Mass: 2, Velocity: 40}
	want.Advance(200 * ms)
	assert.Equal(t, want.Value, x)
}

func TestAValueSetJustBeforePlayIsWhereTheTrackStarts(t *testing.T) {
	r := start(t)
	var x float64
	r.play(to(&x, 100, 100*ms))
	r.root.After(50*ms, func() {
		x = -10
		r.play(to(&x, 0, 100*ms))
	})
	r.steps(5)
	assert.Equal(t, -10.0, x)
}
