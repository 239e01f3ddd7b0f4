package scope_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// A door is one way of setting a timer.
type door = func(time.Duration, func())

// doors returns every way of setting a timer on game time, and then on real time.
func (r *rig) doors() (game, inRealTime map[string]door) {
	s := app.Require(r, schedule.Plugin)
	through := func(after func(time.Duration, func(), ...schedule.Option) schedule.Timer, options ...schedule.Option) door {
		return func(d time.Duration, fn func()) { after(d, fn, options...) }
	}
	return map[string]door{
			"scheduler": through(s.After),
			"local":     through(s.NewLocal(schedule.Game).After),
			"scope":     through(r.root.New("level").After),
		}, map[string]door{
			"real":           through(s.After, schedule.On(schedule.Real)),
			"wall":           through(s.After, schedule.On(schedule.Wall)),
			"real local":     through(s.NewLocal(schedule.Real).After),
			"RealTime scope": through(r.root.New("hud", scope.RealTime()).After),
		}
}

// eachDoor runs a test on an app of its own for each door.
func eachDoor(t *testing.T, settings []app.Setting, test func(t *testing.T, r *rig, after door)) {
	t.Helper()
	for _, name := range []string{"scheduler", "local", "scope", "real", "wall", "real local", "RealTime scope"} {
		t.Run(name, func(t *testing.T) {
			r := start(t, settings...)
			game, inRealTime := r.doors()
			if after := game[name]; after != nil {
				test(t, r, after)
			} else {
				test(t, r, inRealTime[name])
			}
		})
	}
}

func chain(after door, wait time.Duration, fn func()) {
	after(wait, func() { fn(); chain(after, wait, fn) })
}

func (r *rig) hide(display *tactustest.Display, span time.Duration) {
	r.Lifecycle.Push(lifecycle.Background)
	display.Run(span)
	r.Lifecycle.Pop(lifecycle.Background)
}

func TestTimersOfOneFrameRunAsTheyFellDue(t *testing.T) {
	eachDoor(t, nil, func(t *testing.T, r *rig, after door) { //nolint:thelper // a test's body
		after(10*ms, r.note("10"))
		after(5*ms, r.note("5"))
		r.Frame(16 * ms)
		assert.Equal(t, []string{"5", "10"}, r.log)
	})
}

func TestTimersOnDifferentTimelinesRunAsTheyFellDue(t *testing.T) {
	r := start(t)
	game, inRealTime := r.doors()
	r.Time.SetScale(2)
	inRealTime["wall"](9*ms, r.note("d"))
	game["scope"](14*ms, r.note("b"))
	inRealTime["real"](7*ms, r.note("c"))
	inRealTime["RealTime scope"](6*ms, r.note("a"))
	game["scheduler"](20*ms, r.note("e"))
	r.Frame(16 * ms)
	assert.Equal(t, []string{"a", "b", "c", "d", "e"}, r.log)
}

func TestANewScaleKeepsTheOrderOfTimers(t *testing.T) {
	for _, from := range []string{"outside", "a post", "a timer"} {
		r := start(t)
		s := r.root.New("level")
		rescale := func() { s.SetScale(2) }
		s.After(12*ms, r.note("12"))
		s.After(8*ms, r.note("8"))
		s.After(4*ms, r.note("4"))
		switch from {
		case "outside":
			rescale()
		case "a post":
			require.NoError(t, r.Time.Post(rescale))
		default:
			s.After(ms, rescale)
		}
		r.Frame(16 * ms)
		assert.Equal(t, []string{"4", "8", "12"}, r.log, from)
	}
}

func TestAChainKeepsItsRate(t *testing.T) {
	eachDoor(t, nil, func(t *testing.T, r *rig, after door) { //nolint:thelper // a test's body
		runs := 0
		chain(after, 100*ms, func() { runs++ })
		r.Display(60).Run(time.Minute + 20*ms)
		assert.Equal(t, 600, runs)
	})
}

func TestAPauseMakesNoBurst(t *testing.T) {
	eachDoor(t, nil, func(t *testing.T, r *rig, after door) { //nolint:thelper // a test's body
		runs, display := 0, r.Display(60)
		chain(after, time.Second, func() { runs++ })
		display.Run(500 * ms)
		r.hide(display, time.Hour)
		display.Run(20 * ms)
		assert.LessOrEqual(t, runs, 1)
	})
}

