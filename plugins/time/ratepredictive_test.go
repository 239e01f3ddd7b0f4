package timeplugin_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// onEveryHost runs a test on a predictive app from 120 fps down to 30, which has run
// lightly for two seconds: on an announced display, a learned one, and with no vsync.
func onEveryHost(t *testing.T, test func(*testing.T, *rig, *tactustest.Display)) {
	t.Helper()
	for _, host := range []struct {
		hz       float64
		announce bool
	}{{120, true}, {120, false}, {0, false}} {
		t.Run(fmt.Sprint(host), func(t *testing.T) {
			r := start(t, adaptiveBetween(120, 30), under(adaptive.Predictive))
			display := r.Display(host.hz)
			display.Announce, display.Work = host.announce, ms
			display.Run(2 * time.Second)
			test(t, r, display)
		})
	}
}

func (r *rig) setting() [2]float64 { return [2]float64{r.fps(), r.Time.Rate().RenderScale} }

func TestPredictiveReturnsToWorkThatFillsMostOfAFrame(t *testing.T) {
	onEveryHost(t, func(t *testing.T, r *rig, display *tactustest.Display) {
		t.Helper()
		display.Work = 22 * ms
		display.Run(5 * time.Second)
		assert.Equal(t, adaptive.ReasonMissed, r.Time.Rate().HeldBy)
		display.Work = 6500 * time.Microsecond
		display.Run(2 * time.Second)
		assert.Equal(t, []move{{120, 40, "missed"}, {40, 120, "headroom"}}, r.moves())
	})
}

func TestPredictiveLetsPausesPass(t *testing.T) {
	onEveryHost(t, func(t *testing.T, r *rig, display *tactustest.Display) {
		t.Helper()
		for range 30 {
			display.Work = 40 * ms
			display.Run(20 * ms)
			display.Work = 6 * ms
			display.Run(500 * ms)
		}
		assert.Empty(t, r.changes)
	})
}

func TestPredictiveProbesAGPULoadSparingly(t *testing.T) {
	onEveryHost(t, func(t *testing.T, r *rig, display *tactustest.Display) {
		t.Helper()
		display.GPU = 14 * ms
		display.Run(time.Minute)
		assert.Len(t, r.changes, 13, "a drop, and probes after 6 s and then every 10 s")

		display.GPU = 0
		r.Time.SceneChanged()
		display.Run(time.Second)
		assert.Equal(t, 120.0, r.fps(), "a new scene ends the wait")
	})
}

func TestAReportedGPUTimeNeedsNoProbes(t *testing.T) {
	onEveryHost(t, func(t *testing.T, r *rig, display *tactustest.Display) {
		t.Helper()
		display.GPU, display.ReportGPU = 14*ms, true
		display.Run(time.Minute)
		display.GPU = 6 * ms
		display.Run(time.Second)
		assert.Equal(t, []move{{120, 60, "missed"}, {60, 120, "headroom"}}, r.moves())
	})
}

func TestAReportedGPUTimeChoosesScaleAndRateInOneMove(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	onEveryHost(t, func(t *testing.T, r *rig, display *tactustest.Display) {
		t.Helper()
		require.NoError(t, r.Time.AllowScale(0.5))
		display.ReportGPU = true
		for _, step := range []struct {
			work, gpu time.Duration
			want      [2]float64
		}{
			{ms, 14 * ms, [2]float64{120, 0.75}},
			{ms, 2 * ms, [2]float64{120, 1}},
			{ms, 45 * ms, [2]float64{60, 0.6}},
			{22 * ms, 45 * ms, [2]float64{40, 0.6}},
			{ms, 2 * ms, [2]float64{120, 1}},
		} {
			display.Work, display.GPU, r.changes = step.work, step.gpu, nil
			display.Run(20 * time.Second)
			assert.Equal(t, step.want, r.setting())
			assert.Len(t, r.changes, 1)
		}
	})
}

