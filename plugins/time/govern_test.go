package timeplugin_test

import (
	"bytes"
	"log/slog"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/benbjohnson/clock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func adaptiveBetween(maxFPS, floor float64) edit {
	return func(c *timeplugin.Config) {
		c.MaxFPS, c.IdleFPS, c.Adaptive = maxFPS, 0, adaptive.Config{Floor: floor, Policy: adaptive.Stepwise}
	}
}

// settled returns an adaptive app that has run lightly for two seconds on a
// display that it had to learn.
func settled(t *testing.T, hz, floor float64) (*rig, *tactustest.Display) {
	t.Helper()
	r := start(t, adaptiveBetween(hz, floor))
	display := r.Display(hz)
	display.Work = ms
	display.Run(2 * time.Second)
	require.Empty(t, r.changes)
	return r, display
}

func (r *rig) heat(display *tactustest.Display, status adaptive.ThermalStatus) {
	r.Time.ReportThermal(adaptive.Thermal{Status: status})
	display.Run(50 * ms)
}

func TestALastingOverloadSettlesOneRungDown(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	for _, hz := range []float64{120, 0} {
		r := start(t, adaptiveBetween(120, 60))
		display := r.Display(hz)
		display.Run(2 * time.Second)
		display.Work = 10 * ms
		display.Run(500 * ms)
		assert.Equal(t, 60.0, r.Time.Rate().FPS)
		assert.InDelta(t, 600*60, display.Run(10*time.Minute), 1)

		require.Equal(t, []move{{120, 60, "missed"}}, r.moves())
		change := r.changes[0]
		assert.Equal(t, timeplugin.ModeAuto, change.Mode)
		assert.Equal(t, hz, change.DisplayHz)
		assert.Equal(t, 5*time.Second, change.Dwell)
		assert.GreaterOrEqual(t, change.Counts.Late, 8)
		assert.Equal(t, adaptive.ReasonMissed, r.Time.Rate().HeldBy)
	}
}

func TestThreeSlowFramesChangeNothing(t *testing.T) {
	r, display := settled(t, 120, 60)
	display.Work = 58 * ms
	require.Equal(t, 3, display.Run(150*ms))
	display.Work = ms
	display.Run(5 * time.Second)
	assert.Empty(t, r.changes)
}

func TestAReturnNeedsWorkUnderHalfTheHigherFrame(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	for work, returns := range map[time.Duration]bool{4160 * time.Microsecond: true, 4180 * time.Microsecond: false} {
		r, display := settled(t, 120, 60)
		var at []time.Duration
		r.Time.OnRate(func(timeplugin.RateChange) {
			at = append(at, r.Time.Uptime())
			display.Work = work
		})
		display.Work = 10 * ms
		display.Run(5 * time.Minute)
		if !returns {
			assert.Equal(t, []move{{120, 60, "missed"}}, r.moves())
			continue
		}
		require.Equal(t, []move{{120, 60, "missed"}, {60, 120, "headroom"}}, r.moves())
		assert.InDelta(t, 5*time.Second, at[1]-at[0], float64(17*ms))
	}
}

func TestLostReturnsBackOff(t *testing.T) {
	r, display := settled(t, 120, 60)
	display.GPU = 10 * ms
	display.Run(300 * time.Second)
	var dwells []float64
	for _, c := range r.changes {
		if c.Reason == adaptive.ReasonMissed {
			dwells = append(dwells, c.Dwell.Seconds())
		}
	}
	assert.Equal(t, []float64{5, 10, 20, 40, 80, 120, 120}, dwells)

	r.Time.SceneChanged()
	display.GPU = 0
	display.Run(2 * time.Second)
	assert.Equal(t, 120.0, r.Time.Rate().FPS)
}

func TestALoadedDisplayIsNotMistakenForASlowOne(t *testing.T) {
	r, display := settled(t, 144, 30)
	display.Work = 20 * ms
	display.Run(8 * time.Second)
	assert.Equal(t, [2]float64{48, 144}, [2]float64{r.Time.Rate().FPS, r.Time.Rate().DisplayHz})
	display.Work = ms
	display.Run(20 * time.Second)
	assert.Equal(t, []move{{144, 72, "missed"}, {72, 48, "missed"}, {48, 72, "headroom"}, {72, 144, "headroom"}}, r.moves())
}

func TestTheDisplayChanges(t *testing.T) {
	for announce, within := range map[bool]time.Duration{false: 7 * time.Second, true: ms} {
		r, display := settled(t, 120, 60)
		display.Hz, display.Announce = 60, announce
		display.Run(within)
		assert.Equal(t, [2]float64{60, 60}, [2]float64{r.Time.Rate().FPS, r.Time.Rate().DisplayHz})
		require.Len(t, r.changes, 1)

		display.Hz = 120
		display.Run(1200 * ms)
		assert.Equal(t, [2]float64{120, 120}, [2]float64{r.Time.Rate().FPS, r.Time.Rate().DisplayHz})
		display.Run(5 * time.Second)
		assert.Equal(t, []move{{60, 120, "display"}}, r.moves()[1:])
	}
}

func TestHeat(t *testing.T) {
	r, display := settled(t, 120, 30)
	readings := 0
	r.Time.OnThermal(func(adaptive.Thermal) { readings++ })
	for range 10 {
		r.heat(display, adaptive.ThermalModerate)
	}
	r.heat(display, adaptive.ThermalUnknown)
	display.Run(time.Minute)
	assert.Equal(t, []move{{120, 60, "thermal"}}, r.moves())
	assert.Equal(t, adaptive.ThermalModerate, r.Time.Rate().Thermal.Status)
	assert.Equal(t, adaptive.ReasonThermal, r.Time.Rate().HeldBy)
	assert.Equal(t, 11, readings)

	r.heat(display, adaptive.ThermalSevere)
	assert.Equal(t, move{60, 30, "thermal"}, r.moves()[1])
	r.heat(display, adaptive.ThermalLight)
	display.Run(20 * time.Second)
	assert.Equal(t, 120.0, r.Time.Rate().FPS)
}

func TestHeatWaitsForTheFirstEstimate(t *testing.T) {
	r := start(t, adaptiveBetween(120, 30))
	r.Time.ReportThermal(adaptive.Thermal{Status: adaptive.ThermalModerate})
	r.Display(60).Run(time.Second)
	assert.Equal(t, []move{{120, 60, "display"}, {60, 30, "thermal"}}, r.moves())
}

func TestAForcedRateStaysUnderLoadAndHeat(t *testing.T) {
	r, display := settled(t, 120, 30)
	_, err := r.Time.SetRate(120)
	require.NoError(t, err)
	display.Work = 10 * ms
	display.Run(5 * time.Second)
	r.heat(display, adaptive.ThermalSevere)
	assert.Empty(t, r.changes)
	_, err = r.Time.SetRate(timeplugin.Auto)
	require.NoError(t, err)
	assert.Equal(t, []move{{120, 30, "forced"}}, r.moves())
}

func TestReadingsAreEventsEvenWhereTheGovernorIsOff(t *testing.T) {
	fixed := start(t).vsync()
	stepped := start(t, adaptiveBetween(120, 30))
	mocked := startWith(t, app.Config{Clock: clock.NewMock(), Settings: settings(adaptiveBetween(120, 30))}).attach(timeplugin.Host{})
	for _, r := range []*rig{fixed, stepped, mocked} {
		var heard []adaptive.Thermal
		r.Time.OnThermal(func(reading adaptive.Thermal) { heard = append(heard, reading) })
		r.Time.ReportThermal(adaptive.Thermal{Status: adaptive.ThermalSevere, Headroom: math.NaN(), Source: "cpu"})
		r.Time.Step(100)
		if r.driver != nil {
			r.feed(refreshes(60, 0, time.Second))
		}
		assert.Equal(t, []adaptive.Thermal{{Status: adaptive.ThermalSevere, Source: "cpu"}}, heard)
		assert.Empty(t, r.changes)
	}
}

func TestBadAndFloodingReadingsAreReported(t *testing.T) {
	r, errs := startCollecting(t)
	for range 2000 {
		r.Time.ReportThermal(adaptive.Thermal{Status: adaptive.ThermalNone})
	}
	r.Time.ReportThermal(adaptive.Thermal{Status: adaptive.ThermalLight})
	r.Time.ReportThermal(adaptive.Thermal{Status: 99})
	r.Time.Step(16)
	require.Len(t, *errs, 2)
	assert.ErrorContains(t, (*errs)[0], "missed the oldest 978")
	assert.ErrorContains(t, (*errs)[1], "thermal status 99")
	assert.Equal(t, adaptive.ThermalLight, r.Time.Rate().Thermal.Status)
}

func TestTheRenderScaleGivesWayFirstWhenTheGPUIsTheLimit(t *testing.T) {
	r, display := settled(t, 120, 60)
	require.NoError(t, r.Time.AllowScale(0.7))
	display.GPU = 16 * ms
	display.Run(3 * time.Second)
	display.GPU = 0
	display.Run(30 * time.Second)

	var steps [][2]float64
	for _, c := range r.changes {
		steps = append(steps, [2]float64{c.To, c.RenderScale})
	}
	assert.Equal(t, [][2]float64{{120, 0.85}, {120, 0.75}, {60, 0.75}, {60, 0.85}, {60, 1}, {120, 1}}, steps)
	assert.Equal(t, move{120, 120, "missed"}, r.moves()[0])

	display.Work = 10 * ms
	display.Run(time.Second)
	assert.Equal(t, [2]float64{60, 1}, [2]float64{r.Time.Rate().FPS, r.Time.Rate().RenderScale}, "the CPU's load costs the rate")
}

func TestWhatIsNoSample(t *testing.T) {
	for name, arrange := range map[string]func(*rig, *tactustest.Display){
		"undrawn": func(_ *rig, d *tactustest.Display) { d.Work, d.ManualDrawn = 10*ms, true },
		"probed": func(r *rig, d *tactustest.Display) {
			d.Work = 10 * ms
			r.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { r.Time.FrameProbed() })
		},
		"a tool's time": func(r *rig, d *tactustest.Display) {
			d.Work = 7 * ms
			r.Time.Measure(func(timeplugin.Measurement) {
				r.Wall.Advance(3 * ms)
				r.Time.Charge(3 * ms)
			})
		},
		"the gaps of many pauses": func(r *rig, d *tactustest.Display) {
			for range 100 {
				r.Time.Pause()
				d.Run(30 * ms)
				r.Time.Resume()
				d.Run(30 * ms)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			r, display := settled(t, 120, 60)
			arrange(r, display)
			display.Run(10 * time.Second)
			assert.Empty(t, r.changes)
		})
	}
}

