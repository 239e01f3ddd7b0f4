package timeplugin_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/adaptive"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func neverIdle(c *timeplugin.Config) { c.IdleFPS = 0 }

func TestTheDefaultRateIsEvenOnAnyDisplay(t *testing.T) {
	governed := func(c *timeplugin.Config) { c.Adaptive = adaptive.Config{Floor: 30} }
	for hz, want := range map[float64]float64{50: 50, 60: 60, 75: 75, 90: 90, 119.88: 59.94, 120: 60, 144: 72, 165: 82.5, 240: 60} {
		for _, announced := range []float64{hz, 0} {
			for _, mode := range []edit{neverIdle, governed} {
				r := start(t, neverIdle, mode).attach(timeplugin.Host{VSync: true, DisplayHz: announced})
				ran := r.feed(refreshes(hz, 0, 4*time.Second))
				assert.InDelta(t, want, r.Time.Rate().FPS, 0.1, "on %v Hz", hz)
				assert.Len(t, spacings(ran[len(ran)/2:]), 1, "on %v Hz", hz)
			}
		}
	}
}

func TestTheDefaultRateFollowsTheDisplayAndASetCapDoesNot(t *testing.T) {
	unset, set := start(t).attach(timeplugin.Host{VSync: true, DisplayHz: 144}), start(t, capAt(60)).attach(timeplugin.Host{VSync: true, DisplayHz: 144})
	assert.Equal(t, []float64{72, 60}, []float64{unset.Time.Rate().FPS, set.Time.Rate().FPS})
	assert.NoError(t, unset.driver.SetDisplayHz(90))
	assert.Equal(t, 90.0, unset.Time.Rate().FPS)
	unset.driver.SetVSync(false)
	assert.Equal(t, 60.0, unset.Time.Rate().FPS)
}

func TestAHostCanAskForEveryRefresh(t *testing.T) {
	for _, announced := range []float64{144, 0} {
		host, stamps := timeplugin.Host{VSync: true, EveryRefresh: true, DisplayHz: announced}, refreshes(144, 0, 3*time.Second)
		assert.Len(t, start(t, neverIdle).attach(host).feed(stamps), len(stamps))
		assert.InDelta(t, 180, len(start(t, capAt(60)).attach(host).feed(stamps)), 1)
	}
}

func TestSmoothLeavesStampsOnNoGridAlone(t *testing.T) {
	for _, announced := range []float64{0, 60, 144} {
		for seed := range uint64(5) {
			r := start(t, capAt(1000)).smooth(announced)
			random, at := rand.New(rand.NewPCG(seed, 0)), time.Duration(0)
			var worst time.Duration
			for i := range 2000 {
				gap, before := 7*ms+time.Duration(random.Int64N(int64(13*ms))), r.Time.Uptime()
				at += gap
				// An announced grid is believed until some stamps have missed it.
				if r.tick(at); i > 30 || i > 0 && announced == 0 {
					worst = max(worst, (r.Time.Uptime() - before - gap).Abs())
				}
			}
			assert.Less(t, worst, ms, "announced %v, seed %d", announced, seed)
		}
	}
}

func TestLoopPauseIsOneOfTheReasons(t *testing.T) {
	r := start(t)
	r.Time.Pause()
	r.Lifecycle.Push("background")
	r.Lifecycle.Pop("background")
	assert.True(t, r.Time.IsPaused())
	assert.EqualValues(t, "Loop.Pause", r.Lifecycle.Reasons()[0])

	r.Lifecycle.Push("menu")
	r.Time.Resume()
	assert.True(t, r.Time.IsPaused())
	r.Lifecycle.Pop("menu")
	assert.False(t, r.Time.IsPaused())
}
