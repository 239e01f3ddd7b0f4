package timeplugin_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	timeplugin "github.com/tactus/tactus/plugins/time"
)

// diary collects the names of callbacks as they run.
type diary []string

func (d *diary) entry(name string) func(timeplugin.Frame) {
	return func(timeplugin.Frame) { *d = append(*d, name) }
}

// take returns the names so far, and forgets them.
func (d *diary) take() string {
	defer func() { *d = nil }()
	return strings.Join(*d, " ")
}

func TestOrderSortsEveryKindOfCallbackAndTiesGoByRegistration(t *testing.T) {
	for _, measured := range []bool{false, true} {
		r := start(t)
		if measured {
			r.Time.MeasureCallbacks(func(timeplugin.CallbackMeasurement) {})
		}
		var ran diary
		r.Time.OnFrame(timeplugin.Render, ran.entry("overlay"), timeplugin.Order(10), timeplugin.Named("overlay"))
		r.Time.OnFrame(timeplugin.Render, ran.entry("a"))
		request, _ := r.Time.OnDemand(timeplugin.Render, ran.entry("b"))
		r.Time.OnFrame(timeplugin.Render, ran.entry("c"))
		r.Time.Once(timeplugin.Render, ran.entry("d"))
		r.Time.Once(timeplugin.Render, ran.entry("clear"), timeplugin.Order(-1))
		request()
		r.Frames(1)
		assert.Equal(t, "clear a b c d overlay", ran.take())

		r.Time.OnFrame(timeplugin.Render, ran.entry("e"))
		r.Frames(1)
		assert.Equal(t, "a c e overlay", ran.take())
	}
}

func TestOnceRunsInThisFrameIfItsPhaseIsAhead(t *testing.T) {
	r := start(t, onDemand)
	var laidOutIn uint64
	r.Time.Once(timeplugin.Animate, func(timeplugin.Frame) {
		r.Time.Once(timeplugin.Layout, func(f timeplugin.Frame) { laidOutIn = f.Number })
	})
	assert.Equal(t, 1, r.Display(60).Run(time.Second))
	assert.Equal(t, uint64(1), laidOutIn)
}

func TestAOnceThatRenewsItselfRunsAtTheFullRateAndLeavesTheLoopIdle(t *testing.T) {
	for _, config := range []edit{onDemand, func(*timeplugin.Config) {}} {
		r := start(t, config)
		display := r.Display(60)
		display.Run(3 * time.Second)
		runs := 0
		var again func(timeplugin.Frame)
		again = func(f timeplugin.Frame) {
			runs++
			assert.True(t, f.Idle)
			r.Time.Once(timeplugin.Animate, again)
		}
		r.Time.Once(timeplugin.Animate, again)
		frames := display.Run(time.Second)
		assert.InDelta(t, 60, frames, 1)
		assert.Equal(t, frames, runs)
	}
}

func TestACancelledOnceAsksForNoFrameAndAStaleCancelHarmsNoOther(t *testing.T) {
	r := start(t, onDemand)
	display := r.Display(60)
	display.Run(time.Second)
	var ran diary
	cancel := r.Time.Once(timeplugin.Layout, ran.entry("cancelled"))
	cancel()
	assert.Zero(t, display.Run(time.Second))

	r.Time.Once(timeplugin.Layout, ran.entry("kept"))
	cancel()
	var cancelLater func()
	r.Time.Once(timeplugin.Layout, func(timeplugin.Frame) { cancelLater() })
	cancelLater = r.Time.Once(timeplugin.Layout, ran.entry("later"))
	assert.Equal(t, 1, display.Run(time.Second))
	assert.Equal(t, "kept", ran.take())
}

func TestRequestsBeforeARunCountAsOne(t *testing.T) {
	r := start(t, onDemand)
	display := r.Display(60)
	var runs []uint64
	request, remove := r.Time.OnDemand(timeplugin.Layout, func(f timeplugin.Frame) { runs = append(runs, f.Number) })
	assert.Equal(t, 1, display.Run(time.Second))

	r.Time.Once(timeplugin.Input, func(timeplugin.Frame) {
		for range 100 {
			request()
		}
	})
	assert.Equal(t, 1, display.Run(time.Second))
	r.Time.Once(timeplugin.Render, func(timeplugin.Frame) { request() })
	assert.Equal(t, 2, display.Run(time.Second))
	assert.Equal(t, []uint64{2, 4}, runs)

	request()
	remove()
	remove()
	request()
	assert.Zero(t, display.Run(time.Second))
}

