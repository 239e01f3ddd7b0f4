package profile_test

import (
	"context"
	"io"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/profile"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const ms = time.Millisecond

type rig struct {
	*tactustest.App
	*profile.Profiler
	t   *testing.T
	log *strings.Builder
}

func start(t *testing.T, settings ...app.Setting) rig {
	t.Helper()
	log := new(strings.Builder)
	a := tactustest.Start(t, app.Config{Plugins: []app.Plugin{profile.Plugin}, Settings: settings, Logger: slog.New(slog.NewTextHandler(log, nil))})
	return rig{a, app.Require(a, profile.Plugin), t, log}
}

var (
	configure = profile.Plugin.Configure
	byName    = configure(func(c *profile.Config) { c.Callbacks = true })
	onWorker  = fixedstep.Plugin.Configure(func(c *fixedstep.Config) { c.Mode = fixedstep.Worker })
)

// work adds a callback that takes d in every frame.
func (r rig) work(phase timeplugin.Phase, name string, d time.Duration) {
	r.Time.OnFrame(phase, func(timeplugin.Frame) { r.Wall.Advance(d) }, timeplugin.Named(name))
}

// stepper adds a stepper that takes d in every frame.
func (r rig) stepper(name string, d time.Duration) {
	_, err := app.Require(r, fixedstep.Plugin).Add(fixedstep.Stepper{Name: name, Variable: true, Step: func(fixedstep.Step) { r.Wall.Advance(d) }})
	require.NoError(r.t, err)
}

func (r rig) awaitWorker() {
	require.NoError(r.t, app.Require(r, fixedstep.Plugin).Wait(r.t.Context()))
}

func steady(d time.Duration) profile.Stats { return profile.Stats{Mean: d, P95: d, P99: d, Max: d} }

func TestSummaryCoversTheLatestFrames(t *testing.T) {
	r := start(t, configure(func(c *profile.Config) { c.Frames, c.Budget = 100, 149*ms }))
	assert.Zero(t, r.Summary())

	r.Time.OnFrame(timeplugin.Layout, func(f timeplugin.Frame) { r.Wall.Advance(time.Duration(f.Number) * ms) })
	r.work(timeplugin.Render, "draw", ms)
	r.Frames(150)

	assert.Equal(t, profile.Summary{
		Frames: 100,
		Work:   profile.Stats{Mean: 101500 * time.Microsecond, P95: 146 * ms, P99: 150 * ms, Max: 151 * ms},
		Phases: [6]profile.Stats{
			timeplugin.Layout: {Mean: 100500 * time.Microsecond, P95: 145 * ms, P99: 149 * ms, Max: 150 * ms},
			timeplugin.Render: steady(ms),
		},
		Slow: []profile.SlowFrame{
			{Number: 149, Work: 150 * ms, Budget: 149 * ms, Culprit: "layout", Phase: timeplugin.Layout, Took: 149 * ms},
			{Number: 150, Work: 151 * ms, Budget: 149 * ms, Culprit: "layout", Phase: timeplugin.Layout, Took: 150 * ms},
		},
	}, r.Summary())
}

func TestTheBudgetFollowsTheRate(t *testing.T) {
	r := start(t)
	r.work(timeplugin.Render, "draw", 20*ms)
	r.Frames(1)
	_, err := r.Time.SetRate(30)
	require.NoError(t, err)
	r.Frames(1)

	slow := r.Summary().Slow
	require.Len(t, slow, 1)
	assert.Equal(t, time.Second/60, slow[0].Budget)
}

func TestUnderAHostTheBudgetIsThePlannedInterval(t *testing.T) {
	r := start(t, timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.IdleFPS, c.IdleAfter = 10, 0 }))
	r.Time.OnFrame(timeplugin.Sync, func(f timeplugin.Frame) {
		r.Wall.Advance(map[uint64]time.Duration{4: 50 * ms, 6: 130 * ms}[f.Number])
	})
	r.Display(0).Run(time.Second)

	s := r.Summary()
	assert.Equal(t, []profile.SlowFrame{{Number: 6, Work: 130 * ms, Budget: 100 * ms, Culprit: "sync", Phase: timeplugin.Sync, Took: 130 * ms}}, s.Slow)
	assert.InDelta(t, 30*ms, s.Late.Max, float64(ms))
}

func TestTheCulpritIsWhatTookLongest(t *testing.T) {
	for culprit, add := range map[string]func(rig){
		"paths":   func(r rig) { r.work(timeplugin.Layout, "paths", 12*ms) },
		"physics": func(r rig) { r.stepper("physics", 12*ms); r.stepper("wind", 2*ms) },
		"enemy": func(r rig) {
			for range 12 {
				r.work(timeplugin.Animate, "enemy", ms)
			}
		},
	} {
		t.Run(culprit, func(t *testing.T) {
			r := start(t, byName)
			r.work(timeplugin.Render, "draw", 10*ms)
			r.work(timeplugin.Render, "hud", 9*ms)
			add(r)
			var heard []profile.SlowFrame
			r.OnSlow(func(s profile.SlowFrame) {
				heard = append(heard, s)
				assert.Equal(t, heard, r.Summary().Slow)
			})
			r.Frames(1)

			require.Len(t, heard, 1)
			assert.Equal(t, culprit, heard[0].Culprit)
			assert.Equal(t, 12*ms, heard[0].Took)
		})
	}
}

