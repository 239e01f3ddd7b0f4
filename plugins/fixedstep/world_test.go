package fixedstep_test

import (
	"fmt"
	"math"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/fixedstep"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func idleStep(fixedstep.Step) {}

func panicStep(fixedstep.Step) { panic("boom") }

// logging returns a 100 Hz stepper that notes each of its calls.
func logging(name string, log *[]string) fixedstep.Stepper {
	return fixedstep.Stepper{
		Name: name, Hz: 100,
		Before: func(b fixedstep.Batch) { *log = append(*log, fmt.Sprint(name, " before ", b.Steps)) },
		Step:   func(s fixedstep.Step) { *log = append(*log, fmt.Sprint(name, " ", s)) },
		After:  func(fixedstep.Batch) { *log = append(*log, name+" after") },
	}
}

func TestSteppersRunInOrderInTheAnimatePhase(t *testing.T) {
	r := start(t)
	var log []string
	r.Time.OnFrame(timeplugin.Layout, func(timeplugin.Frame) { log = append(log, "layout") })
	r.Time.OnFrame(timeplugin.Input, func(timeplugin.Frame) { log = append(log, "input") })
	variable := logging("b", &log)
	variable.Variable = true
	r.add(logging("a", &log))
	r.add(variable)
	r.Time.Step(25)
	r.Time.Step(5)
	assert.Equal(t, []string{
		"input", "a before 2", "a {1 0 2 10ms}", "a {2 1 2 10ms}", "a after", "b before 1", "b {1 0 1 25ms}", "b after", "layout",
		"input", "a before 1", "a {3 0 1 10ms}", "a after", "b before 1", "b {2 0 1 5ms}", "b after", "layout",
	}, log)
}

func TestAVariableStepIsClampedThenScaled(t *testing.T) {
	r := start(t)
	var delta, lost time.Duration
	r.add(fixedstep.Stepper{
		Variable: true,
		Step:     func(s fixedstep.Step) { delta = s.Delta },
		After:    func(b fixedstep.Batch) { lost = b.Lost },
	})
	r.Time.SetScale(2)
	r.Time.Step(1000)
	assert.Equal(t, 500*ms, delta)
	assert.Equal(t, 1500*ms, lost)
}

func TestTheLoopsOwnClampDoesNotApply(t *testing.T) {
	r := start(t)
	rec := r.record(50)
	seam.Of(r.Time).StepFrame(seam.Frame{Delta: 50 * ms, RealDelta: 120 * ms, Scale: 1})
	assert.Equal(t, 6, rec.steps)
}

func TestAPanicTouchesNothingElse(t *testing.T) {
	r := start(t)
	boom := func(fixedstep.Batch) { panic("boom") }
	r.add(fixedstep.Stepper{Name: "bad", Hz: 100, Before: boom, Step: panicStep, After: boom})
	r.add(fixedstep.Stepper{Variable: true, Step: panicStep})
	rec := r.record(100)
	r.Time.Step(20)
	assert.Equal(t, 2, rec.steps)
	var panicked *app.PanicError
	require.ErrorAs(t, r.errs[0], &panicked)
	assert.Equal(t, []string{"bad", "bad", "bad", "bad", "fixedstep_test.panicStep"}, r.failed())
}

func TestGoexitLeavesTheWorldUsable(t *testing.T) {
	r := start(t)
	remove := r.add(fixedstep.Stepper{Hz: 100, Step: func(fixedstep.Step) { runtime.Goexit() }})
	exit(func() { r.Time.Step(10) })
	remove()
	rec := r.record(100)
	r.Time.Step(10)
	assert.Equal(t, 1, rec.steps)
}

func TestRemovalIsImmediateAndAdditionWaits(t *testing.T) {
	r := start(t)
	var log []string
	var removeA, removeB func()
	a := logging("a", &log)
	a.Step = func(fixedstep.Step) {
		log = append(log, "a step")
		removeA()
		removeB()
		removeB()
		r.add(logging("c", &log))
	}
	removeA, removeB = r.add(a), r.add(logging("b", &log))
	r.Time.Step(35)
	r.Time.Step(10)
	assert.Equal(t, []string{"a before 3", "a step", "c before 1", "c {1 0 1 10ms}", "c after"}, log)
}

func TestAStepperKeepsTheLoopAwakeUntilRemoved(t *testing.T) {
	cfg := config()
	cfg.Settings = append(cfg.Settings, timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.SleepWhenIdle = true }))
	a := tactustest.Start(t, cfg)
	display := a.Display(60)
	display.Run(3 * time.Second)
	require.Zero(t, display.Run(time.Second))

	rec := new(record)
	remove, err := app.Require(a, fixedstep.Plugin).Add(rec.stepper(60))
	require.NoError(t, err)
	assert.InDelta(t, 600, display.Run(10*time.Second), 1)
	assert.InDelta(t, 600, rec.steps, 1)
	remove()
	display.Run(3 * time.Second)
	assert.Zero(t, display.Run(time.Second))
}

