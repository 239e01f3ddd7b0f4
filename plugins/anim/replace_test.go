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

func TestPlayingTheSameSpringAgainMakesItTheNewest(t *testing.T) {
	r := start(t)
	var x float64
	first := r.play(anim.SpringTo(&x, 1))
	r.play(anim.Wait(100*ms), anim.SpringTo(&x, 0))
	r.steps(5)
	assert.Same(t, first, r.animator.Play(r.root, anim.SpringTo(&x, 1)))
	r.steps(300)
	assert.Equal(t, 1.0, x)
	assert.Equal(t, []string{"replaced", "finished"}, r.log)
}

func TestAVelocityOfZeroStartsFromRest(t *testing.T) {
	for _, target := range []float64{100, 0} {
		r := start(t)
		var x float64
		r.play(anim.SpringTo(&x, 100))
		r.steps(10)
		want := motion.Spring{Value: x, Target: target}
		r.play(anim.SpringTo(&x, target, anim.Velocity(50), anim.Velocity(0)))
		r.Frame(50 * ms)
		want.Advance(50 * ms)
		assert.Equal(t, want.Value, x)
	}
}

func TestAFlingCoastsWithinItsBoundsAndASpringKeepsItsVelocity(t *testing.T) {
	r := start(t)
	var x, y float64
	r.play(anim.Fling(&x, 900, anim.Within(0, 100), anim.Friction(0.2)), to(&y, 1, time.Hour))
	want := motion.Fling{Velocity: 900, Friction: 0.2, Bounded: true, Max: 100}
	r.Frame(200 * ms)
	want.Advance(200 * ms)
	assert.Equal(t, want.Value, x)
	r.steps(200)
	assert.Equal(t, 100.0, x)
	assert.Positive(t, y)

	r.play(anim.Fling(&x, -500))
	r.play(anim.SpringTo(&x, 100, anim.Timed(300*ms, 0.2)))
	spring := motion.TimedSpring(300*ms, 0.2)
	spring.Value, spring.Velocity, spring.Target = 100, -500, 100
	r.Frame(50 * ms)
	spring.Advance(50 * ms)
	assert.Equal(t, spring.Value, x)
}

func TestManyTracksAreTakenOverOneByOneOrClosedTogether(t *testing.T) {
	const count = 1000
	r := start(t)
	values, tracks := make([]float64, count), make([]anim.Track, count)
	for i := range values {
		tracks[i] = to(&values[i], 1, time.Hour)
	}
	all := r.animator.Play(r.root, anim.Parallel(tracks...))
	for _, track := range tracks {
		assert.False(t, all.Done())
		r.animator.Play(r.root, track).Cancel()
	}
	assert.True(t, all.Done())

	s, delayed := r.root.New("screen"), anim.Sequence(anim.Wait(time.Hour), tracks[0])
	for range count {
		all = r.animator.Play(s, delayed)
	}
	s.Close()
	assert.True(t, all.Done())
}
