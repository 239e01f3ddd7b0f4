package tactustest_test

import (
	"context"
	"fmt"
	"testing"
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
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// restingGame rests while its state is true.
func restingGame(name string, hz float64) *app.Def[*game.Session[bool, *int], game.Config[*int]] {
	return game.Define(name, game.Game[bool, *int]{
		Hz:         hz,
		Initialize: func(context.Context, game.Setup) (bool, error) { return true, nil },
		Update:     func(resting bool, _ game.Frame) bool { return resting },
		AtRest:     func(resting bool) bool { return resting },
	})
}

var chess, pong = restingGame("chess", 0), restingGame("pong", 60)

func play(def *app.Def[*game.Session[bool, *int], game.Config[*int]]) func(*tactustest.App) func() {
	return func(a *tactustest.App) func() {
		app.Require(a, def).SetState(false)
		return func() { app.Require(a, def).SetState(true) }
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func blink() {}

func onMessage(a *tactustest.App) (end func()) { a.Time.Wake(); return blink }

func markDirty(a *tactustest.App) (end func()) { a.Time.RequestFrame(); return blink }

func download(a *tactustest.App) (end func()) { return a.Time.KeepAwake() }

func cancel(t schedule.Timer) func() { return func() { t.Cancel() } }

// causes has each thing that Why can list, and begins it.
var causes = []struct {
	why    string
	asleep bool
	lasts  bool // through frames, until it is ended
	begin  func(*tactustest.App) (end func())
}{
	{why: `hold "tactustest_test.download"`, lasts: true, begin: download},
	{why: `wake "tactustest_test.onMessage"`, begin: onMessage},
	{why: `request "tactustest_test.markDirty"`, begin: markDirty},
	{why: `post "tactustest_test.blink"`, begin: func(a *tactustest.App) func() { return must(blink, a.Time.Post(blink)) }},
	{why: `callback "measure"`, begin: func(a *tactustest.App) func() {
		a.Time.Once(timeplugin.Layout, func(timeplugin.Frame) {}, timeplugin.Named("measure"))
		return blink
	}},
	{why: `callback "relayout"`, begin: func(a *tactustest.App) func() {
		a.Time.OnDemand(timeplugin.Layout, func(timeplugin.Frame) {}, timeplugin.Named("never requested"))
		request, _ := a.Time.OnDemand(timeplugin.Layout, func(timeplugin.Frame) {}, timeplugin.Named("relayout"))
		request()
		return blink
	}},
	{why: `callback "hud"`, begin: func(a *tactustest.App) func() {
		a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) {}, timeplugin.Named("hud"))
		return blink
	}},
	{why: `signal "poll" in 1m0s`, asleep: true, begin: func(a *tactustest.App) func() {
		s := a.Time.NewSignal("poll", a.Time.Wake)
		s.RaiseAfter(time.Minute)
		return s.Cancel
	}},
	{why: `signal "mail"`, begin: func(a *tactustest.App) func() {
		timeplugin.NewInbox(a, "mail", 1, func(int) { a.Time.RequestFrame() }).Put(1)
		return blink
	}},
	{why: `animation "fade"`, lasts: true, begin: func(a *tactustest.App) func() {
		s := app.Require(a, scope.Plugin).New("dialog")
		app.Require(a, anim.Plugin).Play(s, anim.Named("fade", anim.To(new(float64), 1, time.Minute, motion.Linear)))
		return s.Close
	}},
	{why: `stepper "physics"`, lasts: true, begin: func(a *tactustest.App) func() {
		return must(app.Require(a, fixedstep.Plugin).Add(fixedstep.Stepper{Name: "physics", Hz: 60, Step: func(fixedstep.Step) {}}))
	}},
	{why: `game "chess"`, lasts: true, begin: play(chess)},
	{why: `game "pong"`, lasts: true, begin: play(pong)},
	{why: `timer "tactustest_test.blink" in 1m0s`, asleep: true, begin: func(a *tactustest.App) func() {
		return cancel(app.Require(a, schedule.Plugin).After(time.Minute, blink))
	}},
	{why: `cycle "autosave" in 1m0s`, asleep: true, begin: func(a *tactustest.App) func() {
		return cancel(must(app.Require(a, schedule.Plugin).Cycle(schedule.Every(time.Minute), func(schedule.Run) {}, schedule.Named("autosave"))))
	}},
	{why: `task "save"`, begin: func(a *tactustest.App) func() {
		return must(blink, app.Require(a, schedule.Plugin).Send("save", blink))
	}},
	{why: `work "index"`, lasts: true, begin: func(a *tactustest.App) func() {
		w := app.Require(a, budget.Plugin).Add(func() bool { a.Wall.Advance(time.Millisecond); return false }, budget.Named("index"))
		return func() { w.Cancel() }
	}},
	{why: `held input "thrust"`, lasts: true, begin: func(a *tactustest.App) func() {
		a.Input.Bind("thrust", input.Space)
		a.Input.KeyDown(input.Space)
		return func() { a.Input.KeyUp(input.Space) }
	}},
	{why: `pause "menu"`, asleep: true, begin: func(a *tactustest.App) func() {
		a.Lifecycle.Push("menu")
		return func() { a.Lifecycle.Pop("menu") }
	}},
}

func onDemand() app.Config {
	return app.Config{Plugins: []app.Plugin{anim.Plugin, budget.Plugin, chess, pong}, Settings: []app.Setting{tactus.OnDemand()}}
}

func TestWhyNamesEachCauseUntilItHasEnded(t *testing.T) {
	for _, c := range causes {
		t.Run(c.why, func(t *testing.T) {
			for _, hosted := range []bool{false, true} {
				a := tactustest.Start(t, onDemand())
				run := a.Advance
				if hosted {
					display := a.Display(60)
					run = func(d time.Duration) { display.Run(d) }
				}
				run(time.Second)
				require.Empty(t, a.Time.Why())

				end := c.begin(a)
				if c.lasts {
					run(time.Second)
				}
				assert.Equal(t, "["+c.why+"]", fmt.Sprint(a.Time.Why()), "hosted: %v", hosted)
				end()
				run(time.Second)
				assert.Empty(t, a.Time.Why(), "hosted: %v", hosted)
				a.AssertAsleep()
			}
		})
	}
}

func TestAssertAsleepFailsJustWhenAFrameWouldRun(t *testing.T) {
	for _, c := range causes {
		frames := 0
		failures := verdictsOf(t, func(tb testing.TB) { //nolint:thelper // a test's body
			a := tactustest.Start(tb, onDemand())
			display := a.Display(60)
			display.Run(time.Second)
			defer c.begin(a)()
			if c.lasts {
				display.Run(time.Second)
			}
			a.AssertAsleep()
			frames = display.Run(time.Second)
		})
		if assert.Equal(t, c.asleep, frames == 0, c.why); c.asleep {
			assert.Empty(t, failures)
		} else {
			assert.Equal(t, []string{"tactustest: the loop is not asleep:\n\t" + c.why}, failures)
		}
	}
}

func TestAssertAsleepNamesAConfigThatNeverSleeps(t *testing.T) {
	failures := verdictsOf(t, func(tb testing.TB) { tactustest.Start(tb, app.Config{}).AssertAsleep() }) //nolint:thelper // a test's body
	require.Len(t, failures, 1)
	assert.Contains(t, failures[0], "add the setting tactus.OnDemand()")
}

func TestWhyNamesWhatCountsAsAWakeUntilTheLoopSleeps(t *testing.T) {
	a := tactustest.Start(t, app.Config{Settings: []app.Setting{timeplugin.Plugin.Configure(func(c *timeplugin.Config) {
		c.SleepWhenIdle, c.IdleAfter = true, time.Second
	})}})
	display := a.Display(0)
	lingers := func(why string) {
		t.Helper()
		display.Run(900 * time.Millisecond)
		assert.Equal(t, why, fmt.Sprint(a.Time.Why()))
		display.Run(200 * time.Millisecond)
		a.AssertAsleep()
		assert.Zero(t, display.Run(time.Second))
	}
	lingers(`[wake "start"]`)

	release := a.Time.KeepAwake(timeplugin.Named("video"))
	display.Run(2 * time.Second)
	release()
	lingers(`[wake "video"]`)

	a.Time.Pause()
	display.Run(time.Second)
	a.Time.Resume()
	lingers(`[wake "resume"]`)
}
