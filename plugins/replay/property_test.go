package replay_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
	clockplugin "github.com/tactus/tactus/plugins/clock"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// restless is an app each of whose callbacks does something more, at random. One
// callback that is played out of turn changes all that follows. Files in testdata hold
// runs of it, so what it does must not change.
type restless struct {
	*probe
	random  *rand.Rand
	actions []func()
}

// react returns a callback that notes its name, and may set off another.
func (r *restless) react(name string) func() {
	return func() {
		if phase, inFrame := r.loop.Phase(); inFrame {
			r.note(name, phase, r.loop.Frame())
		} else {
			r.note(fmt.Sprint(name, ", paused ", r.loop.IsPaused()), r.lifecycle.Reasons())
		}
		for r.random.IntN(5) < 2 {
			r.actions[r.random.IntN(len(r.actions))]()
		}
	}
}

func (r *restless) reactInPhase(name string) func(timeplugin.Frame) {
	return func(f timeplugin.Frame) { r.note("times", f); r.react(name)() }
}

func (r *restless) delay() time.Duration {
	return time.Duration(r.random.Int64N(int64(300 * time.Millisecond)))
}

func (r *restless) phase() timeplugin.Phase { return timeplugin.Phase(r.random.IntN(6)) }

func (r *restless) useLoop() {
	signals := []*timeplugin.Signal{r.loop.NewSignal("first", r.react("signal")), r.loop.NewSignal("second", r.react("signal"))}
	request, _ := r.loop.OnDemand(timeplugin.Layout, r.reactInPhase("on demand"))
	inbox := timeplugin.NewInbox(r.ctx, "inbox", 1000, func(n int) { r.note("value", n); r.react("inbox")() })
	r.loop.OnFrame(timeplugin.Animate, r.reactInPhase("update"))
	r.loop.OnFrame(timeplugin.Animate, func(timeplugin.Frame) {
		if r.loop.IsPaused() {
			r.note("update in a pause")
		}
	})
	r.loop.OnFrame(timeplugin.Render, r.reactInPhase("render"), timeplugin.Order(1))
	r.onChat = func(text string) { r.note("text of a message", text); r.react("message")() }
	r.actions = append(r.actions, request,
		func() { r.note("posted", r.loop.Post(r.react("post"))) },
		func() { _ = r.chat.Send("own") }, // refused during Stop
		func() { inbox.Put(r.random.Int()) },
		r.loop.StepPaused,
		func() { signals[r.random.IntN(2)].Raise() },
		func() { signals[r.random.IntN(2)].RaiseAfter(r.delay()) },
		func() { r.loop.Once(r.phase(), r.reactInPhase("once"), timeplugin.Order(r.random.IntN(3)-1)) },
		func() { r.loop.SetScale(float64(r.random.IntN(4)) / 2) },
		func() { r.timers.After(r.delay(), r.react("game timer")) },
		func() { r.timers.After(r.delay(), r.react("real timer"), schedule.On(schedule.Real)) },
		func() { r.timers.After(r.delay(), r.react("wall timer"), schedule.On(schedule.Wall)) },
	)
}

func (r *restless) usePauses() {
	r.lifecycle.OnChange(func(c lifecycle.Change) { r.note("reasons", c); r.react("change")() })
	r.clock.OnDue(func(due clockplugin.Due) { r.note("moment", due.At.UnixNano(), due.Now.UnixNano()); r.react("due")() })
	r.actions = append(r.actions,
		func() { r.lifecycle.Push("menu") },
		func() { r.lifecycle.Pop("menu") },
		func() { r.lifecycle.Push("blink"); r.lifecycle.Pop("blink") },
		func() { r.clock.SetMoment(r.clock.FrameTime().Add(r.delay())) },
	)
}

func (r *restless) useInput() {
	in := r.input
	jump, save, dialog := in.Bind("jump", input.Space, input.KeyS), in.Bind("save", input.Chord(input.Control, input.KeyS)), in.NewLayer("dialog")
	jump.AutoRepeat(100*time.Millisecond, 50*time.Millisecond)
	in.OnPausedPress(func(e input.Event) { r.note("key", e); r.react("press")() })
	r.loop.OnFrame(timeplugin.Animate, func(timeplugin.Frame) {
		r.note("input", jump.Presses(), jump.HeldFor(), save.Presses(), in.Pointer(), slices.Collect(in.Gestures()), slices.Collect(in.Pads()))
		if in.Text() != "" {
			r.note("typed", in.Text())
		}
	})
	r.actions = append(r.actions, func() {
		dialog.Close()
		dialog = in.NewLayer("dialog")
		dialog.Bind("ok", []input.Key{input.Space, input.Enter}[r.random.IntN(2)])
	})
}

