package game_test

import (
	"context"
	"errors"
	"image"
	"log/slog"
	"math"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/assets"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/tactustest"
)

// Under js/wasm the runtime parks a goroutine of its own in handleEvent.
func TestMain(m *testing.M) { testkit.Main(m) }

type tally struct {
	Updates, Presses, Releases int
	Elapsed                    time.Duration
}

// screen keeps what was last rendered.
type screen struct {
	frames int
	state  tally
	view   game.View
}

type counter = game.Game[tally, *screen]

func count(s tally, f game.Frame) tally {
	s.Updates++
	s.Elapsed += f.Delta
	if f.Pressed("fire") {
		s.Presses++
		f.Cues.Play("beep")
	}
	if f.Released("fire") {
		s.Releases++
	}
	return s
}

// define fills in what g leaves unset.
func define(g counter, depends ...app.Plugin) *app.Def[*game.Session[tally, *screen], game.Config[*screen]] {
	if g.Initialize == nil {
		g.Initialize = func(ctx context.Context, setup game.Setup) (tally, error) {
			setup.Input.Bind("fire", input.Space)
			return tally{}, setup.Cues.Define(ctx, cues.Sound{Name: "beep", Tone: cues.Tone{Frequency: 440, Duration: time.Second}})
		}
	}
	if g.Update == nil {
		g.Update = count
	}
	if g.Render == nil {
		g.Render = func(s tally, view game.View, out *screen) { *out = screen{out.frames + 1, s, view} }
	}
	return game.Define("counter", g, depends...)
}

type rig struct {
	*tactustest.App
	session  *game.Session[tally, *screen]
	screen   screen
	failures []error
}

func start(t *testing.T, g counter, settings ...app.Setting) *rig {
	t.Helper()
	r, def := new(rig), define(g)
	r.App = tactustest.Start(t, app.Config{
		Plugins:  []app.Plugin{def},
		Settings: append(settings, def.Configure(func(c *game.Config[*screen]) { c.Surface = &r.screen })),
		OnError:  func(err error) { r.failures = append(r.failures, err) },
	})
	r.session = app.Require(r, def)
	t.Cleanup(func() { assert.Empty(t, r.failures, "failures that the test did not take") })
	return r
}

func (r *rig) takeFailures() error {
	err := errors.Join(r.failures...)
	r.failures = nil
	return err
}

func TestRenderGetsTheUpdatedStateFrameAndViewport(t *testing.T) {
	r := start(t, counter{Width: 1280, Height: 720})
	require.NoError(t, r.Input.Resize(1000, 1000, 2))
	r.Time.Step(16)
	assert.Equal(t, screen{1, tally{Updates: 1, Elapsed: 16 * time.Millisecond}, game.View{
		Frame:    r.Time.Snapshot(),
		Viewport: input.Viewport{Width: 1280, Height: 720, Scale: 1.5625, OffsetY: 437.5, PixelRatio: 2},
		Alpha:    1,
	}}, r.screen)
}

func TestAHostedGameWithNoSurfaceSaysSoOnce(t *testing.T) {
	var log strings.Builder
	a := tactustest.Start(t, app.Config{Plugins: []app.Plugin{define(counter{})}, Logger: slog.New(slog.NewTextHandler(&log, nil))})
	a.Frames(2)
	assert.NotContains(t, log.String(), "not drawn")
	a.Display(60).Run(time.Second)
	assert.Equal(t, 1, strings.Count(log.String(), "not drawn"))
}

func TestUpdateReadsInputAndPlaysCues(t *testing.T) {
	var values []float64
	r := start(t, counter{Update: func(s tally, f game.Frame) tally {
		values = append(values, f.Value("fire"))
		return count(s, f)
	}})
	var heard []cues.Event
	app.Require(r, cues.Plugin).OnCue(func(e cues.Event) { heard = append(heard, e) })
	r.Press(input.Space)
	assert.Equal(t, []float64{1, 0}, values)
	assert.Equal(t, 1, r.session.State().Releases)
	assert.Equal(t, []cues.Event{{Kind: cues.Play, Name: "beep"}}, heard)
}

func TestRenderIsSkippedOnlyWhileTheSurfaceIsNil(t *testing.T) {
	r := start(t, counter{})
	r.session.SetSurface(nil)
	r.Frames(2)
	r.session.SetSurface(&r.screen)
	r.Frames(1)
	assert.Equal(t, []int{1, 3}, []int{r.screen.frames, r.screen.state.Updates})

	rendered := 0
	plain := game.Define("plain", game.Game[int, struct{}]{
		Update: func(n int, _ game.Frame) int { return n + 1 },
		Render: func(n int, _ game.View, _ struct{}) { rendered = n },
	})
	tactustest.Start(t, app.Config{Plugins: []app.Plugin{plain}}).Frames(2)
	assert.Equal(t, 2, rendered)
}

func TestTwoAppsShareNothing(t *testing.T) {
	def := define(counter{Hz: 60})
	first := tactustest.Start(t, app.Config{Plugins: []app.Plugin{def}})
	second := tactustest.Start(t, app.Config{Plugins: []app.Plugin{def}})
	first.Press(input.Space)
	second.Frames(5)
	assert.Equal(t, []int{2, 1}, []int{app.Require(first, def).State().Updates, app.Require(first, def).State().Presses})
	assert.Equal(t, []int{5, 0}, []int{app.Require(second, def).State().Updates, app.Require(second, def).State().Presses})
}

