package rewind_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/cues"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/rewind"
	"github.com/tactus/tactus/tactustest"
)

func TestMain(m *testing.M) { testkit.Main(m) }

type rig[S any] struct {
	*tactustest.App
	*rewind.History[S]
	session  *game.Session[S, *S]
	drawn    S
	failures []error
	heard    []string
}

func start[S any](t *testing.T, g game.Game[S, *S], edit func(*rewind.Config)) *rig[S] {
	t.Helper()
	r := new(rig[S])
	g.Render = func(s S, _ game.View, drawn *S) { *drawn = s }
	def := game.Define("test", g)
	plugin := rewind.For(def)
	cfg := app.Config{Plugins: []app.Plugin{plugin}, OnError: func(err error) { r.failures = append(r.failures, err) }}
	if edit != nil {
		cfg.Settings = []app.Setting{plugin.Configure(edit)}
	}
	r.App = tactustest.Start(t, cfg)
	r.History, r.session = app.Require(r, plugin), app.Require(r, def)
	r.session.SetSurface(&r.drawn)
	app.Require(r, cues.Plugin).OnCue(func(e cues.Event) { r.heard = append(r.heard, fmt.Sprint(e.Kind, " ", e.Name)) })
	t.Cleanup(func() { require.Empty(t, r.failures) })
	return r
}

func verify(c *rewind.Config) { c.Verify = true }

var counter = game.Game[int, *int]{Hz: 60, Update: func(n int, _ game.Frame) int { return n + 1 }}

// witness is the state of a game that reads all that an Update can.
type witness struct {
	Saw    string
	Counts map[string]int
	Trail  []float64
	Menu   *input.Layer
}

func witnessGame(hz float64) game.Game[witness, *witness] {
	return game.Game[witness, *witness]{Hz: hz, Players: 2, Width: 320, Height: 200, Initialize: firstWitness, Update: updateWitness}
}

func firstWitness(ctx context.Context, setup game.Setup) (witness, error) {
	setup.Input.Bind("fire", input.Space, input.Enter, input.GamepadSouth)
	setup.Input.Bind("menu", input.KeyM)
	setup.Input.Bind("rebind", input.KeyR)
	setup.Input.BindStick("move", input.Stick{Left: input.KeyA, X: input.GamepadLeftX})
	setup.BindPointer("aim")
	setup.GiveKeys(1, input.Enter)
	tone := cues.Tone{Frequency: 440, Duration: time.Second}
	return witness{Counts: map[string]int{}, Trail: make([]float64, 4)},
		setup.Cues.Define(ctx, cues.Sound{Name: "shot", Tone: tone}, cues.Sound{Name: "music", Tone: tone})
}

func updateWitness(w witness, f game.Frame) witness {
	switch {
	case f.Pressed("rebind"):
		f.Bind("fire", []input.Key{input.Space, input.KeyA}[f.Number%2], input.Enter)
		f.Cues.SetMuted(!f.Cues.Muted())
	case w.Menu == nil && f.Pressed("menu"):
		w.Menu = f.NewLayer("menu", input.Modal())
		w.Menu.Bind("menu", input.Escape)
		f.Cues.Loop("music")
	case w.Menu != nil && f.Pressed("menu"):
		w.Menu.Close()
		w.Menu = nil
		f.Cues.Stop("music")
	case w.Menu != nil && f.Number%8 == 0:
		w.Menu.Bind("move", input.KeyA) // from here on it hides the action below
	}
	if f.Pressed("fire") {
		w.Counts["shots"]++
		f.Cues.Play("shot")
	}
	w.Trail[f.Number%4] += f.Vector("move").X
	in, fire, second := f.Input, f.Input.Action("fire"), f.Player(1)
	w.Saw = fmt.Sprintln(f.Frame, f.Cues.Muted(), f.Held("menu"), f.Released("menu"), f.Value("move"), f.Vector("aim"), in.Action("move").Keys(),
		fire.Held(), fire.HeldFor(), fire.Presses(), fire.Releases(), fire.Keys(), in.Presses(fire), second.Pressed("fire"), second.Held("fire"),
		in.Text(), in.Edit("ab"), in.Composing(), in.Pointer(), in.Movement(), in.Wheel(), in.Viewport(), slices.Collect(in.Contacts()), slices.Collect(in.Samples()),
		slices.Collect(in.Gestures()), slices.Collect(in.Keystrokes()), slices.Collect(in.Pads()), slices.Collect(in.PadEvents()))
	return w
}

// fidget feeds random input of every kind.
func fidget(t *testing.T, in *input.Input, random *rand.Rand) {
	t.Helper()
	keys := []input.Key{input.Space, input.Enter, input.KeyA, input.KeyM, input.KeyR, input.Escape, input.Backspace, input.GamepadSouth.OnPad(1)}
	for random.IntN(2) == 0 {
		key, x, y := keys[random.IntN(len(keys))], 1+random.Float64()*300, 1+random.Float64()*200
		at := input.Contact{X: x, Y: y}
		feeds := []func() error{
			func() error { in.KeyDown(key); return nil },
			func() error { in.KeyUp(key); return nil },
			func() error { in.KeyDown(key); in.KeyUp(key); return nil },
			func() error { return in.Analog(input.GamepadLeftX, x/150-1) },
			func() error { return in.PointerDown(at, input.Primary) },
			func() error { return in.PointerUp(at, input.Primary) },
			func() error { return in.PointerMove(at) },
			func() error { return in.Scroll(0, y) },
			func() error { return in.Resize(x, y, 1) },
			func() error { return in.Type(string(key)) },
			func() error { return in.Compose(string(key)) },
			func() error { return in.ConnectPad(1) },
			func() error { return in.DisconnectPad(1) },
		}
		require.NoError(t, feeds[random.IntN(len(feeds))]())
	}
}
