package fixedstep_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// tally is what one stepper has done so far.
type tally struct {
	steps int
	lost  time.Duration
	last  fixedstep.Batch
}

func startTallies(t *testing.T, settings []app.Setting, rates ...float64) (*tactustest.App, []*tally) {
	t.Helper()
	a := tactustest.Start(t, app.Config{Plugins: []app.Plugin{fixedstep.Plugin, schedule.Plugin}, Settings: settings})
	var tallies []*tally
	for _, hz := range rates {
		c := new(tally)
		tallies = append(tallies, c)
		addStepper(t, a, fixedstep.Stepper{Hz: hz, After: func(b fixedstep.Batch) { c.steps, c.lost, c.last = c.steps+b.Steps, c.lost+b.Lost, b }})
	}
	return a, tallies
}

func addStepper(t *testing.T, a *tactustest.App, s fixedstep.Stepper) {
	t.Helper()
	_, err := app.Require(a, fixedstep.Plugin).Add(s)
	require.NoError(t, err)
}

func loopWith(edit func(*timeplugin.Config)) []app.Setting {
	return []app.Setting{timeplugin.Plugin.Configure(edit)}
}

func stall(t *testing.T, a *tactustest.App, d time.Duration) {
	t.Helper()
	driver, err := a.Time.Attach(timeplugin.Host{})
	require.NoError(t, err)
	driver.Tick(a.Wall.Now())
	driver.Tick(a.Wall.Now().Add(d))
}

func TestAGameTimerFiresAtItsStepAtAnyFrameRate(t *testing.T) {
	for _, frame := range []time.Duration{200 * ms, 100 * ms, 33 * ms, 7 * ms} {
		a, c := startTallies(t, loopWith(func(c *timeplugin.Config) { c.MaxFPS = 144 }), 60)
		before, after := -1, -1
		app.Require(a, schedule.Plugin).After(3*time.Second, func() {
			before = c[0].steps
			a.Time.Once(timeplugin.Render, func(timeplugin.Frame) { after = c[0].steps })
		})
		display := a.Display(0)
		display.Work = frame
		display.Run(10 * time.Second)
		assert.True(t, before <= 180 && 180 <= after, "frames of %v: between steps %d and %d", frame, before, after)
	}
}

func TestStallsLeaveGameTimeAndEveryStepperInAgreement(t *testing.T) {
	for _, overrun := range []fixedstep.Overrun{fixedstep.Drop, fixedstep.Carry, fixedstep.SlowMotion} {
		rates := []float64{60, 50, 1000}
		a, tallies := startTallies(t, []app.Setting{fixedstep.Plugin.Configure(func(c *fixedstep.Config) { c.Overrun = overrun })}, rates...)
		display := a.Display(0)
		for i := range 100 {
			a.Wall.Advance(time.Duration(i*i) * 77 * time.Microsecond)
			display.Run(time.Second)
		}
		for i, c := range tallies {
			assert.InDelta(t, a.Time.Frame().Elapsed.Seconds()*rates[i], c.steps, 1, "%v at %v Hz", overrun, rates[i])
		}
	}
}

func TestTheClampIsWhatTheSteppersTake(t *testing.T) {
	limits := func(d time.Duration, steps int) app.Setting {
		return fixedstep.Plugin.Configure(func(c *fixedstep.Config) { c.MaxFrameDelta, c.MaxStepsPerFrame = d, steps })
	}
	for _, c := range []struct {
		name     string
		settings []app.Setting
		delta    time.Duration
		steps    int
	}{
		{"unset", nil, 160 * ms, 8},
		{"a cap on steps", []app.Setting{limits(0, 4)}, 80 * ms, 4},
		{"a limit on time", []app.Setting{limits(100*ms, 0)}, 100 * ms, 5},
		{"a tight MaxDelta, which is for Delta alone", loopWith(func(c *timeplugin.Config) { c.MaxDelta = 50 * ms }), 50 * ms, 8},
		{"a wide MaxDelta", loopWith(func(c *timeplugin.Config) { c.MaxDelta = 400 * ms }), 400 * ms, 20},
	} {
		a, tallies := startTallies(t, c.settings, 50)
		stall(t, a, time.Second)
		assert.Equal(t, c.delta, a.Time.Frame().Delta, c.name)
		assert.Equal(t, c.steps, tallies[0].last.Steps, c.name)
		assert.InDelta(t, time.Second-time.Duration(c.steps)*20*ms, tallies[0].lost, float64(20*ms), c.name)
	}
	a, _ := startTallies(t, nil)
	stall(t, a, time.Second)
	assert.Equal(t, 50*ms, a.Time.Frame().Delta, "with no stepper")
}

