package replay_test

import (
	"fmt"
	"hash/fnv"
	"log/slog"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// clockwork runs one scene, and hashes all that happens in it with its frame.
type clockwork struct {
	ctx   *app.Context
	loop  *timeplugin.Loop
	plain *schedule.Scheduler
	root  *scope.Scope
	sum   uint64
	notes int
	call  func(int) // what the host calls between ticks
}

func (w *clockwork) note(what ...any) {
	h := fnv.New64a()
	fmt.Fprint(h, w.sum, w.loop.Frame().Number, what)
	w.sum, w.notes = h.Sum64(), w.notes+1
}

func (w *clockwork) noter(word string) func() { return func() { w.note(word) } }

func (w *clockwork) chain(word string, after func(func())) {
	var again func()
	again = func() { w.note(word); after(again) }
	after(again)
}

func (w *clockwork) stepper(s fixedstep.Stepper) {
	s.After = func(b fixedstep.Batch) { w.note(b) }
	_, err := app.Require(w.ctx, fixedstep.Plugin).Add(s)
	w.ctx.Report("stepper", err)
}

// Each scene depends on a rule of time that version 3 changed. Its file in testdata
// was recorded by 15665e6, on demand, with stalls, a pause and a long sleep.
var oldScenes = map[string]func(*clockwork){
	"order": func(w *clockwork) {
		_, _ = w.root.Cycle(schedule.Every(108*time.Millisecond), func(run schedule.Run) { w.note(run) })
		w.root.New("hud", scope.RealTime()).After(time.Millisecond, w.noter("hud"))
		w.root.After(102*time.Millisecond, w.noter("scope"))
		w.plain.After(110*time.Millisecond, w.noter("later"))
		w.plain.After(105*time.Millisecond, w.noter("sooner"))
	},
	"chains": func(w *clockwork) {
		hud := w.root.New("hud", scope.RealTime())
		w.chain("plain", func(fn func()) { w.plain.After(110*time.Millisecond, fn) })
		w.chain("hud", func(fn func()) { hud.After(70*time.Millisecond, fn) })
		w.root.After(205*time.Millisecond, func() {
			level := w.root.New("level")
			w.root.SetScale(0.5)
			level.After(10*time.Millisecond, func() { w.note(level.Elapsed(), w.root.Elapsed()) })
		})
	},
	"effect": func(w *clockwork) {
		_, _ = w.plain.Effect(schedule.Every(100*time.Millisecond), 500*time.Millisecond, func(run schedule.Run) { w.note(run) })
	},
	"realtime": func(w *clockwork) {
		w.root.New("hud", scope.RealTime()).OnFrame(timeplugin.Render, func(f timeplugin.Frame) { w.note(f) })
	},
	"steps": func(w *clockwork) {
		w.stepper(fixedstep.Stepper{Hz: 1000})
		w.stepper(fixedstep.Stepper{Hz: 50})
		w.stepper(fixedstep.Stepper{Hz: 240, Step: func(s fixedstep.Step) {
			if w.note(s); s.Number == 601 {
				w.loop.SetScale(0)
			}
		}})
	},
	"pause": func(w *clockwork) {
		app.Require(w.ctx, lifecycle.Plugin).OnChange(func(c lifecycle.Change) { w.note(c) })
		resume := w.loop.NewSignal("resume", w.loop.Resume)
		w.plain.After(100*time.Millisecond, func() { w.loop.Pause(); resume.RaiseAfter(200 * time.Millisecond) })
	},
	"call": func(w *clockwork) {
		var record func(int)
		w.call = func(n int) {
			record(n)
			toast := w.root.New("toast", scope.RealTime())
			toast.After(200*time.Millisecond, func() { w.note(toast.Elapsed()) })
			w.plain.After(300*time.Millisecond, w.noter("real"), schedule.On(schedule.Real))
			w.plain.After(400*time.Millisecond, w.noter("wall"), schedule.On(schedule.Wall))
			w.loop.KeepAwake()
		}
		record = replay.RecordCalls(app.Require(w.ctx, replay.Plugin), "toast", w.call)
	},
}

func clockworkConfig(scene func(*clockwork)) (app.Config, *clockwork) {
	w := &clockwork{call: func(int) {}}
	plugin := app.Define("clockwork", func(c *app.Context) (*clockwork, error) {
		w.ctx, w.loop = c, app.Require(c, timeplugin.Plugin)
		w.plain, w.root = app.Require(c, schedule.Plugin), app.Require(c, scope.Plugin)
		app.Require(c, replay.Plugin).AddChecksum(func() uint64 { return w.sum })
		scene(w)
		return w, nil
	}, timeplugin.Plugin, lifecycle.Plugin, schedule.Plugin, scope.Plugin, fixedstep.Plugin, replay.Plugin)
	return app.Config{Logger: slog.New(slog.DiscardHandler), Plugins: []app.Plugin{plugin}, Settings: []app.Setting{
		timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.SleepWhenIdle, c.IdleAfter = true, 600*time.Millisecond }),
	}}, w
}

func TestVersionTwoPlaysByItsOwnRulesOfTime(t *testing.T) {
	for name, scene := range oldScenes {
		cfg, w := clockworkConfig(scene)
		_, result, err := replay.PlayFile(t.Context(), "testdata/v2-time-"+name+".replay", cfg)
		require.NoError(t, err, name)
		assert.Equal(t, result.Frames, result.Checked, name)
		assert.Greater(t, w.notes, 1, name)
	}
}

// These runs were recorded by 15665e6. In each, one of the rarer old rules decides in which
// frame a callback runs: for tracks and waits that begin between ticks, and for the timers
// of a scope whose rate changes.
func TestRandomRunsOfVersionTwoPlayCallbackForCallback(t *testing.T) {
	paths, err := filepath.Glob("testdata/v2-restless-*.replay")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		_, result, err := replay.PlayFile(t.Context(), path, onDemand(defineRestless(0)))
		require.NoError(t, err, path)
		assert.Greater(t, result.Checked, uint64(50), path)
	}
}
