package game

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/assets"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// runner is the part of a [Session] that does not depend on the game's types. Whatever
// does is compiled again for each game, in every package that can reach it.
type runner struct {
	ctx    *app.Context
	rules  seam.Rules
	loop   *timeplugin.Loop
	replay *replay.Replay // nil in an app without it
	stage  stage
	frame  Frame // reused for each Update
	layers layers
	pace   pace
	old    oldRules

	seed, configSeed uint64

	now         moment
	at          *moment       // now, or the moment on which a logged step runs
	restoring   *Saved[state] // what the latest Update asked for
	initialized bool
	busy        bool // one of the game's functions is running
	updating    bool // that function is Update
	ended       bool

	hasSurface  bool
	saidUndrawn bool

	// These are set through the hooks.
	tools   seam.GameTools
	watcher seam.Watcher
	held    bool
	started func([]seam.ActionInfo)
	driver  seam.Driver
	reel    *reel
}

func newRunner(c *app.Context, rules seam.Rules, first state) *runner {
	r := &runner{ctx: c, rules: rules, loop: app.Require(c, timeplugin.Plugin), old: oldRules{seam.Of(c).Playback}}
	r.replay, _ = app.Lookup(c, replay.Plugin)
	r.now.state, r.at = first, &r.now
	return r
}

// join puts a game whose rules are valid on the loop.
func (r *runner) join(configSeed uint64, renders bool) {
	c, name := r.ctx, r.rules.Name
	r.seed, r.configSeed = cmp.Or(configSeed, rand.Uint64()), configSeed
	setup := Setup{Resolver: c, Input: app.Require(c, input.Plugin), Assets: app.Require(c, assets.Plugin), Cues: app.Require(c, cues.Plugin), stage: &r.stage}
	r.setStage(setup.Input, setup.Cues)
	r.pace = pace{loop: r.loop, name: name}
	r.loop.OnWhy(r.pace.causes)
	if r.rules.Hz != 0 {
		r.pace.setHz(app.Require(c, fixedstep.Plugin), r.rules.Hz)
	}

	c.OnStart(func(ctx context.Context) error { return r.initialize(ctx, setup) })
	r.loop.OnFrame(timeplugin.Animate, r.animate, timeplugin.Named(name+".Update"), timeplugin.RunAfter("fixedstep"))
	if renders {
		r.loop.OnFrame(timeplugin.Render, r.render, timeplugin.Named(name+".Render"))
	}
}

func (r *runner) setStage(in *input.Input, player *cues.Cues) {
	reader := in.NewReader()
	r.stage = stage{bindings: in, reader: reader, input: *seam.Of(reader), players: r.rules.Players, endRun: r.quit}
	r.stage.sound = sound{cues: player, mode: &r.stage.mode, loops: &r.now.loops}
	r.frame = Frame{Input: reader.View, Cues: &r.stage.sound, stage: &r.stage}
	r.layers.input = r.stage.input
	if r.rules.Players > 1 {
		r.stage.input.SetPlayers(r.rules.Players)
	}
}

// callGame runs one of the game's functions other than Update, and returns its panic.
func (r *runner) callGame(fn func()) error {
	defer func(was bool) { r.busy = was }(r.busy)
	r.busy = true
	return guard.Run(fn)
}

func (r *runner) initialize(ctx context.Context, setup Setup) (err error) {
	if setup.Seed, err = r.keepSeed(); err != nil {
		return err
	}
	if err := r.makeFirstState(ctx, setup); err != nil {
		return fmt.Errorf("in Initialize: %w", err)
	}
	r.layers.note(true)
	r.layers.first, r.initialized = r.layers.save(), true
	if r.started != nil {
		r.started(r.stage.input.FixActions())
	}
	r.applyRest()
	return nil
}

func (r *runner) makeFirstState(ctx context.Context, setup Setup) error {
	r.stage.input.Begin(nil)
	defer r.stage.input.End()
	return r.now.state.initialize(ctx, setup)
}

func (r *runner) animate(f timeplugin.Frame) {
	switch {
	case r.ended:
	case r.driver != nil:
		r.stage.sound.loopOnly(r.now.loops)
	case r.held:
		r.stage.reader.Advance() // what is pressed during a hold is not for the game
	default:
		r.runBatch(f)
	}
	r.applyRest()
}

// runBatch runs the Updates of a frame.
func (r *runner) runBatch(f timeplugin.Frame) {
	if counter := r.pace.counter; counter != nil {
		defer counter.End(counter.Begin())
	}
	f.Delta = r.pace.delta(f)
	for i, n := int64(0), r.pace.updates(); i < n && !r.ended && !r.held && !r.old.playback.GivesUpAfter(i); i++ {
		r.stepLive(f)
	}
}

func (r *runner) quit() {
	r.ended = true
	r.ctx.Quit()
}

// applyRest runs the game's own pace, unless the game is at rest, held, over or in a match.
func (r *runner) applyRest() {
	resting := r.ended || r.held || r.driver != nil
	if !resting {
		if err := r.callGame(func() { resting = r.now.state.isAtRest() }); err != nil {
			r.ctx.Report(r.rules.Name+".AtRest", err)
		}
	}
	if resting || r.ctx.State() >= app.Stopping {
		r.pace.rest()
	} else {
		r.ctx.Report("Hz", r.pace.run())
	}
}

// show follows a change of the state that no step made.
func (r *runner) show() {
	r.reel.noteCut()
	r.applyRest()
	r.loop.RequestFrame()
}

// viewpoint returns the Alpha and the Me of a view.
func (r *runner) viewpoint() (alpha float64, me int) {
	if r.driver != nil {
		return r.driver.View()
	}
	return r.pace.alpha(), 0
}

func (r *runner) render(f timeplugin.Frame) {
	if r.old.playback.IsOnStage() { // A viewer draws only the frame that it stops at.
		return
	}
	if !r.hasSurface {
		if !r.saidUndrawn && r.loop.IsRunning() && !r.old.playback.Playing.Load() { // a playback only recalls its host
			r.saidUndrawn = true
			r.ctx.Logger().Info("the game is not drawn until it has a surface, from its config or SetSurface")
		}
		return
	}
	m, view := &r.now, View{Frame: f, Viewport: r.stage.reader.Viewport()}
	view.Alpha, view.Me = r.viewpoint()
	if r.reel != nil && r.reel.past != nil {
		m, view.Frame, view.Alpha, view.Me = &r.reel.shown, r.reel.past.frame, r.reel.past.alpha, r.reel.past.me
	}
	if r.rules.Hz == 0 {
		view.Number, view.Elapsed = m.steps, m.elapsed
	}
	if err := r.callGame(func() { m.state.render(view) }); err != nil {
		r.ctx.Report(r.rules.Name+".Render", err)
		return
	}
	r.loop.FrameDrawn()
}
