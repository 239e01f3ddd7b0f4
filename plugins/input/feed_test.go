package input_test

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/input"
)

func TestBadEventsAreRefusedAndChangeNothing(t *testing.T) {
	a, in := start(t)
	in.OnEvent(func(e input.Event) { t.Errorf("%+v took effect", e) })
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), 1e300} {
		for _, err := range []error{
			in.Analog(input.GamepadLeftX, bad), in.Scroll(bad, 0), in.Scroll(0, bad), in.PointerMove(mouse(bad, 0)),
			in.PointerDown(mouse(0, bad), input.Primary), in.PointerUp(mouse(bad, 0), input.Primary),
			in.Resize(bad, 1, 1), in.Resize(1, bad, 1), in.Resize(1, 1, bad),
		} {
			require.ErrorContains(t, err, fmt.Sprint(bad))
		}
	}
	require.ErrorContains(t, in.Resize(0, 600, 1), "the window is 0 by 600")
	require.ErrorContains(t, in.PointerDown(mouse(0, 0), 0), "the buttons are 0")
	require.ErrorContains(t, in.PointerDown(mouse(0, 0), 32), "the buttons are 32")
	require.ErrorContains(t, in.PointerMove(input.Contact{Device: 3}), "Device(3)")
	require.ErrorContains(t, seam.Of(in).Pin([]input.Event{{Kind: 99}}), "EventKind(99)")
	require.ErrorContains(t, seam.Of(in).Pin(slices.Repeat([]input.Event{{Kind: input.EventWheel}}, 17000)), "at most 16384")
	in.KeyDown("")
	in.KeyUp(input.Key(strings.Repeat("x", 256)))
	a.Frames(1)
	assert.Equal(t, uint64(2), in.Dropped())
}

func TestAFloodOfMovesIsCountedAndTheStateStaysRight(t *testing.T) {
	for _, moves := range []int{2000, 100_000} {
		a, in := start(t)
		jump, all := in.Bind("jump", input.Space), watch(a)
		fed(t, in.PointerDown(mouse(0, 0), input.Primary))
		for i := 1; i <= moves; i++ {
			_ = in.PointerMove(mouse(float64(i), 0))
			if i%1000 == 0 {
				in.KeyDown(input.Space)
				in.KeyUp(input.Space)
			}
		}
		fed(t, in.PointerUp(mouse(float64(moves), 0), input.Primary))
		assert.Equal(t, state{presses: moves / 1000, releases: moves / 1000}, next(a, jump), "no edge is lost to moves")
		samples := slices.Collect(in.Samples())
		require.Len(t, samples, 1024)
		for i, s := range samples {
			require.InDelta(t, i, s.X, 0)
		}
		assert.Equal(t, uint64(moves+2-1024), in.Dropped())
		assert.Equal(t, input.Pointer{X: float64(moves)}, in.Pointer())
		assert.Equal(t, input.Vector{X: float64(moves)}, in.Movement())
		assert.Contains(t, all.kinds(), input.DragEnd)
	}
}

func TestAFloodOfEdgesEndsInTheTrueState(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	testkit.Check(t, func(rt *rapid.T) {
		a, in := start(t)
		keys := []input.Key{input.KeyA, input.KeyB, input.KeyC}
		for _, key := range keys {
			in.Bind(string(key), key)
		}
		taken := 0
		in.OnEvent(func(input.Event) { taken++ })
		down, buttons, wheel, sent := make(map[input.Key]bool), input.Buttons(0), 0.0, 0
		script := rapid.SliceOfN(rapid.IntRange(0, 11), 1, 20)
		for range 2 {
			steps := script.Draw(rt, "script")
			for i := range rapid.IntRange(4000, 7000).Draw(rt, "length") {
				sent++
				switch n := steps[i%len(steps)]; {
				case n < 3:
					in.KeyDown(keys[n])
					down[keys[n]] = true
				case n < 6:
					in.KeyUp(keys[n-3])
					down[keys[n-3]] = false
				case n < 8:
					_ = in.PointerDown(mouse(0, 0), input.Buttons(n-4))
					buttons |= input.Buttons(n - 4)
				case n < 10:
					_ = in.PointerUp(mouse(0, 0), input.Buttons(n-7))
					buttons &^= input.Buttons(n - 7)
				case n == 10:
					_ = in.Scroll(0, 1)
					wheel++
				default:
					in.ReleaseAll()
					clear(down)
					buttons = 0
				}
			}
		}
		a.Frames(1)
		for _, key := range keys {
			require.Equal(rt, down[key], in.Action(string(key)).Held(), key)
		}
		require.Equal(rt, buttons, in.Pointer().Buttons)
		require.InDelta(rt, wheel, in.Wheel().Y, 0)
		require.LessOrEqual(rt, taken, 8192)
		require.GreaterOrEqual(rt, int(in.Dropped()), sent-taken)
	})
}

