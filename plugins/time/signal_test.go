package timeplugin_test

import (
	"runtime"
	"testing"
	"time"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	timeplugin "github.com/tactus/tactus/plugins/time"
)

func TestRaiseAfterBetweenTicksCountsFromTheCall(t *testing.T) {
	for _, name := range []string{"asleep", "paused", "clock set forward"} {
		for _, delay := range []time.Duration{200 * ms, time.Minute} {
			r := start(t, onDemand)
			if name == "paused" {
				r.Time.Pause()
			}
			display := r.Display(0)
			display.Work = 5 * ms
			display.Run(10 * time.Second)
			if name == "clock set forward" {
				r.Wall.Set(r.Wall.Now().Add(time.Hour))
			}
			began := r.Wall.SinceBoot()
			var waited []time.Duration
			r.Time.NewSignal("alarm", func() { waited = append(waited, r.Wall.SinceBoot()-began) }).RaiseAfter(delay)
			display.Run(2 * time.Minute)
			assert.Equal(t, []time.Duration{delay}, waited, name)
		}
	}
}

func TestADeadlineIsNeverEarlyInRealTime(t *testing.T) {
	for _, config := range []edit{onDemand, capAt(500)} {
		forEachPacing(t, func(t *testing.T, pacing edit) { //nolint:thelper // a test's body
			r := startOnSystemClock(t, config, pacing)
			begin := time.Now()
			var due time.Duration
			var alarm *timeplugin.Signal
			rings := 0
			alarm = r.Time.NewSignal("alarm", func() {
				assert.GreaterOrEqual(t, time.Since(begin), due)
				if rings++; rings == 20 {
					r.Quit()
				}
				due += 2 * ms
				alarm.RaiseAfter(2 * ms)
			})
			alarm.Raise()
			require.NoError(t, r.Time.Run(t.Context()))
		})
	}
}

func TestAClosedSignalNeverRunsAndIsFreed(t *testing.T) {
	r := start(t, onDemand).attach(timeplugin.Host{})
	r.tick(0)
	var ran diary
	var closed []weak.Pointer[timeplugin.Signal]
	var signals []*timeplugin.Signal
	closer := r.Time.NewSignal("closer", func() {
		for _, s := range signals {
			s.Close()
			s.Close()
			s.Raise()
			s.RaiseAfter(ms)
		}
		signals = nil
	})
	for range 1000 {
		s := r.Time.NewSignal("screen", func() { ran = append(ran, "closed") })
		s.Raise()
		s.RaiseAfter(time.Hour)
		signals, closed = append(signals, s), append(closed, weak.Make(s))
	}
	kept := r.Time.NewSignal("kept", func() { ran = append(ran, "kept") })
	closer.Raise()
	kept.Raise()
	_, next := r.tick(time.Second)
	assert.Zero(t, next)
	kept.RaiseAfter(time.Second)
	r.tick(2 * time.Second)
	assert.Equal(t, "kept kept", ran.take())

	runtime.GC()
	for _, s := range closed {
		require.Nil(t, s.Value())
	}
}
