package scope_test

import (
	"context"
	"math"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/budget"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

const ms = time.Millisecond

var onDemand = tactus.OnDemand()

type rig struct {
	*tactustest.App
	root     *scope.Scope
	log      []string
	failures []error // those that the test leaves here fail it
}

func start(t *testing.T, settings ...app.Setting) *rig {
	t.Helper()
	r := &rig{}
	t.Cleanup(func() { require.Empty(t, r.failures) })
	r.App = tactustest.Start(t, app.Config{
		Plugins:  []app.Plugin{scope.Plugin, fixedstep.Plugin, budget.Plugin},
		Settings: settings,
		OnError:  func(err error) { r.failures = append(r.failures, err) },
	})
	r.root = app.Require(r, scope.Plugin)
	return r
}

func (r *rig) note(word string) func() { return func() { r.log = append(r.log, word) } }

// watch returns where the last frame that a callback of s saw is kept.
func watch(s *scope.Scope) *timeplugin.Frame {
	last := new(timeplugin.Frame)
	s.OnFrame(timeplugin.Render, func(f timeplugin.Frame) { *last = f })
	return last
}

func TestCloseEndsThingsInOrder(t *testing.T) {
	r := start(t)
	s := r.root.New("screen")
	s.Follow(func(timeplugin.Frame) {}, func() {
		r.note("animations")()
		assert.NoError(t, s.Context().Err())
	})
	s.Defer(r.note("first"))
	s.New("older").Defer(r.note("older"))
	s.Defer(r.note("dropped"))()
	s.New("newer").Defer(r.note("newer"))
	s.Defer(func() { panic("boom") })
	s.Defer(func() { s.Close(); r.note("last")() })
	s.Close()
	s.Close()
	assert.Equal(t, []string{"newer", "older", "last", "first", "animations"}, r.log)
	assert.ErrorIs(t, s.Context().Err(), context.Canceled)
	require.Len(t, r.failures, 1)
	assert.ErrorContains(t, r.failures[0], `callback "screen": panic: boom`)
	r.failures = nil
}

func TestAddingToAClosedScopeDoesNothingButDeferRunsAtOnce(t *testing.T) {
	r := start(t)
	s := r.root.New("screen")
	s.Close()
	s.OnFrame(timeplugin.Render, func(timeplugin.Frame) { r.note("frame")() })()
	assert.False(t, s.After(0, r.note("timer")).Cancel())
	_, err := s.Cycle(schedule.EveryFrame(), func(schedule.Run) { r.note("cycle")() })
	require.NoError(t, err)
	child := s.New("child")
	child.SetScale(2)
	assert.True(t, child.IsClosed())
	assert.Error(t, child.Context().Err())
	s.Defer(r.note("deferred"))()
	r.Frames(3)
	assert.Equal(t, []string{"deferred"}, r.log)
	assert.Zero(t, child.Elapsed())
}

func TestNothingRunsAfterClose(t *testing.T) {
	r := start(t)
	testkit.Check(t, func(t *rapid.T) {
		listeners := r.Time.FrameListeners()
		all := []*scope.Scope{r.root.New("top")}
		deferred := 0
		for range rapid.IntRange(1, 30).Draw(t, "scopes") {
			options := rapid.SampledFrom([][]scope.Option{nil, nil, {scope.RealTime()}}).Draw(t, "options")
			s := rapid.SampledFrom(all).Draw(t, "parent").New("s", options...)
			all = append(all, s)
			victim, after := rapid.SampledFrom(all).Draw(t, "victim"), rapid.IntRange(1, 40).Draw(t, "after")
			run := func() {
				require.False(t, s.IsClosed())
				if after--; after == 0 {
					victim.Close()
				}
			}
			s.OnFrame(timeplugin.Phase(rapid.IntRange(0, 5).Draw(t, "phase")), func(timeplugin.Frame) { run() })
			s.Follow(func(timeplugin.Frame) { run() }, func() {})
			s.After(time.Duration(after)*ms, run)
			_, err := s.Cycle(schedule.Every(7*ms), func(schedule.Run) { run() })
			require.NoError(t, err)
			s.Defer(func() { deferred++ })
			r.Frame(10 * ms)
		}
		all[0].Close()
		r.Frames(3)
		require.Empty(t, r.failures)
		require.Equal(t, len(all)-1, deferred)
		require.Equal(t, listeners, r.Time.FrameListeners())
		require.Empty(t, app.Require(r, schedule.Plugin).List())
	})
}

func TestStopClosesTheRoot(t *testing.T) {
	r := start(t)
	r.root.New("screen").Defer(r.note("closed"))
	require.NoError(t, r.Stop(t.Context()))
	assert.Equal(t, []string{"closed"}, r.log)
	assert.Error(t, r.root.Context().Err())
}

func TestAWorldSlowsDownWithoutItsMenu(t *testing.T) {
	r := start(t)
	world, menu := r.root.New("world"), r.root.New("menu")
	world.SetScale(0.1)
	fired := map[*scope.Scope]time.Duration{}
	for _, s := range []*scope.Scope{world, menu} {
		s.After(100*ms, func() { fired[s] = r.Time.Frame().Elapsed })
	}
	r.Advance(2 * time.Second)
	assert.Equal(t, map[*scope.Scope]time.Duration{world: time.Second, menu: 100 * ms}, fired)
}

func TestAFrameHasTheScopesTime(t *testing.T) {
	r := start(t)
	r.Frame(time.Second)
	world := r.root.New("world")
	enemy, hud := world.New("enemy"), world.New("hud", scope.RealTime())
	inEnemy, inHUD := watch(enemy), watch(hud)
	r.Time.SetScale(2)
	world.SetScale(0.5)
	enemy.SetScale(3)
	r.Frame(10 * ms)
	frame := func(delta, elapsed time.Duration, scale float64) timeplugin.Frame {
		f := r.Time.Frame()
		f.Delta, f.Elapsed, f.Scale = delta, elapsed, scale
		return f
	}
	assert.Equal(t, frame(30*ms, 30*ms, 3), *inEnemy)
	assert.Equal(t, frame(10*ms, 10*ms, 1), *inHUD)

	require.NoError(t, r.Time.Post(world.Pause))
	r.Frame(10 * ms)
	assert.Equal(t, frame(30*ms, 60*ms, 3), *inEnemy, "the time of the frame that pauses has passed")
	r.Frame(10 * ms)
	assert.Equal(t, frame(0, 60*ms, 0), *inEnemy)
	assert.Equal(t, frame(0, 20*ms, 0), *inHUD)
	enemy.Resume()
	assert.True(t, enemy.IsPaused())

	world.Resume()
	r.Frame(10 * ms)
	assert.Equal(t, frame(30*ms, 90*ms, 3), *inEnemy)
}

func TestAPauseKeepsWhatIsLeftOfATimer(t *testing.T) {
	for _, options := range [][]scope.Option{nil, {scope.RealTime()}} {
		r := start(t)
		s := r.root.New("level", options...)
		timer := s.After(5*time.Second, r.note("fired"))
		r.Advance(2 * time.Second)
		s.Pause()
		r.Advance(time.Minute)
		left, live := timer.Left()
		assert.True(t, live)
		assert.Equal(t, 3*time.Second, left)
		s.Resume()
		r.Advance(3*time.Second - ms)
		assert.Empty(t, r.log)
		r.Advance(ms)
		assert.Len(t, r.log, 1)
	}
}

func TestARealTimeTimerLetsTheLoopSleep(t *testing.T) {
	for _, hz := range []float64{0, 60} {
		r := start(t, onDemand)
		display := r.Display(hz)
		display.Run(10 * time.Second)
		var fired time.Duration
		began := r.Wall.Now()
		r.root.New("toast", scope.RealTime()).After(3*time.Second, func() { fired = r.Wall.Now().Sub(began) })
		assert.Equal(t, 1, display.Run(time.Minute))
		assert.InDelta(t, 3*time.Second, fired, float64(17*ms))
	}
}

func TestAChainOfTimersDoesNotDrift(t *testing.T) {
	for _, fps := range []int{30, 60, 144} {
		r := start(t)
		s, runs := r.root.New("level"), 0
		var again func()
		again = func() { runs++; s.After(120*ms, again) }
		s.After(120*ms, again)
		for range 60 * fps {
			r.Time.Step(1000 / float64(fps))
		}
		assert.Equal(t, 500, runs, fps)
	}
}

func TestAManualScopeKeepsStepTime(t *testing.T) {
	firedIn := map[int]bool{}
	for _, fps := range []int{5, 10, 60, 144} {
		r := start(t)
		sim, steps := r.root.New("sim", scope.Manual()), 0
		_, err := app.Require(r, fixedstep.Plugin).Add(fixedstep.Stepper{Hz: 60, Step: func(step fixedstep.Step) {
			steps++
			sim.Advance(step.Delta)
		}})
		require.NoError(t, err)
		sim.New("enemy").After(3*time.Second, func() { firedIn[steps] = true; r.note("fired")() })
		r.Frame(0)
		assert.Zero(t, sim.Elapsed())
		for range 6 * fps {
			r.Time.Step(1000 / float64(fps))
		}
		assert.Len(t, r.log, 1)
	}
	assert.Equal(t, map[int]bool{181: true}, firedIn, "a step's Delta is cut to whole nanoseconds, so 180 fall just short")
}

func TestAnySplitOfTheTimeRunsTheSameTimersInTheSameOrder(t *testing.T) {
	r := start(t)
	testkit.Check(t, func(t *rapid.T) {
		waits := rapid.SliceOfN(rapid.IntRange(1, 50), 1, 5).Draw(t, "waits")
		scales := rapid.SliceOfN(rapid.SampledFrom([]float64{0.3, 1, 2}), len(waits), len(waits)).Draw(t, "scales")
		play := func(steps ...int) (order []int, elapsed time.Duration) {
			sim := r.root.New("sim", scope.Manual())
			defer sim.Close()
			var s *scope.Scope
			for i, wait := range waits {
				s = sim.New("part")
				s.SetScale(scales[i])
				part := s
				var again func()
				again = func() { order = append(order, i); part.After(time.Duration(wait)*ms, again) }
				again()
			}
			for _, step := range steps {
				sim.Advance(time.Duration(step) * ms)
			}
			return order, s.Elapsed()
		}
		steps, total := rapid.SliceOfN(rapid.IntRange(0, 40), 1, 20).Draw(t, "steps"), 0
		for _, step := range steps {
			total += step
		}
		wantOrder, wantElapsed := play(total)
		order, elapsed := play(steps...)
		require.Equal(t, wantOrder, order)
		require.Equal(t, wantElapsed, elapsed)
	})
}

func TestAWrongScaleIsReportedAndChangesNothing(t *testing.T) {
	r := start(t)
	s := r.root.New("world")
	s.SetScale(math.NaN())
	s.SetScale(math.Inf(1))
	r.Frame(10 * ms)
	assert.Equal(t, 10*ms, s.Elapsed())
	require.Len(t, r.failures, 2)
	assert.ErrorContains(t, r.failures[0], `"world": SetScale(NaN); the scale must be a finite number`)
	r.failures = nil
	s.SetScale(-1)
	assert.Zero(t, s.Scale())

	s.SetScale(math.MaxFloat64)
	child := s.New("child")
	child.SetScale(math.MaxFloat64)
	r.Frame(10 * ms)
	assert.Equal(t, time.Duration(math.MaxInt64), child.Elapsed())
}

func TestMisusePanics(t *testing.T) {
	r := start(t)
	manual := r.root.New("sim", scope.Manual())
	assert.PanicsWithValue(t, `tactus: Advance on the scope "part", which moves by itself; make it with the option Manual`,
		func() { manual.New("part").Advance(ms) })
	assert.Panics(t, func() { r.root.Advance(ms) })
	assert.Panics(t, func() { manual.Advance(-ms) })
	assert.Panics(t, func() { manual.Defer(nil) })
	assert.Panics(t, func() { manual.After(ms, nil) })
	assert.Panics(t, func() { manual.OnFrame(timeplugin.Render, nil) })
	assert.Panics(t, func() { manual.Follow(nil, nil) })
}

func explode(timeplugin.Frame) { panic("boom") }

func TestACallbackThatPanicsIsNamed(t *testing.T) {
	r := start(t)
	s := r.root.New("menu")
	s.OnFrame(timeplugin.Layout, explode)
	s.OnFrame(timeplugin.Render, explode, timeplugin.Named("draw"))
	r.Frames(1)
	require.Len(t, r.failures, 2)
	assert.ErrorContains(t, r.failures[0], `callback "menu: scope_test.explode"`)
	assert.ErrorContains(t, r.failures[1], `callback "draw"`)
	r.failures = nil
}

func TestAFrameAllocatesNothing(t *testing.T) {
	r := start(t)
	world, sim := r.root.New("world"), r.root.New("sim", scope.Manual())
	watch(world)
	sim.Follow(func(timeplugin.Frame) {}, func() {})
	_, err := sim.Cycle(schedule.Hz(60), func(schedule.Run) {})
	require.NoError(t, err)
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		world.SetScale(1.5 - world.Scale())
		sim.Advance(16 * ms)
		r.Time.Step(16)
	}))
}

func TestAnOpenScopeDoesNotHoldWhatWasRemovedFromIt(t *testing.T) {
	r := start(t)
	live := func() int64 {
		for range 5_000 {
			r.root.OnFrame(timeplugin.Render, explode)()
			r.root.Defer(func() {})()
			app.Require(r, budget.Plugin).Add(func() bool { return true }, budget.In(r.root)).Cancel()
			r.root.Once(timeplugin.Input, func(timeplugin.Frame) {})
			r.Time.Step(1)
			r.root.After(time.Hour, func() {}).Cancel()
		}
		runtime.GC()
		var m runtime.MemStats
		runtime.ReadMemStats(&m)
		return int64(m.HeapAlloc)
	}
	before := live()
	assert.Less(t, live()-before, int64(25_000))
}
