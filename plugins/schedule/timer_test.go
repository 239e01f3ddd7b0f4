package schedule_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func TestATimerFiresOnceWhenItsTimelineGetsThere(t *testing.T) {
	for _, c := range []struct {
		timeline schedule.Timeline
		scale    float64
		want     []uint64
	}{
		{schedule.Game, 1, []uint64{10}},
		{schedule.Game, 0.5, []uint64{20}},
		{schedule.Game, 0, nil},
		{schedule.Real, 0, []uint64{10}},
		{schedule.Real, 50, []uint64{10}},
		{schedule.Wall, 50, []uint64{10}},
	} {
		r := start(t)
		r.Time.SetScale(c.scale)
		var fired []uint64
		r.s.After(100*ms, r.stamp(&fired), schedule.On(c.timeline))
		r.steps(50, 10*ms)
		assert.Equal(t, c.want, fired, "%v at scale %v", c.timeline, c.scale)
	}
}

func TestRoundingDoesNotMoveALongTimer(t *testing.T) {
	r := start(t)
	var fired []uint64
	r.s.After(300*time.Second, r.stamp(&fired))
	for range 18_010 {
		r.Time.Step(1000.0 / 60)
	}
	assert.Equal(t, []uint64{18_000}, fired)
}

func TestFrameTimersFireInTheOrderScheduled(t *testing.T) {
	r := start(t)
	r.s.AtFrame(3, r.note("first"))
	r.s.AtFrame(3, r.note("second"))
	r.s.AtFrame(1, r.note("third"))
	r.s.AtFrame(-5, r.note("fourth"))
	assert.Equal(t, []string{"third", "fourth"}, r.frame(ms))
	r.s.AfterFrames(2, r.note("fifth"))
	assert.Empty(t, r.frame(ms))
	assert.Equal(t, []string{"first", "second", "fifth"}, r.frame(ms))
}

func TestManyTimersDueInOneFrameRunByDeadlineAndThenAsAdded(t *testing.T) {
	r := start(t)
	random := rand.New(rand.NewPCG(1, 2))
	var waits []time.Duration
	var want, got []int
	for i := range 70_000 {
		d := time.Duration(random.Int64N(int64(2 * time.Second))).Truncate([]time.Duration{1, 100 * time.Microsecond, 100 * ms}[i%3])
		r.s.After(d, func() { got = append(got, i) }, schedule.On(schedule.Timeline(i%2)))
		waits, want = append(waits, d), append(want, i)
	}
	slices.SortStableFunc(want, func(a, b int) int { return cmp.Compare(waits[a], waits[b]) })
	r.steps(2, time.Second)
	assert.True(t, slices.Equal(want, got))
}

func TestAFrameIsPostsCyclesTasksTimersThenTheWorld(t *testing.T) {
	r := start(t)
	r.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { r.note("world")() })
	r.s.After(0, r.note("timer"))
	require.NoError(t, r.s.Send("key", r.note("task")))
	must(r.s.Cycle(schedule.EveryFrame(), func(schedule.Run) { r.note("cycle")() }))
	require.NoError(t, r.Time.Post(r.note("post")))
	assert.Equal(t, []string{"post", "cycle", "task", "timer", "world"}, r.frame(ms))
}

func TestATimerNeverFiresInTheFrameThatAddedIt(t *testing.T) {
	r := start(t)
	require.NoError(t, r.Time.Post(func() {
		r.s.After(0, r.note("from a post"))
		r.s.After(10*ms, r.note("counted from this frame"))
	}))
	r.s.After(0, func() { r.s.After(-time.Hour, r.note("from a timer"), inRealTime) })
	assert.Empty(t, r.frame(10*ms))
	assert.Equal(t, []string{"from a post", "from a timer"}, r.frame(9*ms))
	assert.Equal(t, []string{"counted from this frame"}, r.frame(ms))
}

func TestAWallTimerCountsASuspend(t *testing.T) {
	r := start(t, onDemand)
	var firedAt time.Time
	r.s.At(utc("2025-01-01 13:00:00"), func() { firedAt = r.Wall.Now() })
	r.s.After(time.Hour, r.note("real"), inRealTime)
	d := r.Display(0)
	d.Run(10 * time.Minute)
	r.Wall.Suspend(15 * time.Minute)
	d.Run(40 * time.Minute)
	assert.Equal(t, utc("2025-01-01 13:00:00"), firedAt)
	assert.Empty(t, r.log)
}

