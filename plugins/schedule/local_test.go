package schedule_test

import (
	"math"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/schedule"
)

func left(t *testing.T, timer schedule.Timer) time.Duration {
	t.Helper()
	d, live := timer.Left()
	require.True(t, live)
	return d
}

func TestNoTimeIsLeftOfAFrameTimerThatRunsLaterInThisFrame(t *testing.T) {
	r := start(t)
	var second schedule.Timer
	var lefts []time.Duration
	r.s.AfterFrames(1, func() { lefts = []time.Duration{left(t, second), left(t, r.s.AfterFrames(0, func() {}))} })
	second = r.s.AfterFrames(1, func() {})
	r.frame(ms)
	assert.Equal(t, []time.Duration{0, time.Second / 60}, lefts)
}

func TestLeftForEveryKindOfTimer(t *testing.T) {
	r := start(t)
	fn, run := func() {}, func(schedule.Run) {}
	half := r.s.NewLocal(schedule.Game)
	half.SetRate(0.5)
	timers := map[schedule.Timer]time.Duration{
		r.s.After(time.Second, fn):                                 900 * ms,
		r.s.After(2*time.Second, fn, inRealTime):                   1900 * ms,
		r.s.At(r.Wall.Now().Add(time.Minute), fn):                  59900 * ms,
		r.s.AfterFrames(7, fn):                                     100 * ms,
		must(r.s.Cycle(schedule.Every(80*ms), run)):                60 * ms,
		must(r.s.Effect(schedule.Every(300*ms), time.Second, run)): 200 * ms,
		must(r.s.Cron("@hourly", func(schedule.CronRun) {})):       time.Hour - 100*ms,
		half.After(time.Second, fn):                                950 * ms,
		half.After(time.Second, fn, inRealTime):                    900 * ms,
		must(half.Cycle(schedule.Every(40*ms), run)):               30 * ms,
	}
	fired := r.s.After(0, fn)
	r.frame(100 * ms)
	for timer, want := range timers {
		assert.Equal(t, want, left(t, timer))
		timer.Cancel()
	}
	timers[fired], timers[schedule.Timer{}] = 0, 0
	for timer := range timers {
		d, live := timer.Left()
		assert.False(t, live)
		assert.Zero(t, d)
	}
}

func TestLocalTimersRunByDeadlineAndThenAsAdded(t *testing.T) {
	r := start(t)
	slow, fast := r.s.NewLocal(schedule.Game), r.s.NewLocal(schedule.Game)
	fast.SetRate(4)
	slow.After(20*ms, r.note("c"))
	fast.After(80*ms, r.note("d"))
	slow.After(20*ms, r.note("e"))
	fast.After(40*ms, func() { slow.After(5*ms, r.note("b")) })
	r.s.After(12*ms, r.note("a"))
	assert.Equal(t, []string{"a", "b", "c", "d", "e"}, r.frame(50*ms))
}

func TestALocalTimerFiresInTheFirstFrameThatReachesItsDeadline(t *testing.T) {
	r := start(t)
	testkit.Check(t, func(t *rapid.T) {
		l := r.s.NewLocal(rapid.SampledFrom([]schedule.Timeline{schedule.Game, schedule.Real}).Draw(t, "on"))
		defer l.Close()
		var waiting []time.Duration
		for range 30 {
			d := time.Duration(rapid.IntRange(0, 50).Draw(t, "wait"))
			due := l.Now() + d
			waiting = append(waiting, due)
			l.After(d, func() {
				require.GreaterOrEqual(t, l.Now(), due)
				i := slices.Index(waiting, due)
				waiting = slices.Delete(waiting, i, i+1)
			})
			rate := rapid.SampledFrom([]float64{0, 0.1, 1.0 / 3, 1, 2.5, 7}).Draw(t, "rate")
			l.SetRate(rate)
			r.Time.StepDuration(time.Duration(rapid.IntRange(0, 20).Draw(t, "delta")))
			if rate > 0 && len(waiting) > 0 {
				require.Greater(t, slices.Min(waiting), l.Now())
			}
		}
	})
}

func TestAChainCatchesUpButCannotHangAFrame(t *testing.T) {
	for wait, want := range map[time.Duration]int{3 * ms: 333, 0: 1, 1: 65537} {
		r := start(t)
		l, runs := r.s.NewLocal(schedule.Game), 0
		var again func()
		again = func() { runs++; l.After(wait, again) }
		l.After(wait, again)
		r.frame(time.Second)
		assert.Equal(t, want, runs, wait)
	}
}

