package timeplugin_test

import (
	"context"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/benbjohnson/clock"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func startOnSystemClock(t *testing.T, edits ...edit) *rig {
	t.Helper()
	return startWith(t, app.Config{Clock: clock.New(), Settings: settings(edits...)})
}

func (r *rig) runFor(d time.Duration) {
	ctx, cancel := context.WithTimeout(r.t.Context(), d)
	defer cancel()
	require.NoError(r.t, r.Time.Run(ctx))
}

// runBeside runs the loop on another goroutine, until stop.
func (r *rig) runBeside() (stop func()) {
	ctx, cancel := context.WithCancel(r.t.Context())
	var owner sync.WaitGroup
	owner.Go(func() { assert.NoError(r.t, r.Time.Run(ctx)) })
	return func() {
		cancel()
		owner.Wait()
	}
}

func TestWorkDoesNotStretchTheInterval(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := startOnSystemClock(t, capAt(20))
		r.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { time.Sleep(20 * ms) })
		r.runFor(10 * time.Second)
		assert.InDelta(t, 200, len(r.frames), 1)
	})
}

func TestRunLeavesTheAppUsable(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := startOnSystemClock(t, capAt(50))
		r.runFor(990 * ms)
		assert.False(t, r.Time.IsRunning())
		r.Time.Step(20)
		time.Sleep(time.Hour)
		r.runFor(990 * ms)
		assert.Equal(t, 101*20*ms, r.last().Elapsed)

		r.vsync()
		require.ErrorContains(t, r.Time.Run(t.Context()), "one at a time")
		require.NoError(t, r.Stop(t.Context()))
		assert.ErrorContains(t, r.Time.Run(t.Context()), "between Start and Stop")
	})
}

func TestTheGovernorWorksUnderRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := startOnSystemClock(t, adaptiveBetween(120, 60))
		r.Time.OnFrame(timeplugin.Render, func(f timeplugin.Frame) {
			if f.Uptime < 2*time.Second {
				time.Sleep(10 * ms)
			}
			r.Time.FrameDrawn()
		})
		r.runFor(10 * time.Second)
		assert.Equal(t, []move{{120, 60, "missed"}, {60, 120, "headroom"}}, r.moves())
	})
}

func TestARestingLoopNeverWakes(t *testing.T) {
	for _, paused := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			clock := new(countingClock)
			r := startWith(t, app.Config{Clock: clock, Settings: settings(func(c *timeplugin.Config) { c.SleepWhenIdle, c.IdleAfter = !paused, 0 })})
			if paused {
				r.Time.Pause()
			}
			defer r.runBeside()()
			synctest.Wait()
			readings := clock.readings
			time.Sleep(10 * time.Second)
			synctest.Wait()
			assert.Equal(t, readings, clock.readings)
			assert.ErrorContains(t, r.Stop(t.Context()), "call Quit")
		})
	}
}

func TestRunWaitsOnAMockClock(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		mock := clock.NewMock()
		r := startWith(t, app.Config{Clock: mock, Settings: settings(capAt(50))})
		defer r.runBeside()()
		time.Sleep(time.Hour)
		for range 10 {
			mock.Add(20 * ms)
			r.Time.Wake()
			synctest.Wait()
		}
		assert.Equal(t, uint64(11), r.Time.Snapshot().Number)
		assert.Equal(t, 200*ms, r.Time.Snapshot().Uptime)
	})
}

func forEachPacing(t *testing.T, test func(*testing.T, edit)) {
	t.Helper()
	for _, pacing := range []timeplugin.Pacing{timeplugin.Precise, timeplugin.Spin, timeplugin.Portable} {
		t.Run(pacing.String(), func(t *testing.T) { test(t, func(c *timeplugin.Config) { c.Pacing = pacing }) })
	}
}

func TestNoFrameStartsEarlyInRealTime(t *testing.T) {
	forEachPacing(t, func(t *testing.T, pacing edit) { //nolint:thelper // a test's body
		r := startOnSystemClock(t, capAt(500), pacing)
		begin := time.Now()
		r.Time.OnFrame(timeplugin.Input, func(f timeplugin.Frame) {
			assert.GreaterOrEqual(t, time.Since(begin), f.Uptime)
			assert.GreaterOrEqual(t, f.Uptime+time.Microsecond, time.Duration(f.Number-1)*2*ms)
			if f.Number == 50 {
				r.Quit()
			}
		})
		require.NoError(t, r.Time.Run(t.Context()))
		assert.Len(t, r.frames, 50)
	})
}

// Each round lands its one wake at a random point of the loop's way back to
// sleep, and nothing else would ever wake it.
func TestNoWakeIsLostWhileTheTimerIsBeingArmed(t *testing.T) {
	forEachPacing(t, func(t *testing.T, pacing edit) { //nolint:thelper // a test's body
		r := startOnSystemClock(t, capAt(1000), onDemand, pacing)
		answered := make(chan struct{}, 1)
		answer := func() { answered <- struct{}{} }
		distant := r.Time.NewSignal("distant", func() {})
		signal := r.Time.NewSignal("bell", func() {
			if distant.Cancel(); rand.IntN(2) == 0 {
				distant.RaiseAfter(time.Hour)
			}
			answer()
		})
		var wanted atomic.Bool
		r.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) {
			if wanted.Swap(false) {
				answer()
			}
		})
		defer r.runBeside()()

		random := rand.New(rand.NewPCG(1, 2))
		for round := range 5000 {
			for range random.IntN(8) {
				runtime.Gosched()
			}
			switch round % 50 {
			case 0:
				wanted.Store(true)
				r.Time.Wake()
			case 25:
				require.NoError(t, r.Time.Post(answer))
			default:
				signal.Raise()
			}
			select {
			case <-answered:
			case <-time.After(30 * time.Second):
				t.Fatalf("the wake of round %d was lost", round)
			}
		}
	})
}

func TestQuitInterruptsASleep(t *testing.T) {
	forEachPacing(t, func(t *testing.T, pacing edit) { //nolint:thelper // a test's body
		for range 200 {
			r := startOnSystemClock(t, onDemand, pacing)
			r.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { go r.Quit() })
			require.NoError(t, r.Time.Run(t.Context()))
		}
	})
}
