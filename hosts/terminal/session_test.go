package terminal_test

import (
	"context"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/terminal"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

const (
	ms    = time.Millisecond
	frame = 10 * ms
)

// session is an app that runs on a simulated screen, in fake time. It sleeps
// after 50 ms without input.
type session struct {
	*tactus.App

	t      *testing.T
	screen tcell.SimulationScreen
	canvas terminal.Canvas
	cancel context.CancelFunc
	ended  chan struct{}

	// synctest.Wait orders the app's writes before the test's reads, but nothing
	// orders those before a frame that a timer starts.
	mu     sync.Mutex
	edges  []string      // such as "+left" and "-left"
	events []input.Event // all but resizes
}

func newApp(t *testing.T) *tactus.App {
	t.Helper()
	a, err := tactus.New(app.Config{
		OnError: func(err error) { t.Error(err) },
		Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
			c.Pacing, c.MaxFPS, c.SleepWhenIdle, c.IdleAfter = timeplugin.Portable, 100, true, 50*ms
		})},
	})
	require.NoError(t, err)
	return a
}

// simulate runs script beside an app, whose Run must end with nil.
func simulate(t *testing.T, options terminal.Options, script func(*session)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		s := &session{App: newApp(t), t: t, screen: tcell.NewSimulationScreen(""), ended: make(chan struct{})}
		s.watchInput()
		options.Screen, options.Canvas = s.screen, &s.canvas
		var ctx context.Context
		ctx, s.cancel = context.WithCancel(t.Context())
		go func() {
			defer close(s.ended)
			assert.NoError(t, terminal.Run(ctx, s.App, options))
		}()
		defer func() {
			s.cancel()
			<-s.ended
		}()
		s.wait(time.Second)
		script(s)
	})
}

func (s *session) watchInput() {
	s.Input.Bind("left", input.ArrowLeft, input.KeyA)
	s.Input.Bind("right", input.KeyD)
	s.Input.Bind("thrust", input.KeyW, input.ArrowUp)
	s.Input.Bind("fire", input.KeyF)
	s.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) {
		s.mu.Lock()
		defer s.mu.Unlock()
		for _, action := range s.Input.Actions() {
			for range action.Releases() {
				s.edges = append(s.edges, "-"+action.Name())
			}
			for range action.Presses() {
				s.edges = append(s.edges, "+"+action.Name())
			}
		}
	})
	s.Input.OnEvent(func(e input.Event) {
		if e.Kind != input.EventResize {
			e.Time = 0 // which the input plugin has stamped
			s.events = append(s.events, e)
		}
	})
}

func (s *session) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

// strike types a character, and lets time pass.
func (s *session) strike(r rune, then time.Duration) {
	s.screen.InjectKey(tcell.KeyRune, r, tcell.ModNone)
	s.wait(then)
}

// hold types as a held key does: once, a silence, and then a second of repeats.
func (s *session) hold(r rune) {
	s.strike(r, 660*ms)
	for range 25 {
		s.strike(r, 40*ms)
	}
}

func (s *session) send(event tcell.Event) {
	s.t.Helper()
	require.NoError(s.t, s.screen.PostEvent(event))
	s.wait(2 * frame)
}

func (s *session) resize(columns, rows int) {
	s.t.Helper()
	s.screen.SetSize(columns, rows)
	s.send(tcell.NewEventResize(columns, rows))
}

// saw checks the presses and releases since it was last called.
func (s *session) saw(edges ...string) {
	s.t.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	assert.Equal(s.t, edges, s.edges)
	s.edges = nil
}

// do runs fn on the owner, and waits for the frame's end.
func (s *session) do(fn func()) {
	s.t.Helper()
	require.NoError(s.t, s.Time.Post(fn))
	s.wait(2 * frame)
}

// row returns what a row of the screen shows, without the blanks at its end.
func (s *session) row(row int) string {
	cells, columns, _ := s.screen.GetContents()
	var text strings.Builder
	for _, cell := range cells[row*columns:][:columns] {
		text.WriteString(string(cell.Runes))
	}
	return strings.TrimRight(text.String(), " ")
}