func (r *restless) useScopes() {
	root, animator := app.Require(r.ctx, scope.Plugin), app.Require(r.ctx, anim.Plugin)
	scopes := []*scope.Scope{root.New("world"), root.New("menu", scope.RealTime()), root.New("simulation", scope.Manual()), root.New("screen")}
	values := make([]float64, len(scopes))
	pick := func() int { return r.random.IntN(len(scopes)) }
	r.loop.OnFrame(timeplugin.Layout, func(f timeplugin.Frame) {
		scopes[2].Advance(f.Delta)
		r.note("scopes", values, scopes[0].Elapsed(), scopes[1].Elapsed())
	})
	r.actions = append(r.actions,
		func() { scopes[pick()].After(r.delay(), r.react("scope timer")) },
		func() { scopes[pick()].SetScale(r.random.Float64() * 2) },
		func() {
			[]func(){scopes[0].Pause, scopes[0].Resume, scopes[1].Pause, scopes[1].Resume}[r.random.IntN(4)]()
		},
		func() {
			old := scopes[3]
			scopes[3] = scopes[r.random.IntN(2)].New("screen")
			scopes[3].Defer(r.react("closed"))
			old.Close()
		},
		func() {
			i := pick()
			track := anim.Sequence(anim.To(&values[i], 10, r.delay(), motion.EaseOut), anim.Call(r.react("animation")), anim.SpringTo(&values[i], 0))
			animator.Play(scopes[i], track).OnEnd(func(o anim.Outcome) { r.note("animation ended", o) })
		},
	)
}

// useScopeTimers pauses and scales scopes around their timers and cycles.
func (r *restless) useScopeTimers() {
	root := app.Require(r.ctx, scope.Plugin)
	scopes := []*scope.Scope{root.New("level"), root.New("hud", scope.RealTime())}
	scopes = append(scopes, scopes[0].New("unit"), scopes[1].New("toast"))
	pick := func() *scope.Scope { return scopes[r.random.IntN(len(scopes))] }
	var cycle schedule.Timer
	r.actions = append(r.actions, slices.Repeat([]func(){
		func() {
			cycle.Cancel()
			cycle, _ = pick().Cycle(schedule.Every(r.delay()+time.Millisecond), func(schedule.Run) { r.react("scope cycle")() })
		},
		func() { pick().After(r.delay(), r.react("scope timer")) },
		func() { pick().After(r.delay()/8, r.react("scope timer")) },
		func() { pick().SetScale(r.random.Float64() * 2) },
		func() { pick().Pause() },
		func() { pick().Resume() },
	}, 2)...)
}

// useTool offers a recorded call, for the host to make between its ticks.
func (r *restless) useTool() {
	menu, animator := app.Require(r.ctx, scope.Plugin).New("tool", scope.RealTime()), app.Require(r.ctx, anim.Plugin)
	var record func(time.Duration)
	r.tool = func(d time.Duration) {
		record(d)
		r.note("tool", d)
		r.timers.After(d, r.react("tool's timer"), schedule.On(schedule.Real))
		animator.Play(menu, anim.Sequence(anim.Wait(d), anim.Call(r.react("tool's animation"))))
	}
	record = replay.RecordCalls(r.replay, "tool", r.tool)
}

func defineRestless(seed uint64) *app.Def[*probe, struct{}] {
	return defineProbe(func(p *probe) {
		seed, err := replay.Keep(p.replay, "seed", seed)
		p.ctx.Report("Keep", err)
		r := &restless{probe: p, random: rand.New(rand.NewPCG(seed, 1))}
		r.useLoop()
		r.usePauses()
		r.useInput()
		r.useScopes()
		r.useScopeTimers()
		r.useTool()
		r.react("built")()
	}, scope.Plugin, anim.Plugin)
}

// runningClock moves at each reading, as a real one does.
type runningClock struct{ *tactustest.Clock }

func (c runningClock) Now() time.Time {
	c.Advance(20 * time.Microsecond)
	return c.Clock.Now()
}

