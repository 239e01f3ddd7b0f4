package timeplugin_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/benbjohnson/clock"
	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// timeLeftAfter has each frame do some work in Animate, and notes TimeLeft in Layout.
func (r *rig) timeLeftAfter(work func(timeplugin.Frame)) *[]time.Duration {
	left := new([]time.Duration)
	r.Time.OnFrame(timeplugin.Animate, work)
	r.Time.OnFrame(timeplugin.Layout, func(timeplugin.Frame) { *left = append(*left, r.Time.TimeLeft()) })
	return left
}

func assertAllNear(t *testing.T, want, tolerance time.Duration, got []time.Duration) {
	t.Helper()
	assert.NotEmpty(t, got)
	for i, d := range got {
		assert.InDelta(t, want, d, float64(tolerance), "value %d", i)
	}
}

func TestTimeLeftIsTheIntervalLessTheWork(t *testing.T) {
	const want = time.Second/60 - 4*ms
	for _, hz := range []float64{0, 60, 120} {
		r := start(t)
		left := r.timeLeftAfter(r.spend(4 * ms))
		display := r.Display(hz)
		display.Announce = true
		display.Run(time.Second)
		assertAllNear(t, want, time.Microsecond, *left)
		assert.Zero(t, r.Time.TimeLeft())
	}
	synctest.Test(t, func(t *testing.T) {
		r := startOnSystemClock(t)
		left := r.timeLeftAfter(func(timeplugin.Frame) { time.Sleep(4 * ms) })
		r.runFor(time.Second)
		assertAllNear(t, want, time.Microsecond, *left)
	})
}

func TestTimeLeftUnderStepAndInALateFrame(t *testing.T) {
	r := start(t)
	r.Time.SetScale(0.5)
	left := r.timeLeftAfter(r.spend(4 * ms))
	r.Time.Step(10)
	r.Time.Step(3)
	assert.Equal(t, []time.Duration{6 * ms, 0}, *left)
}

func TestTimeLeftOnAMockIsExactInTheFirstFrame(t *testing.T) {
	mock := clock.NewMock()
	r := startWith(t, app.Config{Clock: mock})
	left := r.timeLeftAfter(func(timeplugin.Frame) { mock.Add(4 * ms) })
	r.Time.Step(10)
	assert.Equal(t, []time.Duration{6 * ms}, *left)
}

func TestATickThatComesLateHasLessTimeLeft(t *testing.T) {
	r := start(t, capAt(50)).attach(timeplugin.Host{})
	left := r.timeLeftAfter(r.spend(ms))
	r.feed([]time.Duration{0, 25 * ms})
	assert.Equal(t, []time.Duration{19 * ms, 14 * ms}, *left)
}

func TestTimeLeftCostsOneMoreReadingAFrame(t *testing.T) {
	clock := new(countingClock)
	r := startWith(t, app.Config{Clock: clock}).attach(timeplugin.Host{VSync: true, DisplayHz: 60})
	r.Time.TimeLeft()
	before := clock.readings
	r.feed(refreshes(60, 0, time.Second))
	assert.Equal(t, 60, clock.readings-before)
}

func TestHostPresentsOnlyInAFrameOfAHostThatSaysSo(t *testing.T) {
	r := start(t)
	var presents []bool
	r.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { presents = append(presents, seam.Of(r.Time).HostPresents()) })
	for _, host := range []timeplugin.Host{{}, {VSync: true}, {Presents: true}} {
		r.attach(host).tick(0)
		assert.False(t, seam.Of(r.Time).HostPresents())
		r.Time.Step(16)
		r.driver.Detach()
	}
	assert.Equal(t, []bool{false, false, true, false, true, false}, presents)
}
