package terminal_test

import (
	"errors"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/terminal"
	"github.com/tactus/tactus/plugins/input"
)

func TestEachWayOutStopsTheAppAndClosesTheScreen(t *testing.T) {
	ctrlC := func(s *session) { s.screen.InjectKey(tcell.KeyCtrlC, 0, tcell.ModCtrl) }
	for name, leave := range map[string]func(*session){
		"Ctrl-C":            ctrlC,
		"Ctrl-C in a pause": func(s *session) { s.Time.Pause(); ctrlC(s) },
		"a quit key":        func(s *session) { s.strike('f', 0) },
		"Quit":              func(s *session) { s.Quit() },
		"the context":       func(s *session) { s.cancel() },
		"a lost terminal":   func(s *session) { s.send(tcell.NewEventError(errors.New("gone"))) },
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, terminal.Options{QuitKeys: []input.Key{input.KeyF}}, func(s *session) {
				t := s.t
				leave(s)
				<-s.ended
				assert.Equal(t, app.Stopped, s.State())
				assert.Nil(t, s.screen.PollEvent())
				s.saw()
			})
		})
	}
}

func TestWrongOptionsAreRefusedBeforeTheAppStarts(t *testing.T) {
	a := newApp(t)
	err := terminal.Run(t.Context(), a, terminal.Options{Screen: tcell.NewSimulationScreen(""), Holds: map[string]terminal.Hold{
		"a": {Policy: 7}, "b": {First: -ms}, "c": {Repeat: 2 * time.Hour},
	}})
	for _, part := range []string{`Holds["a"].Policy`, "Policy(7)", `Holds["b"].First`, `Holds["c"].Repeat`} {
		assert.ErrorContains(t, err, part)
	}
	assert.Equal(t, app.Built, a.State())
}

func TestAScreenThatWillNotOpenIsAnError(t *testing.T) {
	a := newApp(t)
	err := terminal.Run(t.Context(), a, terminal.Options{Screen: tcell.NewSimulationScreen("no such charset")})
	require.ErrorIs(t, err, tcell.ErrNoCharset)
	assert.ErrorContains(t, err, "no usable terminal")
	assert.Equal(t, app.Stopped, a.State())
}

func TestTheMouseIsAtTheCentreOfItsCell(t *testing.T) {
	simulate(t, terminal.Options{}, func(s *session) {
		t := s.t
		s.send(tcell.NewEventMouse(0, 0, tcell.ButtonPrimary, 0))
		s.send(tcell.NewEventMouse(2, 1, tcell.ButtonPrimary, 0))
		s.send(tcell.NewEventMouse(2, 1, tcell.ButtonSecondary, 0))
		s.send(tcell.NewEventMouse(2, 1, tcell.WheelUp, 0))
		s.send(tcell.NewEventMouse(2, 1, tcell.ButtonNone, 0))
		assert.Equal(t, []input.Event{
			{Kind: input.EventPointerDown, X: 4, Y: 8, Buttons: input.Primary},
			{Kind: input.EventPointerMove, X: 20, Y: 24},
			{Kind: input.EventPointerUp, X: 20, Y: 24, Buttons: input.Primary},
			{Kind: input.EventPointerDown, X: 20, Y: 24, Buttons: input.Secondary},
			{Kind: input.EventPointerMove, X: 20, Y: 24},
			{Kind: input.EventWheel, Y: -48},
			{Kind: input.EventPointerUp, X: 20, Y: 24, Buttons: input.Secondary},
		}, s.events)
	})
}

func TestTheViewportFollowsTheSizeUnlessThatIsZero(t *testing.T) {
	simulate(t, terminal.Options{}, func(s *session) {
		t := s.t
		sizes := func() (all []int) {
			s.do(func() {
				columns, rows := s.canvas.Size()
				s.canvas.Clear(tcell.StyleDefault)
				s.canvas.Text(0, 0, "text", tcell.StyleDefault)
				all = []int{columns, rows, int(s.Input.Viewport().Width), int(s.Input.Viewport().Height)}
			})
			return all
		}
		assert.Equal(t, []int{80, 25, 640, 400}, sizes())
		s.resize(40, 10)
		assert.Equal(t, []int{40, 10, 320, 160}, sizes())
		s.resize(0, 0)
		assert.Equal(t, []int{0, 0, 320, 160}, sizes())
		s.resize(2, 1)
		assert.Equal(t, []int{2, 1, 16, 16}, sizes())
		assert.Equal(t, "te", s.row(0))
	})
}