func TestPredictiveLowersTheScaleFirstForAnUnreportedGPULoad(t *testing.T) {
	onEveryHost(t, func(t *testing.T, r *rig, display *tactustest.Display) {
		t.Helper()
		require.NoError(t, r.Time.AllowScale(0.5))
		display.GPU = 14 * ms
		display.Run(2 * time.Second)
		assert.Equal(t, [2]float64{120, 0.75}, r.setting())
		display.GPU = 0
		display.Run(15 * time.Second)
		assert.Equal(t, [2]float64{120, 1}, r.setting())
		display.Work = 12 * ms
		display.Run(time.Second)
		assert.Equal(t, [2]float64{60, 1}, r.setting(), "the CPU's load costs the rate")
	})
}

func TestPredictiveJudgesFramesAgainstALimit(t *testing.T) {
	onEveryHost(t, func(t *testing.T, r *rig, display *tactustest.Display) {
		t.Helper()
		lift, err := r.Time.Limit("battery", 50)
		require.NoError(t, err)
		for _, work := range []time.Duration{12 * ms, 22 * ms, ms} {
			display.Work = work
			display.Run(10 * time.Second)
		}
		lift()
		assert.Equal(t, []move{{120, 50, "limit"}, {50, 40, "missed"}, {40, 50, "headroom"}, {50, 120, "limit"}}, r.moves())
	})
}

func TestPredictiveActsOnTheHeadroomsTrendAndReturnsOnlyWhenCool(t *testing.T) {
	onEveryHost(t, func(t *testing.T, r *rig, display *tactustest.Display) {
		t.Helper()
		for _, step := range []struct{ headroom, fps float64 }{
			{0.88, 120}, {0.89, 120}, {0.92, 60}, {0.91, 60}, {0.86, 60}, {0.83, 120},
		} {
			r.Time.ReportThermal(adaptive.Thermal{Status: adaptive.ThermalNone, Headroom: step.headroom})
			display.Run(10 * time.Second)
			assert.Equal(t, step.fps, r.fps(), "at %v", step.headroom)
		}
		assert.Equal(t, []move{{120, 60, "thermal"}, {60, 120, "headroom"}}, r.moves())
	})
}

func TestBurstsOfWorkAreNotTakenForThrottling(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	onEveryHost(t, func(t *testing.T, _ *rig, display *tactustest.Display) {
		t.Helper()
		display.ReportGPU = true
		for _, burst := range []struct{ work, gpu time.Duration }{{7 * ms, 10 * ms}, {10 * ms, 0}} {
			frames := 0
			for range 20 {
				display.Work, display.GPU = burst.work, burst.gpu
				frames += display.Run(500 * ms)
				display.Work, display.GPU = 5*ms, 0
				frames += display.Run(7500 * ms)
			}
			assert.Greater(t, frames, 105*20*8, "%+v", burst)
		}
	})
}

func TestABadGPUTimeIsReportedAndIgnored(t *testing.T) {
	var errs []error
	r := startWith(t, app.Config{
		Settings: settings(adaptiveBetween(120, 30), under(adaptive.Predictive)),
		OnError:  func(err error) { errs = append(errs, err) },
	})
	display := r.Display(120)
	display.GPU = 14 * ms
	for _, bad := range []time.Duration{-1, math.MinInt64, time.Second + 1, math.MaxInt64} {
		for range 10 {
			errs = nil
			r.Time.ReportGPU(display.GPU)
			r.Time.ReportGPU(bad)
			display.Run(500 * ms)
			require.Len(t, errs, 1)
			assert.ErrorContains(t, errs[0], fmt.Sprintf("a GPU time of %v is ignored", bad))
		}
	}
	assert.Equal(t, 60.0, r.fps())
	assert.Len(t, r.changes, 1, "the good time still stands, so there is no probe")
}

