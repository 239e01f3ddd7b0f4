package budget_test

import (
	"bytes"
	"context"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/budget"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

const (
	us      = time.Microsecond
	ms      = time.Millisecond
	endless = -1
)

var onDemand = tactus.OnDemand()

type rig struct {
	*tactustest.App
	b        *budget.Budget
	calls    strings.Builder // a letter for each
	logged   bytes.Buffer
	failures []error // those that the test leaves here fail it
}

func start(t *testing.T, settings ...app.Setting) *rig {
	t.Helper()
	r := &rig{}
	t.Cleanup(func() { require.Empty(t, r.failures) })
	r.App = tactustest.Start(t, app.Config{
		Plugins:  []app.Plugin{budget.Plugin},
		Settings: settings,
		Logger:   slog.New(slog.NewTextHandler(&r.logged, nil)),
		OnError:  func(err error) { r.failures = append(r.failures, err) },
	})
	r.b = app.Require(r, budget.Plugin)
	return r
}

// add adds work of so many calls, each of which takes cost on the app's clock.
func (r *rig) add(letter byte, calls int, cost time.Duration, options ...budget.Option) budget.Work {
	return r.b.Add(func() bool {
		r.calls.WriteByte(letter)
		r.Wall.Advance(cost)
		calls--
		return calls == 0
	}, options...)
}

func (r *rig) count(letter string) int { return strings.Count(r.calls.String(), letter) }

func (r *rig) display(hz float64, work time.Duration) *tactustest.Display {
	d := r.Display(hz)
	d.Announce, d.Work = true, work
	return d
}

// lateFrames returns where the count of frames that began late is kept.
func (r *rig) lateFrames() *int {
	late := new(int)
	r.Time.Measure(func(m timeplugin.Measurement) {
		if m.Late > us {
			*late++
		}
	})
	return late
}

func TestWorkFillsTheSpareTimeAndMakesNoFrameLate(t *testing.T) {
	r := start(t, onDemand)
	display, late := r.display(0, 4*ms), r.lateFrames()
	work := r.add('a', 40_000, 50*us)
	assert.InDelta(t, 60, display.Run(time.Second), 1, "the full rate")
	display.Run(1900 * ms)
	assert.False(t, work.Pending())
	assert.Zero(t, *late)
	assert.Zero(t, display.Run(time.Minute), "and then sleep")
}

func TestUnderVSyncAFrameGivesAtMostFiveMilliseconds(t *testing.T) {
	r := start(t)
	r.add('a', endless, 50*us)
	var charged []time.Duration
	r.Time.Measure(func(m timeplugin.Measurement) { charged = append(charged, m.Charged) })
	require.Equal(t, 60, r.display(60, 4*ms).Run(time.Second))
	for _, d := range charged {
		require.Equal(t, 5*ms, d)
	}
}

func TestWorkOfAnyCostMakesNoFrameLate(t *testing.T) {
	testkit.Check(t, func(rt *rapid.T) {
		r := start(t)
		costs := rapid.SliceOfN(rapid.IntRange(100, 1000), 1, 10).Draw(rt, "costs")
		for range rapid.IntRange(1, 5).Draw(rt, "items") {
			call := rapid.IntRange(0, 9).Draw(rt, "first")
			r.b.Add(func() bool {
				call++
				r.Wall.Advance(time.Duration(costs[call%len(costs)]) * us)
				return false
			}, budget.At(budget.Priority(rapid.IntRange(-1, 1).Draw(rt, "priority"))))
		}
		late := r.lateFrames()
		r.display(0, time.Duration(rapid.IntRange(0, 12).Draw(rt, "work"))*ms).Run(300 * ms)
		require.Zero(rt, *late)
	})
}

func TestUnderStepWorkHasTheStepsDeltaAndComesAfterRender(t *testing.T) {
	r := start(t)
	r.add('a', endless, 3*ms)
	r.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { r.calls.WriteByte('R') }, timeplugin.Order(1000))
	r.Time.Step(12)
	r.Time.Step(13)
	assert.Equal(t, "RaaaRaaaa", r.calls.String())
}