func TestIdlingAndLimitsCostNoRung(t *testing.T) {
	r := start(t, adaptiveBetween(120, 30), func(c *timeplugin.Config) { c.IdleFPS, c.IdleAfter = 30, 20*ms })
	display := r.Display(120)
	for range 300 {
		r.Time.Wake()
		display.Run(45 * ms)
	}
	defer r.Time.KeepAwake()()
	lift, err := r.Time.Limit("battery", 50)
	require.NoError(t, err)
	display.Run(10 * time.Second)
	lift()
	assert.Equal(t, []move{{120, 50, "limit"}, {50, 120, "limit"}}, r.moves())
}

func TestAnAppThatNeverDrawsIsWarnedOnce(t *testing.T) {
	var log bytes.Buffer
	r := startWith(t, app.Config{Settings: settings(adaptiveBetween(120, 60)), Logger: slog.New(slog.NewTextHandler(&log, nil))})
	display := r.Display(120)
	display.ManualDrawn = true
	display.Run(4900 * ms)
	assert.Empty(t, log.String())
	display.Run(time.Minute)
	assert.Equal(t, 1, strings.Count(log.String(), "level=WARN"))
}

func TestRecordedTicks(t *testing.T) {
	for name, hz := range map[string]float64{
		"chromium_60hz_idle": 60, "chromium_120hz_idle": 120, "chromium_144hz_idle": 144, "x11_present_120hz_idle": 120,
		"chromium_60hz_busy20": 60, "chromium_120hz_busy20": 120,
	} {
		t.Run(name, func(t *testing.T) {
			r := start(t, adaptiveBetween(hz, 30)).vsync()
			busy, work := strings.HasSuffix(name, "busy20"), time.Duration(0)
			r.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) {
				r.Wall.Advance(work)
				r.Time.FrameDrawn()
			})
			stamps := trace(t, name)
			for i, at := range stamps {
				if work = 0; busy && i >= 400 && i < 800 {
					work = 20 * ms
				}
				r.tick(at)
				if at-stamps[0] > 1100*ms {
					require.Equal(t, hz, r.Time.Rate().DisplayHz, "at tick %d", i)
				}
			}
			if busy {
				require.NotEmpty(t, r.changes)
				assert.Equal(t, move{hz, hz / 2, "missed"}, r.moves()[0])
			} else {
				assert.Empty(t, r.changes)
			}
		})
	}
}

