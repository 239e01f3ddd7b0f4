package bubbletea_test

import (
	"context"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/bubbletea"
	"github.com/tactus/tactus/plugins/budget"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// recorder is a model that is a value, as most are. It notes the strings that it is
// sent, and calls the functions.
type recorder struct {
	heard []string
	view  func() tea.View
}

func (recorder) Init() tea.Cmd { return say("init") }

func (r recorder) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case string:
		r.heard = append(r.heard, msg)
	case func():
		msg()
	case tea.WindowSizeMsg, tea.ColorProfileMsg, tea.EnvMsg:
	default:
		r.heard = append(r.heard, "other")
	}
	return r, nil
}

func (r recorder) View() tea.View {
	if r.view != nil {
		return r.view()
	}
	return tea.NewView(strings.Join(r.heard, " "))
}

func say(text string) tea.Cmd { return func() tea.Msg { return text } }

// session is a real Bubble Tea program on synctest's clock.
type session struct {
	*tactus.App

	program *tea.Program
	cancel  context.CancelFunc
	ended   sync.WaitGroup
	model   tea.Model
	err     error
}

func start(t *testing.T, cfg app.Config, model tea.Model, options bubbletea.Options) *session {
	t.Helper()
	a, err := tactus.New(cfg)
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	s := &session{App: a, cancel: cancel}
	options.BeforeRun = func(p *tea.Program) { s.program = p }
	options.Program = append([]tea.ProgramOption{
		tea.WithInput(nil), tea.WithOutput(io.Discard), tea.WithoutSignalHandler(), tea.WithWindowSize(80, 24),
	}, options.Program...)
	s.ended.Go(func() { s.model, s.err = bubbletea.Run(ctx, a, model, options) })
	t.Cleanup(func() {
		cancel()
		s.ended.Wait()
	})
	pass(time.Second)
	return s
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (s *session) inUpdate(fn func()) {
	s.program.Send(fn)
	synctest.Wait()
}

func (s *session) heard() []string {
	s.cancel()
	s.ended.Wait()
	return s.model.(recorder).heard
}

func TestEachWayOutStopsTheAppAndGivesTheLastModel(t *testing.T) {
	for name, way := range map[string]struct {
		leave func(*session)
		err   error
	}{
		"tea.Quit":      {leave: func(s *session) { s.program.Quit() }},
		"Quit":          {leave: func(s *session) { s.Quit() }},
		"the context":   {leave: func(s *session) { s.cancel() }},
		"tea.Interrupt": {func(s *session) { s.program.Send(tea.Interrupt()) }, tea.ErrInterrupted},
		"Kill":          {func(s *session) { s.program.Kill() }, tea.ErrProgramKilled},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := start(t, bubbletea.AppConfig(), recorder{}, bubbletea.Options{})
				s.Time.KeepAwake()
				pass(time.Second)
				way.leave(s)
				s.ended.Wait()
				assert.ErrorIs(t, s.err, way.err)
				assert.Equal(t, app.Stopped, s.State())
				assert.Equal(t, []string{"init"}, s.heard(), "the model sees no tick")
			})
		})
	}
}

func TestANilModelIsRefusedBeforeTheAppStarts(t *testing.T) {
	a, err := tactus.New(bubbletea.AppConfig())
	require.NoError(t, err)
	_, err = bubbletea.Run(t.Context(), a, nil, bubbletea.Options{})
	assert.ErrorContains(t, err, "nil model")
	assert.Equal(t, app.Built, a.State())
}

func TestAStillProgramIsNeverWoken(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		views := 0
		s := start(t, bubbletea.AppConfig(), recorder{view: func() tea.View { views++; return tea.View{} }}, bubbletea.Options{})
		s.program.Send(tea.KeyPressMsg{Code: 'a', Text: "a"})
		pass(100 * time.Millisecond)
		before := views
		pass(time.Hour)
		assert.Equal(t, before, views)
	})
}

func TestAFloodOfWakesPilesUpNoTicks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		views := 0
		s := start(t, bubbletea.AppConfig(), recorder{view: func() tea.View { views++; return tea.View{} }}, bubbletea.Options{})
		first := s.Time.Snapshot().Number
		s.inUpdate(func() {
			views = 0
			for range 10_000 {
				s.Time.Wake()
			}
			s.Time.KeepAwake()
		})
		pass(2 * time.Second)
		assert.InDelta(t, 121, s.Time.Snapshot().Number-first, 1)
		assert.InDelta(t, 123, views, 3)
	})
}

type titleCounter struct{ titles int }

func (c *titleCounter) Write(output []byte) (int, error) {
	c.titles += strings.Count(string(output), "\x1b]2;")
	return len(output), nil
}