func TestExtremeDeadlinesDoNotWrapAround(t *testing.T) {
	r := startWith(t, app.Config{Clock: tactustest.NewClock(time.Time{})})
	r.frame(time.Second)
	for _, on := range []schedule.Option{{}, inRealTime, inWallTime} {
		r.s.After(math.MaxInt64, r.note("never"), on)
	}
	r.s.At(utc("9999-01-01 00:00:00"), r.note("never"))
	r.s.AtFrame(math.MaxInt64, r.note("never"))
	r.s.At(time.Time{}.AddDate(-1000, 0, 0), r.note("past"))
	r.s.After(time.Hour, r.note("hour"), inWallTime)
	assert.Equal(t, []string{"past"}, r.frame(time.Second))
	assert.Equal(t, []string{"hour"}, r.frame(time.Hour))
}

func TestCancelSaysWhetherTheTimerWasLive(t *testing.T) {
	r := start(t)
	assert.False(t, schedule.Timer{}.Cancel())

	cancelled := r.s.After(ms, r.note("cancelled"))
	assert.True(t, cancelled.Cancel())
	assert.False(t, cancelled.Cancel())

	var first, second schedule.Timer
	first = r.s.After(ms, func() {
		assert.False(t, first.Cancel(), "it has begun")
		assert.True(t, second.Cancel(), "it is due, but has not begun")
	})
	second = r.s.After(ms, r.note("second"))
	assert.Empty(t, r.frame(ms))

	r.s.After(ms, r.note("a"))
	r.s.After(ms, r.note("b"))
	assert.False(t, first.Cancel() || second.Cancel() || cancelled.Cancel())
	assert.Equal(t, []string{"a", "b"}, r.frame(ms), "a spent handle touches no newer timer")
}

func TestATimerEitherFiresOrIsCancelledFromAnotherGoroutine(t *testing.T) {
	const n = 5000
	r := start(t)
	var outcomes [n]atomic.Int32
	handles := make(chan func(), n)
	var cancelling sync.WaitGroup
	cancelling.Go(func() {
		for cancel := range handles {
			cancel()
		}
	})
	for i := range n {
		timer := r.s.After(0, func() { outcomes[i].Add(1) }, schedule.On(schedule.Timeline(i%2)))
		handles <- func() {
			if timer.Cancel() {
				outcomes[i].Add(1)
			}
		}
		if i%7 == 0 {
			r.Frame(ms)
		}
	}
	close(handles)
	cancelling.Wait()
	for i := range outcomes {
		require.EqualValues(t, 1, outcomes[i].Load(), "timer %d", i)
	}
}

func explode() { panic("boom") }

func TestATimerThatPanicsIsReportedAndTheRestRun(t *testing.T) {
	r := start(t)
	r.s.After(0, explode)
	r.s.After(0, r.note("next"))
	assert.Equal(t, []string{"next"}, r.frame(ms))
	failure := r.takeFailure()
	assert.Equal(t, "schedule_test.explode", failure.Callback)
	assert.ErrorContains(t, failure, "timer_test.go", "the stack")

	r.s.After(0, explode, schedule.Named("fuse"), inRealTime)
	r.steps(3, ms)
	assert.Equal(t, "fuse", r.takeFailure().Callback)
}

func TestGoexitInACallbackLosesNothing(t *testing.T) {
	r := start(t)
	require.NoError(t, r.s.Send("key", runtime.Goexit))
	require.NoError(t, r.s.Send("key", r.note("task")))
	r.s.After(0, runtime.Goexit)
	r.s.After(0, r.note("timer"))
	aside(func() { r.Frame(ms) })
	assert.Empty(t, r.log)
	aside(func() { r.Frame(ms) })
	assert.Equal(t, []string{"task"}, r.log)
	assert.Equal(t, []string{"timer"}, r.frame(ms))
}

func TestMisuseOfATimerPanicsWithTheRemedy(t *testing.T) {
	r := start(t)
	assert.PanicsWithValue(t, "tactus: After with a nil callback; pass a function", func() { r.s.After(0, nil) })
	assert.PanicsWithValue(t, "tactus: On(frames); durations are on Game, Real or Wall, and AfterFrames and EveryFrames count frames",
		func() { schedule.On(schedule.Frames) })
}

func TestTimersAndCyclesAllocateNothingInSteadyState(t *testing.T) {
	r := start(t)
	fn := func() {}
	must(r.s.Cycle(schedule.Hz(100), func(schedule.Run) {}))
	must(r.s.Cron("0 0 1 6 *", func(schedule.CronRun) {}))
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		r.s.After(time.Hour, fn, inRealTime, schedule.Named("cancelled")).Cancel()
		for range 20 {
			r.s.After(ms, fn)
			r.s.After(ms, fn, inWallTime)
			r.s.AfterFrames(1, fn)
		}
		r.Frame(10 * ms)
	}))
}
