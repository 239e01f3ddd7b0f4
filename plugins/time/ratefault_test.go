package timeplugin_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/internal/testkit"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// opener starts an adaptive app with a floor of 30, on a display with 1 ms of work.
type opener func(maxFPS, hz float64) (*rig, *tactustest.Display)

func under(policy adaptive.Policy) edit {
	return func(c *timeplugin.Config) { c.Adaptive.Policy = policy }
}

// everyWay runs a test under both policies, with the display's rate announced and learned.
func everyWay(t *testing.T, test func(*testing.T, opener)) {
	t.Helper()
	for _, policy := range []adaptive.Policy{adaptive.Stepwise, adaptive.Predictive} {
		for _, announce := range []bool{true, false} {
			t.Run(fmt.Sprint(policy, " announced ", announce), func(t *testing.T) {
				test(t, func(maxFPS, hz float64) (*rig, *tactustest.Display) {
					r := start(t, adaptiveBetween(maxFPS, 30), under(policy))
					display := r.Display(hz)
					display.Announce, display.Work = announce, ms
					return r, display
				})
			})
		}
	}
}

func (r *rig) fps() float64 { return r.Time.Rate().FPS }

// followRate sets the display to each new rate, as a host that saves power does.
func (r *rig) followRate(display *tactustest.Display) {
	r.Time.OnRate(func(c timeplugin.RateChange) { display.Hz = c.To })
}

func TestAFasterDisplayRaisesTheRateAsFarAsTheWorkFits(t *testing.T) {
	everyWay(t, func(t *testing.T, open opener) {
		t.Helper()
		for work, want := range map[time.Duration]float64{ms: 144, 6 * ms: 144, 10 * ms: 72} {
			r, display := open(144, 60)
			display.Work = work
			display.Run(3 * time.Second)
			r.changes, display.Hz = nil, 144
			display.Run(2 * time.Second)
			assert.Equal(t, []move{{60, want, "display"}}, r.moves(), "work %v", work)
		}
	})
}

func TestASlowerDisplayEndsOnItsTopRung(t *testing.T) {
	everyWay(t, func(t *testing.T, open opener) {
		t.Helper()
		r, display := open(144, 144)
		display.Run(3 * time.Second)
		display.Hz = 60
		display.Run(2 * time.Second)
		assert.Equal(t, [2]float64{60, 60}, [2]float64{r.fps(), r.Time.Rate().DisplayHz})
		r.changes = nil
		display.Run(time.Minute)
		assert.Empty(t, r.changes)
	})
}

func TestAPanelThatSpeedsUpUnderAFingerIsUsed(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	everyWay(t, func(t *testing.T, open opener) {
		t.Helper()
		for _, rest := range []time.Duration{6 * time.Second, 1700 * ms} {
			_, display := open(120, 60)
			for touch := range 12 {
				display.Hz = 60
				display.Run(rest)
				display.Hz = 120
				assert.GreaterOrEqual(t, display.Run(3*time.Second), 3*95, "touch %d after %v", touch, rest)
			}
		}
	})
}

func TestAPanelThatFollowsTheRateComesBackWithIt(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	causes := map[string]func(*rig, *tactustest.Display) (end func()){
		"work": func(_ *rig, d *tactustest.Display) func() {
			d.Work = 11 * ms
			return func() { d.Work = ms }
		},
		"work for two rungs": func(_ *rig, d *tactustest.Display) func() {
			d.Work = 20 * ms
			return func() { d.Work = ms }
		},
		"reported GPU time": func(_ *rig, d *tactustest.Display) func() {
			d.GPU, d.ReportGPU = 11*ms, true
			return func() { d.GPU = 0 }
		},
		"heat": func(r *rig, _ *tactustest.Display) func() {
			r.Time.ReportThermal(adaptive.Thermal{Status: adaptive.ThermalSevere})
			return func() { r.Time.ReportThermal(adaptive.Thermal{Status: adaptive.ThermalNone}) }
		},
		"a limit": func(r *rig, _ *tactustest.Display) func() {
			lift, _ := r.Time.Limit("battery", 40)
			return lift
		},
	}
	everyWay(t, func(t *testing.T, open opener) {
		t.Helper()
		for name, cause := range causes {
			for _, lasts := range []time.Duration{600 * ms, 1100 * ms, 15 * time.Second} {
				r, display := open(120, 120)
				r.followRate(display)
				display.Run(2 * time.Second)
				end := cause(r, display)
				display.Run(lasts)
				require.NotEmpty(t, r.changes, name)
				end()
				display.Run(25 * time.Second)
				assert.InDelta(t, 120, display.Run(time.Second), 1, "%s for %v: %v", name, lasts, r.moves())
			}
		}
	})
}