func TestARequestFromAnotherGoroutineWakesTheHost(t *testing.T) {
	r := start(t, onDemand).attach(timeplugin.Host{})
	var ran diary
	request, _ := r.Time.OnDemand(timeplugin.Layout, ran.entry("layout"))
	r.tick(0)
	exiting(func(func()) { request() })
	assert.Equal(t, int64(1), r.wakes.Load())
	_, next := r.tick(time.Second)
	assert.Equal(t, "layout", ran.take())
	assert.Zero(t, next)
}

func TestNeitherAPanicNorGoexitLosesARequest(t *testing.T) {
	r, errs := startCollecting(t)
	var ran diary
	exiting(func(exit func()) {
		r.Time.Once(timeplugin.Sync, func(timeplugin.Frame) { panic("boom") }, timeplugin.Named("bomb"))
		r.Time.Once(timeplugin.Sync, func(timeplugin.Frame) { exit() })
		r.Time.Once(timeplugin.Sync, ran.entry("rest"))
		r.Time.Step(16)
	})
	r.Time.Step(16)
	assert.Equal(t, "rest", ran.take())
	require.Len(t, *errs, 1)
	assert.ErrorContains(t, (*errs)[0], `"bomb"`)
}

func TestWarmOnceAndOnDemandAllocateNothing(t *testing.T) {
	r := start(t)
	r.frames = make([]timeplugin.Frame, 0, 1000)
	runs := 0
	count := func(timeplugin.Frame) { runs++ }
	request, _ := r.Time.OnDemand(timeplugin.Layout, count)
	before := r.Time.FrameListeners()
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		r.Time.Once(timeplugin.Layout, count, timeplugin.Order(1))
		r.Time.Once(timeplugin.Sync, count)()
		request()
		r.Time.Step(16)
	}))
	assert.Equal(t, 202, runs)
	assert.Equal(t, before, r.Time.FrameListeners())
}

func TestACallbackThatIsAddedGetsAFrame(t *testing.T) {
	r := start(t, onDemand)
	display := r.Display(60)
	var ran diary
	closeMenu := r.Time.OnFrame(timeplugin.Render, ran.entry("menu"))
	display.Run(time.Second)
	require.NoError(t, r.Time.Post(func() {
		closeMenu()
		r.Time.OnFrame(timeplugin.Render, ran.entry("game"))
	}))
	assert.Equal(t, 2, display.Run(time.Second))
	r.Time.OnFrame(timeplugin.Render, ran.entry("toast"))
	assert.Equal(t, 1, display.Run(time.Second))
	assert.Equal(t, "menu game game toast", ran.take())
}

func TestPhaseTellsWhereTheFrameIs(t *testing.T) {
	r := start(t).vsync()
	var seen []string
	note := func() {
		if phase, inFrame := r.Time.Phase(); inFrame {
			seen = append(seen, phase.String())
		} else {
			seen = append(seen, "none")
		}
	}
	r.Time.NewSignal("note", note).Raise()
	require.NoError(t, r.Time.Post(note))
	r.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { note() })
	r.Time.Once(timeplugin.Sync, func(timeplugin.Frame) { note() })
	r.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { note() })
	r.driver.Update(stamp(0))
	note()
	r.driver.Render()
	note()
	assert.Equal(t, []string{"none", "input", "animate", "sync", "none", "render", "none"}, seen)
}

func TestOnceAndOnDemandNameTheirMisuse(t *testing.T) {
	r := start(t)
	assert.PanicsWithValue(t, "tactus: Once with a nil callback; pass a function", func() { r.Time.Once(timeplugin.Input, nil) })
	assert.PanicsWithValue(t, "tactus: OnDemand for Phase(6); use Input, Animate, Layout, Sync, Signals or Render", func() {
		r.Time.OnDemand(6, func(timeplugin.Frame) {})
	})
}
