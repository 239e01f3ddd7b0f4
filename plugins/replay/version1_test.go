package replay_test

import (
	"context"
	"fmt"
	"hash/fnv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	clockplugin "github.com/tactus/tactus/plugins/clock"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// The files testdata/v1-*.replay were recorded from the apps below by the last
// release that wrote version 1. Neither the files nor the apps may change.

// busyPlugin sums up its frames, steps, timers, pauses, messages and input.
var busyPlugin = app.Define("busy", func(c *app.Context) (*replay.Channel[string], error) {
	loop, clock, in := app.Require(c, timeplugin.Plugin), app.Require(c, clockplugin.Plugin), app.Require(c, input.Plugin)
	reasons, timers, r := app.Require(c, lifecycle.Plugin), app.Require(c, schedule.Plugin), app.Require(c, replay.Plugin)
	sum := fnv.New64a()
	note := func(what ...any) { fmt.Fprintln(sum, loop.Uptime(), clock.FrameTime().UnixNano(), what) }
	setTimers := func() {
		for _, timeline := range []schedule.Timeline{schedule.Game, schedule.Real, schedule.Wall} {
			timers.After(130*time.Millisecond, func() { note(int(timeline)) }, schedule.On(timeline))
		}
	}
	r.AddChecksum(sum.Sum64)
	reasons.OnChange(func(c lifecycle.Change) { note(c.Reason, c.Pushed); setTimers() })
	clock.SetMoment(clock.FrameTime().Add(time.Second))
	clock.OnDue(func(due clockplugin.Due) { note("due"); clock.SetMoment(due.Now.Add(700 * time.Millisecond)) })
	jump, menu := in.Bind("jump", input.Space), in.Bind("menu", input.Escape)
	loop.OnFrame(timeplugin.Layout, func(f timeplugin.Frame) {
		note(f.Number, f.Delta, f.Elapsed, f.Idle, jump.Presses(), jump.Held(), in.Pointer().X, in.Wheel().Y)
		if menu.Pressed() {
			reasons.Push("menu")
		}
		if jump.Pressed() {
			remove, _ := app.Require(c, fixedstep.Plugin).Add(fixedstep.Stepper{Hz: 120, Step: func(fixedstep.Step) { note("step") }})
			timers.After(100*time.Millisecond, remove, schedule.On(schedule.Real))
		}
	})
	_, err := timers.Cron("* * * * *", func(schedule.CronRun) { note("cron") })
	return replay.NewChannel(r, "chat", func(text string) { note(text); setTimers(); reasons.Pop("menu") }), err
}, timeplugin.Plugin, lifecycle.Plugin, clockplugin.Plugin, input.Plugin, schedule.Plugin, fixedstep.Plugin, replay.Plugin)

// restingGame counts its steps, of which version 1 gave it none at scale 0.
var restingGame = game.Define("resting", game.Game[uint64, any]{
	Hz:     60,
	Update: func(steps uint64, _ game.Frame) uint64 { return steps + 1 },
	AtRest: func(uint64) bool { return true },
})

var restingSum = app.Define("resting-sum", func(c *app.Context) (struct{}, error) {
	app.Require(c, replay.Plugin).AddChecksum(app.Require(c, restingGame).State)
	return struct{}{}, nil
}, restingGame, replay.Plugin)

func playFixture(ctx context.Context, name string, plugin app.Plugin) (replay.Result, error) {
	_, result, err := replay.PlayFile(ctx, "testdata/v1-"+name+".replay", app.Config{Plugins: []app.Plugin{plugin}})
	return result, err
}

func TestEveryChecksumOfABusyVersionOneFileAgrees(t *testing.T) {
	result, err := playFixture(t.Context(), "busy", busyPlugin)
	require.NoError(t, err)
	assert.Equal(t, replay.Result{Frames: 213, Checked: 213}, result)
}

func TestAVersionOneFileThatDependedOnAFaultSaysWhoRecordedIt(t *testing.T) {
	result, err := playFixture(t.Context(), "resting", restingSum)
	require.ErrorAs(t, err, new(*replay.DivergedError))
	require.ErrorContains(t, err, "an earlier version of tactus recorded it")
	assert.Equal(t, replay.Result{Frames: 3, Checked: 2}, result)
}
