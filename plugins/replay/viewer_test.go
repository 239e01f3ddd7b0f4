package replay_test

import (
	"bytes"
	"context"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/plugins/rewind"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

type walker struct {
	Steps, Jumps int
	Trail        []float64
	Seed         uint64
}

// picture is what a walker's Render drew.
type picture struct {
	state   walker
	view    game.View
	draws   int
	updates int
}

func defineWalker(p *picture, tweak func(*walker, game.Frame)) *app.Def[*game.Session[walker, *picture], game.Config[*picture]] {
	return game.Define("walker", game.Game[walker, *picture]{
		Hz: 120, Width: 100, Height: 100,
		Initialize: func(_ context.Context, setup game.Setup) (walker, error) {
			setup.Input.Bind("jump", input.Space)
			setup.Input.Bind("quit", input.KeyQ)
			return walker{Trail: make([]float64, 4), Seed: setup.Seed}, nil
		},
		Update: func(w walker, f game.Frame) walker {
			p.updates++
			if w.Steps++; f.Pressed("jump") {
				w.Jumps++
			}
			if w.Trail[w.Steps%4] = f.Input.Pointer().X; f.Pressed("quit") {
				f.Quit()
			}
			if tweak != nil {
				tweak(&w, f)
			}
			return w
		},
		Render: func(w walker, view game.View, p *picture) {
			p.state, p.view, p.draws = w, view, p.draws+1
			p.state.Trail = slices.Clone(w.Trail)
		},
	})
}

func walkerConfig(p *picture, tweak func(*walker, game.Frame)) (app.Config, *app.Def[*rewind.History[walker], rewind.Config]) {
	def := defineWalker(p, tweak)
	past := rewind.For(def)
	return app.Config{Plugins: []app.Plugin{past}, Settings: []app.Setting{
		def.Configure(func(c *game.Config[*picture]) { c.Surface = p }),
	}}, past
}

// recordWalker returns a recording with input and rewinds, and the picture of each frame.
func recordWalker(t *testing.T, frames int) (recording []byte, pictures []picture) {
	t.Helper()
	var (
		file bytes.Buffer
		p    picture
	)
	cfg, past := walkerConfig(&p, nil)
	a := tactustest.Start(t, replay.RecordTo(cfg, &file))
	require.NoError(t, a.Input.Resize(200, 200, 1))
	random, history := rand.New(rand.NewPCG(1, 2)), app.Require(a, past)
	for frame := 1; frame <= frames; frame++ {
		switch n := random.IntN(10); {
		case frame == frames:
			a.Input.KeyDown(input.KeyQ)
		case frame%100 > 90 && frame < 1000:
			require.NoError(t, history.Seek(history.Step()-3))
		case n == 0:
			a.Input.KeyDown(input.Space)
		case n == 1:
			a.Input.KeyUp(input.Space)
		case n == 2:
			require.NoError(t, a.Input.PointerMove(input.Contact{X: random.Float64() * 200}))
		}
		if frame%100 == 0 {
			history.Resume()
		}
		a.Frame(time.Second / 60)
		pictures = append(pictures, p)
	}
	require.NoError(t, a.Stop(t.Context()))
	return file.Bytes(), pictures
}

// cinema is a viewer's app on a display.
type cinema struct {
	*replay.Viewer
	*tactustest.App

	display *tactustest.Display
	picture picture
}

func watch(t *testing.T, recording []byte, tweak func(*walker, game.Frame)) *cinema {
	t.Helper()
	v, err := replay.Watch(bytes.NewReader(recording))
	require.NoError(t, err)
	c := &cinema{Viewer: v}
	cfg, _ := walkerConfig(&c.picture, tweak)
	c.App = tactustest.Start(t, v.Config(cfg))
	c.display = c.Display(60)
	return c
}

func (c *cinema) settle() replay.Status {
	c.display.Run(40 * time.Millisecond)
	return c.Status()
}

func (c *cinema) press(key input.Key) replay.Status {
	c.Input.KeyDown(key)
	c.Input.KeyUp(key)
	return c.settle()
}

func (c *cinema) mustShow(t *testing.T, pictures []picture, frame uint64) {
	t.Helper()
	want := pictures[frame-1]
	require.Equal(t, frame, c.Status().Frame)
	require.Equal(t, want.state, c.picture.state, "frame %d", frame)
	require.Equal(t, []any{want.view.Frame, want.view.Alpha}, []any{c.picture.view.Frame, c.picture.view.Alpha})
}

func TestAViewerShowsEveryFrameAsItWasInAnyOrder(t *testing.T) {
	recording, pictures := recordWalker(t, 450)
	c := watch(t, recording, nil)
	c.SetPaused(true)
	random := rand.New(rand.NewPCG(3, 4))
	for reach := uint64(1); reach <= 600; reach++ {
		frame := 1 + random.Uint64N(min(reach, 450))
		c.Seek(frame)
		c.settle()
		c.mustShow(t, pictures, frame)
	}
	c.press(input.End)
	for frame := uint64(450); frame > 0; frame-- {
		c.mustShow(t, pictures, frame)
		c.press(input.ArrowLeft)
	}
	require.NoError(t, c.Status().Err)
	assert.Equal(t, app.Started, c.State())
	assert.Zero(t, c.display.Run(time.Second), "a paused viewer draws nothing")
}

func TestAViewerPlaysAtAnySpeedAndStaysOpenAtTheEnd(t *testing.T) {
	recording, pictures := recordWalker(t, 600)
	c := watch(t, recording, nil)
	assert.Equal(t, "0:00.0 / 0:09.9  1x", c.Status().String())
	at := 0.0
	for _, speed := range []float64{1, 4, 0.25, -2, 1} {
		c.SetSpeed(speed)
		draws := c.picture.draws
		c.display.Run(time.Second)
		at += 60 * speed
		require.InDelta(t, at, float64(c.Status().Frame), 6, speed)
		at = float64(c.Status().Frame)
		c.mustShow(t, pictures, c.Status().Frame)
		assert.LessOrEqual(t, c.picture.draws-draws, 61, "only the frames that are seen are drawn")
	}
	c.display.Run(10 * time.Second)
	assert.Equal(t, "0:09.9 / 0:09.9  1x  paused", c.Status().String())
	c.mustShow(t, pictures, 600)
	select {
	case <-c.Done():
		t.Error("the game's Quit closed the viewer")
	default:
	}
	assert.Less(t, c.press(input.Space).Frame, uint64(5), "it plays again")
}

func TestTheAudienceDoesNotReachTheGame(t *testing.T) {
	recording, pictures := recordWalker(t, 300)
	c := watch(t, recording, nil)
	var heard []float64
	c.OnInput(func(e input.Event) {
		if e.Kind == input.EventPointerMove {
			x, _ := c.Input.Viewport().ToLogical(e.X, e.Y)
			heard = append(heard, x)
		}
	})
	var drawn replay.Status
	c.OnDraw(func(s replay.Status) { drawn = s })
	c.OnDraw(func(replay.Status) { t.Error("a listener was called after its removal") })()
	require.NoError(t, c.Input.Resize(1000, 1000, 1))
	require.NoError(t, c.Input.PointerMove(input.Contact{X: 500}))
	c.display.Run(time.Second)
	paused := c.press(input.Space)
	assert.True(t, drawn.Paused)
	assert.Equal(t, []float64{50}, heard)
	assert.InDelta(t, 10, c.picture.view.Viewport.Scale, 0)

	var ran []string
	require.NoError(t, c.Time.Post(func() { ran = append(ran, "post") }))
	c.Time.NewSignal("host", func() { ran = append(ran, "signal") }).RaiseAfter(time.Second)
	c.display.Run(2 * time.Second)
	assert.Equal(t, []string{"post", "signal"}, ran, "the host's own work goes on in a pause")

	c.Lifecycle.Push(lifecycle.Background)
	c.SetPaused(false)
	c.display.Run(time.Second)
	assert.Equal(t, paused.Frame, c.Status().Frame, "a hidden viewer waits")
	c.Lifecycle.Pop(lifecycle.Background)
	c.display.Run(5 * time.Second)
	require.NoError(t, c.Status().Err)
	c.mustShow(t, pictures, 300)
}

func TestGoingBackAtTheEndOfTenMinutesRunsAtMost32Steps(t *testing.T) {
	const frames = 10 * 60 * 60
	recording, pictures := recordWalker(t, frames)
	c := watch(t, recording, nil)
	c.press(input.End)
	for back := range uint64(40) {
		updates := c.picture.updates
		c.press(input.ArrowLeft)
		c.mustShow(t, pictures, frames-1-back)
		assert.LessOrEqual(t, c.picture.updates-updates, 32)
	}
	assert.Equal(t, uint64(1), c.press(input.Home).Frame)
}

func TestAViewerSaysWhatIsWrongWithAFileAndShowsTheRest(t *testing.T) {
	recording, pictures := recordWalker(t, 200)
	for file, want := range map[string]string{
		"":                     "cut short before its start",
		"\x89PNG\r\n":          "this is not a recording",
		"tactus replay 99\n":   "newer tactus",
		string(recording[:99]): "cut short before its start",
	} {
		_, err := replay.Watch(bytes.NewReader([]byte(file)))
		require.ErrorContains(t, err, want)
	}

	flipped := slices.Clone(recording)
	flipped[len(flipped)/2] ^= 0x10
	for want, file := range map[string][]byte{"is cut short after frame": recording[:len(recording)/2], "is damaged at byte": flipped} {
		c := watch(t, file, nil)
		require.ErrorContains(t, c.Status().Err, want)
		s := c.press(input.End)
		require.ErrorContains(t, s.Err, want)
		assert.InDelta(t, 95, float64(s.Frames), 10)
		c.mustShow(t, pictures, s.Frames)
	}

	foreign, err := os.ReadFile("testdata/v1.replay")
	require.NoError(t, err)
	c := watch(t, foreign, nil)
	require.ErrorContains(t, c.press(input.End).Err, "play with the plugins that recorded")

	c = watch(t, recording, func(w *walker, _ game.Frame) { w.Jumps += w.Steps / 100 })
	s := c.press(input.End)
	require.ErrorContains(t, s.Err, "these fields differ: `Jumps`;")
	assert.Equal(t, []uint64{50, 50}, []uint64{s.Frame, s.Frames})
	c.press(input.ArrowLeft)
	c.mustShow(t, pictures, 49)
}

func TestAPlayersAppUnderAHostShowsTheRecordingAndQuits(t *testing.T) {
	recording, pictures := recordWalker(t, 120)
	run := func(p *picture, tweak func(*walker, game.Frame)) (replay.Result, error) {
		player, err := replay.NewPlayer(bytes.NewReader(recording))
		require.NoError(t, err)
		cfg, _ := walkerConfig(p, tweak)
		a, err := tactus.New(player.Config(cfg))
		require.NoError(t, err)
		err = a.Run(context.Background())
		return player.Result(), err
	}
	synctest.Test(t, func(t *testing.T) {
		var p picture
		start := time.Now()
		result, err := run(&p, nil)
		require.NoError(t, err)
		assert.InDelta(t, 2, time.Since(start).Seconds(), 0.05)
		assert.Equal(t, replay.Result{Frames: 120, Checked: 120}, result)
		assert.Equal(t, []any{pictures[119].state, 120}, []any{p.state, p.draws})

		_, err = run(&p, func(w *walker, _ game.Frame) { w.Seed++ })
		require.ErrorAs(t, err, new(*replay.DivergedError))
	})
}

func TestAnAppWithNoGameIsShownFrameForFrameByAHostThatRendersApart(t *testing.T) {
	live, recording := recordWorld(t, 1, 30)
	player, a := startPlayer(t, recording, worldConfig())
	driver, err := a.Time.Attach(timeplugin.Host{VSync: true})
	require.NoError(t, err)
	for now := time.Unix(0, 0); ; now = now.Add(time.Second / 60) {
		a.Input.KeyDown(input.Escape)
		ran, _ := driver.Update(now)
		if require.Equal(t, ran, driver.Render()); !driver.WantsFrames() {
			break
		}
	}
	require.NoError(t, a.Stop(t.Context()))
	assert.Equal(t, live.log, app.Require(a, worldPlugin).log)
	assert.Equal(t, player.Result().Frames, player.Result().Checked)
}
