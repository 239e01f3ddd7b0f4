package harden

import (
	"flag"
	"log/slog"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

var monthFPS = flag.Float64("month.fps", 1.5, "the rate for most of the simulated month; 60 takes minutes")

func liveHeap() int64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestAMonthOfFramesNeitherDriftsNorGrows(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	const days = 30
	a := tactustest.Start(t, app.Config{
		Plugins: []app.Plugin{schedule.Plugin, fixedstep.Plugin},
		Logger:  slog.New(slog.DiscardHandler),
		Settings: []app.Setting{
			timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.MaxFPS, c.IdleFPS = 144, 0 }),
			fixedstep.Plugin.Configure(func(c *fixedstep.Config) { c.MaxFrameDelta = time.Second }),
		},
	})
	scheduler := app.Require(a, schedule.Plugin)
	var deltas, lost time.Duration
	var steps, beats, hours, timers, timersSet int
	a.Time.OnFrame(timeplugin.Input, func(f timeplugin.Frame) { deltas += f.Delta })
	_, err := app.Require(a, fixedstep.Plugin).Add(fixedstep.Stepper{
		Hz: 2.997, Step: func(fixedstep.Step) { steps++ }, After: func(b fixedstep.Batch) { lost += b.Lost },
	})
	require.NoError(t, err)
	_, err = scheduler.Cycle(schedule.Hz(0.3), func(run schedule.Run) {
		beats += 1 + run.Missed
		timersSet++
		scheduler.After(time.Minute, func() { timers++ })
		scheduler.After(time.Hour, func() { t.Error("a cancelled timer fired") }).Cancel()
	}, schedule.On(schedule.Real))
	require.NoError(t, err)
	_, err = scheduler.Cron("0 * * * *", func(run schedule.CronRun) { hours += run.Count })
	require.NoError(t, err)

	display := a.Display(0)
	runAt := func(fps float64, span time.Duration) {
		_, err := a.Time.SetRate(fps)
		require.NoError(t, err)
		// The first frame keeps its distance from the last at the old rate.
		require.InDelta(t, fps*span.Seconds(), display.Run(span), 2)
	}
	var settled int64
	for day := range days {
		runAt(59.94, 5*time.Minute)
		a.Lifecycle.Push("night")
		require.Zero(t, display.Run(3*time.Hour))
		a.Lifecycle.Pop("night")
		runAt(*monthFPS, 20*time.Hour+54*time.Minute)
		runAt(144, time.Minute)
		if day == 1 {
			settled = liveHeap()
		}
	}
	display.Run(10 * time.Millisecond)

	last := a.Time.Snapshot()
	assert.InDelta(t, days*24*time.Hour, last.Uptime, float64(10*time.Millisecond))
	assert.Equal(t, deltas, last.Elapsed)
	assert.InDelta(t, days*21*time.Hour, last.Elapsed, float64(days*time.Second))
	assert.Zero(t, lost)
	assert.InDelta(t, 2.997*last.Elapsed.Seconds(), steps, 1)
	assert.Equal(t, int(0.3*last.Uptime.Seconds()), beats)
	assert.Equal(t, days*24, hours)
	assert.Equal(t, timersSet, timers+len(scheduler.List())-2)
	assert.InDelta(t, settled, liveHeap(), 64<<10)
}