func TestAPauseCausesNoBurst(t *testing.T) {
	r := start(t)
	rec, display := r.record(60), r.Display(60)
	display.Run(time.Second)
	r.Lifecycle.Push("menu")
	display.Run(7 * time.Second)
	r.Lifecycle.Pop("menu")
	display.Run(time.Second)
	assert.InDelta(t, 120, rec.steps, 2)
	assert.Len(t, rec.counts, rec.steps)
}

func TestABadStepperIsRefused(t *testing.T) {
	r := start(t)
	for _, hz := range []float64{0, -1, 0.0004, 2e6, math.NaN(), math.Inf(1)} {
		_, err := r.world.Add(fixedstep.Stepper{Name: "physics", Hz: hz, Step: idleStep})
		require.ErrorContains(t, err, fmt.Sprintf(`stepper "physics": Hz is %v`, hz))
	}
	_, err := r.world.Add(fixedstep.Stepper{Hz: 60})
	require.ErrorContains(t, err, "no callback")
	require.NoError(t, r.Stop(t.Context()))
	_, err = r.world.Add(fixedstep.Stepper{Hz: 60, Step: idleStep})
	assert.ErrorIs(t, err, timeplugin.ErrStopped)
}

func TestABadConfigNamesEveryFault(t *testing.T) {
	bad := fixedstep.Config{MaxFrameDelta: -1, MaxStepsPerFrame: -1, Overrun: 3, Mode: 2}
	_, inApp := tactus.New(config(func(c *fixedstep.Config) { *c = bad }))
	_, alone := fixedstep.NewCoordinator(bad)
	for _, fault := range []string{"MaxFrameDelta is -1ns", "MaxStepsPerFrame is -1", "Overrun is 3", "Mode is 2"} {
		require.ErrorContains(t, inApp, fault)
		require.ErrorContains(t, alone, fault)
	}
	_, err := fixedstep.NewCoordinator(fixedstep.Config{Mode: fixedstep.Worker})
	assert.ErrorContains(t, err, "Mode is worker")
}

func TestEnumsPrintAsWords(t *testing.T) {
	assert.Equal(t, "drop carry slow-motion Overrun(3) inline worker Mode(-1)", fmt.Sprint(
		fixedstep.Drop, fixedstep.Carry, fixedstep.SlowMotion, fixedstep.Overrun(3), fixedstep.Inline, fixedstep.Worker, fixedstep.Mode(-1)))
}

func TestACoordinatorReturnsItsFailures(t *testing.T) {
	c, err := fixedstep.NewCoordinator(fixedstep.Config{})
	require.NoError(t, err)
	_, err = c.Add(fixedstep.Stepper{Name: "nested", Hz: 100, Step: func(fixedstep.Step) { _ = c.Advance(0, 1) }})
	require.NoError(t, err)
	assert.ErrorContains(t, c.Advance(10*ms, 1), `callback "nested": panic: tactus: the steppers were run from inside`)
	assert.ErrorContains(t, c.Advance(-1, 1), "0 or more")
	assert.ErrorContains(t, c.Advance(1, math.NaN()), "finite")
}

