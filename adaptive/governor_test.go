package adaptive_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/adaptive"
)

const ms = time.Millisecond

// run feeds a governor with a top rate of 120 on a 120 Hz display.
type run struct {
	*adaptive.Governor
	now   time.Duration
	vsync bool
}

func newRun(t *testing.T, floor float64) *run {
	t.Helper()
	g, err := adaptive.NewGovernor(120, adaptive.Config{Floor: floor, Policy: adaptive.Stepwise})
	require.NoError(t, err)
	require.NoError(t, g.SetDisplay(0, 120))
	return &run{Governor: g, vsync: true}
}

func (r *run) frames(n int, interval, work time.Duration) {
	for range n {
		r.now += interval
		r.Observe(adaptive.Sample{At: r.now, Interval: interval, Work: work, VSync: r.vsync})
	}
}

func (r *run) interval() time.Duration { return time.Duration(float64(time.Second)/r.FPS()) + 1 }

func (r *run) calm(span time.Duration) {
	for end := r.now + span; r.now < end; {
		r.frames(1, r.interval(), ms)
	}
}

// fall runs late frames until the rate drops.
func (r *run) fall() {
	for before := r.FPS(); r.FPS() == before; {
		r.frames(1, 2*r.interval(), r.interval())
	}
}

func TestATenthOfASecondsSamplesMustBeLate(t *testing.T) {
	for late, want := range map[int]float64{11: 120, 12: 60} {
		r := newRun(t, 60)
		r.calm(2 * time.Second)
		r.frames(late, 12600*time.Microsecond, ms)
		r.calm(2 * time.Second)
		assert.Equal(t, want, r.FPS())
		assert.Equal(t, 5*time.Second, r.Dwell())
	}
}

func TestWhatIsLate(t *testing.T) {
	for name, c := range map[string]struct {
		interval, work time.Duration
		vsync, late    bool
	}{
		"within half a refresh":    {12400 * time.Microsecond, ms, true, false},
		"past half a refresh":      {12600 * time.Microsecond, ms, true, true},
		"a stall":                  {501 * ms, ms, true, false},
		"long work, with vsync":    {9 * ms, 9 * ms, true, false},
		"long work, without vsync": {9 * ms, 9 * ms, false, true},
	} {
		r := newRun(t, 60)
		r.vsync = c.vsync
		r.frames(50, c.interval, c.work)
		assert.Equal(t, c.late, r.FPS() == 60, name)
	}
}

func TestARateThatIsNoDivisorIsRoundedUpToWholeRefreshes(t *testing.T) {
	for interval, want := range map[time.Duration]float64{29 * ms: 120, 30 * ms: 40} {
		r := newRun(t, 30)
		require.NoError(t, r.SetLimit(0, 50))
		r.frames(10, interval, ms)
		assert.Equal(t, want, r.FPS(), "a drop goes under the limit, or it would change nothing")
	}
}

func TestTheFirstIntervalAfterASwitchIsNoSample(t *testing.T) {
	r := newRun(t, 30)
	r.fall()
	r.frames(8, 34*ms, 20*ms)
	assert.Equal(t, 60.0, r.FPS())
	r.frames(1, 34*ms, 20*ms)
	assert.Equal(t, 40.0, r.FPS())
}

func TestAReturnAllowsOneLateSampleButNotTwo(t *testing.T) {
	for late, want := range map[int]float64{1: 120, 2: 60} {
		r := newRun(t, 60)
		r.fall()
		r.calm(4 * time.Second)
		r.frames(late, 34*ms, ms)
		r.calm(1100 * ms)
		assert.Equal(t, want, r.FPS())
	}
}

func TestALowRungReturnsOnFewerSamples(t *testing.T) {
	r := newRun(t, 10)
	require.NoError(t, r.SetHeat(0, adaptive.ThermalCritical))
	require.NoError(t, r.SetHeat(0, adaptive.ThermalNone))
	require.Equal(t, 10.0, r.FPS())
	r.calm(5100 * ms)
	assert.Equal(t, 120.0/11, r.FPS())
}

func TestTheDwell(t *testing.T) {
	r := newRun(t, 30)
	r.fall()
	r.calm(6 * time.Second)
	require.Equal(t, 120.0, r.FPS())
	r.fall()
	assert.Equal(t, 10*time.Second, r.Dwell(), "a lost return doubles it")
	r.fall()
	assert.Equal(t, 10*time.Second, r.Dwell(), "the same fall leaves it")

	r.calm(21 * time.Second)
	require.Equal(t, 120.0, r.FPS())
	r.calm(61 * time.Second)
	r.fall()
	assert.Equal(t, 5*time.Second, r.Dwell(), "a return that held resets it")
}

func TestTheScaleReturnsAStepPerTwoDwellsHoweverHeavyTheWork(t *testing.T) {
	r := newRun(t, 120)
	require.NoError(t, r.AllowScale(0, 0.5))
	r.frames(100, 17*ms, ms)
	require.Equal(t, 0.5, r.RenderScale())
	r.frames(1100, r.interval(), 8*ms)
	assert.Equal(t, 0.6, r.RenderScale())
	r.frames(1000, r.interval(), 8*ms)
	assert.Equal(t, 0.6, r.RenderScale())

	require.NoError(t, r.AllowScale(r.now, 0.8))
	assert.Equal(t, 0.85, r.RenderScale())
}

func TestARisingDisplayRaisesTheRateOnlyIfEveryRungIsHigher(t *testing.T) {
	r := newRun(t, 60)
	require.NoError(t, r.SetDisplay(0, 60))
	require.NoError(t, r.SetDisplay(0, 240))
	assert.Equal(t, 60.0, r.FPS())
	require.NoError(t, r.SetDisplay(0, 144))
	assert.Equal(t, 72.0, r.FPS())
}

func TestSamplesAndTicksAllocateNothing(t *testing.T) {
	r := newRun(t, 30)
	var display adaptive.Estimator
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		r.fall()
		r.calm(2 * time.Minute)
		for range 500 {
			display.Observe(2*ms, 0)
		}
	}))
}
