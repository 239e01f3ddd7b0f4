package input_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/tactustest"
)

func TestTheBaseSeesNothingOfThePressThatClosesALayer(t *testing.T) {
	a, in := start(t)
	menu, dialog := in.Bind("back", input.Escape), in.NewLayer("dialog")
	cancel, reader := dialog.Bind("back", input.Escape), in.NewReader()
	assert.Same(t, cancel, in.Action("back"))
	in.KeyDown(input.Escape)
	assert.Equal(t, pressed, next(a, cancel))
	dialog.Close()
	dialog.Close()
	assert.Same(t, menu, in.Action("back"))
	in.KeyDown(input.Escape)
	assert.Equal(t, released, next(a, cancel))
	in.KeyUp(input.Escape)
	assert.Equal(t, quiet, next(a, cancel))
	reader.Advance()
	assert.Equal(t, []int{1, 1, 0, 0}, []int{reader.Presses(cancel), reader.Releases(cancel), reader.Presses(menu), reader.Releases(menu)})

	in.KeyDown(input.Escape)
	assert.Equal(t, pressed, next(a, menu))
}

func TestALayerTakesItsOwnKeysAndAModalOneAll(t *testing.T) {
	a, in := start(t, onDemand())
	walk, fire := in.Bind("walk", input.KeyW), in.Bind("fire", input.Space)
	down(in, input.KeyW, input.Space)
	a.Frames(1)
	confirm := in.NewLayer("hint").Bind("confirm", input.Space)
	assert.Equal(t, released, next(a, fire))
	assert.True(t, walk.Held())
	in.KeyDown(input.Space)
	assert.Equal(t, quiet, next(a, confirm), "it was held as the layer opened")

	display := a.Display(60)
	display.Run(time.Second)
	modal := in.NewLayer("modal", input.Modal())
	assert.Equal(t, 1, display.Run(time.Second), "a frame comes for the release")
	assert.True(t, walk.Released())
	assert.Empty(t, in.ActionsOf(input.KeyW))
	assert.True(t, in.IsBound(input.KeyW), "or the page would scroll behind the dialog")
	modal.Close()
	in.KeyDown(input.KeyW)
	display.Run(time.Second)
	assert.False(t, walk.Held())
}

func TestALayersBareKeyLeavesAChordBelowAlone(t *testing.T) {
	a, in := start(t)
	in.Bind("save", ctrlS)
	in.NewLayer("map").Bind("south", input.KeyS)
	in.KeyDown(ctrlS)
	a.Frames(1)
	assert.Equal(t, []string{"save"}, pressedNames(in))
}

func TestAStickThatIsHeldAsALayerOpensMustComeBackToRest(t *testing.T) {
	a, in := start(t)
	tilt := func(action *input.Action, y float64) state {
		fed(t, in.Analog(input.GamepadLeftY, y))
		return next(a, action)
	}
	walk := in.BindAxis("walk", input.Axis{Analog: input.GamepadLeftY})
	tilt(walk, 0.9)
	choose := in.NewLayer("menu").BindStick("choose", input.Stick{Y: input.GamepadLeftY})
	assert.Equal(t, released, tilt(walk, 0.8))
	assert.Equal(t, quiet, tilt(choose, 0.9))
	assert.Equal(t, quiet, tilt(choose, 0.03))
	assert.Equal(t, pressed, tilt(choose, 0.9))
}

func TestWhateverLayersComeAndGoNoActionSticks(t *testing.T) {
	keys := []input.Key{input.KeyS, input.ControlLeft, ctrlS, input.Control, input.GamepadSouth, input.GamepadSouth.OnPad(1)}
	testkit.Check(t, func(rt *rapid.T) {
		a, in := start(t)
		layers, reader := []*input.Layer{in.NewLayer("first")}, in.NewReader()
		var actions []*input.Action
		for range 40 {
			key, layer := rapid.SampledFrom(keys).Draw(rt, "key"), rapid.SampledFrom(layers).Draw(rt, "layer")
			switch name := fmt.Sprint(rapid.IntRange(0, 1).Draw(rt, "name")); rapid.IntRange(0, 9).Draw(rt, "move") {
			case 0:
				layers = append(layers, in.NewLayer(name))
			case 1:
				layers = append(layers, in.NewLayer(name, input.Modal()))
			case 2:
				layer.Close()
			case 3:
				actions = append(actions, layer.Bind(name, key, key))
			case 4:
				actions = append(actions, in.Bind(name, key))
			case 5:
				in.KeyUp(key)
			case 6:
				layer.Unbind(name)
			default:
				in.KeyDown(key)
				a.Frames(1)
			}
		}
		for _, key := range keys {
			in.KeyUp(key)
		}
		a.Frames(1)
		reader.Advance()
		for _, action := range actions {
			require.False(rt, action.Held())
			require.Equal(rt, reader.Presses(action), reader.Releases(action))
		}
	})
}

func TestAFloodOfOpenLayersIsBoundedCountedAndReported(t *testing.T) {
	var reported []error
	a := tactustest.Start(t, app.Config{OnError: func(err error) { reported = append(reported, err) }})
	var actions []*input.Action
	for range 300 {
		actions = append(actions, a.Input.NewLayer("popup").Bind("close", input.Escape))
	}
	a.Input.KeyDown(input.Escape)
	assert.Equal(t, pressed, next(a, actions[255]))
	assert.False(t, actions[299].Held())
	assert.Equal(t, uint64(44), a.Input.Dropped())
	require.NotEmpty(t, reported)
	assert.ErrorContains(t, reported[0], `layer "popup" stays closed, as 256 are open`)
}

func TestClosedLayersHoldNoMemoryAndReadersStayExact(t *testing.T) {
	a, in := start(t)
	reader := in.NewReader()
	heapAfter := func(layers int) int64 {
		for i := range layers {
			layer, key := in.NewLayer(fmt.Sprint(i)), input.Key(fmt.Sprint(layers, i))
			ok := layer.Bind("ok", key)
			a.Press(key)
			layer.Close()
			reader.Advance()
			require.Equal(t, 1, reader.Presses(reader.Action("ok")))
			require.Same(t, ok, reader.Action("ok"))
		}
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	warm := heapAfter(1500)
	assert.Less(t, heapAfter(3000)-warm, int64(200<<10))
	runtime.KeepAlive(reader)
}

func TestBindingsDescribesEveryActionOfTheOpenLayers(t *testing.T) {
	_, in := start(t)
	in.BindAxis("turn", input.Axis{Negative: input.KeyA, Positive: input.KeyD}, input.Axis{Analog: input.GamepadLeftX})
	menu := in.NewLayer("menu")
	menu.Bind("next", input.ArrowDown, ctrlS).AutoRepeat(time.Second, 50*time.Millisecond)
	want := []string{`"turn": left=KeyA right=KeyD, GamepadLeftX`, `"next" in layer "menu" repeating after 1s every 50ms: ArrowDown, Control+KeyS`}
	assert.Equal(t, want, seam.Of(in).Describe())
	menu.Close()
	assert.Equal(t, slices.Clip(want[:1]), seam.Of(in).Describe())
}
