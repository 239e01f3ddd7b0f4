package replay_test

import (
	"bytes"
	"context"
	"fmt"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	clockplugin "github.com/tactus/tactus/plugins/clock"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// probe is an app whose state is a log of what its callbacks saw, and when.
type probe struct {
	ctx       *app.Context
	loop      *timeplugin.Loop
	lifecycle *lifecycle.Lifecycle
	clock     *clockplugin.Clock
	input     *input.Input
	timers    *schedule.Scheduler
	replay    *replay.Replay
	chat      *replay.Channel[string]
	onChat    func(string)
	tool      func(time.Duration)

	log   []string
	names []string // of the log's lines
}

func (p *probe) note(name string, details ...any) {
	p.names = append(p.names, name)
	p.log = append(p.log, fmt.Sprint(name, details, p.loop.Frame().Number, p.loop.Uptime(), p.clock.FrameTime().UnixNano()))
}

func (p *probe) post(fn func()) { p.ctx.Report("Post", p.loop.Post(fn)) }

func (p *probe) inFrame(number uint64, fn func()) {
	p.loop.OnFrame(timeplugin.Animate, func(f timeplugin.Frame) {
		if f.Number == number {
			fn()
		}
	})
}

func defineProbe(wire func(*probe), depends ...app.Plugin) *app.Def[*probe, struct{}] {
	return app.Define("probe", func(c *app.Context) (*probe, error) {
		p := &probe{
			ctx: c, loop: app.Require(c, timeplugin.Plugin), lifecycle: app.Require(c, lifecycle.Plugin), clock: app.Require(c, clockplugin.Plugin),
			input: app.Require(c, input.Plugin), timers: app.Require(c, schedule.Plugin), replay: app.Require(c, replay.Plugin),
		}
		p.onChat = func(text string) { p.note(text) }
		p.chat = replay.NewChannel(p.replay, "chat", func(text string) { p.onChat(text) })
		p.replay.AddChecksum(func() uint64 { return uint64(len(p.log)) })
		wire(p)
		return p, nil
	}, append(depends, timeplugin.Plugin, lifecycle.Plugin, clockplugin.Plugin, input.Plugin, schedule.Plugin, replay.Plugin)...)
}

func onDemand(plugin app.Plugin) app.Config {
	return app.Config{Logger: slog.New(slog.DiscardHandler), Plugins: []app.Plugin{plugin}, Settings: []app.Setting{
		timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.SleepWhenIdle, c.IdleAfter = true, 0 }),
	}}
}

// mustPlayAs plays a recording, and compares the log with that of the live run.
func mustPlayAs(t *testing.T, live *probe, recording []byte, def *app.Def[*probe, struct{}]) {
	t.Helper()
	cfg := onDemand(def)
	cfg.OnError = func(err error) { t.Error(err) }
	a, result, err := replay.Play(t.Context(), bytes.NewReader(recording), cfg)
	require.NotNil(t, a, err)
	played := app.Require(a, def).log
	for i := range min(len(played), len(live.log)) {
		if live.log[i] != played[i] {
			from := max(0, i-6)
			require.Equal(t, live.log[from:min(i+3, len(live.log))], played[from:min(i+3, len(played))])
		}
	}
	require.NoError(t, err)
	require.Len(t, played, len(live.log))
	assert.Equal(t, live.loop.Snapshot().Number, result.Frames)
}

// playsExactly records what drive does, plays that, and returns the names in the log.
func playsExactly(t *testing.T, wire func(*probe), drive func(*tactustest.App, *probe)) []string {
	t.Helper()
	var recording bytes.Buffer
	def := defineProbe(wire)
	a := tactustest.Start(t, replay.RecordTo(onDemand(def), &recording))
	live := app.Require(a, def)
	drive(a, live)
	require.NoError(t, a.Stop(t.Context()))
	mustPlayAs(t, live, recording.Bytes(), def)
	return live.names
}

func TestAPostThatAPauseRunsPlaysInThatPause(t *testing.T) {
	names := playsExactly(t, func(p *probe) {
		p.loop.KeepAwake()
		p.inFrame(3, func() {
			p.post(func() {
				p.note("post", p.loop.IsPaused())
				p.timers.After(10*time.Millisecond, func() { p.note("timer") })
			})
		})
	}, func(a *tactustest.App, _ *probe) {
		a.Frames(3)
		a.Lifecycle.Push("user")
		display := a.Display(60)
		display.Run(time.Second)
		a.Lifecycle.Pop("user")
		display.Run(time.Second)
	})
	assert.Equal(t, []string{"post", "timer"}, names)
}

func TestMessagesKeepTheirPlaceAmongTheAppsOwnPosts(t *testing.T) {
	names := playsExactly(t, func(p *probe) {
		p.inFrame(1, func() {
			for _, n := range "12" {
				require.NoError(t, p.chat.Send("message "+string(n)))
				p.post(func() { p.note("post " + string(n)) })
			}
		})
		signal := p.loop.NewSignal("late", func() { p.post(func() { p.note("post 3") }) })
		p.inFrame(1, func() { signal.RaiseAfter(time.Millisecond) })
	}, func(a *tactustest.App, p *probe) {
		a.Frames(1)
		require.NoError(t, a.Time.Post(func() {})) // as a health check would; playback has none
		require.NoError(t, p.chat.Send("message 3"))
		a.Frames(1)
	})
	assert.Equal(t, []string{"message 1", "post 1", "message 2", "post 2", "message 3", "post 3"}, names)
}