func TestATimerSetByAnOverdueOneWaitsItsTime(t *testing.T) {
	eachDoor(t, nil, func(t *testing.T, r *rig, after door) { //nolint:thelper // a test's body
		var set time.Time
		var waited time.Duration
		after(time.Second, func() {
			set = r.Wall.Now()
			after(3*time.Second, func() { waited = r.Wall.Now().Sub(set) })
		})
		display := r.Display(60)
		display.Run(500 * ms)
		r.hide(display, time.Hour)
		display.Run(5 * time.Second)
		assert.InDelta(t, 3*time.Second, waited, float64(17*ms))
	})
}

func TestBetweenTicksAWaitCountsFromThePresent(t *testing.T) {
	for _, rest := range []string{"asleep", "asleep towards a game timer", "paused"} {
		eachDoor(t, []app.Setting{onDemand}, func(t *testing.T, r *rig, after door) { //nolint:thelper // a test's body
			display := r.Display(0)
			display.Run(time.Second)
			switch rest {
			case "paused":
				r.Lifecycle.Push("menu")
			case "asleep towards a game timer":
				r.root.After(time.Hour, func() {})
			}
			display.Run(time.Minute)

			began, screen := r.Wall.Now(), r.root.New("screen")
			var waited time.Duration
			var opened *scope.Scope
			screen.Defer(func() {
				opened = r.root.New("next", scope.RealTime())
				after(2*time.Second, func() { waited = r.Wall.Now().Sub(began) })
			})
			screen.Close()
			assert.Zero(t, opened.Elapsed(), rest)
			r.Lifecycle.Pop("menu")
			display.Run(3 * time.Second)
			assert.InDelta(t, 2*time.Second, waited, float64(ms), rest)
			assert.Equal(t, 3*time.Second, opened.Elapsed(), rest)
		})
	}
}

func TestAStepAfterARestGoesOnFromThePresent(t *testing.T) {
	eachDoor(t, []app.Setting{onDemand}, func(t *testing.T, r *rig, after door) { //nolint:thelper // a test's body
		display := r.Display(60)
		display.Run(time.Minute)
		after(time.Second, r.note("first"))
		r.Advance(time.Second)
		assert.Equal(t, []string{"first"}, r.log)
		after(time.Second, r.note("second"))
		display.Run(980 * ms)
		assert.Len(t, r.log, 1)
		display.Run(40 * ms)
		assert.Len(t, r.log, 2)
	})
}

func TestAnIdleLoopRunsAFrameForEachBeatUpToTheCap(t *testing.T) {
	for _, settings := range [][]app.Setting{nil, {onDemand}} {
		for _, c := range []struct {
			display, cycle float64
			jitter         time.Duration
			runs           int
		}{{0, 60, 0, 600}, {60, 60, 0, 600}, {60, 60, ms, 600}, {144, 60, ms, 600}, {60, 50, 0, 500}, {0, 1000, 0, 600}} {
			r, runs := start(t, settings...), 0
			_, err := r.root.Cycle(schedule.Hz(c.cycle), func(schedule.Run) { runs++ })
			require.NoError(t, err)
			display := r.Display(c.display)
			display.Announce, display.Jitter = true, c.jitter
			display.Run(10 * time.Second)
			assert.InDelta(t, c.runs, runs, 1, "%+v, on demand %v", c, settings != nil)
		}
	}
}

func TestAGameTimerLetsTheLoopSleep(t *testing.T) {
	for _, hz := range []float64{0, 60} {
		for _, scale := range []float64{1, 0.3, 4} {
			r := start(t, onDemand)
			last, display := watch(r.root), r.Display(hz)
			r.Time.SetScale(scale)
			display.Run(time.Minute)
			before, began := r.Time.Frame(), r.Wall.Now()
			var waited time.Duration
			r.root.After(10*time.Second, func() { waited = r.Wall.Now().Sub(began) })
			assert.Equal(t, 1, display.Run(time.Minute))
			assert.InDelta(t, float64(10*time.Second)/scale, waited, float64(17*ms))
			assert.InDelta(t, 10*time.Second, r.Time.Frame().Elapsed-before.Elapsed, scale*float64(17*ms))
			assert.InDelta(t, before.Delta, r.Time.Frame().Delta, 1)
			assert.InDelta(t, before.Delta, last.Delta, 1)

			elapsed := r.Time.Frame().Elapsed
			r.Time.Wake()
			display.Run(time.Minute)
			assert.InDelta(t, elapsed+before.Delta, r.Time.Frame().Elapsed, 1, "with nothing pending, game time stands")
		}
	}
}