func TestALocalCycleRunsOncePerAdvance(t *testing.T) {
	r := start(t)
	l := r.s.NewLocal(schedule.Manual)
	branch := l.Branch()
	branch.SetRate(2)
	var runs []schedule.Run
	must(branch.Cycle(schedule.Every(100*ms), func(run schedule.Run) { runs = append(runs, run) }, schedule.Named("spawn")))
	r.frame(time.Second)
	l.Advance(60 * ms)
	l.Advance(150 * ms)
	assert.Equal(t, []schedule.Run{{Since: 120 * ms}, {Since: 300 * ms, Missed: 2}}, runs)
	assert.Equal(t, []schedule.Entry{{Name: "spawn", Kind: schedule.KindCycle, Repeats: "every 100ms", Timeline: schedule.Manual, In: 80 * ms, Runs: 2}}, r.s.List())
}

func TestClosingALocalEndsAllItsTimersEvenInThatFrame(t *testing.T) {
	r := start(t)
	l := r.s.NewLocal(schedule.Game)
	l.After(ms, l.Close)
	l.After(ms, r.note("tied"))
	l.After(time.Second, r.note("real"), inRealTime)
	must(l.Cycle(schedule.EveryFrames(2), func(schedule.Run) { r.note("frames")() }))
	assert.Empty(t, r.frame(10*ms))
	l.After(0, r.note("late"))
	assert.Empty(t, r.frame(time.Minute))
	assert.Empty(t, r.s.List())
	assert.Equal(t, 10*ms, l.Now())
}

func TestARealLocalIsExactWhenChangedWhileTheLoopSleeps(t *testing.T) {
	r := start(t, onDemand)
	display := r.Display(0)
	display.Run(10 * time.Second)
	l := r.s.NewLocal(schedule.Real)
	timer := l.After(5*time.Second, r.note("fired"))
	assert.Equal(t, 5*time.Second, left(t, timer))
	assert.Zero(t, display.Run(2*time.Second))
	l.SetRate(0)
	assert.Zero(t, display.Run(time.Minute))
	assert.Equal(t, 3*time.Second, left(t, timer))
	l.SetRate(1)
	assert.Zero(t, display.Run(3*time.Second-ms))
	assert.Equal(t, 1, display.Run(2*ms))
	assert.Equal(t, []string{"fired"}, r.log)
}

func TestALocalThatStandsLetsTheLoopSleep(t *testing.T) {
	r := start(t, onDemand)
	display := r.Display(60)
	l := r.s.NewLocal(schedule.Game)
	l.After(time.Second, r.note("fired"))
	l.SetRate(0)
	assert.Equal(t, 1, display.Run(time.Minute))
	l.SetRate(1)
	display.Run(1100 * ms)
	assert.Equal(t, []string{"fired"}, r.log)
}

func TestALocalTimerThatFailsSparesTheRest(t *testing.T) {
	r := start(t)
	l := r.s.NewLocal(schedule.Game)
	l.After(ms, func() { panic("boom") }, schedule.Named("fuse"))
	l.After(2*ms, runtime.Goexit)
	l.After(2*ms, r.note("owed"))
	aside(func() { r.frame(10 * ms) })
	assert.Equal(t, "fuse", r.takeFailure().Callback)
	assert.Equal(t, []string{"owed"}, r.frame(0))
}

func TestMisuseOfALocalPanics(t *testing.T) {
	r := start(t)
	manual := r.s.NewLocal(schedule.Manual)
	assert.Panics(t, func() { r.s.NewLocal(schedule.Wall) })
	assert.Panics(t, func() { r.s.NewLocal(schedule.Game).Advance(ms) })
	assert.Panics(t, func() { manual.Advance(-1) })
	assert.Panics(t, func() { manual.SetRate(math.NaN()) })
	manual.After(0, func() { manual.Advance(ms) })
	manual.Advance(0)
	assert.ErrorContains(t, r.takeFailure(), "inside one of its own timers")
}

func TestLocalTimersAllocateNothing(t *testing.T) {
	r := start(t)
	l := r.s.NewLocal(schedule.Game)
	var again func()
	again = func() { l.After(7*ms, again) }
	again()
	must(l.Cycle(schedule.Hz(100), func(schedule.Run) {}))
	assert.Zero(t, testing.AllocsPerRun(100, func() { r.Time.Step(16) }))
}