func TestEveryFrameIsWrittenWhateverTheRatesAskedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cfg := bubbletea.AppConfig()
		cfg.Settings = append(cfg.Settings, timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.MaxFPS = 240 }))
		var output titleCounter
		title, frames := "", 0
		s := start(t, cfg, recorder{view: func() tea.View { return tea.View{Content: "x", WindowTitle: title} }},
			bubbletea.Options{Program: []tea.ProgramOption{tea.WithOutput(&output), tea.WithFPS(30)}})
		s.inUpdate(func() {
			s.Time.OnFrame(timeplugin.Render, func(f timeplugin.Frame) {
				frames, title = frames+1, f.Uptime.String()
				time.Sleep(time.Duration(frames%8) * time.Millisecond) // work of an uneven length
			})
		})
		release := s.Time.KeepAwake()
		pass(3 * time.Second)
		release()
		pass(time.Second)
		assert.InDelta(t, 181, frames, 2)
		assert.Equal(t, frames, output.titles)
	})
}

func TestATimerSetAfterASleepCountsFromThen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(t, bubbletea.AppConfig(scope.Plugin), recorder{}, bubbletea.Options{})
		var screen *scope.Scope
		s.inUpdate(func() { screen = app.Require(s, scope.Plugin).New("screen", scope.RealTime()) })
		pass(time.Minute)
		var elapsed, waited time.Duration
		s.inUpdate(func() {
			set := time.Now()
			elapsed = screen.Elapsed()
			screen.After(5*time.Second, func() { waited = time.Since(set) })
		})
		pass(time.Minute)
		assert.Equal(t, time.Minute, elapsed)
		assert.Equal(t, 5*time.Second, waited)
	})
}

func TestCommandsReachUpdateFromAFrameAndFromAnotherGoroutine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(t, bubbletea.AppConfig(), recorder{}, bubbletea.Options{})
		cmds := app.Require(s, bubbletea.Plugin)
		s.inUpdate(func() {
			s.Time.Once(timeplugin.Render, func(timeplugin.Frame) {
				assert.NoError(t, cmds.Send(tea.Sequence(say("first"), say("second"))))
			})
		})
		pass(time.Second)
		frame := s.Time.Snapshot().Number
		require.NoError(t, cmds.Send(say("outside")))
		pass(time.Second)
		assert.Equal(t, frame, s.Time.Snapshot().Number, "a command needs no frame")
		assert.Equal(t, []string{"init", "first", "second", "outside"}, s.heard())
		assert.ErrorIs(t, cmds.Send(say("late")), timeplugin.ErrStopped)
	})
}

func TestAnAppWithAnOrdinaryConfigRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(t, app.Config{}, recorder{}, bubbletea.Options{})
		assert.InDelta(t, 61, s.Time.Snapshot().Number, 1)
	})
}

func TestAFilterSeesTheUsersModelAndCannotStopTicksOrQuit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(t, bubbletea.AppConfig(), recorder{}, bubbletea.Options{Filter: func(model tea.Model, msg tea.Msg) tea.Msg {
			assert.IsType(t, recorder{}, model)
			if msg != "init" {
				return nil
			}
			return "filtered"
		}})
		s.program.Quit()
		s.Time.KeepAwake()
		pass(time.Second)
		assert.Greater(t, s.Time.Snapshot().Number, uint64(59))
		assert.Equal(t, []string{"filtered"}, s.heard())
	})
}

type slowProcess struct{}

func (slowProcess) Run() error          { time.Sleep(time.Minute); return nil }
func (slowProcess) SetStdin(io.Reader)  {}
func (slowProcess) SetStdout(io.Writer) {}
func (slowProcess) SetStderr(io.Writer) {}

func TestFramesGoOnAfterExecWithNoJump(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := start(t, bubbletea.AppConfig(), recorder{}, bubbletea.Options{})
		s.Time.KeepAwake()
		before := s.Time.Snapshot()
		s.program.Send(tea.Exec(slowProcess{}, nil)())
		pass(time.Minute + time.Second)
		after := s.Time.Snapshot()
		assert.InDelta(t, 61, after.Number-before.Number, 2)
		assert.InDelta(t, 1, (after.Elapsed - before.Elapsed).Seconds(), 0.1)
	})
}

func TestTheEndOfBubbleTeasOwnContextIsClean(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		s := start(t, bubbletea.AppConfig(), recorder{}, bubbletea.Options{Program: []tea.ProgramOption{tea.WithContext(ctx)}})
		s.ended.Wait()
		require.NoError(t, s.err)
		assert.Equal(t, app.Stopped, s.State())
	})
}

func TestBudgetedWorkFillsTheTimeAndAMessageWaitsAMillisecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const call = 100 * time.Microsecond
		views, calls := 0, 0
		s := start(t, bubbletea.AppConfig(budget.Plugin), recorder{view: func() tea.View { views++; return tea.View{} }}, bubbletea.Options{})
		var work budget.Work
		s.inUpdate(func() {
			views = 0
			work = app.Require(s, budget.Plugin).Add(func() bool { calls++; time.Sleep(call); return false })
		})
		for range 10 {
			time.Sleep(99 * time.Millisecond)
			sent := time.Now()
			s.program.Send("key")
			assert.LessOrEqual(t, time.Since(sent), 2*time.Millisecond)
		}
		s.program.Send(func() { work.Cancel() })
		s.heard()
		assert.Greater(t, time.Duration(calls)*call, 900*time.Millisecond)
		assert.Less(t, views, 80, "one for each frame and message")
	})
}
