package timeplugin_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// swapper is a host that ticks after each swap, or by deadline once it is told to.
type swapper struct {
	*timeplugin.Driver

	loop   *timeplugin.Loop
	random *rand.Rand
	now    time.Duration
}

func newSwapper(t *testing.T, host timeplugin.Host) *swapper {
	t.Helper()
	loop := tactustest.Start(t, app.Config{}).Time
	loop.KeepAwake()
	host.VSync, host.Smooth = true, true
	driver, err := loop.Attach(host)
	require.NoError(t, err)
	return &swapper{Driver: driver, loop: loop, random: rand.New(rand.NewPCG(1, 2))}
}

// run takes swap, which gives the time at which a swap that begins now ends.
func (s *swapper) run(d time.Duration, swap func() time.Duration) (ticks, frames int) {
	origin := time.Unix(1, 0)
	for end := s.now + d; s.now < end; ticks++ {
		ran, next := s.Tick(origin.Add(s.now))
		if ran {
			frames++
		}
		if s.now = swap(); !s.VSync() {
			s.now = max(s.now, next.Sub(origin))
		}
	}
	return ticks, frames
}

func (s *swapper) upTo(d time.Duration) time.Duration {
	return time.Duration(s.random.Int64N(int64(d) + 1))
}

// free takes about length, and waits for nothing.
func (s *swapper) free(length time.Duration) func() time.Duration {
	return func() time.Duration { return s.now + length*3/4 + s.upTo(length/2) }
}

// synced ends up to jitter after the next refresh, and misses one in twenty.
func (s *swapper) synced(hz float64, jitter time.Duration) func() time.Duration {
	period := time.Duration(float64(time.Second) / hz)
	return func() time.Duration {
		return s.now.Truncate(period) + period*time.Duration(1+s.random.IntN(20)/19) + s.upTo(jitter)
	}
}

func TestTicksThatAreNoRefreshesGiveWayToDeadlines(t *testing.T) {
	for _, stated := range []float64{0, 60} {
		for _, swap := range []time.Duration{300 * time.Microsecond, 1500 * time.Microsecond, 4 * ms, 9 * ms} {
			s := newSwapper(t, timeplugin.Host{CheckVSync: true, DisplayHz: stated})
			s.run(15*time.Second, s.free(swap))
			require.False(t, s.VSync(), "a swap of %v, stated as %v Hz", swap, stated)
			ticks, frames := s.run(2*time.Second, s.free(swap))
			assert.InDelta(t, 120, frames, 1)
			assert.Equal(t, frames, ticks)
			assert.Equal(t, stated, s.loop.Rate().DisplayHz)
		}
	}
}

func TestARealDisplayPassesTheCheck(t *testing.T) {
	s := newSwapper(t, timeplugin.Host{CheckVSync: true})
	for _, hz := range []float64{143.6, 60, 240, 59.94, 120, 360} { // the window moves from one to the next
		s.run(20*time.Second, s.synced(hz, time.Duration(0.4*float64(time.Second)/hz)))
		require.True(t, s.VSync(), "at %v Hz", hz)
	}
}

func TestWithoutTheCheckTheHostIsBelieved(t *testing.T) {
	s := newSwapper(t, timeplugin.Host{})
	s.run(5*time.Second, s.free(time.Millisecond))
	assert.True(t, s.VSync())
}

func TestSetVSyncGivesTheDisplayAnotherChance(t *testing.T) {
	s := newSwapper(t, timeplugin.Host{CheckVSync: true})
	s.run(3*time.Second, s.free(time.Millisecond))
	require.False(t, s.VSync())
	s.SetVSync(true)
	s.run(3*time.Second, s.synced(120, 0))
	assert.True(t, s.VSync())
	assert.Equal(t, 120.0, s.loop.Rate().DisplayHz)

	s.SetVSync(false)
	assert.Zero(t, s.loop.Rate().DisplayHz)
}
