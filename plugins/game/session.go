package game

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/snapshot"
	"github.com/tactus/tactus/plugins/assets"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Session is one app's run of a game.
type Session[S, V any] struct {
	door

	ctx    *app.Context
	name   string
	game   Game[S, V]
	loop   *timeplugin.Loop
	stage  stage
	frame  Frame // reused for each Update
	layers layers
	pace   pace
	record recorders[S]
	old    oldRules

	seed, configSeed uint64

	now         moment[S]
	at          *moment[S] // now, or the moment on which a logged step runs
	restoring   *Saved[S]  // what the latest Update asked for
	initialized bool
	busy        bool // one of the game's functions is running
	updating    bool // that function is Update
	ended       bool

	surface     V
	hasSurface  bool
	saidUndrawn bool

	// These are set through the hooks.
	tools   seam.GameTools
	watcher seam.Watcher
	held    bool
	started func([]seam.ActionInfo)
	driver  seam.Driver
	reel    *reel[S, V]
}

func newSession[S, V any](c *app.Context, name string, g Game[S, V], cfg Config[V]) (*Session[S, V], error) {
	in := app.Require(c, input.Plugin)
	s := &Session[S, V]{ctx: c, name: name, game: g, loop: app.Require(c, timeplugin.Plugin), old: oldRules{seam.Of(c).Playback}}
	errs := []error{g.validate(), s.offerTools(app.Require(c, Plugin))}
	if g.Width != 0 || g.Height != 0 {
		errs = append(errs, in.SetLogicalSize(g.Width, g.Height))
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}

	s.seed, s.configSeed = cmp.Or(cfg.Seed, rand.Uint64()), cfg.Seed
	s.now.copier, s.at = &copier[S]{plan: snapshot.For[S](), clone: g.Clone, checksum: g.Checksum}, &s.now
	setup := Setup{Resolver: c, Input: in, Assets: app.Require(c, assets.Plugin), Cues: app.Require(c, cues.Plugin), stage: &s.stage}
	s.setStage(in, setup.Cues)
	s.pace = pace{loop: s.loop, name: name}
	s.loop.OnWhy(s.pace.causes)
	if g.Hz != 0 {
		s.pace.setHz(app.Require(c, fixedstep.Plugin), g.Hz)
	}
	if r, ok := app.Lookup(c, replay.Plugin); ok {
		s.joinReplay(r)
	}
	s.openDoors()
	s.SetSurface(cfg.Surface)

	c.OnStart(func(ctx context.Context) error { return s.initialize(ctx, setup) })
	s.loop.OnFrame(timeplugin.Animate, s.animate, timeplugin.Named(name+".Update"), timeplugin.RunAfter("fixedstep"))
	if g.Render != nil {
		s.loop.OnFrame(timeplugin.Render, s.render, timeplugin.Named(name+".Render"))
	}
	return s, nil
}

func (s *Session[S, V]) setStage(in *input.Input, player *cues.Cues) {
	reader := in.NewReader()
	s.stage = stage{bindings: in, reader: reader, input: *seam.Of(reader), players: s.game.Players, endRun: s.quit}
	s.stage.sound = sound{cues: player, mode: &s.stage.mode, loops: &s.now.loops}
	s.frame = Frame{Input: reader.View, Cues: &s.stage.sound, stage: &s.stage}
	s.layers.input = s.stage.input
	if s.game.Players > 1 {
		s.stage.input.SetPlayers(s.game.Players)
	}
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

// callGame runs one of the game's functions other than Update, and returns its panic.
func (s *Session[S, V]) callGame(fn func()) error {
	defer func(was bool) { s.busy = was }(s.busy)
	s.busy = true
	return guard.Run(fn)
}

func (s *Session[S, V]) initialize(ctx context.Context, setup Setup) (err error) {
	if setup.Seed, err = s.keepSeed(); err != nil {
		return err
	}
	if err := s.makeFirstState(ctx, setup); err != nil {
		return fmt.Errorf("in Initialize: %w", err)
	}
	s.layers.note(true)
	s.layers.first, s.initialized = s.layers.save(), true
	if s.started != nil {
		s.started(s.stage.input.FixActions())
	}
	s.applyRest()
	return nil
}

func (s *Session[S, V]) makeFirstState(ctx context.Context, setup Setup) (err error) {
	s.stage.input.Begin(nil)
	defer s.stage.input.End()
	if s.game.Initialize != nil {
		s.now.state, err = s.game.Initialize(ctx, setup)
	}
	return err
}

func (s *Session[S, V]) animate(f timeplugin.Frame) {
	switch {
	case s.ended:
	case s.driver != nil:
		s.stage.sound.loopOnly(s.now.loops)
	case s.held:
		s.stage.reader.Advance() // what is pressed during a hold is not for the game
	default:
		s.runBatch(f)
	}
	s.applyRest()
}

// runBatch runs the Updates of a frame.
func (s *Session[S, V]) runBatch(f timeplugin.Frame) {
	if counter := s.pace.counter; counter != nil {
		defer counter.End(counter.Begin())
	}
	f.Delta = s.pace.delta(f)
	for i, n := int64(0), s.pace.updates(); i < n && !s.ended && !s.held && !s.old.playback.GivesUpAfter(i); i++ {
		s.stepLive(f)
	}
}

func (s *Session[S, V]) quit() {
	s.ended = true
	s.ctx.Quit()
}

// applyRest runs the game's own pace, unless the game is at rest, held, over or in a match.
func (s *Session[S, V]) applyRest() {
	resting := s.ended || s.held || s.driver != nil
	if !resting && s.game.AtRest != nil {
		if err := s.callGame(func() { resting = s.game.AtRest(s.now.state) }); err != nil {
			s.ctx.Report(s.name+".AtRest", err)
		}
	}
	if resting || s.ctx.State() >= app.Stopping {
		s.pace.rest()
	} else {
		s.ctx.Report("Hz", s.pace.run())
	}
}

// show follows a change of the state that no step made.
func (s *Session[S, V]) show() {
	s.reel.noteCut()
	s.applyRest()
	s.loop.RequestFrame()
}

// viewpoint returns the Alpha and the Me of a view.
func (s *Session[S, V]) viewpoint() (alpha float64, me int) {
	if s.driver != nil {
		return s.driver.View()
	}
	return s.pace.alpha(), 0
}

func (s *Session[S, V]) render(f timeplugin.Frame) {
	if s.old.playback.IsOnStage() { // A viewer draws only the frame that it stops at.
		return
	}
	if !s.hasSurface {
		if !s.saidUndrawn && s.loop.IsRunning() && !s.old.playback.Playing.Load() { // a playback only recalls its host
			s.saidUndrawn = true
			s.ctx.Logger().Info("the game is not drawn until it has a surface, from its config or SetSurface")
		}
		return
	}
	m, view := &s.now, View{Frame: f, Viewport: s.stage.reader.Viewport()}
	view.Alpha, view.Me = s.viewpoint()
	if s.reel != nil && s.reel.past != nil {
		m, view.Frame, view.Alpha, view.Me = &s.reel.shown, s.reel.past.frame, s.reel.past.alpha, s.reel.past.me
	}
	if s.game.Hz == 0 {
		view.Number, view.Elapsed = m.steps, m.elapsed
	}
	if err := s.callGame(func() { s.game.Render(m.state, view, s.surface) }); err != nil {
		s.ctx.Report(s.name+".Render", err)
		return
	}
	s.loop.FrameDrawn()
}
