package timeplugin_test

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

var (
	runAfter  = timeplugin.RunAfter
	runBefore = timeplugin.RunBefore
)

// stage is an app whose callbacks write down their names as they run.
type stage struct {
	*tactus.App
	ran  []string
	errs []error
	log  strings.Builder
}

func newStage(t require.TestingT, plugins ...app.Plugin) *stage {
	s := new(stage)
	var err error
	s.App, err = tactus.New(app.Config{
		Plugins: plugins,
		OnError: func(err error) { s.errs = append(s.errs, err) },
		Logger:  slog.New(slog.NewTextHandler(&s.log, nil)),
	})
	require.NoError(t, err)
	return s
}

func startStage(t *testing.T) *stage {
	t.Helper()
	s := newStage(t)
	require.NoError(t, s.Start(t.Context()))
	return s
}

func (s *stage) note(name string) func(timeplugin.Frame) {
	return func(timeplugin.Frame) { s.ran = append(s.ran, name) }
}

func (s *stage) add(name string, options ...timeplugin.Option) (remove func()) {
	return s.addIn(timeplugin.Animate, name, options...)
}

func (s *stage) addIn(phase timeplugin.Phase, name string, options ...timeplugin.Option) (remove func()) {
	return s.Time.OnFrame(phase, s.note(name), append(options, timeplugin.Named(name))...)
}

func (s *stage) frame() string {
	s.ran = nil
	s.Time.Step(16)
	return strings.Join(s.ran, " ")
}

func TestARelationHoldsAgainstACallbackThatAStartHookAdds(t *testing.T) {
	var s *stage
	s = newStage(t, app.Define("late", func(c *app.Context) (struct{}, error) {
		c.OnStart(func(context.Context) error { s.add("player"); return nil })
		return struct{}{}, nil
	}))
	s.add("camera", runAfter("player"))
	require.NoError(t, s.Start(t.Context()))
	assert.Equal(t, "player camera", s.frame())
	assert.Empty(t, s.log.String())
}

func TestOnlyTheCallbackThatStatesARelationMoves(t *testing.T) {
	s := startStage(t)
	s.add("a")
	removeB := s.add("b")
	s.add("c")
	s.add("early", runBefore("b"), timeplugin.Order(9))
	s.add("late2", runAfter("b"), timeplugin.Order(-1))
	s.add("late1", runAfter("a"), runAfter("b"), timeplugin.Order(-2))
	s.add("content", runAfter("a"))
	assert.Equal(t, "a early b late1 late2 c content", s.frame())
	removeB()
	assert.Equal(t, "late2 a late1 c content early", s.frame())
}

func TestACycleFailsStartWithItsRing(t *testing.T) {
	s := newStage(t)
	s.add("a", runAfter("b"))
	s.add("bystander", runAfter("a"))
	s.add("b", runAfter("c"))
	s.add("c", runAfter("a"))
	err := s.Start(t.Context())
	require.ErrorContains(t, err, `cycle: "a" before "c" before "b" before "a"; drop one of them, such as that "c" runs after "a"`)
	assert.NotContains(t, err.Error(), "bystander")
	assert.Equal(t, app.Stopped, s.State())
	assert.Empty(t, s.errs)
}

func TestThePhasesCanContradictARelation(t *testing.T) {
	s := newStage(t)
	s.addIn(timeplugin.Render, "draw", runAfter("move"))
	s.add("move", runAfter("draw", "input"))
	require.ErrorContains(t, s.Start(t.Context()),
		`"move" runs in the animate phase, so it cannot run after "draw", which runs in the render phase`)

	s = startStage(t)
	s.add("move", runBefore("input"))
	assert.Equal(t, "move", s.frame())
	require.Len(t, s.errs, 1)
	assert.ErrorContains(t, s.errs[0], `cannot run before "input"`)
}

func TestALaterCycleIsReportedOnceAndEverythingStillRuns(t *testing.T) {
	s := startStage(t)
	s.add("a", runAfter("b"))
	s.add("b")
	s.frame()
	s.add("c", runAfter("a"), runBefore("b"))
	s.add("self", runAfter("self"))
	s.frame()
	s.add("d", runAfter("c"))
	assert.Len(t, strings.Fields(s.frame()), 5)
	assert.Less(t, slices.Index(s.ran, "b"), slices.Index(s.ran, "a"))
	assert.Less(t, slices.Index(s.ran, "c"), slices.Index(s.ran, "d"))
	require.Len(t, s.errs, 2)
	assert.ErrorContains(t, s.errs[0], `callback "c"`)
	assert.ErrorContains(t, s.errs[1], `"self" before "self"`)
}

func TestANearMissIsWarnedOfOnceWheneverItsNeighbourComes(t *testing.T) {
	s := startStage(t)
	s.add("player")
	s.add("animation")
	s.add("camera", runAfter("playr", "physics", "Enemy", "animations", "cameras"))
	s.frame()
	assert.Equal(t, 1, strings.Count(s.log.String(), "WARN"), s.log.String())
	assert.Contains(t, s.log.String(), "name=playr nearest=player")

	s.add("enemy")
	s.frame()
	s.add("player")
	s.add("hud", runAfter("playr"))
	s.frame()
	assert.Equal(t, 2, strings.Count(s.log.String(), "WARN"), s.log.String())
	assert.Contains(t, s.log.String(), "name=Enemy nearest=enemy")
	assert.Empty(t, s.errs)
}

