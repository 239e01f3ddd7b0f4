package adaptive_test

import (
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/internal/testkit"
)

// screen feeds an estimator the ticks of a display.
type screen struct {
	adaptive.Estimator
	step       time.Duration // stamps are floored to this
	jitter     float64       // in refreshes, either way
	random     *rand.Rand
	exact      float64
	last, work time.Duration
}

func newScreen(seed uint64) *screen { return &screen{random: rand.New(rand.NewPCG(seed, 0))} }

// show ticks for span, each tick as many refreshes after the last as the
// pattern says in turn.
func (s *screen) show(hz float64, span time.Duration, pattern ...float64) {
	period := float64(time.Second) / hz
	for i, end := 0, s.exact+float64(span); s.exact < end; i++ {
		s.exact += period * pattern[i%len(pattern)]
		stamp := time.Duration(s.exact + (2*s.random.Float64()-1)*s.jitter*period).Truncate(s.step)
		s.Observe(stamp-s.last, s.work)
		s.last = stamp
	}
}

func TestAnyRateIsLearnedWithinAboutASecondAndKept(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		hz := rapid.Float64Range(24, 500).Draw(t, "hz")
		s := newScreen(rapid.Uint64().Draw(t, "seed"))
		if rapid.Bool().Draw(t, "whole milliseconds") {
			s.step = ms
		} else {
			s.jitter = rapid.Float64Range(0, min(0.2, 0.003*hz)).Draw(t, "jitter")
		}
		s.show(hz, 1100*ms, 1)
		for range 30 {
			require.InEpsilon(t, hz, s.Hz(), 0.01)
			s.show(hz, time.Second, 1)
		}
	})
}

func TestCommonRatesAreReportedExactly(t *testing.T) {
	for shown, want := range map[float64]float64{60.003: 60, 59.94: 59.94, 59.99: 60, 90.1: 90, 119.88: 119.88, 143.9: 144, 137: 137} {
		s := newScreen(1)
		s.step = 100 * time.Microsecond
		s.show(shown, 10*time.Second, 1)
		assert.Equal(t, want, s.Hz())
	}
}

func TestMissedRefreshesDoNotHideTheRate(t *testing.T) {
	for _, pattern := range [][]float64{{1, 1, 1, 2}, {2, 2, 2, 1}, {2, 3, 2, 3, 2}, {1, 1, 1, 1, 1, 1, 1, 13.3}} {
		s := newScreen(1)
		s.step = 100 * time.Microsecond
		s.show(120, 1100*ms, pattern...)
		assert.Equal(t, 120.0, s.Hz(), "%v", pattern)
	}
}

func TestALowerRateNeedsLightWorkAndAHigherDoesNot(t *testing.T) {
	s := newScreen(1)
	s.show(144, time.Second, 1)
	s.work = 20 * ms
	s.show(144, time.Minute, 3)
	assert.Equal(t, 144.0, s.Hz())

	s.work = 0
	s.show(48, 4*time.Second, 1)
	assert.Equal(t, 144.0, s.Hz())
	s.show(48, 2*time.Second, 1)
	assert.Equal(t, 48.0, s.Hz())

	s.work = 10 * ms
	s.show(90, 1100*ms, 1)
	assert.Equal(t, 90.0, s.Hz())
}

func TestAChangeOfRateNeverShowsARateBetween(t *testing.T) {
	rates := rapid.SampledFrom([]float64{50, 60, 75, 90, 120, 144, 165, 240})
	testkit.Check(t, func(t *rapid.T) {
		from, to := rates.Draw(t, "from"), rates.Draw(t, "to")
		s := newScreen(1)
		s.step = 100 * time.Microsecond
		s.show(from, time.Duration(rapid.IntRange(1000, 2000).Draw(t, "before"))*ms, 1)
		for range 70 {
			s.show(to, 100*ms, 1)
			require.LessOrEqual(t, min(math.Abs(s.Hz()/from-1), math.Abs(s.Hz()/to-1)), 0.01, "it showed %v", s.Hz())
		}
		assert.Equal(t, to, s.Hz())
	})
}

func TestTicksOnNoGridGiveNoRate(t *testing.T) {
	var e adaptive.Estimator
	random := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		e.Observe(time.Duration(random.ExpFloat64()*float64(16*ms)), 0)
	}
	assert.Zero(t, e.Hz())
}
