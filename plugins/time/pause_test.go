package timeplugin_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func TestStepPausedRunsOneFrameOfOneInterval(t *testing.T) {
	for _, hz := range []float64{0, 50} {
		r := start(t, capAt(50))
		display := r.Display(hz)
		r.Time.StepPaused()
		assert.Equal(t, 50, display.Run(time.Second), "it does nothing unless paused")

		r.Time.Pause()
		assert.Zero(t, display.Run(time.Second))
		for calls := 1; calls <= 3; calls++ {
			for range calls {
				r.Time.StepPaused()
			}
			elapsed := r.last().Elapsed
			assert.Equal(t, calls, display.Run(time.Second))
			assert.Equal(t, time.Duration(calls)*20*ms, r.last().Elapsed-elapsed)
		}
		assert.True(t, r.Time.IsPaused())

		r.Time.StepPaused()
		r.Time.Resume()
		r.Time.Pause()
		assert.Zero(t, display.Run(time.Second), "a step does not outlive its pause")
	}
}

func TestStepPausedWakesRun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := startOnSystemClock(t)
		r.Time.Pause()
		defer r.runBeside()()
		time.Sleep(time.Second)
		r.Time.StepPaused()
		time.Sleep(time.Second)
		assert.Equal(t, uint64(1), r.Time.Snapshot().Number)
	})
}

func TestListenersHearOfAResumeBeforeAnyFrame(t *testing.T) {
	r := start(t)
	display := r.Display(60)
	var heard diary
	r.Lifecycle.OnChange(func(c lifecycle.Change) {
		if c.Resumed {
			heard = append(heard, "resumed")
		}
	})
	r.Time.OnFrame(timeplugin.Input, heard.entry("frame"))
	r.Lifecycle.Push("countdown")
	r.Time.NewSignal("go", func() { r.Lifecycle.Pop("countdown") }).RaiseAfter(time.Second)
	display.Run(1010 * ms)
	assert.Equal(t, "resumed frame", heard.take())
}