func TestAGPUTimeThatStopsComingIsForgotten(t *testing.T) {
	onEveryHost(t, func(t *testing.T, r *rig, display *tactustest.Display) {
		t.Helper()
		display.GPU, display.ReportGPU = 14*ms, true
		display.Run(5 * time.Second)
		display.GPU, display.ReportGPU = 0, false
		display.Run(2 * time.Second)
		assert.Equal(t, []move{{120, 60, "missed"}, {60, 120, "headroom"}}, r.moves())
	})
}

func TestUnderEitherPolicyTheRateIsARungAndEachChangeOneEvent(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	testkit.Check(t, func(rt *rapid.T) {
		policy := rapid.SampledFrom([]adaptive.Policy{adaptive.Predictive, adaptive.Stepwise}).Draw(rt, "policy")
		maxFPS := rapid.SampledFrom([]float64{30, 60, 120, 144, 240, 500}).Draw(rt, "max")
		floor, minScale := rapid.Float64Range(5, maxFPS).Draw(rt, "floor"), rapid.Float64Range(0.4, 1).Draw(rt, "scale")
		r := start(t, adaptiveBetween(maxFPS, floor), under(policy))
		require.NoError(rt, r.Time.AllowScale(minScale))
		display := r.Display(0)
		display.Run(ms)

		told := r.Time.Rate()
		r.Time.OnRate(func(c timeplugin.RateChange) {
			assert.InEpsilon(rt, told.FPS, c.From, 0.0101)
			assert.True(rt, c.From != c.To || c.RenderScale != told.RenderScale, "an event with no change")
			told = r.Time.Rate()
			assert.Equal(rt, [2]float64{told.FPS, told.RenderScale}, [2]float64{c.To, c.RenderScale})
		})
		r.Time.OnFrame(timeplugin.Input, func(timeplugin.Frame) {
			rate := r.Time.Rate()
			isRung := rate.Limit != "" || slices.Contains(adaptive.NewLadder(rate.DisplayHz, maxFPS, floor).Rungs(), rate.FPS)
			overFloor := rate.Limit != "" || rate.FPS >= floor*0.9799 || rate.FPS == rate.DisplayHz
			announced := math.Abs(rate.FPS/told.FPS-1) <= 0.0101 && rate.RenderScale == told.RenderScale
			if !isRung || !overFloor || !announced || rate.RenderScale < minScale {
				rt.Errorf("rung %v, over the floor %v, announced %v: %+v after %+v", isRung, overFloor, announced, rate, told)
			}
			told = rate
		})
		lift := func() {}
		for range rapid.IntRange(1, 8).Draw(rt, "stretches") {
			display.Hz = rapid.SampledFrom([]float64{0, 24, 59, 60, 90, 120, 137, 144, 240, 500}).Draw(rt, "hz")
			display.Announce, display.ReportGPU = rapid.Bool().Draw(rt, "announce"), rapid.Bool().Draw(rt, "report")
			display.Jitter = time.Duration(rapid.IntRange(0, 3000).Draw(rt, "jitter")) * time.Microsecond
			display.Work = time.Duration(rapid.IntRange(0, 200).Draw(rt, "work")) * ms
			display.GPU = time.Duration(rapid.IntRange(0, 60).Draw(rt, "gpu")) * ms
			switch rapid.IntRange(0, 3).Draw(rt, "event") {
			case 1:
				r.Time.ReportThermal(adaptive.Thermal{
					Status:   adaptive.ThermalStatus(rapid.IntRange(0, 5).Draw(rt, "heat")),
					Headroom: rapid.SampledFrom([]float64{0, 0.5, 0.9, 0.96, 1.2, -1, math.NaN(), math.Inf(1)}).Draw(rt, "headroom"),
				})
			case 2:
				r.Time.SceneChanged()
			case 3:
				lift()
				lift, _ = r.Time.Limit("battery", rapid.Float64Range(10, 200).Draw(rt, "limit"))
			}
			display.Run(time.Duration(rapid.IntRange(1, 8).Draw(rt, "seconds")) * time.Second)
		}
	})
}