func TestReplaceTakesOverUntilRestored(t *testing.T) {
	r := start(t)
	rec := r.record(100)
	var spans []fixedstep.Span
	own := func(span fixedstep.Span, _ func(fixedstep.Span)) { spans = append(spans, span) }
	restore := r.world.Replace(own)
	assert.Panics(t, func() { r.world.Replace(own) })
	assert.Panics(t, func() { r.world.Replace(nil) })
	r.Time.Step(300)
	restore()
	r.Time.Step(10)
	assert.Equal(t, []fixedstep.Span{{Delta: 250 * ms, Lost: 50 * ms, Scale: 1}}, spans)
	assert.Equal(t, []int{1}, rec.counts)

	r.world.Replace(func(_ fixedstep.Span, steppers func(fixedstep.Span)) { steppers(fixedstep.Span{Delta: -1}) })
	restore() // spent, so it must not touch the newer one
	r.Time.Step(10)
	require.Len(t, r.errs, 1)
	require.ErrorContains(t, r.errs[0], "0 or more")
	assert.Contains(t, r.failed()[0], "TestReplaceTakesOverUntilRestored")
}

func TestMeasureTellsOfEachBatchOnTheOwner(t *testing.T) {
	for _, mode := range []fixedstep.Mode{fixedstep.Inline, fixedstep.Worker} {
		r := start(t, func(c *fixedstep.Config) { c.Mode = mode })
		r.add(fixedstep.Stepper{Name: "a", Hz: 100, Step: func(fixedstep.Step) { r.Wall.Advance(ms) }})
		r.add(fixedstep.Stepper{Name: "b", Variable: true, Step: idleStep})
		var got []fixedstep.Measurement
		r.world.Measure(func(fixedstep.Measurement) {})()
		r.world.Measure(func(m fixedstep.Measurement) { got = append(got, m) })
		r.Frame(25 * ms)
		r.wait()
		assert.Equal(t, []fixedstep.Measurement{
			{Name: "a", Start: 25 * ms, Duration: 2 * ms, Batch: fixedstep.Batch{Steps: 2, Alpha: 0.5}},
			{Name: "b", Start: 27 * ms, Batch: fixedstep.Batch{Steps: 1}},
		}, got, mode)
	}
}

type countingClock struct{ readings atomic.Int64 }

func (c *countingClock) Now() time.Time { return time.Unix(c.readings.Add(1), 0) }

func TestNoListenerMeansNoClockReading(t *testing.T) {
	cfg, clock := config(), new(countingClock)
	cfg.Clock = clock
	a := tactustest.Start(t, cfg)
	world := app.Require(a, fixedstep.Plugin)
	_, err := world.Add(fixedstep.Stepper{Hz: 60, Step: idleStep})
	require.NoError(t, err)
	world.Measure(func(fixedstep.Measurement) {})()
	before := clock.readings.Load()
	a.Time.Step(50)
	assert.Equal(t, before, clock.readings.Load())
}

func TestAFrameAllocatesNothing(t *testing.T) {
	for _, mode := range []fixedstep.Mode{fixedstep.Inline, fixedstep.Worker} {
		r := start(t, func(c *fixedstep.Config) { c.Mode = mode })
		r.add(fixedstep.Stepper{Hz: 60, Step: idleStep, After: func(fixedstep.Batch) {}})
		frame := func() {
			r.Time.Step(20)
			runtime.Gosched() // for the worker
		}
		assert.Zero(t, testing.AllocsPerRun(200, frame), mode)
		heard := 0
		r.world.Measure(func(fixedstep.Measurement) { heard++ })
		r.world.Replace(func(span fixedstep.Span, steppers func(fixedstep.Span)) { steppers(span) })
		assert.Zero(t, testing.AllocsPerRun(200, frame), mode)
		assert.Positive(t, heard)
	}
}
