package timeplugin_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/internal/testkit"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func TestTheCapIsMetOnAnyDisplay(t *testing.T) {
	floored := refreshes(120, 0, 10*time.Second)
	for i := range floored {
		floored[i] = floored[i].Truncate(ms)
	}
	for name, c := range map[string]struct {
		stamps   []time.Duration
		cap      float64
		frames   int
		spacings map[int]bool
	}{
		"60 Hz, cap 50":     {refreshes(60, 0, 10*time.Second), 50, 500, map[int]bool{1: true, 2: true}},
		"144 Hz, cap 60":    {refreshes(144, 0, 10*time.Second), 60, 600, map[int]bool{2: true, 3: true}},
		"whole-ms stamps":   {floored, 60, 600, map[int]bool{2: true}},
		"60.05 Hz, cap 60":  {refreshes(60.05, 0, time.Minute), 60, 3603, map[int]bool{1: true}},
		"60.5 Hz, cap 60":   {refreshes(60.5, 0, time.Minute), 60, 3630, map[int]bool{1: true}},
		"119.88 Hz, cap 60": {refreshes(119.88, 0, time.Minute), 60, 3597, map[int]bool{2: true}},
		"60 Hz, cap 120":    {refreshes(60, 0, 10*time.Second), 120, 600, map[int]bool{1: true}},
		"Chromium, 120 Hz":  {trace(t, "chromium_120hz_idle"), 60, 600, map[int]bool{2: true}},
		"Chromium, 144 Hz":  {trace(t, "chromium_144hz_idle"), 60, 500, map[int]bool{2: true, 3: true}},
		"Chromium, 60 Hz":   {trace(t, "chromium_60hz_idle"), 60, 1200, map[int]bool{1: true}},
	} {
		t.Run(name, func(t *testing.T) {
			ran := start(t, capAt(c.cap)).vsync().feed(c.stamps)
			assert.InDelta(t, c.frames, len(ran), 1)
			assert.Equal(t, c.spacings, spacings(ran))
		})
	}
}

func TestAnyCapOnAnyDisplayGivesTheRateThatRateTells(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	testkit.Check(t, func(rt *rapid.T) {
		hz, fps := rapid.Float64Range(24, 500).Draw(rt, "hz"), rapid.Float64Range(1, 1000).Draw(rt, "cap")
		r := start(t, capAt(fps))
		display := r.Display(hz)
		display.Announce = rapid.Bool().Draw(rt, "announce")
		display.Jitter = time.Duration(rapid.Float64Range(0, 0.1).Draw(rt, "jitter") * float64(time.Second) / hz)
		display.Run(2 * time.Second)
		frames := display.Run(10 * time.Second)

		rate := r.Time.Rate()
		assert.InEpsilon(rt, hz, rate.DisplayHz, 0.005)
		assert.InEpsilon(rt, min(fps, hz), rate.FPS, 0.015)
		// A span that starts mid-run can gain or lose a frame at each of its ends.
		assert.InDelta(rt, 10*rate.FPS, frames, 2+10*rate.FPS*math.Abs(1-rate.DisplayHz/hz))
	})
}

func TestAHostThatTicksTooOftenCannotBeatTheCap(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	stamps := refreshes(5000, 0, 10*time.Second)
	assert.InDelta(t, 600, len(start(t, capAt(60)).attach(timeplugin.Host{}).feed(stamps)), 1)
	assert.InDelta(t, 600, len(start(t, capAt(60)).vsync().feed(stamps)), 1)
	assert.InEpsilon(t, 600, len(start(t, capAt(60)).attach(timeplugin.Host{VSync: true, DisplayHz: 60}).feed(stamps)), 0.02)
}

func TestTheGridDoesNotDrift(t *testing.T) {
	r := start(t, capAt(59.94)).attach(timeplugin.Host{})
	next := stamp(0)
	for range 59_940 {
		_, next = r.driver.Tick(next.Add(3 * ms))
	}
	assert.WithinDuration(t, stamp(1000*time.Second+3*ms), next, time.Microsecond)
}

func TestAStallIsNotRepaidByABurst(t *testing.T) {
	r := start(t, capAt(30)).vsync()
	r.feed(refreshes(60, 0, 2*time.Second))
	before := len(r.frames)
	ran := r.feed(refreshes(60, 7*time.Second, time.Second))
	assert.Len(t, ran, 30)
	assert.Equal(t, map[int]bool{2: true}, spacings(ran))
	assert.Equal(t, 50*ms, r.frames[before].Delta)
	assert.Greater(t, r.frames[before].RealDelta, 5*time.Second)
}

