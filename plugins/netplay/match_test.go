package netplay_test

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/netplay"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// after runs more code at the end of a plan's Update.
func (p *plan) after(more func(*world, game.Frame)) {
	update := p.game.Update
	p.game.Update = func(w world, f game.Frame) world {
		w = update(w, f)
		more(&w, f)
		return w
	}
}

// setUp runs more code at the end of a plan's Initialize.
func (p *plan) setUp(more func(*world, game.Setup)) {
	initialize := p.game.Initialize
	p.game.Initialize = func(ctx context.Context, setup game.Setup) (world, error) {
		w, err := initialize(ctx, setup)
		more(&w, setup)
		return w, err
	}
}

func TestOwnInputIsDelayedAndAnothersIsPredictedAndCorrected(t *testing.T) {
	p := gather(t, 2, 1, netplay.Link{Latency: 90 * time.Millisecond}, nil)
	a, b := p.machines[0], p.machines[1]
	p.frames(60)
	pressedIn := a.Stats().Step + 1
	a.Input.KeyDown(input.Space)
	p.frames(2)
	assert.Equal(t, 0, a.world().Presses[0])
	p.frames(1)
	assert.Equal(t, []int{1, 0}, []int{a.world().Presses[0], b.world().Presses[0]})

	p.frames(4)
	assert.Equal(t, a.world(), b.world())
	assert.Equal(t, []move{{present: true}, {presses: 1, held: true, present: true}, {held: true, present: true}},
		[]move{b.saw[pressedIn][0], b.saw[pressedIn+1][0], b.saw[len(b.saw)-1][0]}, "a prediction holds the key, and has no edge")
	p.frames(120)
	stats := b.Stats()
	assert.Equal(t, []any{uint64(1), 4, uint64(4), false}, []any{stats.Rollbacks, stats.Rollback, stats.Step - stats.Confirmed, stats.Waiting})
	assert.InDelta(t, 180*time.Millisecond, stats.Ping, float64(frame))
	assert.Equal(t, []int{0, 1}, []int{a.view.Me, b.view.Me})
}

func TestAtMaxRollbackTheGameWaitsAndLosesThatTimeButNoPress(t *testing.T) {
	for _, most := range []int{0, 8, 40} {
		p := gather(t, 2, 1, netplay.Link{}, func(p *plan) { p.config.MaxRollback = most })
		a, b := p.machines[0], p.machines[1]
		p.frames(30)
		p.SetLink(1, 0, netplay.Link{Loss: 1})
		p.frames(120)
		a.tap()
		p.frames(120)
		waiting := a.Stats()
		assert.Equal(t, []any{true, uint64(most), 1.0}, []any{waiting.Waiting, waiting.Step - waiting.Confirmed, a.view.Alpha})

		p.SetLink(1, 0, netplay.Link{})
		p.frames(60)
		assert.InDelta(t, 60, a.Stats().Step-waiting.Step, 4)
		assert.Equal(t, []int{1, 1}, []int{a.world().Presses[0], b.world().Presses[0]})
	}
}

func TestOnlyASlowLinkGetsSecondCopiesOfPackets(t *testing.T) {
	for latency, want := range map[time.Duration]int{50 * time.Millisecond: 60, 100 * time.Millisecond: 80} {
		p := gather(t, 2, 1, netplay.Link{Latency: latency}, nil)
		p.frames(120)
		packets := 0
		p.Listen(1, func(from int, packet []byte) error {
			packets++
			return p.machines[1].Receive(from, packet)
		})
		p.frames(60)
		assert.InDelta(t, want, packets, 2, "packets in a second, at %v", latency)
	}
}

func TestThePingIsTheRoundTripEvenWhereTheGameWaits(t *testing.T) {
	for _, latency := range []time.Duration{25 * time.Millisecond, 110 * time.Millisecond, 310 * time.Millisecond} {
		p := gather(t, 2, 1, netplay.Link{Latency: latency, Loss: 0.1}, nil)
		p.frames(600)
		assert.InDelta(t, 2*latency, p.machines[0].Stats().Ping, float64(frame))
	}
}

