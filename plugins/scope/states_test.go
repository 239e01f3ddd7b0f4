package scope_test

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// screens has the states a, b and c, which log "+a" on entry, "a" as they draw and "-a" on leaving.
type screens struct {
	*rig
	*scope.States[string]
	scopes map[string]*scope.Scope // of each state's latest entry
}

func startScreens(r *rig, options ...scope.Option) *screens {
	s := &screens{r, scope.NewStates[string](r.root, "screens", options...), map[string]*scope.Scope{}}
	for _, name := range []string{"a", "b", "c"} {
		s.On(name, func(entry *scope.Scope) {
			s.scopes[name] = entry
			r.note("+" + name)()
			entry.OnFrame(timeplugin.Render, func(timeplugin.Frame) { r.note(name)() })
			entry.Defer(r.note("-" + name))
		})
	}
	return s
}

func (r *rig) takeLog() string {
	defer func() { r.log = nil }()
	return strings.Join(r.log, " ")
}

func (r *rig) frame() string {
	r.Frame(10 * ms)
	return r.takeLog()
}

func (r *rig) takeFailure(t *testing.T, text string) {
	t.Helper()
	require.Len(t, r.failures, 1)
	assert.ErrorContains(t, r.failures[0], text)
	r.failures = nil
}

func TestTheLastSetWinsAndEachEntryHasANewScope(t *testing.T) {
	s := startScreens(start(t))
	s.Set("b")
	s.Push("c")
	s.Set("a")
	assert.Empty(t, s.Current())
	assert.Equal(t, "+a a", s.frame())
	first := s.scopes["a"]
	assert.Equal(t, "screens/a", first.String())

	s.Set("a")
	assert.Equal(t, "-a +a a", s.frame())
	assert.True(t, first.IsClosed())
	assert.Equal(t, 10*ms, s.scopes["a"].Elapsed())
}

func TestAFrameIsDrawnByOneStateWhereverSetIsCalled(t *testing.T) {
	s := startScreens(start(t))
	for phase := timeplugin.Input; phase <= timeplugin.Render; phase++ {
		s.Set("a")
		s.frame()
		s.Time.Once(phase, func(timeplugin.Frame) {
			s.Set("b")
			assert.Equal(t, "a", s.Current())
		}, timeplugin.Order(-1))
		assert.Equal(t, "a -a +b b", s.frame()+" "+s.frame(), phase)
	}
	require.NoError(t, scope.NewInbox(s.root, "news", 1, s.Set).Send("c"))
	assert.Equal(t, "-b +c c", s.frame())
}

func TestOnDemandAKeySwitchesStatesAndThenTheLoopSleeps(t *testing.T) {
	s := startScreens(start(t, onDemand))
	s.On("a", func(entry *scope.Scope) {
		next := entry.NewLayer("a").Bind("next", input.Enter)
		entry.OnFrame(timeplugin.Input, func(timeplugin.Frame) {
			if next.Pressed() {
				s.Set("b")
			}
		})
	})
	s.Set("a")
	display := s.Display(60)
	display.Run(time.Second)
	s.takeLog()

	s.Input.KeyDown(input.Enter)
	s.Input.KeyUp(input.Enter)
	assert.Equal(t, 2, display.Run(time.Second))
	assert.Equal(t, "a -a +b b", s.takeLog())
	assert.Zero(t, display.Run(time.Hour))

	s.Push("c")
	display.Run(time.Second)
	s.takeLog()
	s.Pop()
	assert.Equal(t, 1, display.Run(time.Hour), "a switch that adds nothing is drawn too")
	assert.Equal(t, "-c b", s.takeLog())
}

func TestAHostThatRendersApartNeverDrawsAnEmptyFrame(t *testing.T) {
	s := startScreens(start(t))
	driver, err := s.Time.Attach(timeplugin.Host{Wake: func() {}})
	require.NoError(t, err)
	now := time.Unix(0, 0)
	update := func(after time.Duration) {
		now = now.Add(after)
		driver.Update(now)
	}
	s.Set("a")
	s.Time.Once(timeplugin.Input, func(timeplugin.Frame) { s.Set("b") })
	update(0)
	require.True(t, driver.Render())
	assert.Equal(t, "+a a -a +b", s.takeLog())

	s.Time.Once(timeplugin.Input, func(timeplugin.Frame) { s.Set("c") })
	update(20 * ms)
	update(0)
	assert.False(t, driver.Render(), "the host shows its last picture again")
	update(20 * ms)
	require.True(t, driver.Render())
	assert.Equal(t, "-b +c c", s.takeLog())
}

func TestPushPausesTheStateBelowAndPopResumesIt(t *testing.T) {
	s := startScreens(start(t), scope.RealTime())
	s.Set("a")
	s.frame()
	game := s.scopes["a"]
	game.After(25*ms, s.note("timer"))
	s.Push("b")
	assert.Equal(t, "+b a b", s.frame())
	game.Resume()
	s.Advance(time.Second)
	assert.NotContains(t, s.takeLog(), "timer")
	assert.Equal(t, "b", s.Current())

	s.Pop()
	assert.Equal(t, "-b a", s.frame())
	s.frame()
	assert.Equal(t, "timer a", s.frame())

	game.Pause()
	s.Push("b")
	s.frame()
	s.Pop()
	s.frame()
	assert.True(t, game.IsPaused(), "Pop ends only the pause of its Push")
}

