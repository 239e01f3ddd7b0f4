package replay_test

import (
	"bytes"
	"context"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/assets"
	"github.com/tactus/tactus/plugins/budget"
	clockplugin "github.com/tactus/tactus/plugins/clock"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// tally is an app whose state is a list of numbers, which is also its checksum.
type tally struct {
	*app.Context

	loop   *timeplugin.Loop
	replay *replay.Replay
	state  []int64
	poke   func() // what the scene leaves for the outside to call
}

func (p *tally) note(n int64) { p.state = append(p.state, n) }

func (p *tally) noter(n int64) func() { return func() { p.note(n) } }

func (p *tally) noteIf(happened bool) {
	if p.note(0); happened {
		p.state[len(p.state)-1] = 1
	}
}

func (p *tally) eachFrame(fn func()) {
	p.loop.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { fn() })
}

// work lets time pass in a live run, and none in its playback.
func (p *tally) work(d time.Duration) {
	if clock, ok := p.Clock().(*tactustest.Clock); ok && !p.replay.IsPlaying() {
		clock.Advance(d)
	}
}

// scene is a run of a tally.
type scene struct {
	build        func(*tally)
	act          func(*tactustest.App, *tally) // between frames; unset, it calls poke
	live, played []app.Setting
	noChecksum   bool
}

// outcome is how a scene's playback compares with its live run.
type outcome struct {
	replay.Result

	live, played []int64
	err          error
}

func (s scene) plugin() *app.Def[*tally, struct{}] {
	return app.Define("tally", func(c *app.Context) (*tally, error) {
		p := &tally{Context: c, loop: app.Require(c, timeplugin.Plugin), replay: app.Require(c, replay.Plugin), poke: func() {}}
		if !s.noChecksum {
			p.replay.AddChecksum(func() (sum uint64) {
				for _, n := range p.state {
					sum = sum*31 + uint64(n) + 1
				}
				return sum
			})
		}
		s.build(p)
		return p, nil
	}, timeplugin.Plugin, replay.Plugin, lifecycle.Plugin, input.Plugin, clockplugin.Plugin,
		schedule.Plugin, budget.Plugin, fixedstep.Plugin, anim.Plugin, assets.Plugin)
}

func (s scene) run(t *testing.T) outcome {
	t.Helper()
	var recording bytes.Buffer
	plugin := s.plugin()
	cfg := app.Config{Plugins: []app.Plugin{plugin}, Settings: s.live, Logger: slog.New(slog.DiscardHandler)}
	a := tactustest.Start(t, replay.RecordTo(cfg, &recording))
	live := app.Require(a, plugin)
	if a.Frames(2); s.act != nil {
		s.act(a, live)
	} else {
		live.poke()
	}
	a.Frames(10)
	require.NoError(t, a.Stop(context.Background()))

	if cfg.OnError = func(err error) { t.Error(err) }; s.played != nil {
		cfg.Settings = s.played
	}
	played, result, err := replay.Play(t.Context(), &recording, cfg)
	require.NotNil(t, played, err)
	return outcome{result, live.state, app.Require(played, plugin).state, err}
}

// mustPlay returns the state, which must be the same live and in playback.
func (s scene) mustPlay(t *testing.T) []int64 {
	t.Helper()
	o := s.run(t)
	require.NoError(t, o.err)
	require.Equal(t, o.live, o.played)
	require.NotEmpty(t, o.live)
	return o.live
}

func (s scene) mustHoldAll(t *testing.T) []int64 {
	t.Helper()
	require.Empty(t, s.run(t).Unrecorded)
	return s.mustPlay(t)
}

func TestBudgetedWorkPlaysCallForCall(t *testing.T) {
	build := func(p *tally) {
		for i, priority := range []budget.Priority{budget.Normal, budget.Normal, budget.Urgent, budget.Background} {
			left := 10 * (i + 1)
			app.Require(p, budget.Plugin).Add(func() bool {
				p.note(100*int64(p.loop.Frame().Number) + int64(i))
				p.work(time.Duration(i+1) * time.Millisecond)
				left--
				return left == 0
			}, budget.At(priority))
		}
	}
	assert.Less(t, len(scene{build: build}.mustHoldAll(t)), 100, "not all of it fitted")

	scene{build: build, act: func(a *tactustest.App, p *tally) {
		driver, err := a.Time.Attach(timeplugin.Host{Presents: true})
		require.NoError(t, err)
		defer driver.Detach()
		before := len(p.state)
		for range 40 {
			driver.Tick(a.Wall.Now())
			app.Require(a, budget.Plugin).Offer(12 * time.Millisecond)
			a.Wall.Advance(2 * time.Millisecond)
		}
		require.Greater(t, len(p.state), before+10)
	}}.mustHoldAll(t)
}

