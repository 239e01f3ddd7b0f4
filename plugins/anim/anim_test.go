package anim_test

import (
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func TestLeftoverTimeCarriesIntoTheNextTrack(t *testing.T) {
	var x float64
	var tweens []anim.Track
	for i := range 10 {
		tweens = append(tweens, to(&x, float64(i+1), 105*ms))
	}
	for _, track := range []anim.Track{anim.Sequence(tweens...), anim.Repeat(10, to(&x, 10, 105*ms))} {
		r := start(t)
		x = 0
		p := r.play(track)
		r.steps(104)
		assert.False(t, p.Done())
		r.steps(1)
		assert.Equal(t, []string{"finished"}, r.log)
		assert.Equal(t, 10.0, x)
	}
}

func TestAParallelEndsWithItsLastTrack(t *testing.T) {
	r := start(t)
	var x, y, z float64
	r.play(anim.Parallel(to(&x, 1, 5*ms), to(&y, 1, 25*ms), anim.Parallel()), anim.Sequence(), anim.Repeat(0, r.note("never")), to(&z, 100, 100*ms))
	r.steps(3)
	assert.Equal(t, []float64{1, 1, 5}, []float64{x, y, z})
	assert.Empty(t, r.log)
}

func TestAPlaybackKeepsTheTimeOfItsScope(t *testing.T) {
	r := start(t)
	world, sim := r.root.New("world"), r.root.New("sim", scope.Manual())
	world.SetScale(0.5)
	var x, y, seen float64
	r.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { seen = x })
	r.playIn(world, to(&x, 100, 100*ms))
	r.playIn(sim.New("part"), to(&y, 100, 100*ms))
	r.steps(2)
	assert.Equal(t, []float64{10, 10, 0}, []float64{x, seen, y})
	world.Pause()
	r.steps(2)
	sim.Advance(30 * ms)
	assert.Equal(t, []float64{10, 30}, []float64{x, y})
}

func TestOverAndUntil(t *testing.T) {
	r := start(t)
	var shares []float64
	ready := false
	r.play(anim.Until(func() bool { return ready }), anim.Over(20*ms, motion.Linear, func(share float64) { shares = append(shares, share) }))
	r.steps(5)
	ready = true
	r.steps(5)
	assert.Equal(t, []float64{0, 0.5, 1}, shares)
}

func TestARepeatStartsOverOrGoesBackAndForth(t *testing.T) {
	r := start(t)
	angle, glow := 0.0, 0.5
	r.play(anim.Repeat(anim.Forever, to(&angle, 360, 360*ms)))
	r.play(anim.Repeat(anim.Forever, anim.Sequence(to(&glow, 1, 200*ms), to(&glow, 0, 200*ms))))
	r.steps(45)
	assert.Equal(t, []float64{90, 0.25}, []float64{angle, glow})
}

func TestAnEndlessRepeatCannotHang(t *testing.T) {
	r := start(t)
	r.play(anim.Repeat(anim.Forever, anim.Repeat(anim.Forever, r.note("pass"))))
	r.play(anim.Repeat(anim.Forever, anim.Wait(1)))
	r.steps(10)
	assert.Len(t, r.log, 10)
}

func TestCancelLeavesValuesWhereTheyAre(t *testing.T) {
	r := start(t)
	var x float64
	p := r.play(to(&x, 100, 100*ms), r.note("never"))
	p.OnEnd(func(anim.Outcome) { t.Error("a removed listener was told") })()
	r.steps(3)
	p.Cancel()
	p.Finish()
	r.steps(10)
	assert.Equal(t, 30.0, x)
	p.OnEnd(func(o anim.Outcome) { r.log = append(r.log, "late: "+o.String()) })
	assert.Equal(t, []string{"cancelled", "late: cancelled"}, r.log)
}

func TestFinishJumpsToTheEndAndRunsTheRemainingCallsOnce(t *testing.T) {
	r := start(t)
	var x, y float64
	p := r.play(r.note("a"), to(&x, 100, time.Hour), anim.Wait(time.Hour), anim.Until(func() bool { return false }),
		anim.Repeat(2, r.note("b")), anim.Repeat(anim.Forever, anim.Sequence(anim.SpringTo(&y, 7), r.note("c"))))
	r.steps(1)
	p.Finish()
	p.Finish()
	r.steps(1)
	assert.Equal(t, []string{"a", "b", "b", "c", "finished"}, r.log)
	assert.Equal(t, []float64{100, 7}, []float64{x, y})
}