func TestAWorkersStepperIsMeasuredButNeverBlamed(t *testing.T) {
	r := start(t, byName, onWorker)
	gate := make(chan struct{})
	_, err := app.Require(r, fixedstep.Plugin).Add(fixedstep.Stepper{Name: "physics", Variable: true, Step: func(fixedstep.Step) {
		<-gate
		r.Wall.Advance(90 * ms)
	}})
	require.NoError(t, err)
	r.Frames(1)
	gate <- struct{}{}
	r.awaitWorker()
	r.work(timeplugin.Render, "draw", 20*ms)
	r.Frames(1)
	close(gate)

	s := r.Summary()
	require.Len(t, s.Steppers, 1)
	assert.GreaterOrEqual(t, s.Steppers[0].Max, 90*ms)
	require.Len(t, s.Slow, 1)
	assert.Equal(t, "draw", s.Slow[0].Culprit)
}

func TestCallbacksAreRecordedOnRequestAndInWholeFrames(t *testing.T) {
	r := start(t)
	r.Time.OnFrame(timeplugin.Input, func(f timeplugin.Frame) { r.RecordCallbacks(f.Number >= 2 && f.Number < 5) })
	r.work(timeplugin.Render, "draw", 2*ms)
	r.stepper("physics", ms)
	r.Frames(8)

	s := r.Summary()
	assert.Equal(t, []profile.NamedStats{
		{Name: "draw", Phase: timeplugin.Render, Frames: 3, Stats: steady(2 * ms)},
		{Name: "fixedstep", Phase: timeplugin.Animate, Frames: 3, Stats: steady(ms)},
	}, s.Callbacks[:2])
	assert.Equal(t, []profile.NamedStats{{Name: "physics", Phase: timeplugin.Animate, Frames: 3, Stats: steady(ms)}}, s.Steppers)
}

func TestFramesWhoseSpansDoNotFitKeepTheirPhases(t *testing.T) {
	r := start(t, byName, configure(func(c *profile.Config) { c.MaxSpans = 50 }))
	for range 20 {
		r.work(timeplugin.Render, "draw", ms)
	}
	r.Frames(5)
	s := r.Summary()
	assert.Equal(t, profile.NamedStats{Name: "draw", Phase: timeplugin.Render, Frames: 2, Stats: steady(20 * ms)}, s.Callbacks[0])
	assert.Equal(t, "draw", s.Slow[0].Culprit, "the culprit outlives its span")
	assert.Empty(t, r.log.String())

	for range 40 {
		r.work(timeplugin.Render, "draw", ms)
	}
	r.Frames(2)
	assert.Equal(t, "render", r.Summary().Slow[6].Culprit)
	assert.Equal(t, 1, strings.Count(r.log.String(), "raise MaxSpans"))
}

func TestRecordingAllocatesNothing(t *testing.T) {
	for _, setting := range []app.Setting{{}, byName} {
		r := start(t, setting, configure(func(c *profile.Config) { c.Frames, c.MaxSpans = 10, 25 }))
		r.work(timeplugin.Render, "draw", 20*ms)
		r.stepper("physics", ms)
		r.OnSlow(func(profile.SlowFrame) {})
		assert.Zero(t, testing.AllocsPerRun(100, func() { r.Time.Step(16) }))
	}
}

func TestOtherGoroutinesReadWhileFramesRunAndAfterStop(t *testing.T) {
	r := start(t, configure(func(c *profile.Config) { c.Frames, c.MaxSpans = 8, 30 }))
	r.work(timeplugin.Render, "draw", ms)
	var readers sync.WaitGroup
	readers.Go(func() {
		for range 50 {
			assert.NoError(t, r.WriteTrace(io.Discard))
			assert.Contains(t, []profile.Stats{{}, steady(ms)}, r.Summary().Work)
		}
	})
	r.RecordCallbacks(true)
	r.Frames(2000)
	readers.Wait()

	require.NoError(t, r.Stop(context.Background()))
	assert.Equal(t, 8, r.Summary().Frames)
	assert.Len(t, r.trace().named("frame"), 8)
}

func TestAllWrongValuesAreRefused(t *testing.T) {
	require.EqualError(t, profile.Config{Budget: -ms}.Validate(), `Frames is 0; it must be from 1 to 1000000
Budget is -1ms; it must be 0 (each frame's interval), or positive
MaxSpans is 0; it must be from 1 to 10000000`)
}
