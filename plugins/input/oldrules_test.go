package input_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// diaryPlugin writes down what each frame reads. Escape opens and closes a modal
// layer, and T stops and starts game time. Its reader stands for a fixed step.
var diaryPlugin = app.Define("diary", func(c *app.Context) (*strings.Builder, error) {
	in, loop, diary := app.Require(c, input.Plugin), app.Require(c, timeplugin.Plugin), new(strings.Builder)
	in.Bind("undo", input.Chord(input.Control, input.KeyZ))
	in.Bind("start", input.GamepadStart)
	in.Bind("jump 1", input.GamepadSouth)
	in.Bind("jump 2", input.GamepadSouth.OnPad(1))
	in.BindAxis("turn", input.Axis{Negative: input.KeyA, Positive: input.KeyD, Analog: input.GamepadLeftX})
	fire, reader := in.Bind("fire", input.Space), in.NewReader()
	var menu *input.Layer
	loop.OnFrame(timeplugin.Animate, func(f timeplugin.Frame) {
		for _, a := range in.Actions() {
			if a.Held() || a.Pressed() || a.Released() {
				fmt.Fprintln(diary, f.Number, a.Name(), a.Presses(), a.Releases(), a.Value())
			}
		}
		for g := range in.Gestures() {
			fmt.Fprintln(diary, f.Number, g.Kind, g.ID, g.Count)
		}
		if f.Scale > 0 {
			if reader.Advance(); reader.Pressed(fire) {
				fmt.Fprintln(diary, f.Number, "the step fires")
			}
		}
		for k := range in.Keystrokes() {
			switch fmt.Fprintln(diary, f.Number, k.Key); {
			case k.Key == input.KeyT:
				loop.SetScale(1 - f.Scale)
			case k.Key == input.KeyU:
				in.Unbind("jump 2")
			case k.Key == input.Escape && menu == nil:
				menu = in.NewLayer("menu", input.Modal())
			case k.Key == input.Escape:
				menu.Close()
			}
		}
	})
	return diary, nil
}, input.Plugin, timeplugin.Plugin)

func diaryConfig() app.Config { return app.Config{Plugins: []app.Plugin{diaryPlugin}} }

// versionTwoRuns were recorded in format version 2, and are never recorded again.
var versionTwoRuns = map[string]func(*testing.T, *tactustest.App){
	"chord": func(_ *testing.T, a *tactustest.App) { a.Press(input.ControlLeft, input.ShiftLeft, input.KeyZ) },
	"altgr": func(_ *testing.T, a *tactustest.App) { a.Press(input.ControlLeft, input.AltRight, input.KeyZ) },
	"direction-under-layer": func(_ *testing.T, a *tactustest.App) {
		a.Input.KeyDown(input.KeyD)
		a.Press(input.Escape)
		a.Press(input.Escape)
	},
	"pause": func(_ *testing.T, a *tactustest.App) {
		down(a.Input, input.KeyD, input.Space)
		a.Frames(1)
		a.Lifecycle.Push("user")
		a.Time.Skip(time.Second)
		a.Lifecycle.Pop("user")
		a.Input.KeyDown(input.Space)
		a.Frames(2)
	},
	"axis-flip": func(t *testing.T, a *tactustest.App) {
		t.Helper()
		for _, x := range []float64{1, -1} {
			fed(t, a.Input.Analog(input.GamepadLeftX, x))
			a.Frames(1)
		}
	},
	"scale-zero": func(_ *testing.T, a *tactustest.App) {
		a.Press(input.KeyT)
		a.Press(input.Space)
		a.Frame(time.Second)
		a.Press(input.KeyT)
	},
	"two-thumbs": func(t *testing.T, a *tactustest.App) {
		t.Helper()
		fed(t, a.Input.PointerDown(finger(1, 0, 0), input.Primary), a.Input.PointerMove(finger(1, 20, 0)))
		a.Frame(time.Second)
		fed(t, a.Input.PointerDown(finger(2, 300, 0), input.Primary), a.Input.PointerMove(finger(1, 60, 0)),
			a.Input.PointerUp(finger(2, 300, 0), input.Primary))
		a.Frames(1)
	},
	"flick": func(t *testing.T, a *tactustest.App) {
		t.Helper()
		fed(t, a.Input.PointerDown(finger(1, 0, 0), input.Primary), a.Input.PointerMove(finger(1, 20, 0)))
		a.Frame(time.Second)
		for _, x := range []float64{21, 100, 200} {
			fed(t, a.Input.PointerMove(finger(1, x, 0)))
			a.Frame(time.Second / 10)
		}
		fed(t, a.Input.PointerUp(finger(1, 300, 0), input.Primary))
		a.Frames(1)
	},
	"double-tap": func(t *testing.T, a *tactustest.App) {
		t.Helper()
		for _, x := range []float64{0, 16} {
			fed(t, a.Input.PointerDown(finger(1, x, 0), input.Primary), a.Input.PointerUp(finger(1, x, 0), input.Primary))
			a.Frames(1)
		}
	},
	"gesture-under-layer": func(_ *testing.T, a *tactustest.App) {
		a.Press(input.Escape)
		a.Tap(5, 5)
	},
	"second-pad": func(_ *testing.T, a *tactustest.App) {
		a.Press(input.GamepadStart.OnPad(1))
		a.Press(input.KeyU)
		a.Press(input.GamepadSouth.OnPad(1))
	},
	"wheel": func(t *testing.T, a *tactustest.App) {
		t.Helper()
		fed(t, a.Input.Scroll(0, 100))
		a.Press(input.Space)
	},
	"meta": func(_ *testing.T, a *tactustest.App) { a.Press(input.MetaLeft, input.Space, input.Space) },
}

func TestVersion2KeepsTheRulesOfItsRecordings(t *testing.T) {
	for name, run := range versionTwoRuns {
		t.Run(name, func(t *testing.T) {
			want, err := os.ReadFile("testdata/v2-" + name + ".txt")
			require.NoError(t, err)
			played := tactustest.Replay(t, "testdata/v2-"+name+".replay", diaryConfig())
			assert.Equal(t, string(want), app.Require(played, diaryPlugin).String())

			live := tactustest.Start(t, diaryConfig())
			run(t, live)
			assert.NotEqual(t, string(want), app.Require(live, diaryPlugin).String(), "the run must depend on an old rule")
		})
	}
}
