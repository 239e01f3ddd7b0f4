package game

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/nanos"
	"github.com/tactus/tactus/plugins/assets"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Session is one app's run of a game.
type Session[S, V any] struct {
	ctx    *app.Context
	name   string
	game   Game[S, V]
	loop   *timeplugin.Loop
	reader *input.Reader
	frame  Frame // reused for each Update
	pace   pace
	record recorders[S]

	state       S
	steps       uint64        // the Updates so far
	elapsed     time.Duration // the sum of their Deltas
	initialized bool
	busy        bool // one of the game's functions is running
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
	s.frame = Frame{Input: s.reader.View, Cues: setup.Cues, bindings: in, quit: s.quit}
	s.pace.loop = s.loop
	if g.Hz != 0 {
		s.pace.setHz(app.Require(c, fixedstep.Plugin), name, g.Hz)
	}
	if r, ok := app.Lookup(c, replay.Plugin); ok {
		s.joinReplay(r)
	}
	s.SetSurface(cfg.Surface)

	c.OnStart(func(ctx context.Context) error { return s.initialize(ctx, setup) })
	s.loop.OnFrame(timeplugin.Animate, s.animate, timeplugin.Named(name+".Update"))
	if g.Render != nil {
		s.loop.OnFrame(timeplugin.Render, s.render, timeplugin.Named(name+".Render"))
	}
	return s, nil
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

// callGame runs one of the game's functions, and returns its panic.
func (s *Session[S, V]) callGame(fn func()) error {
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
	s.applyRest()
	return nil
}

func (s *Session[S, V]) animate(f timeplugin.Frame) {
	f.Delta = s.pace.delta(f)
	for n := s.pace.updates(); n > 0 && !s.ended; n-- {
		if err := s.callGame(func() { s.update(f) }); err != nil {
			s.ctx.Report(s.name+".Update", err)
		}
	}
	s.applyRest()
}

// update uses up one step and its input, whether or not Update returns.
func (s *Session[S, V]) update(f timeplugin.Frame) {
	f.Number, f.Elapsed = s.steps+1, nanos.Add(s.elapsed, f.Delta)
	defer func() { s.steps, s.elapsed = f.Number, f.Elapsed }()
	s.frame.Frame = f
	s.reader.Advance()
	s.state = s.game.Update(s.state, s.frame)
}

func (s *Session[S, V]) quit() {
	s.ended = true
	s.ctx.Quit()
}

// applyRest keeps the loop awake unless the game is at rest or over.
func (s *Session[S, V]) applyRest() {
	resting := s.ended
	if !resting && s.game.AtRest != nil {
		if err := s.callGame(func() { resting = s.game.AtRest(s.state) }); err != nil {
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
	if s.game.Hz == 0 {
		f.Number, f.Elapsed = s.steps, s.elapsed
	}
	view := View{Frame: f, Viewport: s.reader.Viewport(), Alpha: s.pace.alpha()}
	if err := s.callGame(func() { s.game.Render(s.state, view, s.surface) }); err != nil {
		s.ctx.Report(s.name+".Render", err)
		return
	}
	s.loop.FrameDrawn()
}
