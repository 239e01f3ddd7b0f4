package game

import (
	"context"
	"errors"
	"fmt"
	"reflect"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/plugins/assets"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Session is one app's run of a game.
type Session[S, V any] struct {
	ctx    *app.Context
	name   string
	game   Game[S, V]
	loop   *timeplugin.Loop
	reader *input.Reader
	frame  Frame // the last that Update got
	pace   pace

	state       S
	initialized bool
	busy        bool // one of the game's functions has the state
	ended       bool

	surface    V
	hasSurface bool
}

func newSession[S, V any](c *app.Context, name string, g Game[S, V], cfg Config[V]) (*Session[S, V], error) {
	in := app.Require(c, input.Plugin)
	s := &Session[S, V]{ctx: c, name: name, game: g, loop: app.Require(c, timeplugin.Plugin), reader: in.NewReader()}
	errs := []error{g.validate(), s.offerTools(app.Require(c, Plugin))}
	if g.Width != 0 || g.Height != 0 {
		errs = append(errs, in.SetLogicalSize(g.Width, g.Height))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}

	setup := Setup{Resolver: c, Input: in, Assets: app.Require(c, assets.Plugin), Cues: app.Require(c, cues.Plugin)}
	s.frame = Frame{Input: s.reader.View, Cues: setup.Cues, quit: s.quit}
	s.pace.loop = s.loop
	if g.Hz != 0 {
		s.pace.fix(app.Require(c, fixedstep.Plugin), name, g.Hz)
	}
	s.SetSurface(cfg.Surface)

	c.OnStart(func(ctx context.Context) error { return s.initialize(ctx, setup) })
	s.loop.OnFrame(timeplugin.Animate, s.animate, timeplugin.Named(name+".Update"))
	if g.Render != nil {
		s.loop.OnFrame(timeplugin.Render, s.render, timeplugin.Named(name+".Render"))
	}
	return s, nil
}

// State returns the current state, which stays readable after Stop. It panics
// before Initialize has returned one. Owner only.
func (s *Session[S, V]) State() S {
	if err := s.mayRead("State"); err != nil {
		panic(err.Error())
	}
	return s.state
}

// SetState replaces the state, as when a saved game is loaded, and asks for a
// frame. It panics before Initialize, and inside one of the game's functions.
// Owner only.
func (s *Session[S, V]) SetState(state S) {
	if err := s.mayChange("SetState"); err != nil {
		panic(err.Error())
	}
	s.state = state
	s.settle()
	s.loop.RequestFrame()
}

// SetSurface replaces what Render draws on, and asks for a frame. While the
// surface is nil, Render is skipped. Owner only, before or after Start.
func (s *Session[S, V]) SetSurface(surface V) {
	s.surface, s.hasSurface = surface, !isNil(surface)
	s.loop.RequestFrame()
}

func isNil(surface any) bool {
	switch v := reflect.ValueOf(surface); v.Kind() {
	case reflect.Pointer, reflect.Func, reflect.Map, reflect.Chan, reflect.Slice:
		return v.IsNil()
	default:
		return !v.IsValid()
	}
}

func (s *Session[S, V]) mayRead(call string) error {
	if !s.initialized {
		return fmt.Errorf("tactus: game %q: %s before Initialize; there is no state until Start has succeeded", s.name, call)
	}
	return nil
}

func (s *Session[S, V]) mayChange(call string) error {
	if s.busy {
		return fmt.Errorf("tactus: game %q: %s inside one of the game's functions; return the new state from Update, or replace it between frames", s.name, call)
	}
	return s.mayRead(call)
}

// lend runs one of the game's functions, and returns its panic.
func (s *Session[S, V]) lend(fn func()) error {
	defer func(was bool) { s.busy = was }(s.busy)
	s.busy = true
	return guard.Run(fn)
}

func (s *Session[S, V]) initialize(ctx context.Context, setup Setup) (err error) {
	if s.game.Initialize != nil {
		if s.state, err = s.game.Initialize(ctx, setup); err != nil {
			return fmt.Errorf("in Initialize: %w", err)
		}
	}
	s.initialized = true
	s.settle()
	return nil
}

func (s *Session[S, V]) animate(f timeplugin.Frame) {
	for n := s.pace.updates(f); n > 0 && !s.ended; n-- {
		s.frame.Frame = s.pace.next(f, s.frame.Frame)
		s.reader.Advance()
		if err := s.lend(func() { s.state = s.game.Update(s.state, s.frame) }); err != nil {
			s.ctx.Report(s.name+".Update", err)
		}
	}
	s.settle()
}

func (s *Session[S, V]) quit() {
	s.ended = true
	s.ctx.Quit()
}

// settle lets the loop rest if the game does.
func (s *Session[S, V]) settle() {
	resting := s.ended
	if !resting && s.game.AtRest != nil {
		if err := s.lend(func() { resting = s.game.AtRest(s.state) }); err != nil {
			s.ctx.Report(s.name+".AtRest", err)
		}
	}
	if resting || s.ctx.State() >= app.Stopping {
		s.pace.rest()
	} else {
		s.ctx.Report("Hz", s.pace.run())
	}
}

func (s *Session[S, V]) render(f timeplugin.Frame) {
	if !s.hasSurface {
		return
	}
	view := View{Frame: f, Viewport: s.reader.Viewport(), Alpha: s.pace.alpha()}
	if err := s.lend(func() { s.game.Render(s.state, view, s.surface) }); err != nil {
		s.ctx.Report(s.name+".Render", err)
		return
	}
	s.loop.FrameDrawn()
}
