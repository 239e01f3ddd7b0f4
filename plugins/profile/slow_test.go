package profile_test

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/budget"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/profile"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// stall takes 30 ms, the first time that it runs once it is armed.
type stall struct {
	wall  *tactustest.Clock
	armed bool
}

func (s *stall) run() {
	if s.armed {
		s.armed = false
		s.wall.Advance(30 * ms)
	}
}

func (s *stall) set(float64) { s.run() }

func (s *stall) hear(int) { s.run() }

func (s *stall) answer() (int, error) {
	s.run()
	return 0, nil
}

// place is somewhere that user code runs.
type place struct {
	culprit string
	game    func(s *stall) game.Game[int, *int]
	plant   func(a *tactustest.App, s *stall)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func count(n int, _ game.Frame) int { return n + 1 }

var places = map[string]place{
	"a frame callback": {culprit: "paths", plant: func(a *tactustest.App, s *stall) {
		a.Time.OnFrame(timeplugin.Layout, func(timeplugin.Frame) { s.run() }, timeplugin.Named("paths"))
	}},
	"a callback of Once": {culprit: "paths", plant: func(a *tactustest.App, s *stall) {
		a.Time.Once(timeplugin.Layout, func(timeplugin.Frame) { s.run() }, timeplugin.Named("paths"))
	}},
	"a zone": {culprit: "search", plant: func(a *tactustest.App, s *stall) {
		a.Time.OnFrame(timeplugin.Layout, func(timeplugin.Frame) {
			defer a.Time.Zone("search").End()
			s.run()
		})
	}},
	"a post": {culprit: "profile_test.(*stall).run", plant: func(a *tactustest.App, s *stall) { must(0, a.Time.Post(s.run)) }},
	"a Call": {culprit: "profile_test.(*stall).answer", plant: func(a *tactustest.App, s *stall) {
		go func() { must(timeplugin.Call(context.Background(), a.Time, s.answer)) }()
		synctest.Wait()
	}},
	"an inbox": {culprit: "mail", plant: func(a *tactustest.App, s *stall) { timeplugin.NewInbox(a, "mail", 1, s.hear).Put(1) }},
	"a signal": {culprit: "bell", plant: func(a *tactustest.App, s *stall) { a.Time.NewSignal("bell", s.run).Raise() }},
	"a timer": {culprit: "profile_test.(*stall).run", plant: func(a *tactustest.App, s *stall) {
		app.Require(a, schedule.Plugin).After(50*ms, s.run)
	}},
	"a scope's timer": {culprit: "fuse", plant: func(a *tactustest.App, s *stall) {
		app.Require(a, scope.Plugin).New("level").After(50*ms, s.run, schedule.Named("fuse"))
	}},
	"a cycle": {culprit: "spawn", plant: func(a *tactustest.App, s *stall) {
		must(app.Require(a, schedule.Plugin).Cycle(schedule.Every(50*ms), func(schedule.Run) { s.run() }, schedule.Named("spawn")))
	}},
	"a task": {culprit: "save", plant: func(a *tactustest.App, s *stall) {
		must(0, app.Require(a, schedule.Plugin).Send("save", s.run))
	}},
	"a stepper": {culprit: "physics", plant: func(a *tactustest.App, s *stall) {
		must(app.Require(a, fixedstep.Plugin).Add(fixedstep.Stepper{Name: "physics", Hz: 60, Step: func(fixedstep.Step) { s.run() }}))
	}},
	"a game's Update": {culprit: "pong.Update", game: func(s *stall) game.Game[int, *int] {
		return game.Game[int, *int]{Hz: 60, Update: func(n int, _ game.Frame) int { s.run(); return n }}
	}},
	"a game's Render": {culprit: "pong.Render", game: func(s *stall) game.Game[int, *int] {
		return game.Game[int, *int]{Update: count, Render: func(int, game.View, *int) { s.run() }}
	}},
	"an animation's call": {culprit: "profile_test.(*stall).run", plant: func(a *tactustest.App, s *stall) {
		app.Require(a, anim.Plugin).Play(app.Require(a, scope.Plugin), anim.Sequence(anim.Wait(50*ms), anim.Call(s.run)))
	}},
	"an animation's setter": {culprit: "profile_test.(*stall).set", plant: func(a *tactustest.App, s *stall) {
		app.Require(a, anim.Plugin).Play(app.Require(a, scope.Plugin), anim.Sequence(anim.Wait(50*ms), anim.Over(time.Second, motion.Linear, s.set)))
	}},
	"a listener": {culprit: "profile_test.(*stall).hear", plant: func(a *tactustest.App, s *stall) {
		scored := app.Require(a, scores)
		scored.On(s.hear)
		a.Time.OnFrame(timeplugin.Sync, func(timeplugin.Frame) { scored.Emit(1) })
	}},
	"budgeted work": {culprit: "index", plant: func(a *tactustest.App, s *stall) {
		app.Require(a, budget.Plugin).Add(func() bool { s.run(); return true }, budget.Named("index"))
	}},
	"a host's own drawing": {culprit: "View", plant: func(a *tactustest.App, s *stall) {
		defer a.Time.Zone("View").End()
		s.run()
	}},
}

var scores = app.Define("scores", func(c *app.Context) (*app.Event[int], error) { return app.NewEvent[int](c, "scored"), nil })

func TestThirtyMillisecondsOfWorkAreNamedWhereverTheyRun(t *testing.T) {
	drivers := map[string]func(*tactustest.App) (runFrames func()){
		"stepped": func(a *tactustest.App) func() { return func() { a.Frames(12) } },
		"hosted": func(a *tactustest.App) func() {
			display := a.Display(60)
			return func() { display.Run(200 * ms) }
		},
	}
	for name, p := range places {
		for how, drive := range drivers {
			t.Run(name+", "+how, func(t *testing.T) {
				synctest.Test(t, func(t *testing.T) {
					a, s := p.start(t)
					runFrames := drive(a)
					runFrames()
					if s.armed = true; p.plant != nil {
						p.plant(a, s)
					}
					runFrames()

					slow := app.Require(a, profile.Plugin).Summary().Slow
					require.Len(t, slow, 1)
					assert.Equal(t, p.culprit, slow[0].Culprit)
					assert.Equal(t, 30*ms, slow[0].Took)
				})
			})
		}
	}
}

func (p place) start(t *testing.T) (*tactustest.App, *stall) {
	t.Helper()
	s := &stall{wall: tactustest.NewClock(time.Now())}
	cfg := app.Config{
		Plugins:  []app.Plugin{profile.Plugin, schedule.Plugin, anim.Plugin, budget.Plugin, scores},
		Settings: []app.Setting{byName},
		Clock:    s.wall,
	}
	if p.game != nil {
		pong := game.Define("pong", p.game(s))
		cfg.Plugins = append(cfg.Plugins, pong)
		cfg.Settings = append(cfg.Settings, pong.Configure(func(c *game.Config[*int]) { c.Surface = new(int) }))
	}
	return tactustest.Start(t, cfg), s
}

func TestTheCulpritHasMostTimeOfItsOwn(t *testing.T) {
	r := start(t, byName)
	r.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) {
		r.Wall.Advance(5 * ms)
		for _, part := range []string{"search", "smooth"} {
			zone := r.Time.Zone(part)
			r.Wall.Advance(8 * ms)
			zone.End()
		}
	}, timeplugin.Named("paths"))
	r.work(timeplugin.Render, "draw", 9*ms)
	r.Frames(1)

	s := r.Summary()
	assert.Equal(t, "draw", s.Slow[0].Culprit)
	assert.Equal(t, profile.NamedStats{Name: "paths", Phase: timeplugin.Animate, Frames: 1, Stats: steady(21 * ms)}, s.Callbacks[0])
	assert.Equal(t, profile.NamedStats{Name: "search", Kind: "zone", Phase: timeplugin.Animate, Frames: 1, Stats: steady(8 * ms)}, s.Zones[0])
}