func TestForAnyTicksWorkAndHeatTheRateIsARungAndEachChangeOneEvent(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	testkit.Check(t, func(rt *rapid.T) {
		maxFPS := rapid.SampledFrom([]float64{30, 60, 90, 120, 144, 240}).Draw(rt, "max")
		floor := rapid.Float64Range(10, maxFPS).Draw(rt, "floor")
		r := start(t, adaptiveBetween(maxFPS, floor))
		require.NoError(rt, r.Time.AllowScale(rapid.Float64Range(0.4, 1).Draw(rt, "scale")))
		display := r.Display(0)
		display.Run(ms)

		told := r.Time.Rate()
		r.Time.OnRate(func(c timeplugin.RateChange) {
			assert.InEpsilon(rt, told.FPS, c.From, 0.0101)
			assert.True(rt, c.From != c.To || c.RenderScale != told.RenderScale, "an event with no change")
			told = r.Time.Rate()
			assert.Equal(rt, told.FPS, c.To)
		})
		r.Time.OnFrame(timeplugin.Input, func(timeplugin.Frame) {
			rate := r.Time.Rate()
			isRung := slices.Contains(adaptive.NewLadder(rate.DisplayHz, maxFPS, floor).Rungs(), rate.FPS)
			overFloor := rate.FPS >= floor*0.9799 || rate.FPS == rate.DisplayHz
			announced := math.Abs(rate.FPS/told.FPS-1) <= 0.0101 && rate.RenderScale == told.RenderScale
			if !isRung || !overFloor || !announced {
				rt.Errorf("rung %v, over the floor %v, announced %v: %+v after %+v", isRung, overFloor, announced, rate, told)
			}
			told = rate
		})
		for range rapid.IntRange(1, 8).Draw(rt, "stretches") {
			display.Hz = rapid.SampledFrom([]float64{0, 24, 50, 59.94, 60, 90, 120, 137, 144, 240}).Draw(rt, "hz")
			display.Announce = rapid.Bool().Draw(rt, "announce")
			display.Jitter = time.Duration(rapid.IntRange(0, 3000).Draw(rt, "jitter")) * time.Microsecond
			display.Work = time.Duration(rapid.IntRange(0, 40).Draw(rt, "work")) * ms
			display.GPU = time.Duration(rapid.IntRange(0, 40).Draw(rt, "gpu")) * ms
			r.Time.ReportThermal(adaptive.Thermal{Status: adaptive.ThermalStatus(rapid.IntRange(0, 5).Draw(rt, "heat"))})
			display.Run(time.Duration(rapid.IntRange(1, 12).Draw(rt, "seconds")) * time.Second)
		}
	})
}