func TestAPushedOverStateGetsNoMoreTime(t *testing.T) {
	s := startScreens(start(t))
	s.Set("a")
	s.frame()
	seen := watch(s.scopes["a"])
	s.Push("b")
	s.frame()
	assert.Zero(t, seen.Delta)
	assert.Equal(t, 10*ms, seen.Elapsed)
}

func TestAnyCallsLeaveTheStackThatTheyDescribe(t *testing.T) {
	r := start(t)
	testkit.Check(t, func(t *rapid.T) {
		s := startScreens(r)
		stack, base := []string{}, 0
		for range 30 {
			state := rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "state")
			switch call := rapid.IntRange(0, 4).Draw(t, "call"); {
			case call == 0:
				s.Set(state)
				stack, base = []string{state}, 1
			case call == 1:
				s.Push(state)
				stack = append(stack, state)
			case call == 2 && len(stack) > base:
				s.Pop()
				stack = stack[:len(stack)-1]
			default:
				s.frame()
				require.Equal(t, strings.Join(stack, " "), s.frame())
			}
		}
		s.Set("a")
		s.frame()
		s.scopes["a"].Close()
		s.takeLog()
	})
}

func TestAWrongCallIsReportedAndChangesNothing(t *testing.T) {
	s := startScreens(start(t))
	s.Pop()
	s.takeFailure(t, "no Push for Pop to undo")
	s.Set("a")
	s.frame()
	s.Pop()
	s.takeFailure(t, "no Push for Pop to undo")
	s.Set("z")
	assert.Equal(t, "a", s.frame())
	s.takeFailure(t, `callback "screens": the state z is unknown; add it with On, or use one of [a b c]`)

	for range 256 {
		s.Push("b")
	}
	s.takeFailure(t, "256 states are open")
	assert.PanicsWithValue(t, "tactus: On with a nil callback; pass a function", func() { s.On("a", nil) })
}

func TestAStateCanSwitchOrNestAsItIsEntered(t *testing.T) {
	s := startScreens(start(t))
	s.On("a", func(*scope.Scope) { s.Set("b") })
	s.On("b", func(entry *scope.Scope) {
		tabs := scope.NewStates[int](entry, "tabs")
		tabs.Set(1)
		tabs.On(1, func(tab *scope.Scope) { tab.OnFrame(timeplugin.Render, func(timeplugin.Frame) { s.note("tab")() }) })
	})
	s.Set("a")
	assert.Equal(t, "+a -a +b b tab", s.frame())
	s.Set("c")
	assert.Equal(t, "-b +c c", s.frame())
}

func TestStatesThatSwitchWithoutEndDoNotHangTheFrame(t *testing.T) {
	s := startScreens(start(t))
	s.On("a", func(*scope.Scope) { s.Set("a") })
	s.Set("a")
	s.frame()
	require.NotEmpty(t, s.failures)
	assert.ErrorContains(t, s.failures[0], "let one of them stay for a frame")
	s.failures = nil
}

func TestAPanicOnEntryIsNamedAndTheStateStays(t *testing.T) {
	s := startScreens(start(t))
	s.On("a", func(*scope.Scope) { panic("boom") })
	s.Set("a")
	assert.Equal(t, "+a a", s.frame())
	s.takeFailure(t, `callback "screens/a": panic: boom`)
}

func TestStopLeavesTheStatesAndEntersNoMore(t *testing.T) {
	s := startScreens(start(t))
	s.Set("a")
	s.Push("b")
	s.frame()
	s.Set("c")
	require.NoError(t, s.Stop(context.Background()))
	assert.Equal(t, "-b -a", s.takeLog())
	assert.Empty(t, s.Current())
}

func TestARecordingPlaysTheSameSwitches(t *testing.T) {
	logged := func(log *[]string) app.Config {
		plugin := app.Define("game", func(c *app.Context) (struct{}, error) {
			states := scope.NewStates[int](app.Require(c, scope.Plugin), "levels")
			states.On(0, func(s *scope.Scope) { s.After(50*ms, func() { states.Push(1) }) })
			states.On(1, func(s *scope.Scope) {
				back := s.NewLayer("menu").Bind("back", input.Escape)
				s.OnFrame(timeplugin.Input, func(f timeplugin.Frame) {
					if *log = append(*log, fmt.Sprint(f)); back.Pressed() {
						states.Set(0)
					}
				})
			})
			states.Set(0)
			return struct{}{}, nil
		}, scope.Plugin)
		return app.Config{Plugins: []app.Plugin{plugin}, Settings: []app.Setting{onDemand}}
	}
	var live, played []string
	path := filepath.Join(t.TempDir(), "states.replay")
	a := tactustest.Start(t, replay.Record(logged(&live), path))
	display := a.Display(60)
	for range 3 {
		display.Run(time.Second)
		a.Input.KeyDown(input.Escape)
		a.Input.KeyUp(input.Escape)
	}
	require.NoError(t, a.Stop(t.Context()))
	tactustest.Replay(t, path, logged(&played))
	assert.GreaterOrEqual(t, len(live), 5)
	assert.Equal(t, live, played)
}