func TestASignalRingsThroughASleepAsOftenAsItDid(t *testing.T) {
	names := playsExactly(t, func(p *probe) {
		var signal *timeplugin.Signal
		signal = p.loop.NewSignal("second", func() { p.note("ring"); signal.RaiseAfter(time.Second) })
		signal.RaiseAfter(time.Second)
	}, func(a *tactustest.App, _ *probe) {
		display := a.Display(60)
		require.Equal(t, 1, display.Run(10500*time.Millisecond))
		a.Input.KeyDown(input.Space)
		display.Run(100 * time.Millisecond)
	})
	assert.Len(t, names, 10)
}

func TestAFrameThatWasNotRenderedIsNotRenderedInPlayback(t *testing.T) {
	names := playsExactly(t, func(p *probe) {
		p.loop.KeepAwake()
		p.loop.OnFrame(timeplugin.Sync, func(timeplugin.Frame) { p.note("update") })
		p.loop.OnFrame(timeplugin.Render, func(timeplugin.Frame) { p.note("render") })
	}, func(a *tactustest.App, _ *probe) {
		driver, err := a.Time.Attach(timeplugin.Host{})
		require.NoError(t, err)
		driver.Update(a.Wall.Now())
		a.Wall.Advance(20 * time.Millisecond)
		driver.Update(a.Wall.Now())
		driver.Render()
	})
	assert.Equal(t, []string{"update", "update", "render"}, names)
}

func TestAPauseThatTheMomentEndsPlaysBack(t *testing.T) {
	names := playsExactly(t, func(p *probe) {
		p.inFrame(1, func() { p.lifecycle.Push("wait"); p.clock.SetMoment(p.clock.FrameTime().Add(time.Second)) })
		p.clock.OnDue(func(clockplugin.Due) { p.note("due"); p.lifecycle.Pop("wait") })
		p.lifecycle.OnChange(func(c lifecycle.Change) { p.note(fmt.Sprint("pushed ", c.Pushed)) })
		p.inFrame(2, func() { p.note("frame") })
	}, func(a *tactustest.App, _ *probe) { a.Display(60).Run(2 * time.Second) })
	assert.Equal(t, []string{"pushed true", "due", "pushed false", "frame"}, names)
}

func TestTextPadsAndThePressThatEndsAPausePlayBack(t *testing.T) {
	names := playsExactly(t, func(p *probe) {
		p.input.OnEvent(func(e input.Event) { p.note(e.Kind.String()+" "+e.Text, e) })
		p.input.OnPausedPress(func(e input.Event) { p.note("paused " + string(e.Key)); p.lifecycle.Pop("user") })
	}, func(a *tactustest.App, _ *probe) {
		display := a.Display(60)
		require.NoError(t, a.Input.Type("é日"))
		require.NoError(t, a.Input.ConnectPad(1))
		display.Run(time.Second)
		a.Lifecycle.Push("user")
		a.Input.KeyDown(input.KeyP)
		display.Run(time.Second)
	})
	assert.Equal(t, []string{"text é日", "pad-connect ", "paused KeyP", "release-all "}, names)
}

func TestTheLoopHasAHostInPlaybackWhereItHadOneLive(t *testing.T) {
	var recording bytes.Buffer
	def := defineProbe(func(p *probe) {
		p.loop.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { p.note(fmt.Sprint(p.loop.IsRunning())) })
	})
	live := tactustest.Start(t, replay.RecordTo(onDemand(def), &recording))
	live.Frames(1)
	driver, err := live.Time.Attach(timeplugin.Host{})
	require.NoError(t, err)
	live.Frames(2)
	driver.Detach()
	live.Frames(1)
	require.NoError(t, live.Stop(t.Context()))

	player, played := startPlayer(t, recording.Bytes(), onDemand(def))
	require.NoError(t, player.GoTo(t.Context(), 2))
	assert.False(t, played.Time.IsRunning(), "between frames, the caller may attach its own")
	require.NoError(t, player.Run(t.Context()))
	assert.Equal(t, []string{"false", "true", "true", "false"}, app.Require(played, def).names)
}

func TestAPostThatStopRefusedIsRefusedInPlayback(t *testing.T) {
	names := playsExactly(t, func(p *probe) {
		p.onChat = func(text string) { p.note(text, p.loop.Post(func() { p.note("too late") })) }
	}, func(a *tactustest.App, p *probe) {
		a.Frames(1)
		require.NoError(t, p.chat.Send("goodbye"))
	})
	assert.Equal(t, []string{"goodbye"}, names)
}

func TestMessagesFromAnotherGoroutineKeepTheirPlaceInRealTime(t *testing.T) {
	var recording bytes.Buffer
	def := defineProbe(func(p *probe) {
		var again func()
		again = func() { p.note("post"); _ = p.loop.Post(again) }
		p.post(again)
		p.onChat = func(text string) { p.note(text); _ = p.loop.Post(func() { p.note("answer") }) }
	})
	cfg := replay.RecordTo(onDemand(def), &recording)
	cfg.Clock = systemClock{}
	a := tactustest.Start(t, cfg)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer cancel()
		for i := range 8 {
			assert.NoError(t, app.Require(a, def).chat.Send(fmt.Sprint(i)))
			_, err := timeplugin.Call(ctx, a.Time, func() (int, error) { return 0, nil })
			assert.NoError(t, err)
		}
	}()
	require.NoError(t, a.Time.Run(ctx))
	require.NoError(t, a.Stop(t.Context()))
	mustPlayAs(t, app.Require(a, def), recording.Bytes(), def)
}
