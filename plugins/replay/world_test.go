package replay_test

import (
	"bytes"
	"context"
	"fmt"
	"hash/fnv"
	"log/slog"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	clockplugin "github.com/tactus/tactus/plugins/clock"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// world uses all that a recording must reproduce, and notes all that it sees.
type world struct {
	loop      *timeplugin.Loop
	lifecycle *lifecycle.Lifecycle
	clock     *clockplugin.Clock
	input     *input.Input
	schedule  *schedule.Scheduler
	steps     *fixedstep.World
	chat      *replay.Channel[string]

	log  []string
	seen map[string]int
	sum  uint64
}

var worldPlugin = app.Define("world", newWorld,
	timeplugin.Plugin, lifecycle.Plugin, clockplugin.Plugin, input.Plugin, schedule.Plugin, fixedstep.Plugin, replay.Plugin)

func (w *world) note(what string, detail any) {
	line := fmt.Sprintf("%s %+v: frame %d, uptime %v, wall %v", what, detail, w.loop.Snapshot().Number, w.loop.Uptime(), w.clock.FrameTime())
	w.log = append(w.log, line)
	w.seen[what]++
	h := fnv.New64a()
	fmt.Fprint(h, w.sum, line)
	w.sum = h.Sum64()
}

func newWorld(c *app.Context) (*world, error) {
	w := &world{
		loop: app.Require(c, timeplugin.Plugin), lifecycle: app.Require(c, lifecycle.Plugin), clock: app.Require(c, clockplugin.Plugin),
		input: app.Require(c, input.Plugin), schedule: app.Require(c, schedule.Plugin), steps: app.Require(c, fixedstep.Plugin),
		seen: make(map[string]int),
	}
	w.note("built", nil)
	c.OnStart(func(context.Context) error { w.note("started", nil); return nil })
	c.OnStop(func(context.Context) error { w.note("stopped", w.lifecycle.Reasons()); return nil })
	app.Require(c, replay.Plugin).AddChecksum(func() uint64 { return w.sum })
	w.chat = replay.NewChannel(app.Require(c, replay.Plugin), "chat", w.onChat)
	w.lifecycle.OnChange(w.onChange)
	w.clock.SetMoment(w.clock.FrameTime().Add(time.Second))
	w.clock.OnDue(func(due clockplugin.Due) {
		w.note(fmt.Sprint("due, paused ", w.loop.IsPaused()), due)
		w.setTimers("due")
		w.clock.SetMoment(due.Now.Add(700 * time.Millisecond))
	})
	w.watchInput()
	_, err := w.schedule.Cron("* * * * *", func(run schedule.CronRun) { w.note("cron", run) })
	return w, err
}

func (w *world) setTimers(why string) {
	for _, timeline := range []schedule.Timeline{schedule.Game, schedule.Real, schedule.Wall} {
		w.schedule.After(130*time.Millisecond, func() { w.note(fmt.Sprint(timeline, " timer"), why) }, schedule.On(timeline))
	}
}

func (w *world) onChat(text string) {
	w.note(fmt.Sprint("chat, paused ", w.loop.IsPaused()), text)
	w.setTimers("chat")
	w.lifecycle.Pop("menu")
}

func (w *world) onChange(change lifecycle.Change) {
	w.note("change", []any{change, w.loop.IsPaused()})
	w.setTimers("change")
	switch {
	case change.Reason == lifecycle.Background && change.Pushed:
		w.lifecycle.Push("menu")
	case change.Reason == lifecycle.Devtools:
		w.clock.SetMoment(w.clock.FrameTime().Add(-time.Second))
	}
}

func (w *world) watchInput() {
	jump, menu, blink := w.input.Bind("jump", input.Space), w.input.Bind("menu", input.Escape), w.input.Bind("blink", input.KeyB)
	move := w.input.BindStick("move", input.Stick{X: input.GamepadLeftX, Y: input.GamepadLeftY})
	w.loop.OnFrame(timeplugin.Layout, func(f timeplugin.Frame) {
		in := w.input.View
		w.note("frame", []any{f, jump.Presses(), jump.HeldFor(), move.Vector(), in.Pointer(), in.Wheel(), in.Viewport(), slices.Collect(in.Gestures())})
		if f.Uptime > 0 && f.Idle {
			w.seen["idle"]++
		}
		if menu.Pressed() {
			w.lifecycle.Push("menu")
		}
		if blink.Pressed() {
			w.lifecycle.Push("blink")
			w.lifecycle.Pop("blink")
			w.input.KeyDown(input.Space) // an on-screen button
		}
		if jump.Pressed() {
			w.runSteps(jump)
		}
	})
}

// runSteps steps only for a while, because a stepper keeps the loop awake.
func (w *world) runSteps(jump *input.Action) {
	reader := w.input.NewReader()
	remove, err := w.steps.Add(fixedstep.Stepper{Hz: 120, Step: func(s fixedstep.Step) {
		reader.Advance()
		w.note("step", []any{s, reader.Presses(jump), reader.Movement()})
	}})
	if err != nil {
		panic(err)
	}
	w.schedule.After(200*time.Millisecond, remove, schedule.On(schedule.Real))
}

func worldConfig() app.Config {
	return app.Config{Logger: slog.New(slog.DiscardHandler), Plugins: []app.Plugin{worldPlugin}, Settings: []app.Setting{
		timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.SleepWhenIdle, c.IdleAfter = true, 100*time.Millisecond }),
		input.Plugin.Configure(func(c *input.Config) { c.Width, c.Height = 320, 180 }),
	}}
}