func TestTimeLeftPlaysAsItWasRead(t *testing.T) {
	left := scene{build: func(p *tally) {
		p.eachFrame(func() {
			p.note(int64(p.loop.TimeLeft()))
			p.work(5 * time.Millisecond)
			p.note(int64(p.loop.TimeLeft()))
		})
	}}.mustHoldAll(t)
	assert.Equal(t, int64(5*time.Millisecond), left[0]-left[1])
}

func TestWhatARecordedCallPostsKeepsItsPlace(t *testing.T) {
	state := scene{build: func(p *tally) {
		messages := replay.NewChannel(p.replay, "messages", p.note)
		ring := p.loop.NewSignal("ring", p.noter(4))
		var record func(int64)
		call := func(n int64) {
			record(n)
			require.NoError(t, p.loop.Post(p.noter(n)))
			ring.RaiseAfter(50 * time.Millisecond)
		}
		record = replay.RecordCalls(p.replay, "call", call)
		p.eachFrame(p.noter(0))
		p.poke = func() {
			call(1)
			require.NoError(t, messages.Send(2))
			call(3)
		}
	}}.mustHoldAll(t)
	assert.Equal(t, []int64{1, 2, 3, 4}, slices.DeleteFunc(state, func(n int64) bool { return n == 0 }))
}

func TestAPostOrAMessageThatWasRefusedIsRefusedInPlayback(t *testing.T) {
	state := scene{
		live: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.MaxPosts = 4 })},
		build: func(p *tally) {
			messages := replay.NewChannel(p.replay, "messages", func(struct{}) {})
			p.loop.Once(timeplugin.Animate, func(timeplugin.Frame) {
				for range 3 {
					_ = messages.Send(struct{}{}) // In playback these take no room in the queue.
				}
				p.noteIf(p.loop.Post(func() {}) == nil)
				p.noteIf(p.loop.Post(func() {}) == nil)
				p.noteIf(messages.Send(struct{}{}) == nil)
			})
		},
	}.mustHoldAll(t)
	assert.Equal(t, []int64{1, 0, 0}, state)
}

func TestWhatStopRunsAndRefusesPlaysBack(t *testing.T) {
	state := scene{
		build: func(p *tally) {
			last := p.loop.NewSignal("last", p.noter(7))
			inbox := timeplugin.NewInbox(p, "inbox", 4, p.note)
			messages := replay.NewChannel(p.replay, "messages", p.note)
			p.eachFrame(func() {
				if p.loop.Frame().Number == 12 {
					require.NoError(t, p.loop.Post(func() {
						last.RaiseAfter(0)
						p.noteIf(p.loop.Post(p.noter(8)) == nil)
						p.noteIf(inbox.Send(9) == nil)
						p.noteIf(messages.Send(10) == nil)
						p.noteIf(app.Require(p, schedule.Plugin).Send("key", p.noter(11)) == nil)
						_, err := app.Require(p, schedule.Plugin).Cycle(schedule.EveryFrame(), func(schedule.Run) {})
						p.noteIf(err == nil)
						_, err = app.Require(p, fixedstep.Plugin).Add(fixedstep.Stepper{Hz: 60, Step: func(fixedstep.Step) {}})
						p.noteIf(err == nil)
					}))
				}
			})
		},
	}.mustHoldAll(t)
	assert.Equal(t, []int64{0, 0, 0, 1, 0, 0, 7, 11}, state)
}

func TestSignalsThatAreMadeInAnotherOrderAreNamed(t *testing.T) {
	for _, noChecksum := range []bool{false, true} {
		o := scene{noChecksum: noChecksum, build: func(p *tally) {
			names := []string{"a", "bb"}
			if p.replay.IsPlaying() {
				slices.Reverse(names)
			}
			for _, name := range names {
				p.eachFrame(p.loop.NewSignal(name, p.noter(int64(len(name)))).Raise)
			}
		}}.run(t)
		require.ErrorContains(t, o.err, `the signals "a", "bb" rang as "bb", "a"; make signals in the same order`)
	}
}

func TestReducedMotionPlaysBack(t *testing.T) {
	state := scene{build: func(p *tally) {
		animator := app.Require(p, anim.Plugin)
		p.eachFrame(func() { p.noteIf(animator.ReducedMotion()) })
		p.poke = func() { animator.SetReducedMotion(true) }
	}}.mustHoldAll(t)
	assert.Equal(t, []int64{0, 0, 1}, state[:3])
}