func TestAPluginsNameInARelationIsWarnedOf(t *testing.T) {
	define := func(name string) app.Plugin {
		return app.Define(name, func(*app.Context) (struct{}, error) { return struct{}{}, nil })
	}
	s := newStage(t, define("player"), define("enemy"))
	s.add("enemy")
	s.add("camera", runAfter("player", "enemy", "physics", "input"))
	require.NoError(t, s.Start(t.Context()))
	s.frame()
	assert.Equal(t, 1, strings.Count(s.log.String(), "WARN"), s.log.String())
	assert.Regexp(t, "names a plugin.*name=player", s.log.String())
}

func TestAUsersCallbackMayShareABuiltInName(t *testing.T) {
	s := newStage(t)
	s.addIn(timeplugin.Render, "input")
	require.NoError(t, s.Start(t.Context()))
}

func TestRequestsHaveRelationsEvenWithinTheFrameThatMakesThem(t *testing.T) {
	s := startStage(t)
	s.add("a")
	s.add("b", runAfter("lazy"))
	s.add("c")
	request, _ := s.Time.OnDemand(timeplugin.Animate, s.note("lazy"), timeplugin.Named("lazy"))
	assert.Equal(t, "a c b", s.frame())
	request()
	assert.Equal(t, "a c lazy b", s.frame())

	s.Time.Once(timeplugin.Input, func(timeplugin.Frame) {
		s.Time.Once(timeplugin.Animate, s.note("once"), runAfter("c"), runBefore("a"))
		s.add("next")
	})
	assert.Equal(t, "c once a b", s.frame())
	assert.Equal(t, "a c b next", s.frame())
}

// The relations are drawn to agree with a hidden ranking of the names, so they are acyclic.
func TestEveryAcyclicRelationHoldsUnderAnyEdits(t *testing.T) {
	type callback struct {
		name, every   int
		after, before []int
		remove        func()
		request       func()
		live, owed    bool
	}
	const names = 9
	nameOf := func(n int) string { return strings.Repeat(string(rune('a'+n*4%names)), 4) }
	testkit.Check(t, func(t *rapid.T) {
		s := newStage(t)
		require.NoError(t, s.Start(context.Background()))
		var all, ran []*callback
		edit := func(inFrame bool) {
			kind := rapid.IntRange(0, 5).Draw(t, "kind")
			if kind > 3 && len(all) > 0 {
				if c := rapid.SampledFrom(all).Draw(t, "which"); kind == 4 && c.request != nil {
					c.request()
					c.owed = c.live && c.every == 1
				} else {
					c.remove()
					c.live, c.owed = false, false
				}
				return
			}
			c := &callback{name: rapid.IntRange(0, names-1).Draw(t, "name"), every: max(1, rapid.IntRange(-3, 3).Draw(t, "every")), live: true}
			options := []timeplugin.Option{timeplugin.Named(nameOf(c.name)), timeplugin.Order(rapid.IntRange(-2, 2).Draw(t, "order")), timeplugin.RunEvery(c.every)}
			for _, other := range rapid.SliceOfN(rapid.IntRange(0, names-1), 0, 3).Draw(t, "others") {
				if other < c.name {
					c.after, options = append(c.after, other), append(options, runAfter(nameOf(other)))
				} else if other > c.name {
					c.before, options = append(c.before, other), append(options, runBefore(nameOf(other)))
				}
			}
			phase := timeplugin.Animate + timeplugin.Phase(c.name/6)
			run := func(timeplugin.Frame) {
				require.True(t, c.live)
				ran, c.live = append(ran, c), kind != 0
				c.owed = kind > 1 && c.every == 1
			}
			switch all = append(all, c); kind {
			case 0:
				c.remove, c.owed = s.Time.Once(phase, run, options...), c.every == 1
			case 1:
				c.request, c.remove = s.Time.OnDemand(phase, run, options...)
			default:
				c.remove, c.owed = s.Time.OnFrame(phase, run, options...), c.every == 1 && !inFrame
			}
		}
		var owed []*callback
		s.Time.OnFrame(timeplugin.Input, func(timeplugin.Frame) {
			edit(true)
			owed = slices.DeleteFunc(slices.Clone(all), func(c *callback) bool { return !c.owed })
		})
		for range 12 {
			for range rapid.IntRange(0, 4).Draw(t, "edits") {
				edit(false)
			}
			ran = nil
			s.Time.Step(16)
			for _, c := range owed {
				require.True(t, slices.Contains(ran, c))
			}
			for i, first := range ran {
				for _, second := range ran[i+1:] {
					require.NotSame(t, first, second)
					require.NotContains(t, first.after, second.name)
					require.NotContains(t, second.before, first.name)
				}
			}
		}
		require.Empty(t, s.errs)
	})
}

