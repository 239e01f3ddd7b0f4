package timeplugin_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func note(log *[]string, entry string) func(timeplugin.Frame) {
	return func(timeplugin.Frame) { *log = append(*log, entry) }
}

func TestAFrameIsPostsThenSixPhasesInRegistrationOrder(t *testing.T) {
	r := start(t)
	var log []string
	for p := timeplugin.Render; p >= timeplugin.Input; p-- {
		r.Time.OnFrame(p, note(&log, p.String()))
	}
	r.Time.OnFrame(timeplugin.Layout, note(&log, "layout 2"))
	require.NoError(t, r.Time.Post(func() { log = append(log, "post") }))
	r.Time.Step(16)

	assert.Equal(t, []string{"post", "input", "animate", "layout", "layout 2", "sync", "signals", "render"}, log)
	want := timeplugin.Frame{Number: 1, Delta: 16 * ms, RealDelta: 16 * ms, Elapsed: 16 * ms, Uptime: 16 * ms, Scale: 1}
	assert.Equal(t, want, r.last())
	assert.Equal(t, want, r.Time.Snapshot())
	assert.Equal(t, want, r.Time.Frame())
}

func TestACallbackRemovesItselfAndAddsAnother(t *testing.T) {
	r := start(t)
	var log []string
	var removeB func()
	before := r.Time.FrameListeners()
	r.Time.OnFrame(timeplugin.Animate, note(&log, "A"))
	removeB = r.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) {
		log = append(log, "B")
		removeB()
		r.Time.OnFrame(timeplugin.Animate, note(&log, "D"))
	})
	r.Time.OnFrame(timeplugin.Animate, note(&log, "C"))
	r.Frames(2)
	removeB()
	assert.Equal(t, []string{"A", "B", "C", "A", "C", "D"}, log)
	assert.Equal(t, before+3, r.Time.FrameListeners())
}

func TestAnAdditionWaitsEvenForALaterPhaseAndARemovalDoesNot(t *testing.T) {
	r := start(t)
	var log []string
	remove := r.Time.OnFrame(timeplugin.Render, note(&log, "removed"))
	require.NoError(t, r.Time.Post(func() {
		r.Time.OnFrame(timeplugin.Render, note(&log, "added"))
		remove()
	}))
	r.Time.Step(16)
	assert.Empty(t, log)
	r.Time.Step(16)
	assert.Equal(t, []string{"added"}, log)
}

func TestAPanicIsReportedAndTheFrameGoesOn(t *testing.T) {
	r, errs := startCollecting(t)
	var log []string
	r.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { panic("boom") }, timeplugin.Named("tween"))
	r.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { panic("bang") })
	r.Time.OnFrame(timeplugin.Animate, note(&log, "animate"))
	r.Time.OnFrame(timeplugin.Render, note(&log, "render"))
	r.Time.Step(16)

	assert.Equal(t, []string{"animate", "render"}, log)
	require.Len(t, *errs, 2)
	assert.ErrorContains(t, (*errs)[0], `callback "tween": panic: boom`)
	assert.ErrorContains(t, (*errs)[0], "frame_test.go")
	assert.ErrorContains(t, (*errs)[1], `callback "time_test.TestAPanicIsReportedAndTheFrameGoesOn.func2"`)
}

func TestGoexitLeavesTheLoopUsable(t *testing.T) {
	r := start(t).vsync()
	exiting(func(exit func()) {
		r.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { exit() })
		r.Time.Step(16)
	})
	exiting(func(exit func()) {
		r.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { exit() })
		r.tick(0)
	})
	r.Time.Wake()
	assert.Equal(t, int64(1), r.wakes.Load())
	r.Time.Step(16)
	assert.Len(t, r.frames, 3)
	assert.NoError(t, r.Stop(t.Context()))
}

func TestStepIgnoresPauseAndClamp(t *testing.T) {
	r := start(t)
	r.Time.Pause()
	for range 3 {
		r.Time.Step(600)
	}
	assert.Equal(t, 1800*ms, r.last().Elapsed)
}

func TestRoundingDoesNotAddUp(t *testing.T) {
	r := start(t)
	for range 120 {
		r.Time.Step(1000.0 / 120)
	}
	assert.Equal(t, time.Second, r.last().Elapsed)
	r.Time.SetScale(1.0 / 3)
	for range 3000 {
		r.Time.Step(1)
	}
	assert.Equal(t, 2*time.Second, r.last().Elapsed)
}

func TestStepNeverFeedsTheIdleTimer(t *testing.T) {
	r := start(t).vsync()
	r.tick(0)
	r.Time.Step(60_000)
	r.tick(17 * ms)
	assert.False(t, r.last().Idle)
	assert.Equal(t, 60_017*ms, r.last().Uptime)
}

func TestScale(t *testing.T) {
	r, errs := startCollecting(t)
	for _, c := range []struct{ set, want float64 }{{0.5, 0.5}, {math.NaN(), 0.5}, {math.Inf(1), 0.5}, {0, 0}, {4, 4}, {-1, 0}} {
		r.Time.SetScale(c.set)
		r.Time.Step(10)
		assert.Equal(t, c.want, r.last().Scale)
		assert.Equal(t, time.Duration(c.want*float64(10*ms)), r.last().Delta)
		assert.Equal(t, 10*ms, r.last().RealDelta)
	}
	assert.Len(t, *errs, 2)

	r.Time.SetScale(math.MaxFloat64)
	r.Frames(2)
	assert.Equal(t, time.Duration(math.MaxInt64), r.last().Elapsed, "it stops rather than wraps")
}

