package timeplugin_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	timeplugin "github.com/tactus/tactus/plugins/time"
)

func TestTheLoopIdlesWithoutWakesWhateverTheScale(t *testing.T) {
	for _, scale := range []float64{1, 0, 10} {
		r := start(t).vsync()
		r.Time.SetScale(scale)
		assert.InDelta(t, 360, len(r.feed(refreshes(60, 0, 10*time.Second))), 1)
		assert.False(t, r.frames[119].Idle)
		assert.True(t, r.frames[121].Idle)
		assert.Empty(t, r.changes)
	}
}

func TestIdleIsNeverAboveTheRate(t *testing.T) {
	r := start(t, func(c *timeplugin.Config) { c.MaxFPS = 20 })
	assert.InDelta(t, 200, r.Display(60).Run(10*time.Second), 1)
}

func TestWakeLiftsIdleOnTheVeryNextTick(t *testing.T) {
	r := start(t).vsync()
	stamps := refreshes(60, 0, 4*time.Second)
	ran := r.feed(stamps[:200])
	next := ran[len(ran)-1] + 2
	r.feed(stamps[200 : next+1])
	require.True(t, r.last().Idle)

	r.Time.Wake()
	assert.Equal(t, []int{0, 1, 2}, r.feed(stamps[next+1:next+4]))
	assert.False(t, r.last().Idle)
	assert.Equal(t, uint64(1), r.Time.Wakes())
}

func TestKeepAwakeHoldsTheRateUntilEveryHoldIsReleased(t *testing.T) {
	r := start(t)
	display := r.Display(60)
	first, second := r.Time.KeepAwake(), r.Time.KeepAwake()
	first()
	first()
	assert.InDelta(t, 600, display.Run(10*time.Second), 1)
	second()
	assert.InDelta(t, 360, display.Run(10*time.Second), 1)
}

func TestOnDemandManyWakesInAFrameGiveOneMore(t *testing.T) {
	r := start(t, onDemand).attach(timeplugin.Host{})
	r.Time.OnFrame(timeplugin.Animate, func(f timeplugin.Frame) {
		for i := 0; i < 100 && f.Number == 1; i++ {
			r.Time.Wake()
		}
	})
	_, next := r.tick(0)
	require.NotZero(t, next)
	ran, next := r.driver.Tick(next)
	assert.True(t, ran)
	assert.Zero(t, next)
	assert.Empty(t, r.feed(refreshes(60, time.Second, time.Second)))
}

func TestGameTimeStandsInASleep(t *testing.T) {
	r := start(t, capAt(50), func(c *timeplugin.Config) { c.SleepWhenIdle, c.IdleAfter = true, time.Second })
	display := r.Display(0)
	assert.Equal(t, 50, display.Run(time.Minute))
	r.Time.Wake()
	assert.Equal(t, 1, display.Run(ms))
	assert.Equal(t, timeplugin.Frame{Number: 51, Delta: 20 * ms, RealDelta: 20 * ms, Elapsed: 1020 * ms, Uptime: time.Minute, Scale: 1}, r.last())
}

func TestAPostOrADeadlineBringsASleepingLoopBack(t *testing.T) {
	r := start(t, onDemand).attach(timeplugin.Host{})
	r.tick(0)
	posted := false
	require.NoError(t, r.Time.Post(func() { posted = true }))
	assert.Equal(t, int64(1), r.wakes.Load())
	_, next := r.tick(time.Second)
	assert.True(t, posted)
	assert.Zero(t, next)

	alarm := r.Time.NewSignal("alarm", r.Time.RequestFrame)
	alarm.RaiseAfter(time.Hour)
	alarm.RaiseAfter(500 * ms)
	ran, next := r.tick(1100 * ms)
	assert.False(t, ran)
	assert.False(t, r.driver.WantsFrames())
	require.Equal(t, stamp(1500*ms), next)
	ran, next = r.driver.Tick(next)
	assert.True(t, ran)
	assert.Zero(t, next)

	alarm.RaiseAfter(time.Second)
	alarm.Cancel()
	_, next = r.tick(2 * time.Second)
	assert.Zero(t, next)
}

func TestRequestFrameInEveryFrameKeepsTheIdleRate(t *testing.T) {
	r := start(t, onDemand)
	r.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { r.Time.RequestFrame() })
	assert.InDelta(t, 300, r.Display(60).Run(10*time.Second), 1)
}

func TestAWakeSoonAfterTheLastFrameRunsAtOnceButAFloodKeepsTheCap(t *testing.T) {
	r := start(t, onDemand).attach(timeplugin.Host{})
	for _, at := range refreshes(1000, 0, 10*time.Second) {
		r.Time.Wake()
		ran, _ := r.tick(at)
		if at == ms {
			assert.True(t, ran)
		}
	}
	assert.InDelta(t, 601, len(r.frames), 1)
}

func TestQuickPausesCannotBeatTheCap(t *testing.T) {
	r := start(t, capAt(60)).vsync()
	r.tick(0)
	for range 1000 {
		r.Time.Pause()
		r.Time.Resume()
	}
	assert.InDelta(t, 60, len(r.feed(refreshes(60, 17*ms, time.Second))), 1)

	r = start(t, capAt(60)).attach(timeplugin.Host{})
	for _, at := range refreshes(1000, 0, time.Second) {
		r.Time.Pause()
		r.tick(at)
		r.Time.Resume()
		r.tick(at)
	}
	assert.InDelta(t, 61, len(r.frames), 1)
}

func TestAPauseThatNoTickSawIsStillLeftOut(t *testing.T) {
	r := start(t, func(c *timeplugin.Config) { c.MaxFPS = 50 }).vsync()
	r.tick(0)
	r.Time.Pause()
	r.Time.Resume()
	r.tick(7 * time.Second)
	assert.Equal(t, timeplugin.Frame{Number: 2, Delta: 20 * ms, RealDelta: 20 * ms, Elapsed: 40 * ms, Uptime: 7 * time.Second, Scale: 1}, r.last())
}

func TestSignalsRunOnTheOwnerOnceEvenInAPauseOrAtStop(t *testing.T) {
	r := start(t).attach(timeplugin.Host{})
	rings := 0
	signal := r.Time.NewSignal("bell", func() { rings++ })
	r.Time.Pause()
	signal.Raise()
	signal.Raise()
	assert.Zero(t, rings)
	assert.Equal(t, int64(1), r.wakes.Load())
	_, next := r.tick(0)
	assert.Equal(t, 1, rings)
	assert.Zero(t, next)

	signal.Raise()
	require.NoError(t, r.Stop(t.Context()))
	assert.Equal(t, 2, rings)
}

func TestASignalThatRaisesItselfDoesNotSpin(t *testing.T) {
	r := start(t, capAt(50)).attach(timeplugin.Host{})
	var signal *timeplugin.Signal
	signal = r.Time.NewSignal("echo", func() { signal.Raise() })
	r.Time.Pause()
	signal.Raise()
	_, next := r.tick(0)
	assert.Equal(t, stamp(20*ms), next)
}

func TestGoexitInOneHandlerLosesNoOtherSignal(t *testing.T) {
	r := start(t)
	rung := false
	exiting(func(exit func()) {
		r.Time.NewSignal("exit", exit).Raise()
		r.Time.NewSignal("bell", func() { rung = true }).Raise()
		r.Time.Skip(0)
	})
	r.Time.Skip(0)
	assert.True(t, rung)
}
