package adaptive_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestStampsRoundedToTwoMillisecondsGiveTheRate(t *testing.T) {
	for _, hz := range []float64{30, 50, 60, 75, 90, 100, 120, 144, 165, 200, 240, 280, 360, 480} {
		s := newScreen(1)
		s.step = 2 * ms
		s.show(hz, 1500*ms, 1)
		for range 20 {
			assert.InEpsilon(t, hz, s.Hz(), 0.01, "%v Hz", hz)
			s.show(hz, time.Second, 1)
		}
		assert.Equal(t, hz, s.Hz())
	}
}

func TestEqualGapsLongerThanAnyRefreshGiveNoRate(t *testing.T) {
	for _, refreshes := range []float64{3, 4, 9} {
		s := newScreen(1)
		s.jitter = 0.05
		s.show(60, 20*time.Second, refreshes)
		assert.Zero(t, s.Hz())
	}
}

func TestASuspectedSlowingIsBelievedAtOnce(t *testing.T) {
	for slowed, want := range map[float64]float64{120: 120, 90: 90, 60: 60, 40: 120} {
		s := newScreen(1)
		s.show(120, 1200*ms, 1)
		s.Suspect(60)
		s.show(slowed, 600*ms, 1)
		assert.Equal(t, want, s.Hz())
	}
}

func TestOneShorterGapAmongSlowFramesShowsTheRate(t *testing.T) {
	s := newScreen(1)
	for range 4 {
		s.show(90, 600*ms, 4)
		s.show(90, 30*ms, 3)
	}
	assert.Equal(t, 90.0, s.Hz())
}

func TestASuspectedSlowingToNoDivisorIsBelievedAtOnce(t *testing.T) {
	s := newScreen(1)
	s.show(144, 1200*ms, 1)
	s.Suspect(72)
	s.show(60, 600*ms, 1)
	assert.Equal(t, 60.0, s.Hz())
}