func TestAFrozenClockCannotHangAFrame(t *testing.T) {
	r := start(t)
	r.add('u', endless, 0, budget.At(budget.Urgent))
	r.add('n', endless, 0)
	r.Time.Step(100)
	assert.Equal(t, []int{9999, 1}, []int{r.count("u"), r.count("n")})
}

func TestTheHighestPriorityGoesFirstAndEqualsTakeTurns(t *testing.T) {
	for _, run := range []func(*rig){
		func(r *rig) { r.Time.Step(16) },
		func(r *rig) { r.Time.Step(5000) },
		func(r *rig) { require.NoError(t, r.b.Drain(t.Context())) },
	} {
		r := start(t)
		r.add('z', 2, us, budget.At(budget.Background))
		r.add('a', 3, us)
		r.add('b', 2, us, budget.At(budget.Normal))
		r.add('u', 2, us, budget.At(budget.Urgent), budget.Named("save"))
		run(r)
		assert.Equal(t, "uuababazz", r.calls.String())
	}
}

func TestNothingStarvesWhenFramesTakeTheirWholeBudget(t *testing.T) {
	r := start(t)
	r.add('u', endless, 0, budget.At(budget.Urgent))
	r.add('a', endless, 0)
	r.add('b', endless, 0)
	r.add('z', endless, 0, budget.At(budget.Background))
	frames := r.display(0, time.Second/60).Run(10 * time.Second)
	assert.Equal(t, []int{frames, 50, 50, 10}, []int{r.count("u"), r.count("a"), r.count("b"), r.count("z")})
}

func TestNothingStarvesBehindUrgentWorkAndNoFrameIsLateForIt(t *testing.T) {
	r := start(t)
	r.add('u', endless, ms, budget.At(budget.Urgent))
	r.add('a', endless, 900*us)
	r.add('z', endless, 900*us, budget.At(budget.Background))
	late := r.lateFrames()
	r.display(0, 4*ms).Run(10 * time.Second)
	assert.Equal(t, []int{100, 10, 0}, []int{r.count("a"), r.count("z"), *late})
}

func TestAnItemThatIsTooLongForAFrameHoldsUpNoOther(t *testing.T) {
	r := start(t)
	r.add('L', endless, 8*ms)
	short := r.add('s', 2000, ms)
	r.display(60, ms).Run(10 * time.Second)
	assert.False(t, short.Pending())
	assert.InDelta(t, 100, r.count("L"), 15)
}

func TestOneInterruptedCallDoesNotSlowTheRest(t *testing.T) {
	r := start(t)
	calls := 0
	r.b.Add(func() bool {
		if calls++; calls == 5 {
			r.Wall.Advance(50 * ms)
		}
		r.Wall.Advance(ms)
		return false
	})
	r.Time.Step(11)
	r.Time.Step(11)
	assert.Equal(t, 5+10, calls)
}

func TestTheGovernorIgnoresWorkAndAProfileShowsIt(t *testing.T) {
	for _, hz := range []float64{0, 120} {
		r := start(t, timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.MaxFPS, c.Adaptive.Floor = 120, 30 }))
		display := r.display(hz, ms)
		display.Run(time.Second)
		r.Time.OnRate(func(e timeplugin.RateChange) { t.Errorf("the rate changed: %+v", e) })
		spent := map[string]time.Duration{}
		r.Time.MeasureCallbacks(func(m timeplugin.CallbackMeasurement) { spent[m.Name] += m.Duration })
		r.add('a', endless, 500*us)
		assert.InDelta(t, 2400, display.Run(20*time.Second), 1)
		assert.Equal(t, time.Duration(r.count("a"))*500*us, spent["budget"])
		assert.Greater(t, spent["budget"], 10*time.Second)
	}
}

func TestWhatTheLastCallDidIsDrawnBeforeTheLoopSleeps(t *testing.T) {
	for _, hz := range []float64{0, 60} {
		for _, ending := range []string{"done", "cancels itself", "drained"} {
			r := start(t, onDemand)
			display := r.display(hz, 0)
			var state, drawn int
			r.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { drawn = state })
			display.Run(time.Second)

			var work budget.Work
			work = r.b.Add(func() bool {
				r.Wall.Advance(ms)
				if state++; state == 42 && ending == "cancels itself" {
					work.Cancel()
					return false
				}
				return state == 42
			})
			if ending == "drained" {
				require.NoError(t, r.b.Drain(t.Context()))
			}
			display.Run(time.Second)
			assert.Equal(t, 42, drawn, ending)
			assert.Zero(t, display.Run(time.Second), ending)
		}
	}
}

