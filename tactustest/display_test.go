package tactustest_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func TestAStepBetweenRunsComesAfterTheSleepBeforeIt(t *testing.T) {
	for _, hz := range []float64{0, 60} {
		a := tactustest.Start(t, app.Config{Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
			c.SleepWhenIdle, c.IdleAfter = true, 0
		})}})
		display, rang := a.Display(hz), false
		alarm := a.Time.NewSignal("alarm", func() { rang = true })
		display.Run(time.Minute)
		display.Run(time.Minute)

		a.Time.Once(timeplugin.Input, func(timeplugin.Frame) { alarm.RaiseAfter(time.Second) })
		a.Frame(time.Millisecond)
		assert.InDelta(t, 120, a.Time.Frame().Uptime.Seconds(), 0.01)
		display.Run(950 * time.Millisecond)
		assert.False(t, rang)
		display.Run(100 * time.Millisecond)
		assert.True(t, rang)
		assert.InDelta(t, 121, a.Time.Uptime().Seconds(), 0.05, "no time is counted twice")
	}
}