func TestAPlaybackCanEndItself(t *testing.T) {
	for outcome, end := range map[string]func(*anim.Playback){"finished": (*anim.Playback).Finish, "cancelled": (*anim.Playback).Cancel} {
		r := start(t)
		var x float64
		var p *anim.Playback
		p = r.play(anim.Parallel(to(&x, 100, 100*ms), anim.Call(func() { end(p) }), r.note("beside")), r.note("after"))
		r.steps(1)
		if outcome == "finished" {
			assert.Equal(t, []string{"beside", "after", outcome}, r.log)
			assert.Equal(t, 100.0, x)
		} else {
			assert.Equal(t, []string{outcome}, r.log)
		}
	}
}

func TestFinishAllAlsoFinishesWhatThatStarts(t *testing.T) {
	r := start(t)
	var x, y float64
	r.playIn(r.root.New("screen"), to(&x, 1, time.Hour), anim.Call(func() { r.play(anim.SpringTo(&y, 2)) }))
	r.animator.FinishAll()
	assert.Equal(t, []float64{1, 2}, []float64{x, y})

	plays := 0
	var again func(anim.Outcome)
	again = func(anim.Outcome) { plays++; r.animator.Play(r.root, anim.Wait(ms)).OnEnd(again) }
	again(0)
	r.animator.FinishAll()
	assert.Equal(t, 1+100, plays)

	r.root.Close()
	require.Len(t, r.failures, 1, "and to play again in a closed scope must not overflow the stack")
	assert.ErrorContains(t, r.failures[0], "play again only if the outcome is Finished")
	r.failures = nil
}

func TestClosingTheScopeEndsAWaitingSequence(t *testing.T) {
	r := start(t)
	s := r.root.New("dialog")
	r.playIn(s, anim.Wait(50*ms), r.note("never"))
	s.Defer(func() { r.log = append(r.log, "deferred") })
	r.steps(1)
	s.Close()
	assert.True(t, r.playIn(s, r.note("never")).Done())
	r.steps(10)
	assert.Equal(t, []string{"deferred", "scope closed", "scope closed"}, r.log)
}

func TestReducedMotion(t *testing.T) {
	r, display := asleep(t)
	s := r.root.New("screen", scope.RealTime())
	var x, y, angle float64
	r.playIn(s, anim.Repeat(anim.Forever, to(&angle, 360, time.Second)))
	display.Run(500 * ms)
	r.animator.SetReducedMotion(true)
	stood := angle
	r.playIn(s, to(&x, 1, time.Hour), anim.SpringTo(&y, 2), anim.Wait(time.Second), r.note("waited"))
	assert.Equal(t, 1, display.Run(900*ms))
	assert.Equal(t, []float64{1, 2}, []float64{x, y})
	assert.Empty(t, r.log)
	assert.Equal(t, 1, display.Run(time.Minute))
	assert.Equal(t, []string{"waited", "finished"}, r.log)
	assert.Equal(t, stood, angle)

	r.animator.SetReducedMotion(false)
	assert.InDelta(t, 60, display.Run(time.Second), 1)
}

func TestAPanicEndsThatPlaybackAlone(t *testing.T) {
	r := start(t)
	s := r.root.New("menu")
	x, poisoned := 0.0, math.NaN()
	r.playIn(s, anim.Call(func() { panic("boom") }), r.note("never"))
	r.playIn(s, to(&poisoned, 1, time.Second))
	r.playIn(s, to(&x, 100, 10*ms)).OnEnd(func(anim.Outcome) { panic("bang") })
	r.steps(2)
	r.playIn(s, anim.Call(func() { panic("pop") })).Finish()
	assert.Equal(t, []string{"failed", "failed", "finished", "failed"}, r.log)
	assert.Equal(t, 100.0, x)
	require.Len(t, r.failures, 4)
	assert.ErrorContains(t, r.failures[0], `plugin "anim": callback "menu": panic: boom`)
	var panicked *app.PanicError
	require.ErrorAs(t, r.failures[0], &panicked)
	assert.Contains(t, string(panicked.Stack), "anim_test.go")
	r.failures = nil
}