// erraticHost ticks in every way that a host may, and disturbs the app in between.
type erraticHost struct {
	*tactustest.App
	t      *testing.T
	live   *probe
	wall   runningClock
	driver *timeplugin.Driver
	news   *timeplugin.Inbox[int] // the host's own, which playback lacks
	random *rand.Rand
}

func (h *erraticHost) disturb() {
	key := []input.Key{input.Space, input.KeyS, input.ControlLeft}[h.random.IntN(3)]
	finger := input.Contact{ID: h.random.IntN(2), Device: input.Touch, X: float64(h.random.IntN(50))}
	must := func(err error) { require.NoError(h.t, err) }
	things := []func(){
		func() { h.Input.KeyDown(key) },
		func() { h.Input.KeyUp(key) },
		func() { must(h.Input.Type("é日")) },
		func() { must(h.Input.PointerDown(finger, input.Primary)) },
		func() { must(h.Input.PointerUp(finger, input.Primary)) },
		func() { must(h.Input.ConnectPad(finger.ID)) },
		func() { h.Lifecycle.Push(lifecycle.Background) },
		func() { h.Lifecycle.Pop(lifecycle.Background) },
		func() { h.Lifecycle.Pop(lifecycle.Background); h.Lifecycle.Pop("menu") },
		func() { h.Lifecycle.Pop(lifecycle.Background); h.Lifecycle.Pop("menu"); h.Time.Wake() },
		func() { must(h.live.chat.Send(fmt.Sprint(h.random.Int()))) },
		func() { must(h.Time.Post(func() {})) },
		func() { h.wall.Suspend(time.Duration(h.random.IntN(3)) * time.Second) },
		func() { h.live.tool(time.Duration(h.random.IntN(100)) * time.Millisecond) },
		func() { must(h.news.Send(0)) },
		h.Time.StepPaused,
	}
	things[h.random.IntN(len(things))]()
}

func (h *erraticHost) tick() {
	gaps := []time.Duration{0, 3 * time.Millisecond, 17 * time.Millisecond, 17 * time.Millisecond, 17 * time.Millisecond, 150 * time.Millisecond}
	gap := gaps[h.random.IntN(len(gaps))]
	h.wall.Advance(gap)
	switch h.random.IntN(8) {
	case 0:
		h.Time.StepDuration(gap)
	case 1:
		h.driver.Update(h.wall.Now())
	case 2:
		h.driver.Render()
	case 3, 4:
		h.driver.Update(h.wall.Now())
		h.driver.Render()
	default:
		h.driver.Tick(h.wall.Now())
	}
}

func recordRestless(t *testing.T, seed uint64, ticks int) (*probe, []byte) {
	t.Helper()
	var recording bytes.Buffer
	def, wall := defineRestless(seed), runningClock{tactustest.NewClock(time.Unix(1e9, 0).UTC())}
	cfg := replay.RecordTo(onDemand(def), &recording)
	cfg.Clock = wall
	a := tactustest.Start(t, cfg)
	driver, err := a.Time.Attach(timeplugin.Host{})
	require.NoError(t, err)
	host := erraticHost{App: a, t: t, live: app.Require(a, def), wall: wall, driver: driver, random: rand.New(rand.NewPCG(seed, 2))}
	host.news = timeplugin.NewInbox(a, "news", 1000, func(int) {})
	for range ticks {
		host.tick()
		for host.random.IntN(3) == 0 {
			host.disturb()
		}
	}
	require.NoError(t, a.Stop(t.Context()))
	return host.live, recording.Bytes()
}

func TestARandomLiveRunPlaysBackCallbackForCallback(t *testing.T) {
	seen := make(map[string]int)
	for seed := range uint64(60) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			live, recording := recordRestless(t, seed, 250)
			mustPlayAs(t, live, recording, defineRestless(0))
			for _, name := range live.names {
				seen[name]++
			}
		})
	}
	for _, name := range []string{
		"post", "post, paused true", "message", "message, paused true", "signal, paused true", "signal, paused false",
		"change, paused true", "change, paused false", "due", "due, paused true", "press, paused true", "typed",
		"once", "on demand", "game timer", "real timer", "wall timer", "scope timer", "closed", "animation", "animation ended",
		"inbox, paused true", "inbox, paused false", "update in a pause", "tool's timer", "tool's animation",
	} {
		assert.Greater(t, seen[name], 20, name)
	}
	assert.Greater(t, seen["update"], seen["render"]+20)
}