func TestAServerLosesNoTimeInAStall(t *testing.T) {
	a, tallies := startTallies(t, []app.Setting{tactus.Server(60)}, 60)
	stall(t, a, 250*ms)
	assert.Equal(t, 15, tallies[0].last.Steps)
	assert.Zero(t, tallies[0].lost)
}

func TestUnsetLimitsLoseNothingInAPlannedFrame(t *testing.T) {
	for fps, hz := range map[float64]float64{2: 2, 60: 1000, 1: 60} {
		settings := loopWith(func(c *timeplugin.Config) { c.MaxFPS = fps })
		hosted, onHost := startTallies(t, settings, hz)
		hosted.Display(0).Run(10*time.Second - ms)
		stepped, onSteps := startTallies(t, settings, hz)
		stepped.Advance(10 * time.Second)
		for _, c := range []*tally{onHost[0], onSteps[0]} {
			assert.InDelta(t, 10*hz, c.steps, 1, "%v Hz at %v fps", hz, fps)
			assert.Zero(t, c.lost)
		}
	}
}

func TestAScaleOfZeroEndsTheBatchAndItsTimeWaits(t *testing.T) {
	a, _ := startTallies(t, nil)
	steps, reported := 0, 0
	addStepper(t, a, fixedstep.Stepper{Hz: 60, After: func(b fixedstep.Batch) { reported += b.Steps }, Step: func(fixedstep.Step) {
		if steps++; steps == 5 {
			a.Time.SetScale(0)
		}
	}})
	a.Time.Step(8000.0 / 60)
	a.Frames(10)
	assert.Equal(t, []int{5, 5}, []int{steps, reported})
	a.Time.SetScale(1)
	a.Frames(1)
	assert.Equal(t, 9, steps)
	a.Advance(time.Minute)
	assert.Equal(t, []int{3609, 3609}, []int{steps, reported})
}

func TestStepPausedRunsOneStepOnAnyDisplay(t *testing.T) {
	for _, fps := range []float64{30, 60, 144} {
		a, tallies := startTallies(t, loopWith(func(c *timeplugin.Config) { c.MaxFPS = fps }), 60, 1)
		display := a.Display(fps)
		display.Run(1010 * ms)
		a.Time.Pause()
		for range 6 {
			before := tallies[0].steps
			a.Time.StepPaused()
			display.Run(time.Second)
			assert.Equal(t, 1, tallies[0].steps-before, "at %v fps", fps)
		}
	}
}

func TestAStepperScalesItsOwnTime(t *testing.T) {
	var failures []error
	a := tactustest.Start(t, app.Config{Plugins: []app.Plugin{fixedstep.Plugin}, OnError: func(err error) { failures = append(failures, err) }})
	scale, steps := 1.05, 0
	addStepper(t, a, fixedstep.Stepper{Hz: 60, Scale: func() float64 { return scale }, Step: func(s fixedstep.Step) {
		steps++
		assert.Equal(t, time.Second/60, s.Delta)
	}})
	a.Advance(10 * time.Second)
	assert.Equal(t, 630, steps)
	scale = 0
	a.Advance(time.Second)
	assert.Equal(t, 630, steps)

	scale = math.NaN()
	a.Frames(1)
	assert.Equal(t, 631, steps)
	require.Len(t, failures, 1)
	assert.ErrorContains(t, failures[0], "its Scale returned NaN")
}