func TestWrongArgumentsPanicByName(t *testing.T) {
	r := start(t)
	var x float64
	for want, misuse := range map[string]func(){
		"To with a nil pointer":           func() { to(nil, 1, ms) },
		"To with a target of NaN":         func() { to(&x, math.NaN(), ms) },
		"To with a duration of -1ms":      func() { to(&x, 1, -ms) },
		"SpringTo with a nil pointer":     func() { anim.SpringTo(nil, 1) },
		"SpringTo with a target of +Inf":  func() { anim.SpringTo(&x, math.Inf(1)) },
		"a Stiffness of NaN":              func() { anim.Stiffness(math.NaN()) },
		"a Damping of 0":                  func() { anim.Damping(0) },
		"a Mass of -1":                    func() { anim.Mass(-1) },
		"a Velocity of -Inf":              func() { anim.Velocity(math.Inf(-1)) },
		"Fling with a velocity of NaN":    func() { anim.Fling(&x, math.NaN()) },
		"Within(1, 0)":                    func() { anim.Within(1, 0) },
		"a Friction of 1":                 func() { anim.Friction(1) },
		"Stagger with a duration of -1ms": func() { anim.Stagger(-ms) },
		"Wait with a duration of -1ms":    func() { anim.Wait(-ms) },
		"Over with a nil setter":          func() { anim.Over(ms, motion.Linear, nil) },
		"Call with a nil":                 func() { anim.Call(nil) },
		"Until with a nil":                func() { anim.Until(nil) },
		"Repeat(-2)":                      func() { anim.Repeat(-2, anim.Wait(0)) },
		"Sequence with a zero Track":      func() { anim.Sequence(anim.Track{}) },
		"Play with a zero Track":          func() { r.animator.Play(r.root, anim.Track{}) },
		"Play with a nil scope":           func() { r.animator.Play(nil, anim.Wait(0)) },
	} {
		func() {
			defer func() { assert.Contains(t, recover(), "tactus: "+want) }()
			misuse()
		}()
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	r := start(t)
	var x, y float64
	r.play(anim.Repeat(anim.Forever, anim.Sequence(
		anim.Parallel(to(&x, 1, 30*ms), anim.SpringTo(&y, 1, anim.Stiffness(1e4), anim.Damping(200))),
		anim.Wait(50*ms), anim.Call(func() {}), anim.Yoyo(1, to(&x, 2, 30*ms)), anim.Fling(&y, 1, anim.Friction(1e-30)))))
	assert.Zero(t, testing.AllocsPerRun(5, func() {
		for range 50 {
			r.Time.Step(16)
		}
	}))
}

func TestClosedScopesHoldNoMemory(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	r := start(t)
	churn := func(scopes int) int64 {
		for i := range scopes {
			s := r.root.New("screen")
			s.OnFrame(timeplugin.Render, func(timeplugin.Frame) {})
			s.After(time.Hour, func() {})
			r.animator.Play(s, to(new(float64), 1, time.Hour))
			if i%100 == 0 {
				r.steps(1)
			}
			s.Close()
		}
		runtime.GC()
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return int64(m.HeapAlloc)
	}
	before := churn(1000)
	assert.Less(t, churn(100_000)-before, int64(100_000), "a byte for each scope")
}

func TestANilPlaybackHasEnded(t *testing.T) {
	var p *anim.Playback
	p.Cancel()
	p.Finish()
	assert.True(t, p.Done())
	assert.PanicsWithValue(t, "tactus: OnEnd of a nil Playback; use the one that Play returns", func() { p.OnEnd(func(anim.Outcome) {}) })
}

func TestToGivesTheSameBitsAsATween(t *testing.T) {
	for _, ease := range []motion.Ease{motion.Linear, motion.Standard, motion.ElasticInOut} {
		r := start(t)
		tween := motion.Tween{From: -3.7, To: 1234.56, Duration: time.Second, Ease: ease}
		x := tween.From
		r.play(anim.To(&x, tween.To, tween.Duration, ease))
		for !tween.Done() {
			const step = 3_333_331
			tween.Advance(step)
			r.Time.StepDuration(step)
			require.Equal(t, math.Float64bits(tween.Value()), math.Float64bits(x), "%v at %v", ease, tween.Elapsed)
		}
	}
}

func TestSpringToGivesTheSameBitsAsASpring(t *testing.T) {
	r := start(t)
	spring := motion.Spring{Value: -3.7, Target: 1234.56}
	x := spring.Value
	p := r.play(anim.SpringTo(&x, spring.Target))
	for frame := 0; !spring.AtRest(); frame++ {
		if frame == 50 {
			spring.Value, x = 7, 7
		}
		const step = 3_333_331
		spring.Advance(step)
		r.Time.StepDuration(step)
		require.Equal(t, math.Float64bits(spring.Value), math.Float64bits(x), "frame %d", frame)
		require.Equal(t, spring.AtRest(), p.Done())
	}
}

func TestASpringThatIsPoisonedOnItsWayFailsAlone(t *testing.T) {
	r := start(t)
	var x, poisoned float64
	healthy := r.play(anim.SpringTo(&x, 1))
	r.play(anim.SpringTo(&poisoned, 1))
	r.steps(3)
	poisoned = math.NaN()
	r.steps(3)
	assert.Equal(t, []string{"failed"}, r.log)
	assert.False(t, healthy.Done())
	assert.Len(t, r.failures, 1)
	r.failures = nil
}