func TestAZoneThatIsLeftOpenEndsWithItsCallback(t *testing.T) {
	r := start(t, byName)
	var forgotten timeplugin.Zone
	r.Time.OnFrame(timeplugin.Sync, func(timeplugin.Frame) {
		forgotten = r.Time.Zone("forgotten")
		r.Wall.Advance(ms)
	})
	r.Time.OnFrame(timeplugin.Sync, func(timeplugin.Frame) {
		forgotten.End()
		r.Wall.Advance(20 * ms)
	}, timeplugin.Named("save"))
	r.Frames(1)

	s := r.Summary()
	assert.Equal(t, []any{"save", 20 * ms, ms}, []any{s.Slow[0].Culprit, s.Slow[0].Took, s.Zones[0].Max})
}

func TestASlowGPUIsBlamedOnTheHost(t *testing.T) {
	r := start(t)
	r.Time.KeepAwake()
	display := r.Display(60)
	display.Announce, display.Work, display.GPU = true, ms, 100*ms
	frames := display.Run(2 * time.Second)

	s := r.Summary()
	require.Len(t, s.Slow, frames-1)
	for _, slow := range s.Slow {
		assert.Equal(t, profile.Host, slow.Cause)
	}
	assert.Equal(t, "frame 2 came 83.3ms late, because of the host and GPU", s.Slow[0].String())
	assert.Contains(t, s.String(), "20 frames, 0 over budget, 19 late")
	assert.Len(t, r.trace().named("late"), 19)
}

func TestFramesThatComeAsPlannedAreNotSlow(t *testing.T) {
	for _, hz := range []float64{0, 50, 60, 75, 90, 144} {
		r := start(t, byName)
		r.Time.KeepAwake()
		display := r.Display(hz)
		display.Work, display.Jitter = 5*ms, ms
		display.Run(3 * time.Second)
		assert.Empty(t, r.Summary().Slow, "at %v Hz", hz)
	}
}

func TestBudgetedWorkThatFitsMakesNoFrameSlow(t *testing.T) {
	a := tactustest.Start(t, app.Config{
		Plugins:  []app.Plugin{profile.Plugin, budget.Plugin},
		Settings: []app.Setting{configure(func(c *profile.Config) { c.Budget = 2 * ms })},
	})
	app.Require(a, budget.Plugin).Add(func() bool { a.Wall.Advance(ms); return false })
	a.Display(0).Run(time.Second)

	s := app.Require(a, profile.Plugin).Summary()
	assert.Greater(t, s.Phases[timeplugin.Render].Mean, 5*ms)
	assert.Empty(t, s.Slow)
}

// jumpyClock is the system's, until the process is made to lose some time.
type jumpyClock struct{ lost atomic.Int64 }

func (c *jumpyClock) Now() time.Time { return time.Now().Add(time.Duration(c.lost.Load())) }

func TestALateFrameWithNoOtherCauseIsBlamedOnTheMachine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		clock := new(jumpyClock)
		a, err := tactus.New(app.Config{Plugins: []app.Plugin{profile.Plugin}, Clock: clock})
		require.NoError(t, err)
		time.AfterFunc(70*ms, func() { clock.lost.Add(int64(80 * ms)) })
		time.AfterFunc(200*ms, a.Quit)
		require.NoError(t, a.Run(t.Context()))

		slow := app.Require(a, profile.Plugin).Summary().Slow
		require.Len(t, slow, 1)
		assert.Equal(t, []any{uint64(6), profile.Machine}, []any{slow[0].Number, slow[0].Cause})
	})
}