func TestTheHandshakeNamesWhatDiffers(t *testing.T) {
	for want, edit := range map[string]func(*plan){
		`the rate is "60 Hz" here and "30 Hz" there`:           func(p *plan) { p.game.Hz = 30 },
		`the number of players is "2" here and "3" there`:      func(p *plan) { p.game.Players = 3 },
		`the seed is "7" here and "8" there`:                   func(p *plan) { p.config.Seed = 8 },
		`: the hash of the first state is`:                     func(p *plan) { p.setUp(func(w *world, _ game.Setup) { w.Sum++ }) },
		`"fire, move (stick)" here and "aim (position), fire,`: func(p *plan) { p.setUp(func(_ *world, s game.Setup) { s.BindPointer("aim") }) },
	} {
		p := gather(t, 2, 1, internet, func(p *plan) {
			if p.me == 1 {
				edit(p)
			}
		})
		p.frames(400)
		assert.ErrorContains(t, p.machines[0].Err(), want)
		for _, m := range p.machines {
			assert.ErrorContains(t, m.takeFailure(t), fmt.Sprint("player ", 1-m.me, " plays another game"))
			assert.Zero(t, m.Stats().Step)
		}
	}
}

func TestAGameThatCannotBePlayedOnlineIsRefused(t *testing.T) {
	bindMany := func(_ context.Context, setup game.Setup) (any, error) {
		for i := range 65 {
			setup.Input.Bind(fmt.Sprint(i), input.Space)
		}
		return nil, nil
	}
	opaque := func(context.Context, game.Setup) (any, error) { return []struct{ M sync.Map }{{}}, nil }
	for want, g := range map[string]game.Game[any, any]{
		"Game.Hz is 0":                  {Players: 3},
		"Game.Players is 5":             {Hz: 60, Players: 5},
		"Me is 2; it must be from 0 to": {Hz: 60, Players: 2},
		"binds 65 actions":              {Hz: 60, Players: 3, Initialize: bindMany},
		"cannot be copied":              {Hz: 60, Players: 3, Initialize: opaque},
	} {
		g.Update = func(s any, _ game.Frame) any { return s }
		online := netplay.For(game.Define("test", g))
		a, err := app.New(app.Config{Plugins: []app.Plugin{online}, Settings: []app.Setting{
			online.Configure(func(c *netplay.Config) { c.Me, c.Send = 2, func(int, []byte) {} }),
		}})
		if err == nil {
			err = a.Start(t.Context())
		}
		assert.ErrorContains(t, err, want)
	}
}

func TestAnalogValuesAndPositionsAreTheSameEverywhere(t *testing.T) {
	var aims [2]input.Vector
	p := gather(t, 2, 1, internet, func(p *plan) {
		p.setUp(func(_ *world, s game.Setup) { s.BindPointer("aim") })
		p.after(func(_ *world, f game.Frame) { aims[p.me] = f.Player(1).Vector("aim") })
	})
	b := p.machines[1]
	require.NoError(t, b.Input.Analog(input.GamepadLeftX, -0.777))
	require.NoError(t, b.Input.PointerMove(input.Contact{X: 1234.51, Y: 7}))
	p.frames(40)
	for _, m := range p.machines {
		stick := m.saw[len(m.saw)-1][1].stick
		assert.Equal(t, float64(int(b.Input.Action("move").Vector().X*128))/128, stick.X)
		assert.Equal(t, input.Vector{X: 1234.5, Y: 7}, aims[m.me])
	}
}

func TestWhatOnlyOneMachineKnowsFailsOnceByItsRule(t *testing.T) {
	for _, read := range []func(game.Frame){
		func(f game.Frame) { f.Input.Pointer() },
		func(f game.Frame) { f.Input.Text() },
		func(f game.Frame) { f.Input.Viewport() },
		func(f game.Frame) { f.AnyKey() },
		func(f game.Frame) { f.Cues.Muted() },
		func(f game.Frame) { f.Bind("late", input.KeyL) },
	} {
		p := gather(t, 2, 1, internet, func(p *plan) {
			p.after(func(_ *world, f game.Frame) {
				if f.Number == 20 {
					read(f)
				}
			})
		})
		for range 30 {
			p.machines[0].tap()
			p.frames(2)
		}
		for _, m := range p.machines {
			assert.Regexp(t, `in a match, .*\(in step 20\)`, m.takeFailure(t))
		}
	}
}