func TestChangesInsideAFrameWaitForTheNext(t *testing.T) {
	r := start(t).vsync()
	var rendered timeplugin.Frame
	r.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) {
		r.Time.SetScale(2)
		r.Time.Pause()
	})
	r.Time.OnFrame(timeplugin.Render, func(f timeplugin.Frame) { rendered = f })
	_, next := r.tick(0)
	assert.Equal(t, r.last(), rendered)
	assert.Equal(t, 1.0, rendered.Scale)
	assert.Zero(t, next)
}

func TestStepFramePlaysARecordedFrameExactly(t *testing.T) {
	live := start(t)
	display := live.Display(144)
	display.Jitter = ms
	live.Time.SetScale(0.3)
	display.Run(3 * time.Second)
	live.Lifecycle.Push("menu")
	display.Run(time.Second)
	live.Lifecycle.Pop("menu")
	display.Run(time.Second)

	played := start(t)
	for _, f := range live.frames {
		seam.Of(played.Time).StepFrame(seam.Frame(f))
	}
	assert.Equal(t, live.frames, played.frames)
}

func TestMisuseOfStepPanicsNamingTheRule(t *testing.T) {
	panicOf := func(fn func()) (message any) {
		defer func() { message = recover() }()
		fn()
		return ""
	}
	built, err := tactus.New(app.Config{})
	require.NoError(t, err)
	driver, err := built.Time.Attach(timeplugin.Host{})
	require.NoError(t, err)
	assert.Contains(t, panicOf(func() { built.Time.Step(1) }), "Step before Start")
	assert.Contains(t, panicOf(func() { driver.Tick(stamp(0)) }), "Tick before Start")

	r, errs := startCollecting(t)
	for _, delta := range []float64{-1, math.NaN(), math.Inf(1), 1e300} {
		assert.Contains(t, panicOf(func() { r.Time.Step(delta) }), "must be a finite number of milliseconds")
	}
	assert.Contains(t, panicOf(func() { r.Time.StepDuration(-1) }), "0 or more")
	assert.Contains(t, panicOf(func() { r.Time.OnFrame(6, note(nil, "")) }), "Phase(6)")
	assert.Contains(t, panicOf(func() { r.Time.OnFrame(timeplugin.Input, nil) }), "nil callback")

	r.vsync()
	r.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { r.Time.Step(1) })
	r.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { r.tick(0) })
	r.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { assert.ErrorContains(t, r.Stop(t.Context()), "call Quit") })
	r.Time.Step(1)
	require.Len(t, *errs, 2)
	assert.ErrorContains(t, (*errs)[0], "Step inside a callback")
	assert.ErrorContains(t, (*errs)[1], "Tick inside a callback")

	require.NoError(t, r.Stop(t.Context()))
	assert.Contains(t, panicOf(func() { r.Time.Step(1) }), "Step after Stop")
	ran, next := r.tick(time.Second)
	assert.False(t, ran)
	assert.Zero(t, next)
}

func TestEveryWrongConfigValueIsNamed(t *testing.T) {
	_, err := tactus.New(app.Config{Settings: settings(func(c *timeplugin.Config) {
		*c = timeplugin.Config{MaxFPS: math.NaN(), IdleFPS: 0.5, MaxDelta: -1, IdleAfter: -1, Pacing: 9}
		c.Adaptive.Floor, c.Adaptive.Heavy = -1, 2
	})})
	for _, want := range []string{
		`plugin "time": config: MaxFPS is NaN; it must be from 1 to 1000`, "IdleFPS is 0.5", "MaxDelta is -1ns",
		"IdleAfter is -1ns", "Pacing is 9", "MaxPosts is 0", "Adaptive.Floor is -1", "Adaptive.Heavy is 2",
	} {
		assert.ErrorContains(t, err, want)
	}
	_, err = tactus.New(app.Config{Settings: settings(func(c *timeplugin.Config) { c.Adaptive.Floor = 90 })})
	assert.ErrorContains(t, err, "Adaptive.Floor is 90; it must be 0 (off), or from 1 to MaxFPS (60)")
}

func TestFramesAllocateNothing(t *testing.T) {
	a := tactustest.Start(t, app.Config{Settings: settings(adaptiveBetween(500, 60))})
	job := func() {}
	for p := timeplugin.Input; p <= timeplugin.Render; p++ {
		a.Time.OnFrame(p, func(timeplugin.Frame) {
			a.Time.Wake()
			_ = a.Time.Post(job)
			_ = a.Time.Rate()
		})
	}
	display := a.Display(500)
	second := func() {
		a.Time.Step(2)
		display.Run(time.Second)
	}
	assert.Zero(t, testing.AllocsPerRun(5, second))
	a.Time.Measure(func(timeplugin.Measurement) {})
	a.Time.MeasureCallbacks(func(timeplugin.CallbackMeasurement) {})
	assert.Zero(t, testing.AllocsPerRun(5, second))
}
