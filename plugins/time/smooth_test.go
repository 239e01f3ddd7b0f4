package timeplugin_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/fixedstep"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

const refresh60 = time.Second / 60

func (r *rig) smooth(hz float64) *rig {
	return r.attach(timeplugin.Host{VSync: true, Smooth: true, DisplayHz: hz})
}

func (r *rig) deltas() (all []time.Duration) {
	for _, f := range r.frames {
		all = append(all, f.Delta)
	}
	return all
}

// assertKeepsTime compares game time with what the stamps give: their span, and one
// interval for the first frame.
func (r *rig) assertKeepsTime(stamps []time.Duration, tolerance time.Duration) {
	r.t.Helper()
	assert.InDelta(r.t, stamps[len(stamps)-1]-stamps[0]+refresh60, r.last().Elapsed, float64(tolerance))
}

func TestSmoothHidesALateTick(t *testing.T) {
	r := start(t, capAt(60)).smooth(60)
	stamps := refreshes(60, 0, time.Second)
	stamps[30] += 2 * ms
	r.feed(stamps)
	assert.Len(t, r.frames, 60)
	assertAllNear(t, refresh60, ms/5, r.deltas())
}

func TestSmoothHidesATickThatIsOverHalfARefreshLate(t *testing.T) {
	r := start(t, capAt(60)).smooth(60)
	stamps := refreshes(60, 0, time.Second)
	stamps[30] += 12 * ms
	r.feed(stamps)
	assert.Len(t, r.frames, 60)
	assertAllNear(t, refresh60, ms/5, r.deltas())
}

func TestSmoothShowsAMissedRefreshAtOnce(t *testing.T) {
	r := start(t, capAt(60)).smooth(60)
	stamps := refreshes(60, 0, time.Second)
	r.feed(append(stamps[:30], stamps[31:]...))
	deltas := r.deltas()
	assert.InDelta(t, 2*refresh60, deltas[30], float64(ms/100))
	assertAllNear(t, refresh60, ms/100, deltas[31:])
}

func TestSmoothGivesAStepperOneStepAFrame(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	for seed := range uint64(20) {
		r := startWith(t, app.Config{Plugins: []app.Plugin{fixedstep.Plugin}, Settings: settings(capAt(60))}).smooth(60)
		steps := countSteps(t, r)
		uneven := 0
		r.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) {
			if *steps != 1 {
				uneven++
			}
			*steps = 0
		})
		random := rand.New(rand.NewPCG(seed, 1))
		stamps := refreshes(60, 0, time.Minute)
		for i := range stamps {
			stamps[i] += time.Duration(random.Int64N(int64(4 * ms)))
		}
		assert.Len(t, r.feed(stamps), len(stamps))
		assert.LessOrEqual(t, uneven, 2, "seed %d", seed)
		r.assertKeepsTime(stamps, 10*ms)
	}
}

func TestSmoothLosesNoTimeOnADisplayThatIsSlightlyOff(t *testing.T) {
	r := start(t, capAt(60)).smooth(60)
	stamps := refreshes(59.94, 0, 10*time.Minute)
	r.feed(stamps)
	r.assertKeepsTime(stamps, 20*ms)
	assertAllNear(t, refresh60, ms/10, r.deltas())
}

func TestSmoothKeepsTimeAndRateOnACoarseClock(t *testing.T) {
	for _, announced := range []float64{0, 60} {
		r := start(t, capAt(60)).smooth(announced)
		stamps := refreshes(60, ms, 10*time.Second)
		for i := range stamps {
			stamps[i] = stamps[i].Truncate(100 * ms)
		}
		r.feed(stamps)
		assert.InDelta(t, 10*time.Second, r.last().Elapsed, float64(60*ms))
		assertAllNear(t, refresh60, ms/5, r.deltas()[2:])
	}
}

func TestSmoothKeepsUptimeTrueAcrossSleeps(t *testing.T) {
	r := start(t, func(c *timeplugin.Config) { c.SleepWhenIdle, c.IdleAfter = true, 100*ms })
	display := r.Display(60)
	display.Announce, display.Smooth, display.Jitter = true, true, 2*ms
	for range 1000 {
		r.Time.Wake()
		display.Run(time.Second)
	}
	assertAllNear(t, refresh60, ms/5, r.deltas())
	assert.InDelta(t, 999*time.Second+100*ms, r.Time.Uptime(), float64(30*ms))
}

func countSteps(t *testing.T, r *rig) *int {
	t.Helper()
	steps := new(int)
	_, err := app.Require(r, fixedstep.Plugin).Add(fixedstep.Stepper{Hz: 60, Step: func(fixedstep.Step) { *steps++ }})
	require.NoError(t, err)
	return steps
}
