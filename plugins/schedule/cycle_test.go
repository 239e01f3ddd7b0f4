package schedule_test

import (
	"context"
	"errors"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func record[T any](runs *[]T) func(T) { return func(run T) { *runs = append(*runs, run) } }

func TestACycleKeepsItsCadenceOnAnyFrameGrid(t *testing.T) {
	for _, c := range []struct {
		cadence schedule.Cadence
		fps     float64
		want    int
	}{
		{schedule.Hz(30), 120, 300},
		{schedule.Hz(50), 60, 500},
		{schedule.Hz(60), 60, 600},
		{schedule.Hz(0.5), 144, 5},
		{schedule.Hz(1000), 60, 600},
		{schedule.Every(70 * ms), 60, 142},
		{schedule.EveryFrames(7), 60, 85},
		{schedule.EveryFrame(), 60, 600},
	} {
		r := start(t)
		var runs []schedule.Run
		must(r.s.Cycle(c.cadence, record(&runs)))
		for range int(10 * c.fps) {
			r.Time.Step(1000 / c.fps)
		}
		assert.Len(t, runs, c.want, "%v at %v fps", c.cadence, c.fps)
	}
}

func TestACycleAtHalfTheFrameRateRunsEverySecondFrameWheneverItBegan(t *testing.T) {
	for before := range 3 {
		r := start(t)
		r.Frames(before)
		var frames []uint64
		must(r.s.Cycle(schedule.Hz(30), func(schedule.Run) { r.stamp(&frames)() }))
		r.Frames(600)
		require.Len(t, frames, 300)
		for i, frame := range frames {
			require.EqualValues(t, before+2*(i+1), frame)
		}
	}
}

func TestJitterCostsACycleAtTheFrameRateNoRuns(t *testing.T) {
	r := start(t, timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.IdleFPS = 0 }))
	var runs []schedule.Run
	must(r.s.Cycle(schedule.Hz(60), record(&runs)))
	d := r.Display(60)
	d.Announce, d.Jitter = true, ms
	d.Run(10 * time.Second)
	assert.InDelta(t, 600, len(runs), 1)
}

func TestAStallIsOneRunThatKnowsWhatItMissed(t *testing.T) {
	r := start(t)
	var runs []schedule.Run
	must(r.s.Cycle(schedule.Every(100*ms), record(&runs)))
	r.steps(10, 10*ms)
	r.Frame(550 * ms)
	r.steps(5, 10*ms)
	r.Frame(200 * ms)
	r.steps(9, 10*ms)
	assert.Equal(t, []schedule.Run{{Since: 100 * ms}, {Since: 550 * ms, Missed: 4}, {Since: 50 * ms}, {Since: 200 * ms, Missed: 1}}, runs)
}

func TestACycleOfFramesTellsTheTimeOnItsTimeline(t *testing.T) {
	r := start(t)
	r.Time.SetScale(2)
	var runs []schedule.Run
	must(r.s.Cycle(schedule.EveryFrames(3), record(&runs)))
	must(r.s.Cycle(schedule.EveryFrames(3), record(&runs), inRealTime))
	r.steps(3, 10*ms)
	assert.Equal(t, []schedule.Run{{Since: 60 * ms}, {Since: 30 * ms}}, runs)
}

func TestACycleAddedDuringAFrameStartsOnTheNext(t *testing.T) {
	r := start(t)
	var frames []uint64
	require.NoError(t, r.Time.Post(func() {
		must(r.s.Cycle(schedule.EveryFrame(), func(schedule.Run) { r.stamp(&frames)() }))
	}))
	r.steps(3, ms)
	assert.Equal(t, []uint64{2, 3}, frames)
}

func TestACycleSurvivesItsPanicAndCanCancelItself(t *testing.T) {
	r := start(t)
	var cycle schedule.Timer
	cycle = must(r.s.Cycle(schedule.EveryFrame(), func(schedule.Run) {
		if r.number() == 1 {
			explode()
		}
		assert.True(t, cycle.Cancel())
	}, schedule.Named("ai")))
	r.steps(5, ms)
	assert.Equal(t, "ai", r.takeFailure().Callback)
	assert.False(t, cycle.Cancel())
}

func TestABadCycleIsAnErrorThatNamesTheCause(t *testing.T) {
	r := start(t)
	for cause, cadence := range map[string]schedule.Cadence{
		"the rate is 0 Hz":               schedule.Hz(0),
		"the rate is -1 Hz":              schedule.Hz(-1),
		"the rate is NaN Hz":             schedule.Hz(math.NaN()),
		"the rate is +Inf Hz":            schedule.Hz(math.Inf(1)),
		"the cadence is every 0s":        schedule.Every(0),
		"the cadence is every -2 frames": schedule.EveryFrames(-2),
		"the cadence is unset":           {},
	} {
		_, err := r.s.Cycle(cadence, func(schedule.Run) {}, schedule.Named("ai"))
		assert.ErrorContains(t, err, `tactus: cycle "ai": `+cause)
		_, err = r.s.BackgroundCycle(cadence, func(context.Context, schedule.Run) error { return nil })
		assert.ErrorContains(t, err, cause)
		_, err = r.s.Effect(cadence, time.Second, func(schedule.Run) {})
		assert.ErrorContains(t, err, cause)
	}
	_, err := r.s.Cycle(schedule.EveryFrame(), nil)
	assert.EqualError(t, err, "tactus: cycle with a nil callback; pass a function")
	assert.Empty(t, r.s.List())
}