func TestInitializeRequiresDeclaredPlugins(t *testing.T) {
	seed := app.Define("seed", func(*app.Context) (int, error) { return 7, nil })
	def := define(counter{Initialize: func(_ context.Context, setup game.Setup) (tally, error) {
		return tally{Updates: app.Require(setup, seed)}, nil
	}}, seed)
	assert.Equal(t, 7, app.Require(tactustest.Start(t, app.Config{Plugins: []app.Plugin{def}}), def).State().Updates)
}

func TestMissingAssetFailsStartAndLeavesNoState(t *testing.T) {
	def := define(counter{Initialize: func(ctx context.Context, setup game.Setup) (tally, error) {
		return tally{}, setup.Assets.Load(ctx, assets.Image("ship.png", new(image.Image)))
	}})
	a, err := tactus.New(app.Config{
		Plugins:  []app.Plugin{def},
		Settings: []app.Setting{assets.Plugin.Configure(func(c *assets.Config) { c.FS = fstest.MapFS{} })},
	})
	require.NoError(t, err)
	assert.ErrorContains(t, a.Start(t.Context()), `in Initialize: tactus: asset "ship.png": file does not exist`)
	assert.Panics(t, func() { app.Require(a, def).State() })
}

func TestStateIsRefusedBeforeInitialize(t *testing.T) {
	a, err := tactus.New(app.Config{Plugins: []app.Plugin{Walk}})
	require.NoError(t, err)
	session, tools := app.Require(a, Walk), app.Require(a, game.Plugin)
	for call, refused := range map[string]func(){
		"State":       func() { session.State() },
		"SetState":    func() { session.SetState(Walker{}) },
		"Diagnostics": func() { tools.Diagnostics() },
	} {
		assert.PanicsWithValue(t, `tactus: game "walk": `+call+" before Initialize; there is no state until Start has succeeded", refused)
	}
	assert.ErrorContains(t, tools.Run("warp", "1"), "before Initialize")
}

func TestStateIsReplacedBetweenFramesOnly(t *testing.T) {
	var r *rig
	r = start(t, counter{
		Update: func(s tally, f game.Frame) tally {
			if f.Number == 2 {
				r.session.SetState(tally{})
			}
			return count(s, f)
		},
		Render: func(_ tally, view game.View, _ *screen) {
			if view.Number == 3 {
				r.session.SetState(tally{})
			}
		},
	})
	require.NoError(t, r.Time.Post(func() { r.session.SetState(tally{Updates: 10}) }))
	r.Frames(2)
	assert.ErrorContains(t, r.takeFailures(), "SetState inside one of the game's functions")
	r.Frames(1)
	assert.ErrorContains(t, r.takeFailures(), `callback "counter.Render"`)
	assert.Equal(t, 12, r.session.State().Updates)
}

func TestPanicKeepsTheStateAndUsesUpTheInput(t *testing.T) {
	for hz, updates := range map[float64]int{0: 2, 120: 5} {
		r := start(t, counter{Hz: hz, Update: func(s tally, f game.Frame) tally {
			if s = count(s, f); s.Presses > 0 {
				panic("boom")
			}
			return s
		}})
		r.Input.KeyDown(input.Space)
		r.Frames(3)
		assert.Len(t, r.failures, 1)
		assert.ErrorContains(t, r.takeFailures(), `callback "counter.Update": panic: boom (in step 1)`)
		assert.Equal(t, []int{updates, 0, 3}, []int{r.session.State().Updates, r.session.State().Presses, r.screen.frames})
	}
}

func TestGoexitLeavesTheGameUsable(t *testing.T) {
	r := start(t, counter{Update: func(s tally, f game.Frame) tally {
		if f.Number == 1 {
			runtime.Goexit()
		}
		return count(s, f)
	}})
	done := make(chan struct{})
	go func() { defer close(done); r.Frames(1) }()
	<-done
	r.session.SetState(tally{Updates: 5})
	r.Frames(1)
	assert.Equal(t, 6, r.session.State().Updates)
}

func TestQuitEndsTheRunOnItsState(t *testing.T) {
	for _, hz := range []float64{0, 240} {
		r := start(t, counter{Hz: hz, Update: func(s tally, f game.Frame) tally {
			if f.Number == 3 {
				f.Quit()
			}
			return count(s, f)
		}})
		r.Frames(100)
		assert.Equal(t, 3, r.screen.state.Updates)
		assert.LessOrEqual(t, r.screen.frames, 3)
		r.Time.Step(16)
		require.NoError(t, r.Stop(t.Context()))
		assert.Equal(t, 3, r.session.State().Updates)
	}
}

func TestNewListsEveryFaultOfAGame(t *testing.T) {
	keep := func(n int, _ []string) (int, error) { return n, nil }
	_, err := tactus.New(app.Config{Plugins: []app.Plugin{game.Define("bad", game.Game[int, any]{
		Hz: math.NaN(), Width: -1,
		Diagnostics: []game.Diagnostic[int]{{Name: "blind"}},
		Commands:    []game.Command[int]{{Name: "a", Run: keep}, {Name: "a", Run: keep}, {}},
	})}})
	for _, want := range []string{"no Update", "Game.Hz is NaN", "SetLogicalSize", "diagnostic 1", `named "a"`, "command 3"} {
		assert.ErrorContains(t, err, want)
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	for _, hz := range []float64{0, 120} {
		r := start(t, counter{Hz: hz, AtRest: func(tally) bool { return false }})
		r.Press(input.Space)
		assert.Zero(t, testing.AllocsPerRun(100, func() { r.Press(input.Space) }))
	}
}