func TestADisplayThatSlowsToTheChosenRateAndStaysThereIsBelieved(t *testing.T) {
	everyWay(t, func(t *testing.T, open opener) {
		t.Helper()
		r, display := open(120, 120)
		display.Run(2 * time.Second)
		lift, err := r.Time.Limit("battery", 60)
		require.NoError(t, err)
		display.Hz = 60
		display.Run(10 * time.Second)
		lift()
		display.Run(time.Minute)
		assert.Equal(t, []move{{120, 60, "limit"}, {60, 120, "limit"}, {120, 60, "display"}}, r.moves())
		assert.Equal(t, 60.0, r.Time.Rate().DisplayHz)
	})
}

func TestFramesTooSlowForAnyRungGoToTheFloor(t *testing.T) {
	everyWay(t, func(t *testing.T, open opener) {
		t.Helper()
		for _, hz := range []float64{0, 60, 120, 240} {
			for _, work := range []time.Duration{150 * ms, 400 * ms} {
				for _, lightStart := range []time.Duration{0, 2 * time.Second} {
					r, display := open(max(hz, 120), hz)
					display.Run(lightStart)
					display.Work = work
					display.Run(20 * work)
					assert.Equal(t, 30.0, r.fps(), "%v at %v Hz after %v", work, hz, lightStart)
				}
			}
		}
	})
}

func TestA59HzDisplayHasAHalfRate(t *testing.T) {
	everyWay(t, func(t *testing.T, open opener) {
		t.Helper()
		r, display := open(60, 59)
		display.Run(2 * time.Second)
		display.Work = 20 * ms
		display.Run(time.Second)
		assert.Equal(t, 29.5, r.fps())
	})
}

func TestStampsRoundedToTwoMillisecondsAreReadAs240Hz(t *testing.T) {
	for _, policy := range []adaptive.Policy{adaptive.Stepwise, adaptive.Predictive} {
		r := start(t, adaptiveBetween(240, 30), under(policy)).vsync()
		r.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { r.Time.FrameDrawn() })
		frames := 0
		for _, at := range refreshes(240, 0, 10*time.Second) {
			if ran, _ := r.tick(at.Round(2 * ms)); ran {
				frames++
			}
		}
		assert.Equal(t, [2]float64{240, 240}, [2]float64{r.fps(), r.Time.Rate().DisplayHz})
		assert.InEpsilon(t, 2400, frames, 0.01)
		assert.Empty(t, r.changes)
	}
}

func TestTheRenderScaleIsWholeWhileARateIsForced(t *testing.T) {
	everyWay(t, func(t *testing.T, open opener) {
		t.Helper()
		r, display := open(120, 120)
		require.NoError(t, r.Time.AllowScale(0.75))
		display.Run(2 * time.Second)
		display.GPU = 14 * ms
		display.Run(2 * time.Second)
		require.Equal(t, 0.75, r.Time.Rate().RenderScale)

		r.changes = nil
		for _, step := range []struct{ fps, scale float64 }{{120, 1}, {timeplugin.Auto, 0.75}} {
			rate, err := r.Time.SetRate(step.fps)
			require.NoError(t, err)
			assert.Equal(t, step.scale, rate.RenderScale)
		}
		assert.Equal(t, []move{{120, 120, "forced"}, {120, 120, "forced"}}, r.moves())
	})
}

func TestAForcedRateOverTheDisplaysIsHeldByTheDisplay(t *testing.T) {
	everyWay(t, func(t *testing.T, open opener) {
		t.Helper()
		r, display := open(144, 60)
		display.Run(2 * time.Second)
		for fps, want := range map[float64]adaptive.Reason{120: adaptive.ReasonDisplay, 60: adaptive.ReasonForced, 50: adaptive.ReasonForced} {
			rate, err := r.Time.SetRate(fps)
			require.NoError(t, err)
			assert.Equal(t, want, rate.HeldBy, fps)
		}
	})
}