// disturb does one thing of those that come from outside an app.
func disturb(tb testing.TB, a *tactustest.App, random *rand.Rand) {
	tb.Helper()
	key := []input.Key{input.Space, input.Space, input.Escape, input.KeyB}[random.IntN(4)]
	reason := []lifecycle.Reason{lifecycle.Background, lifecycle.Devtools}[random.IntN(2)]
	at := input.Contact{ID: random.IntN(2), X: random.Float64() * 800, Y: random.Float64() * 600}
	at.Device = input.Device(2 * at.ID)
	feed := func(err error) { require.NoError(tb, err) }
	things := []func(){
		func() { a.Input.KeyDown(key) },
		func() { a.Input.KeyUp(key) },
		func() { feed(a.Input.PointerDown(at, input.Primary)) },
		func() { feed(a.Input.PointerMove(at)) },
		func() { feed(a.Input.PointerUp(at, input.Primary)) },
		func() { feed(a.Input.Analog(input.GamepadLeftX, random.NormFloat64())) },
		func() { feed(a.Input.Scroll(0, at.Y)) },
		func() { feed(a.Input.Resize(at.X+1, at.Y+1, 1.5)) },
		func() { a.Input.ReleaseAll() },
		func() { a.Time.SetScale(float64(random.IntN(5)) / 3) },
		func() { a.Lifecycle.Push(reason) },
		func() { a.Lifecycle.Pop(lifecycle.Background); a.Lifecycle.Pop(lifecycle.Devtools) },
		func() { a.Lifecycle.Pop(reason); a.Lifecycle.Pop("menu") },
		func() { feed(app.Require(a, worldPlugin).chat.Send(fmt.Sprint(at))) },
		func() { a.Wall.Suspend(time.Duration(random.IntN(100)) * time.Second) },
		func() { a.Wall.Set(a.Wall.Now().Add(time.Duration(random.IntN(8)-3) * time.Second)) },
	}
	things[random.IntN(len(things))]()
}

// recordWorld runs a world on a jittery display, across the end of summer time.
func recordWorld(tb testing.TB, seed uint64, rounds int) (*world, []byte) {
	tb.Helper()
	paris, err := time.LoadLocation("Europe/Paris")
	require.NoError(tb, err)
	var recording bytes.Buffer
	cfg := replay.RecordTo(worldConfig(), &recording)
	cfg.Clock = tactustest.NewClock(time.Date(2025, time.October, 26, 0, 59, 55, 0, time.UTC).In(paris))
	a := tactustest.Start(tb, cfg)

	random := rand.New(rand.NewPCG(seed, 0))
	display := a.Display([]float64{0, 60, 144}[seed%3])
	display.Jitter, display.Work = 2*time.Millisecond, time.Millisecond
	for range rounds {
		for range 1 + random.IntN(3) {
			disturb(tb, a, random)
		}
		display.Run(time.Duration(random.ExpFloat64() * float64(200*time.Millisecond)))
	}
	disturb(tb, a, random)
	require.NoError(tb, a.Stop(context.Background()))
	return app.Require(a, worldPlugin), recording.Bytes()
}

func TestALiveRunPlaysBackToTheSameStateFrameForFrame(t *testing.T) {
	seen := make(map[string]int)
	for seed := range uint64(12) {
		live, recording := recordWorld(t, seed, 150)
		cfg := worldConfig()
		cfg.OnError = func(err error) { t.Error(err) }
		a, result, err := replay.Play(t.Context(), bytes.NewReader(recording), cfg)
		require.NotNil(t, a, err)

		played := app.Require(a, worldPlugin).log
		for i := range min(len(played), len(live.log)) {
			if live.log[i] != played[i] {
				from := max(0, i-4)
				require.Equal(t, live.log[from:i+1], played[from:i+1], "seed %d", seed)
			}
		}
		require.NoError(t, err)
		require.Len(t, played, len(live.log))
		frames := live.loop.Snapshot().Number
		assert.Equal(t, replay.Result{Frames: frames, Checked: frames}, result)
		for what, n := range live.seen {
			seen[what] += n
		}
	}
	for _, what := range []string{
		"step", "cron", "idle", "change", "game timer", "real timer", "wall timer",
		"due, paused true", "due, paused false", "chat, paused true", "chat, paused false",
	} {
		assert.Greater(t, seen[what], 10, what)
	}
}

func TestARunInRealTimePlaysBackToo(t *testing.T) {
	var recording bytes.Buffer
	cfg := replay.RecordTo(worldConfig(), &recording)
	cfg.Clock = systemClock{}
	a := tactustest.Start(t, cfg)
	for _, act := range []func(){
		func() { a.Input.KeyDown(input.Space) },
		func() { a.Lifecycle.Push(lifecycle.Devtools) },
		func() { a.Lifecycle.Pop(lifecycle.Devtools) },
	} {
		act()
		ctx, cancel := context.WithTimeout(t.Context(), 80*time.Millisecond)
		require.NoError(t, a.Time.Run(ctx))
		cancel()
	}
	require.NoError(t, a.Stop(t.Context()))

	played, _, err := replay.Play(t.Context(), &recording, worldConfig())
	require.NoError(t, err)
	assert.Equal(t, app.Require(a, worldPlugin).log, app.Require(played, worldPlugin).log)
}

type systemClock struct{}

func (systemClock) Now() time.Time { return time.Now() }
