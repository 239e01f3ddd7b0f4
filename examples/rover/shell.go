package rover

import (
	"context"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/plugins/rewind"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// History keeps the rover's last 30 seconds.
var History = rewind.For(Game)

var shellPlugin = app.DefineWith("rover.shell", nil, newShell, Game, History, input.Plugin, replay.Plugin, timeplugin.Plugin)

type shellConfig struct {
	Surface Surface        `yaml:"-"`
	Keys    KeyStore       `yaml:"-"`
	Viewer  *replay.Viewer `yaml:"-"`
}

// shell is what a player uses around the game: rewinding, and the screen for the keys.
// Neither is part of the state, so going back undoes neither. Both hold the game still.
type shell struct {
	// The game draws on the shell, which is how its Render finds what to add.
	Surface

	history  *rewind.History[State]
	rewinder rewinder
	keys     keysScreen
	holding  bool
	strip    *strip // nil unless a recording is being watched
}

func newShell(c *app.Context, cfg shellConfig) (*shell, error) {
	in, session := app.Require(c, input.Plugin), app.Require(c, Game)
	s := &shell{Surface: cfg.Surface, history: app.Require(c, History)}
	if cfg.Surface != nil {
		session.SetSurface(s)
	}
	s.rewinder = rewinder{in: in, session: session, history: s.history}
	s.keys = keysScreen{ctx: c, in: in, store: cfg.Keys}
	if cfg.Viewer != nil && cfg.Surface != nil {
		s.strip = &strip{viewer: cfg.Viewer, in: in}
		cfg.Viewer.OnInput(s.strip.hear)
		cfg.Viewer.OnDraw(func(status replay.Status) {
			(&painter{Surface: s.Surface, layout: layoutOf(in.Viewport())}).strip(s.strip, status)
		})
	}

	c.OnStart(func(context.Context) error {
		if oldRulesOf(in).noShell {
			s.keys.hints = defaultHints
			app.Require(c, replay.Plugin).AddChecksum(func() uint64 { return oldChecksum(session.State()) })
			return nil
		}
		s.rewinder.action = in.Bind(Rewind, input.KeyZ, input.Backspace, input.GamepadLeftBumper)
		// After the game's turn, so that it never sees the click that closes the screen.
		app.Require(c, timeplugin.Plugin).OnFrame(timeplugin.Animate, func(f timeplugin.Frame) { c.Report("rewind", s.update(f)) },
			timeplugin.Named("rover.Shell"), timeplugin.RunAfter("rover.Update"))
		return s.keys.start(app.Require(c, replay.Plugin))
	})
	return s, nil
}

func (s *shell) update(f timeplugin.Frame) error {
	s.keys.update()
	back := s.rewinder.update(f.Delta, !s.keys.isOpen())
	if s.strip != nil {
		s.strip.note(f.Number, s.caption())
	}
	wasHolding := s.holding
	switch s.holding = s.keys.isOpen() || s.rewinder.active; {
	case s.holding && (back > 0 || !wasHolding):
		return s.history.Seek(s.history.Step() - back)
	case wasHolding && !s.holding:
		s.history.Resume()
	}
	return nil
}

func (s *shell) caption() string {
	switch {
	case s.keys.isOpen():
		return "CHANGING KEYS"
	case s.rewinder.active:
		return rewindCaption
	default:
		return ""
	}
}

func render(s State, view game.View, surface Surface) {
	sh, ok := surface.(*shell)
	if !ok { // a surface from SetSurface shows the game alone
		newPainter(&s, view, surface).game(&s, &defaultHints)
		return
	}
	p := newPainter(&s, view, sh.Surface)
	switch {
	case sh.strip != nil:
		p.game(&s, &sh.keys.hints)
	case sh.keys.isOpen():
		p.world(&s)
		p.keysScreen(&sh.keys)
	default:
		p.game(&s, &sh.keys.hints)
		p.rewinding(&sh.rewinder)
	}
}
