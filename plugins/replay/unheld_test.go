package replay_test

import (
	"context"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/adaptive"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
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

// unrecordable has a scene for each thing that a recording cannot hold, by the words that name it.
func unrecordable(t *testing.T) map[string]scene {
	t.Helper()
	settle := func(a *tactustest.App, _ *tally) {
		require.NoError(t, app.Require(a, schedule.Plugin).Settle(t.Context()))
	}
	return map[string]scene{
		"functions that a host or another goroutine posted": {build: func(p *tally) {
			p.poke = func() { require.NoError(t, p.loop.Post(p.noter(1))) }
		}},
		`when the signal "bell" rang`: {build: func(p *tally) { p.poke = p.loop.NewSignal("bell", p.noter(1)).Raise }},
		`the values that came from outside to the inbox "mail"`: {build: func(p *tally) {
			inbox := timeplugin.NewInbox(p, "mail", 1, p.note)
			p.poke = func() { inbox.Put(1) }
		}},
		"tasks that a host or another goroutine sent": {build: func(p *tally) {
			p.poke = func() { require.NoError(t, app.Require(p, schedule.Plugin).Send("key", p.noter(1))) }
		}},
		"the results of off-loop work": {act: settle, build: func(p *tally) {
			p.loop.Once(timeplugin.Animate, func(timeplugin.Frame) {
				_, err := schedule.Go(app.Require(p, schedule.Plugin), func(context.Context) (int64, error) { return 1, nil }, func(n int64, _ error) { p.note(n) })
				require.NoError(t, err)
			})
		}},
		"off-loop work": {act: settle, build: func(p *tally) {
			_, err := app.Require(p, schedule.Plugin).BackgroundCycle(schedule.EveryFrame(), func(context.Context, schedule.Run) error { return nil })
			require.NoError(t, err)
		}},
		"when the assets of LoadInBackground arrived": {
			live: []app.Setting{assets.Plugin.Configure(func(c *assets.Config) { c.FS = fstest.MapFS{"level": {}} })},
			build: func(p *tally) {
				p.loop.Once(timeplugin.Animate, func(timeplugin.Frame) {
					app.Require(p, assets.Plugin).LoadInBackground(func(error) { p.note(1) }, assets.Bytes("level", new([]byte)))
				})
			},
		},
		"the fixed step's worker": {
			live: []app.Setting{fixedstep.Plugin.Configure(func(c *fixedstep.Config) { c.Mode = fixedstep.Worker })},
			build: func(p *tally) {
				_, err := app.Require(p, fixedstep.Plugin).Add(fixedstep.Stepper{Hz: 60, Step: func(fixedstep.Step) {}})
				require.NoError(t, err)
			},
		},
		"a change of bindings or layers from outside": {build: func(p *tally) {
			p.poke = func() { app.Require(p, input.Plugin).Bind("jump", input.Space) }
		}},
		"budgeted work that was added from outside": {build: func(p *tally) {
			p.poke = func() { app.Require(p, budget.Plugin).Add(func() bool { p.note(1); return true }) }
		}},
		"the results of Clock.Now": {build: func(p *tally) {
			p.eachFrame(func() {
				p.work(time.Millisecond)
				p.note(app.Require(p, clockplugin.Plugin).Now().UnixNano() - app.Require(p, clockplugin.Plugin).FrameTime().UnixNano())
			})
		}},
		"the reading that Clock.Poke or Advance took inside a callback": {build: func(p *tally) {
			p.eachFrame(func() { app.Require(p, clockplugin.Plugin).Advance(time.Hour) })
		}},
		"the jumps that OnJump heard": {
			build: func(p *tally) { app.Require(p, clockplugin.Plugin).OnJump(func(clockplugin.Jump) { p.note(1) }) },
			act:   func(a *tactustest.App, _ *tally) { a.Wall.Set(a.Wall.Now().Add(time.Hour)) },
		},
		"the results of Loop.Rate": {build: func(p *tally) { p.eachFrame(func() { p.note(int64(p.loop.Rate().FPS)) }) }},
		"the changes that OnRate heard": {build: func(p *tally) {
			p.loop.OnRate(func(timeplugin.RateChange) { p.note(1) })
			p.poke = func() { _, _ = p.loop.SetRate(30) }
		}},
		"the readings that OnThermal heard": {build: func(p *tally) {
			p.loop.OnThermal(func(adaptive.Thermal) { p.note(1) })
			p.poke = func() { p.loop.ReportThermal(adaptive.Thermal{Status: adaptive.ThermalSevere}) }
		}},
		"the times that Loop.Measure heard": {build: func(p *tally) {
			p.eachFrame(func() { p.work(time.Millisecond) })
			p.loop.Measure(func(m timeplugin.Measurement) { p.note(int64(m.Work)) })
		}},
		"the times that the fixed step's Measure heard": {build: func(p *tally) {
			world := app.Require(p, fixedstep.Plugin)
			_, err := world.Add(fixedstep.Stepper{Hz: 60, Step: func(fixedstep.Step) {}})
			require.NoError(t, err)
			world.Measure(func(fixedstep.Measurement) {})
		}},
		"pause reasons that were read before OnChange had heard of them": {
			build: func(p *tally) {
				p.loop.OnFrame(timeplugin.Render, func(timeplugin.Frame) { p.note(int64(len(app.Require(p, lifecycle.Plugin).Reasons()))) })
			},
			act: func(a *tactustest.App, _ *tally) {
				driver, err := a.Time.Attach(timeplugin.Host{})
				require.NoError(t, err)
				defer driver.Detach()
				driver.Update(a.Wall.Now())
				a.Lifecycle.Push(lifecycle.Background)
				driver.Render()
				a.Lifecycle.Pop(lifecycle.Background)
			},
		},
		"the setting `input.LongPress` at `the default` (it was `1s`)": {
			build:  func(*tally) {},
			live:   []app.Setting{input.Plugin.Configure(func(c *input.Config) { c.LongPress = time.Second })},
			played: []app.Setting{},
		},
	}
}

func TestAPlaybackNamesWhatItsRecordingDoesNotHold(t *testing.T) {
	for want, s := range unrecordable(t) {
		t.Run(want, func(t *testing.T) {
			if o := s.run(t); o.err != nil {
				require.ErrorAs(t, o.err, new(*replay.DivergedError))
				assert.ErrorContains(t, o.err, want, "a divergence keeps the hint")
			}
			s.noChecksum = true
			o := s.run(t)
			require.NoError(t, o.err)
			assert.Contains(t, o.Unrecorded, want)
			assert.Contains(t, o.String(), want)
		})
	}
}

func TestWhatAHostsOverlayReadsIsNoPartOfThePlayback(t *testing.T) {
	_, recording := recordDiary(t, app.Config{}, frames(3))
	player, a := startPlayer(t, recording, diaryConfig())
	reads := 0
	a.Time.Measure(func(timeplugin.Measurement) {
		seam.Of(a.App).Playback.AsTool(func() { reads += int(a.Time.Rate().FPS) / 60 })
	})
	require.NoError(t, player.Run(t.Context()))
	assert.Equal(t, 3, reads)
	assert.Empty(t, player.Result().Unrecorded)
}

func TestWhatNobodyCanSeeComingIsFoundByTheChecksum(t *testing.T) {
	runs := int64(0)
	for name, s := range map[string]scene{
		"a global, time.Now or a map's order": {build: func(p *tally) { p.eachFrame(func() { runs++; p.note(runs) }) }},
		"a host that reaches into the state":  {build: func(p *tally) { p.poke = p.noter(1) }},
		"after the last frame": {build: func(p *tally) {
			p.eachFrame(func() {
				if p.loop.Frame().Number == 12 {
					require.NoError(t, p.loop.Post(func() { runs++; p.note(runs) }))
				}
			})
		}},
	} {
		require.ErrorContains(t, s.run(t).err, "the state depends on something that is not recorded", name)
		s.noChecksum = true
		assert.Contains(t, s.run(t).String(), "nothing was checked, so the state may not be the recorded one", name)
	}
}