func TestAFloodOfStrangeKeysAndContactsIsBoundedAndLeavesNoKeyStuck(t *testing.T) {
	a, in := start(t)
	jump := in.Bind("jump", input.Space)
	in.KeyDown(input.Space)
	a.Frames(1)
	taken := 0
	in.OnEvent(func(input.Event) { taken++ })
	for i := range 20_000 {
		in.KeyDown(input.Key(fmt.Sprint("Key", i)))
		_ = in.PointerDown(finger(i, 0, 0), input.Primary)
		if i == 10_000 {
			in.KeyUp(input.Space)
		}
	}
	assert.Equal(t, released, next(a, jump))
	assert.LessOrEqual(t, taken, 8192)
	assert.Len(t, slices.Collect(in.Contacts()), 32)
	assert.Greater(t, in.Dropped(), uint64(30_000))
}

func TestAPauseKeepsItsPlaceInAFlood(t *testing.T) {
	a, in := start(t)
	before, during := in.Bind("before", input.KeyA), in.Bind("during", input.KeyB)
	flood := func() {
		for range 7000 {
			_ = in.PointerMove(mouse(0, 0))
		}
	}
	flood()
	in.KeyDown(input.KeyA)
	a.Lifecycle.Push("user")
	a.Time.Skip(0)
	in.KeyDown(input.KeyB)
	flood()
	assert.Equal(t, pressed, next(a, during))
	assert.False(t, before.Held())
}

func TestHostsFeedAndAskFromAnyGoroutine(t *testing.T) {
	a, in := start(t)
	jump, presses := in.Bind("jump", input.KeyA), 0
	var hosts sync.WaitGroup
	hosts.Go(func() {
		for range 1000 {
			in.KeyDown(input.KeyA)
			in.KeyUp(input.KeyA)
		}
	})
	hosts.Go(func() {
		for range 1000 {
			assert.NoError(t, in.PointerMove(mouse(1, 1)))
			assert.True(t, in.IsBound(input.KeyA))
			assert.Equal(t, []string{"jump"}, in.ActionsOf(input.KeyA))
		}
	})
	for range 200 {
		in.Bind("jump", input.KeyA, input.KeyB)
		presses += next(a, jump).presses
	}
	hosts.Wait()
	assert.Equal(t, 1000, presses+next(a, jump).presses)
}

func TestAPinnedInputTakesOnlyWhatItIsGiven(t *testing.T) {
	a, in := start(t)
	jump := in.Bind("jump", input.Space)
	in.KeyUp(input.Space)
	require.NoError(t, seam.Of(in).Pin([]input.Event{{Kind: input.EventKeyDown, Key: input.Space}}))
	assert.Equal(t, pressed, next(a, jump))
	in.KeyUp(input.Space)
	a.Lifecycle.Push("user")
	assert.Equal(t, held, next(a, jump))
}

func TestAListenerThatExitsLeavesInputUsable(t *testing.T) {
	a, in := start(t)
	jump := in.Bind("jump", input.Space)
	remove := in.OnEvent(func(input.Event) { runtime.Goexit() })
	in.KeyDown(input.Space)
	var owner sync.WaitGroup
	owner.Go(func() { a.Frames(1) })
	owner.Wait()
	remove()
	assert.Equal(t, held, next(a, jump))
}

func TestEveryFaultOfAConfigIsReported(t *testing.T) {
	_, err := tactus.New(app.Config{Settings: []app.Setting{input.Plugin.Configure(func(c *input.Config) {
		*c = input.Config{Width: 10, DeadZone: 1, TapDistance: -1, DragDistance: math.NaN(), SwipeDistance: math.Inf(1)}
	})}})
	for _, field := range []string{"Height", "DeadZone", "TapDistance", "DragDistance", "SwipeDistance", "LongPress", "SwipeTime"} {
		assert.ErrorContains(t, err, field+" is ")
	}
}