func TestWakesDoNotMoveASleepingGameTimer(t *testing.T) {
	r := start(t, onDemand)
	display := r.Display(0)
	display.Run(time.Second)
	r.root.After(10*time.Second, r.note("fired"))
	for range 99 {
		r.Time.Wake()
		display.Run(ms)
		r.Time.Wake()
		display.Run(99 * ms)
	}
	display.Run(80 * ms)
	assert.Empty(t, r.log)
	display.Run(40 * ms)
	assert.Len(t, r.log, 1)
}

func TestANewScaleMovesASleepingGameTimer(t *testing.T) {
	r := start(t, onDemand)
	display := r.Display(0)
	r.root.After(10*time.Second, r.note("fired"))
	display.Run(4 * time.Second)
	r.Time.SetScale(0)
	assert.Zero(t, display.Run(time.Hour))
	r.Time.SetScale(2)
	assert.Zero(t, display.Run(3*time.Second-ms))
	assert.Equal(t, 1, display.Run(2*ms))
	assert.Len(t, r.log, 1)
}

func TestAToastShowsForAsLongAsItCanBeSeen(t *testing.T) {
	for _, settings := range [][]app.Setting{nil, {onDemand}} {
		r := start(t, settings...)
		toast, display := r.root.New("toast", scope.RealTime()), r.Display(60)
		toast.After(3*time.Second, r.note("gone"))
		toast.After(3*time.Second, r.note("timed out"), schedule.On(schedule.Real))
		display.Run(time.Second)
		r.hide(display, time.Minute)
		display.Run(1980 * ms)
		assert.Equal(t, []string{"timed out"}, r.log)
		display.Run(60 * ms)
		assert.Equal(t, []string{"timed out", "gone"}, r.log)
	}
}

func TestAPauseWithNoTickInItIsNotSeenEither(t *testing.T) {
	r := start(t, onDemand)
	toast, display := r.root.New("toast", scope.RealTime()), r.Display(0)
	display.Run(time.Second)
	r.Lifecycle.Push(lifecycle.Background)
	r.Wall.Advance(time.Minute)
	r.Lifecycle.Pop(lifecycle.Background)
	display.Run(time.Second)
	assert.Equal(t, 2*time.Second, toast.Elapsed())
}

func TestALoneStallIsOneClampButASlowMachineKeepsRealTime(t *testing.T) {
	play := func(first, rest time.Duration) (frames int, took time.Duration) {
		r := start(t, onDemand)
		display := r.Display(60)
		display.Run(time.Second)
		r.Time.Once(timeplugin.Input, func(timeplugin.Frame) {
			s, began := r.root.New("panel", scope.RealTime()), r.Wall.Now()
			display.Work = first
			s.Defer(r.Time.KeepAwake())
			s.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { frames, display.Work = frames+1, rest })
			s.After(300*ms, func() { took = r.Wall.Now().Sub(began); s.Close() })
		})
		display.Run(2 * time.Second)
		return frames, took
	}
	frames, _ := play(300*ms, 0)
	assert.GreaterOrEqual(t, frames, 12)
	_, took := play(100*ms, 100*ms)
	assert.InDelta(t, 400*ms, took, float64(ms))
}

func TestARealTimeDeltaAfterASleepIsOneInterval(t *testing.T) {
	r := start(t, onDemand)
	last, display := watch(r.root.New("hud", scope.RealTime())), r.Display(0)
	display.Run(time.Minute)
	r.Time.Wake()
	display.Run(time.Second)
	assert.Equal(t, time.Minute, last.Elapsed)
	assert.InDelta(t, time.Second/60, last.Delta, 1)
}
