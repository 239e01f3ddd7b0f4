package game

import (
	"errors"
	"reflect"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/snapshot"
	"github.com/tactus/tactus/plugins/input"
)

// Session is one app's run of a game.
type Session[S, V any] struct {
	door

	runner  *runner
	game    Game[S, V]
	copier  copier[S]
	record  recorders[S]
	surface V
}

func newSession[S, V any](c *app.Context, name string, g Game[S, V], cfg Config[V]) (*Session[S, V], error) {
	s := &Session[S, V]{game: g, copier: copier[S]{plan: snapshot.For[S](), clone: g.Clone}}
	s.runner = newRunner(c, seam.Rules{Name: name, Hz: g.Hz, Players: g.Players}, &typedState[S, V]{session: s})
	errs := []error{validate(s.runner.rules, g.Update != nil), s.offerTools(app.Require(c, Plugin))}
	if g.Width != 0 || g.Height != 0 {
		errs = append(errs, app.Require(c, input.Plugin).SetLogicalSize(g.Width, g.Height))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}

	s.runner.join(cfg.Seed, g.Render != nil)
	if s.runner.replay != nil {
		s.joinReplay(s.runner.replay)
	}
	s.openDoors()
	s.SetSurface(cfg.Surface)
	return s, nil
}

// stateOf returns the state of one of the session's moments.
func (s *Session[S, V]) stateOf(m *moment) *S { return &m.state.(*typedState[S, V]).state }

// SetSurface replaces what Render draws on, and asks for a frame. While the
// surface is nil, Render is skipped. Owner only, before or after Start.
func (s *Session[S, V]) SetSurface(surface V) {
	s.surface, s.runner.hasSurface = surface, !isNil(surface)
	s.runner.loop.RequestFrame()
}

func isNil(surface any) bool {
	switch v := reflect.ValueOf(surface); v.Kind() {
	case reflect.Pointer, reflect.Func, reflect.Map, reflect.Chan, reflect.Slice:
		return v.IsNil()
	default:
		return !v.IsValid()
	}
}