func TestAnyTangleOfRelationsStillRunsEveryCallback(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		s := newStage(t)
		require.NoError(t, s.Start(context.Background()))
		name := rapid.StringMatching("[a-e]")
		some := rapid.SliceOfN(name, 0, 2)
		for n := 1; n <= 12; n++ {
			s.add(name.Draw(t, "name"), runAfter(some.Draw(t, "after")...), runBefore(some.Draw(t, "before")...))
			require.Len(t, strings.Fields(s.frame()), n)
		}
	})
}

func TestRunIfSkipsACallbackWhileFalse(t *testing.T) {
	s := startStage(t)
	first, second := true, false
	var deltas []time.Duration
	s.Time.OnFrame(timeplugin.Animate, func(f timeplugin.Frame) { deltas = append(deltas, f.Delta) },
		timeplugin.RunIf(func() bool { return first }), timeplugin.RunIf(func() bool { return second }))
	s.frame()
	second = true
	s.frame()
	first = false
	s.frame()
	assert.Equal(t, []time.Duration{16 * time.Millisecond}, deltas)

	broken := timeplugin.RunIf(func() bool { panic("boom") })
	s.Time.Once(timeplugin.Animate, s.note("once"), broken, timeplugin.Named("once"))
	remove := s.add("always", broken)
	s.add("last")
	assert.Equal(t, "last", s.frame())
	remove()
	s.frame()
	require.Len(t, s.errs, 2)
	require.ErrorContains(t, s.errs[0], `callback "once": panic: boom`)
	require.ErrorContains(t, s.errs[1], `callback "always": panic: boom`)
	assert.Panics(t, func() { timeplugin.RunIf(nil) })
}

func TestARequestWaitsForItsConditionAndLetsTheLoopSleep(t *testing.T) {
	a := tactustest.Start(t, app.Config{Settings: []app.Setting{tactus.OnDemand()}})
	driver, err := a.Time.Attach(timeplugin.Host{Wake: func() {}})
	require.NoError(t, err)
	now := time.Unix(0, 0)
	settle := func() {
		for range 5 {
			now = now.Add(time.Second)
			driver.Tick(now)
		}
		require.False(t, driver.WantsFrames())
	}
	ready, runs := false, 0
	when := timeplugin.RunIf(func() bool { return ready })
	a.Time.Once(timeplugin.Layout, func(timeplugin.Frame) { runs++ }, when)
	cancel := a.Time.Once(timeplugin.Layout, func(timeplugin.Frame) { runs += 100 }, when)
	request, _ := a.Time.OnDemand(timeplugin.Layout, func(timeplugin.Frame) { runs += 10 }, when)
	request()
	settle()
	assert.Zero(t, runs)
	cancel()
	ready = true
	request()
	settle()
	assert.Equal(t, 11, runs)
}

func TestRunEverySpreadsCallbacksAndGivesThemTheTimeSinceTheirLastRun(t *testing.T) {
	s := startStage(t)
	runs := 0
	add := func() (remove func()) {
		first := true
		return s.Time.OnFrame(timeplugin.Animate, func(f timeplugin.Frame) {
			if runs++; !first {
				assert.Equal(t, 48*time.Millisecond, f.Delta)
				assert.Equal(t, 48*time.Millisecond, f.RealDelta)
			}
			first = false
		}, timeplugin.RunEvery(3))
	}
	expectEven := func() {
		for range 7 {
			runs = 0
			assert.Equal(t, "each", s.frame())
			assert.Equal(t, 100, runs)
		}
	}
	var removers []func()
	for range 300 {
		removers = append(removers, add())
	}
	s.add("each")
	expectEven()
	for i := 1; i < 300; i += 3 {
		removers[i]()
	}
	for range 100 {
		add()
	}
	stop := s.Time.MeasureCallbacks(func(timeplugin.CallbackMeasurement) {})
	expectEven()
	stop()
	expectEven()
	assert.Panics(t, func() { timeplugin.RunEvery(0) })
}

func TestARequestWaitsForItsTurn(t *testing.T) {
	s := startStage(t)
	var deltas []time.Duration
	request, _ := s.Time.OnDemand(timeplugin.Layout, func(f timeplugin.Frame) { deltas = append(deltas, f.Delta/time.Millisecond) }, timeplugin.RunEvery(4))
	for range 6 {
		request()
		s.frame()
	}
	for range 10 {
		s.frame()
	}
	assert.Equal(t, []time.Duration{16, 64, 64}, deltas)
}

func TestRelationsAndTurnsAllocateNothingPerFrame(t *testing.T) {
	s := startStage(t)
	nothing := func(timeplugin.Frame) {}
	for i := range 100 {
		s.Time.OnFrame(timeplugin.Animate, nothing, timeplugin.Named(fmt.Sprint("n", i)), runAfter(fmt.Sprint("n", i+1)),
			timeplugin.RunEvery(1+i%4), timeplugin.RunIf(func() bool { return i%2 == 0 }))
	}
	between := []timeplugin.Option{runAfter("n7", "nowhere"), runBefore("n3"), timeplugin.Named("once")}
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		s.Time.Once(timeplugin.Animate, nothing, between...)
		s.Time.Step(16)
	}))
}