func TestNoWorkRunsInAPause(t *testing.T) {
	r := start(t)
	display := r.display(60, 0)
	work := r.add('a', 1, 0, budget.At(budget.Urgent))
	r.Time.Pause()
	display.Run(time.Minute)
	r.Time.Step(16)
	assert.True(t, work.Pending())
	r.Time.Resume()
	display.Run(20 * ms)
	assert.False(t, work.Pending())
}

func TestCancel(t *testing.T) {
	r := start(t, onDemand)
	display := r.display(60, 0)
	other := r.add('a', endless, ms, budget.At(budget.Background))
	var self budget.Work
	self = r.b.Add(func() bool {
		assert.True(t, other.Cancel())
		assert.True(t, self.Cancel())
		return false
	})
	assert.Equal(t, 2, display.Run(time.Minute), "one frame for the call, and one to draw its result")
	assert.Empty(t, r.calls.String())
	assert.False(t, self.Cancel())
	assert.False(t, budget.Work{}.Cancel())
}

func explode() bool { panic("boom") }

func TestAnItemThatPanicsIsReportedAndDropped(t *testing.T) {
	r := start(t)
	r.b.Add(explode)
	r.b.Add(func() bool { return r.b.Drain(t.Context()) == nil }, budget.Named("nested"))
	r.add('a', 2, us)
	r.Frames(2)
	assert.Equal(t, "aa", r.calls.String())
	require.Len(t, r.failures, 2)
	assert.ErrorContains(t, r.failures[0], `plugin "budget": callback "budget_test.explode": panic: boom`)
	assert.ErrorContains(t, r.failures[0], "budget_test.go")
	assert.ErrorContains(t, r.failures[1], `"nested": panic: tactus: Drain inside budgeted work`)
	r.failures = nil
}

func TestItemsAreBoundedAndStopCountsWhatItDrops(t *testing.T) {
	r := start(t, budget.Plugin.Configure(func(c *budget.Config) { c.MaxItems = 2 }))
	first := r.add('a', endless, 0)
	r.add('b', endless, 0)
	assert.False(t, r.add('c', 1, 0).Pending())
	require.Len(t, r.failures, 1)
	assert.ErrorContains(t, r.failures[0], "2 items are pending; cancel what is stale, or raise MaxItems")
	r.failures = nil

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	require.ErrorIs(t, r.b.Drain(ctx), context.Canceled)
	require.NoError(t, r.Stop(t.Context()))
	assert.Contains(t, r.logged.String(), `msg="Stop dropped unfinished work" plugin=budget items=2`)
	assert.False(t, first.Pending())
	assert.False(t, r.add('d', 1, 0).Pending())
	assert.Empty(t, r.calls.String())
}

func TestWrongValues(t *testing.T) {
	r := start(t)
	assert.Panics(t, func() { r.b.Add(nil) })
	assert.PanicsWithValue(t, "tactus: At(Priority(7)); use Urgent, Normal or Background", func() { budget.At(7) })
	err := budget.Config{Margin: -1}.Validate()
	for _, field := range []string{"Margin", "MaxBeforePresent", "MaxCalls", "MaxItems"} {
		assert.ErrorContains(t, err, field)
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	r := start(t)
	for range 3 {
		r.b.Add(func() bool { r.Wall.Advance(ms); return false })
	}
	assert.Zero(t, testing.AllocsPerRun(100, func() { r.Time.Step(16) }))
}

func neverDone() bool { return false }

func TestWhyNamesPendingWork(t *testing.T) {
	r := start(t, onDemand)
	display := r.display(60, 0)
	first, second := r.add('a', endless, ms, budget.Named("filter")), r.b.Add(neverDone)
	display.Run(100 * ms)
	assert.Equal(t, []timeplugin.Cause{
		{Kind: "work", Name: "budget_test.neverDone", Count: 1}, {Kind: "work", Name: "filter", Count: 1},
	}, r.Time.Why())
	first.Cancel()
	second.Cancel()
	display.Run(time.Second)
	assert.Empty(t, r.Time.Why())
}
