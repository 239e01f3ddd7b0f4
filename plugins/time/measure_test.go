package timeplugin_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func (r *rig) spend(d time.Duration) func(timeplugin.Frame) {
	return func(timeplugin.Frame) { r.Wall.Advance(d) }
}

func TestMeasureTellsWhereAFramesTimeWent(t *testing.T) {
	r := start(t, capAt(50)).attach(timeplugin.Host{})
	r.Time.OnFrame(timeplugin.Animate, r.spend(2*ms), timeplugin.Named("tween"))
	r.Time.OnFrame(timeplugin.Render, r.spend(5*ms), timeplugin.Named("draw"))
	r.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { r.Time.Charge(ms) })
	r.tick(0)

	var got []timeplugin.Measurement
	byName := map[string]timeplugin.CallbackMeasurement{}
	r.Time.Measure(func(m timeplugin.Measurement) { got = append(got, m) })
	r.Time.MeasureCallbacks(func(m timeplugin.CallbackMeasurement) { byName[m.Name] = m })
	require.NoError(t, r.Time.Post(func() { r.Wall.Advance(3 * ms) }))
	r.feed([]time.Duration{5 * ms, 10 * ms, 24 * ms})

	assert.Equal(t, []timeplugin.Measurement{{
		Frame: r.last(), Start: 7 * ms, Interval: 20 * ms, Late: 4 * ms, Skipped: 2,
		Posts: 3 * ms, Phases: [6]time.Duration{timeplugin.Animate: 2 * ms, timeplugin.Render: 5 * ms}, Work: 9 * ms, Charged: ms,
	}}, got)
	assert.Equal(t, timeplugin.CallbackMeasurement{Name: "draw", Phase: timeplugin.Render, Start: 12 * ms, Duration: 5 * ms}, byName["draw"])
}

func TestTheTimeBetweenUpdateAndRenderIsNoWork(t *testing.T) {
	r := start(t).vsync()
	r.Time.OnFrame(timeplugin.Sync, r.spend(ms))
	r.Time.OnFrame(timeplugin.Render, r.spend(2*ms))
	var work []time.Duration
	r.Time.Measure(func(m timeplugin.Measurement) { work = append(work, m.Work) })
	r.driver.Update(stamp(0))
	r.Wall.Advance(time.Second)
	r.driver.Render()
	assert.Equal(t, []time.Duration{3 * ms}, work)
}

type countingClock struct{ readings int }

func (c *countingClock) Now() time.Time {
	c.readings++
	return time.Unix(0, 0)
}

func TestAnUnwatchedFrameReadsNoClock(t *testing.T) {
	clock := new(countingClock)
	r := startWith(t, app.Config{Clock: clock}).attach(timeplugin.Host{VSync: true, DisplayHz: 60})
	r.Time.Measure(func(timeplugin.Measurement) {})()
	before := clock.readings
	r.feed(refreshes(60, 0, time.Second))
	r.Time.Step(16)
	assert.Len(t, r.frames, 61)
	assert.Equal(t, before, clock.readings)
}