func TestACuePlaysOnceHoweverOftenItsStepRuns(t *testing.T) {
	p := gather(t, 2, 1, netplay.Link{Latency: 100 * time.Millisecond}, func(p *plan) {
		p.setUp(func(_ *world, s game.Setup) {
			tone := cues.Tone{Frequency: 440, Duration: time.Second}
			require.NoError(t, s.Cues.Define(t.Context(), cues.Sound{Name: "tick", Tone: tone}, cues.Sound{Name: "shot", Tone: tone}))
		})
		p.after(func(_ *world, f game.Frame) {
			f.Cues.Play("tick")
			if f.Player(1).Pressed("fire") {
				f.Cues.Play("shot")
			}
		})
	})
	a, heard := p.machines[0], map[string]uint64{}
	app.Require(a, cues.Plugin).OnCue(func(e cues.Event) { heard[e.Name]++ })
	p.frames(30)
	for range 20 {
		p.machines[1].tap()
		p.frames(3)
	}
	p.frames(30)
	assert.Greater(t, a.Stats().Repeated, uint64(60))
	assert.Equal(t, map[string]uint64{"tick": a.Stats().Step, "shot": 20}, heard)
}

func TestAQuitThatRestedOnAWrongPredictionDoesNotHappen(t *testing.T) {
	p := gather(t, 2, 1, netplay.Link{Latency: 100 * time.Millisecond}, func(p *plan) {
		p.after(func(w *world, f game.Frame) {
			if f.Number == 40 && w.Presses[1] == 0 || f.Number == 90 {
				f.Quit()
			}
		})
	})
	for p.machines[1].Stats().Step < 36 {
		p.frames(1)
	}
	p.machines[1].tap()
	p.finish()
	assert.Equal(t, uint64(90), p.machines[0].world().Steps)
	assert.Equal(t, p.machines[0].world(), p.machines[1].world())
}

func TestRestTheTimeScaleAndAShortPauseDoNotApply(t *testing.T) {
	p := gather(t, 2, 1, internet, func(p *plan) {
		p.game.AtRest = func(world) bool { return true }
		p.cfg.Settings = []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.SleepWhenIdle, c.IdleAfter = true, 0 })}
	})
	a, b := p.machines[0], p.machines[1]
	a.Time.SetScale(0)
	displays := []interface{ Run(time.Duration) int }{a.Display(60), b.Display(144)}
	run := func(d time.Duration) {
		for range d / time.Millisecond {
			p.Advance(time.Millisecond)
			for _, display := range displays {
				display.Run(time.Millisecond)
			}
		}
	}
	run(2 * time.Second)
	assert.InDelta(t, 110, a.Stats().Step, 5)
	b.Lifecycle.Push("menu")
	run(4500 * time.Millisecond)
	b.Lifecycle.Pop("menu")
	run(2 * time.Second)
	assert.InDelta(t, 235, a.Stats().Step, 10)
	assert.Empty(t, append(a.leavers, b.leavers...))
}

func TestADesyncIsReportedOnceWithinASecond(t *testing.T) {
	const wrong = 100
	p := gather(t, 3, 1, internet, func(p *plan) {
		p.after(func(w *world, f game.Frame) {
			if p.me == 2 && f.Number == wrong {
				w.Seed++
			}
		})
	})
	a, c := p.machines[0], p.machines[2]
	for a.Stats().Step < wrong+60 {
		p.frames(1)
	}
	require.Len(t, a.desyncs, 1)
	p.frames(300)
	assert.Equal(t, []any{uint64(105), 2}, []any{a.desyncs[0].Step, a.desyncs[0].Peer})
	assert.Equal(t, []game.Difference{{Path: "Seed", A: "7", B: "8"}}, game.Diff(a.desyncs[0].State.(world), c.desyncs[0].State.(world)))
	assert.Equal(t, uint64(105), c.desyncs[0].State.(world).Steps)
	for _, m := range p.machines {
		assert.Len(t, m.desyncs, 1)
		m.desyncs = nil
	}
}

func TestAStateThatIsSetOnOneMachineIsADesyncForOnError(t *testing.T) {
	p := gather(t, 2, 1, internet, nil)
	a, b := p.machines[0], p.machines[1]
	b.stopHearing()
	p.frames(60)
	a.tap()
	p.frames(2)
	b.session.SetState(world{Presses: []int{9, 9}})
	p.frames(60)
	assert.ErrorContains(t, b.takeFailure(t), "the state here differs from player 0's")
	require.Len(t, a.desyncs, 1)
	a.desyncs = nil
}

func TestAWarmMatchAllocatesNothing(t *testing.T) {
	p := gather(t, 3, 1, netplay.Link{Latency: 120 * time.Millisecond}, func(p *plan) { p.saw = make([][4]move, 0, 2000) })
	play := func() {
		p.machines[1].tap()
		p.frames(20)
	}
	for range 10 {
		play()
	}
	before := p.machines[0].Stats().Repeated
	assert.Zero(t, testing.AllocsPerRun(20, play))
	assert.Greater(t, p.machines[0].Stats().Repeated, before+100)
}