func TestExtremeCadencesNeitherHangNorWrapAround(t *testing.T) {
	r := start(t)
	var slow, fast []schedule.Run
	must(r.s.Cycle(schedule.Hz(1e-300), record(&slow)))
	must(r.s.Cycle(schedule.Every(math.MaxInt64), record(&slow)))
	must(r.s.Cycle(schedule.Hz(1e9), record(&fast)))
	r.Frame(time.Second)
	r.Frame(200 * 365 * 24 * time.Hour)
	assert.Empty(t, slow)
	require.Len(t, fast, 2)
	assert.Equal(t, 999_999_999, fast[0].Missed)
	assert.Greater(t, fast[1].Missed, fast[0].Missed)
}

func TestABackgroundCycleIsSkippedWhileItsLastRunIsInFlight(t *testing.T) {
	r := start(t)
	release := make(chan struct{})
	var runs []schedule.Run
	must(r.s.BackgroundCycle(schedule.Every(10*ms), func(_ context.Context, run schedule.Run) error {
		runs = append(runs, run)
		<-release
		return nil
	}))
	r.steps(4, 10*ms)
	close(release)
	r.settle()
	r.Frame(10 * ms)
	r.settle()
	assert.Equal(t, []schedule.Run{{Since: 10 * ms}, {Since: 40 * ms, Missed: 3}}, runs)
}

func TestABackgroundCycleReportsEachFailureAndGoesOn(t *testing.T) {
	r := start(t)
	full := errors.New("disk full")
	calls := 0
	must(r.s.BackgroundCycle(schedule.EveryFrame(), func(context.Context, schedule.Run) error {
		if calls++; calls == 1 {
			explode()
		}
		return full
	}, schedule.Named("save")))
	r.Frame(ms)
	r.settle()
	assert.ErrorContains(t, r.takeFailure(), `callback "save": panic: boom`)
	r.Frame(ms)
	r.settle()
	assert.ErrorIs(t, r.takeFailure(), full)
}

func TestCancelEndsTheContextOfABackgroundRun(t *testing.T) {
	r := start(t)
	cycle := must(r.s.BackgroundCycle(schedule.EveryFrame(), func(ctx context.Context, _ schedule.Run) error {
		<-ctx.Done()
		return ctx.Err()
	}))
	r.Frame(ms)
	assert.True(t, cycle.Cancel())
	r.settle()
	assert.Empty(t, r.failures, "obeying is no failure")
}

func TestAnEffectRunsUpToAndOnItsExpiry(t *testing.T) {
	r := start(t)
	var timed, faded, counted, empty []uint64
	on := func(frames *[]uint64) func(schedule.Run) { return func(schedule.Run) { r.stamp(frames)() } }
	effects := []schedule.Timer{
		must(r.s.Effect(schedule.Every(20*ms), 60*ms, on(&timed))),
		must(r.s.Effect(schedule.EveryFrame(), 35*ms, on(&faded), inRealTime)),
		must(r.s.EffectForFrames(schedule.EveryFrames(2), 6, on(&counted))),
		must(r.s.Effect(schedule.EveryFrame(), 0, on(&empty))),
		must(r.s.Effect(schedule.EveryFrames(100), 60*ms, on(&empty))),
	}
	r.steps(6, 10*ms)
	for _, effect := range effects {
		assert.False(t, effect.Cancel())
	}
	r.steps(100, 10*ms)
	assert.Equal(t, []uint64{2, 4, 6}, timed)
	assert.Equal(t, []uint64{1, 2, 3}, faded)
	assert.Equal(t, []uint64{2, 4, 6}, counted)
	assert.Empty(t, empty)
}

func TestAnEffectCountsTheSameBeatsAtAnyFrameRate(t *testing.T) {
	for _, frame := range []time.Duration{7 * ms, time.Second / 60, 333 * ms, time.Second, time.Minute} {
		r, beats := start(t), map[string]int{}
		count := func(word string) func(schedule.Run) { return func(run schedule.Run) { beats[word] += 1 + run.Missed } }
		must(r.s.Effect(schedule.Every(time.Second), 5*time.Second, count("on the expiry")))
		must(r.s.Effect(schedule.Every(time.Second), 5*time.Second-1, count("short of it")))
		must(r.s.EffectUntil(schedule.Hz(1), r.Wall.Now().Add(5*time.Second), count("wall")))
		r.steps(1000, frame)
		assert.Equal(t, map[string]int{"on the expiry": 5, "short of it": 4, "wall": 5}, beats, frame)
	}
}

func TestAnEffectKeepsItsPlaceAmongTheTimers(t *testing.T) {
	r := start(t)
	r.s.AtFrame(2, r.note("before"))
	must(r.s.Effect(schedule.EveryFrame(), time.Hour, func(schedule.Run) { r.note("effect")() }))
	r.s.AtFrame(2, r.note("after"))
	r.Frame(ms)
	assert.Equal(t, []string{"before", "effect", "after"}, r.frame(ms))
}

func TestAnEffectThatPanicsOrIsCancelledIsGoneWithItsExpiry(t *testing.T) {
	r := start(t, onDemand)
	broken := must(r.s.Effect(schedule.EveryFrame(), time.Hour, func(schedule.Run) { explode() }))
	cured := must(r.s.Effect(schedule.Hz(1), time.Hour, func(schedule.Run) {}))
	assert.True(t, cured.Cancel())
	assert.Equal(t, 1, r.Display(0).Run(time.Minute), "nothing is left to keep the loop ticking")
	assert.ErrorContains(t, r.takeFailure(), "boom")
	assert.False(t, broken.Cancel())
}