func TestTheGapIsClampedThenScaled(t *testing.T) {
	for scale, want := range map[float64]time.Duration{0.5: 25 * ms, 4: 200 * ms} {
		r := start(t).vsync()
		r.Time.SetScale(scale)
		r.feed([]time.Duration{0, 200 * ms})
		assert.Equal(t, want, r.last().Delta)
		assert.Equal(t, 200*ms, r.last().RealDelta)
	}
}

func TestALowRateChosenOnPurposeDoesNotSlowTime(t *testing.T) {
	r := start(t, capAt(10))
	assert.Equal(t, 10, r.Display(0).Run(time.Second))
	assert.Equal(t, time.Second, r.last().Elapsed)

	r = start(t, func(c *timeplugin.Config) { c.IdleFPS, c.IdleAfter = 2, 0 }).attach(timeplugin.Host{})
	r.tick(0)
	r.Time.Wake()
	r.tick(400 * ms)
	assert.Equal(t, 400*ms, r.last().Delta, "a wake cut short an interval that the loop had planned")
}

func TestTheFirstFrameRunsAtOnceWithOneInterval(t *testing.T) {
	r := start(t, capAt(50)).attach(timeplugin.Host{})
	ran, next := r.tick(time.Hour)
	assert.True(t, ran)
	assert.Equal(t, stamp(time.Hour+20*ms), next)
	assert.Equal(t, timeplugin.Frame{Number: 1, Delta: 20 * ms, RealDelta: 20 * ms, Elapsed: 20 * ms, Scale: 1}, r.last())
}

func TestStampsThatGoBackwardsNeitherStallNorRewind(t *testing.T) {
	for _, back := range []time.Duration{20 * ms, time.Second, time.Hour} {
		r := start(t, capAt(60)).vsync()
		r.feed(refreshes(60, 0, time.Second))
		assert.InDelta(t, 60, len(r.feed(refreshes(60, time.Second-back, time.Second))), 1)
		for i, f := range r.frames[1:] {
			assert.Positive(t, f.Delta)
			assert.Greater(t, f.Uptime, r.frames[i].Uptime)
		}
	}
}

func TestOneDriverAtATime(t *testing.T) {
	r := start(t)
	assert.False(t, r.Time.IsRunning())
	_, err := r.Time.Attach(timeplugin.Host{DisplayHz: math.NaN()})
	require.ErrorContains(t, err, "the display's rate is NaN")

	first := r.vsync().driver
	assert.True(t, r.Time.IsRunning())
	_, err = r.Time.Attach(timeplugin.Host{})
	require.ErrorContains(t, err, "one at a time")

	first.Detach()
	r.Time.Wake()
	assert.Zero(t, r.wakes.Load())
	r.vsync()
	first.Detach()
	ran, _ := first.Tick(stamp(0))
	assert.False(t, ran)
	assert.True(t, r.Time.IsRunning())

	require.NoError(t, r.Stop(t.Context()))
	assert.False(t, r.Time.IsRunning())
	_, err = r.Time.Attach(timeplugin.Host{})
	assert.ErrorIs(t, err, timeplugin.ErrStopped)
}

func TestUpdateAndRenderAreTheHalvesOfAFrame(t *testing.T) {
	r := start(t, capAt(50)).vsync()
	var log []string
	r.Time.OnFrame(timeplugin.Signals, note(&log, "signals"))
	r.Time.OnFrame(timeplugin.Render, note(&log, "render"))
	update := func(at time.Duration) bool {
		ran, _ := r.driver.Update(stamp(at))
		return ran
	}

	assert.False(t, r.driver.Render())
	assert.True(t, update(0))
	assert.Equal(t, []string{"signals"}, log)
	assert.True(t, r.driver.Render())
	assert.False(t, r.driver.Render())
	assert.False(t, update(ms))
	assert.False(t, r.driver.Render())

	assert.True(t, update(20*ms))
	assert.True(t, update(40*ms))
	assert.True(t, r.driver.Render())
	assert.Equal(t, []string{"signals", "render", "signals", "signals", "render"}, log)
}

func TestAFrameOutlastsUpdatesThatRunNothing(t *testing.T) {
	r := start(t, capAt(50)).vsync()
	r.driver.Update(stamp(0))
	r.driver.Update(stamp(ms))
	assert.True(t, r.driver.Render(), "a host may update twice between draws, and the last frame before a sleep must still show")
}

func TestQuitFinishesTheFrameAndWakesTheHost(t *testing.T) {
	r := start(t).vsync()
	var log []string
	r.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { r.Quit() })
	r.Time.OnFrame(timeplugin.Render, note(&log, "render"))
	assert.Len(t, r.feed(refreshes(60, 0, time.Second)), 1)
	assert.Equal(t, []string{"render"}, log)
	assert.Equal(t, int64(1), r.wakes.Load())
	assert.False(t, r.driver.WantsFrames())
}
