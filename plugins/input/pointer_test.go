package input_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func mouse(x, y float64) input.Contact { return input.Contact{X: x, Y: y} }

func finger(id int, x, y float64) input.Contact {
	return input.Contact{ID: id, Device: input.Touch, X: x, Y: y}
}

func logical(width, height float64) app.Setting {
	return input.Plugin.Configure(func(c *input.Config) { c.Width, c.Height = width, height })
}

func fed(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		require.NoError(t, err)
	}
}

// gestures collects those of all frames from now on.
type gestures []input.Gesture

func watch(a *tactustest.App) *gestures {
	all := new(gestures)
	a.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { *all = slices.AppendSeq(*all, a.Input.Gestures()) })
	return all
}

func (all *gestures) kinds() (kinds []input.GestureKind) {
	for _, g := range *all {
		kinds = append(kinds, g.Kind)
	}
	return slices.Compact(kinds)
}

func TestTheViewportLetterboxesTheLogicalSize(t *testing.T) {
	a, in := start(t, logical(1280, 720))
	assert.Equal(t, input.Viewport{Width: 1280, Height: 720, Scale: 1, PixelRatio: 1}, in.Viewport())
	fed(t, in.Resize(1000, 1000, 2), in.PointerMove(mouse(0, 0)), in.PointerMove(mouse(500, 500)))
	a.Frames(1)
	assert.Equal(t, input.Viewport{Width: 1280, Height: 720, Scale: 1.5625, OffsetX: 0, OffsetY: 437.5, PixelRatio: 2}, in.Viewport())
	assert.Equal(t, input.Pointer{X: 640, Y: 360}, in.Pointer())
	assert.Equal(t, input.Vector{X: 640, Y: 640}, in.Movement())
	x, y := in.Viewport().ToWindow(640, 360)
	assert.Equal(t, []float64{500, 500}, []float64{x, y})

	require.NoError(t, in.SetLogicalSize(0, 0))
	assert.Equal(t, input.Viewport{Width: 1000, Height: 1000, Scale: 2, PixelRatio: 2}, in.Viewport())
	assert.Equal(t, input.Pointer{X: 500, Y: 500}, in.Pointer())
	require.ErrorContains(t, in.SetLogicalSize(10, math.NaN()), "Height is NaN")
}

func TestAMouseHasFiveButtonsThatAreKeysToo(t *testing.T) {
	a, in := start(t)
	for button, key := range map[input.Buttons]input.Key{
		input.Primary: input.MouseLeft, input.Secondary: input.MouseRight, input.Middle: input.MouseMiddle,
		input.Back: input.MouseBack, input.Forward: input.MouseForward,
	} {
		action := in.Bind(string(key), key)
		fed(t, in.PointerDown(mouse(1, 2), button))
		assert.Equal(t, pressed, next(a, action))
		assert.Equal(t, input.Pointer{X: 1, Y: 2, Buttons: button}, in.Pointer())
		fed(t, in.PointerUp(mouse(1, 2), button))
		assert.Equal(t, released, next(a, action))
	}
	fed(t, in.PointerDown(finger(1, 0, 0), input.Primary))
	assert.Equal(t, quiet, next(a, in.Action("MouseLeft")), "a finger is no mouse")
}

func TestSeveralContactsKeepTheirOwnStateAndTheFirstStaysPrimary(t *testing.T) {
	a, in := start(t)
	pen := input.Contact{ID: 9, Device: input.Pen, X: 7}
	fed(t, in.PointerDown(finger(1, 10, 10), input.Primary), in.PointerDown(finger(2, 20, 20), input.Primary),
		in.PointerMove(finger(2, 21, 20)), in.PointerMove(pen))
	a.Frames(1)
	first := input.Pointer{ID: 1, Device: input.Touch, X: 10, Y: 10, Buttons: input.Primary}
	second := input.Pointer{ID: 2, Device: input.Touch, X: 21, Y: 20, Buttons: input.Primary}
	assert.Equal(t, []input.Pointer{first, second, {ID: 9, Device: input.Pen, X: 7}}, slices.Collect(in.Contacts()))
	assert.Equal(t, first, in.Pointer())
	assert.Zero(t, in.Movement())

	fed(t, in.PointerUp(finger(1, 11, 10), input.Primary))
	a.Frames(1)
	assert.Equal(t, []input.Sample{{Kind: input.EventPointerUp, ID: 1, Device: input.Touch, X: 11, Y: 10, Changed: input.Primary}}, slices.Collect(in.Samples()))
	assert.Equal(t, input.Pointer{ID: 1, Device: input.Touch, X: 11, Y: 10, Velocity: in.Pointer().Velocity}, in.Pointer())
	in.PointerCancel(9)
	a.Frames(1)
	assert.Equal(t, []input.Pointer{second}, slices.Collect(in.Contacts()))
}

func TestAnIDCanPassFromOneDeviceToAnother(t *testing.T) {
	a, in := start(t)
	fed(t, in.PointerMove(mouse(1, 1)), in.PointerDown(finger(0, 5, 5), input.Primary), in.PointerMove(mouse(2, 2)))
	a.Frames(1)
	assert.Equal(t, []input.Pointer{{Device: input.Touch, X: 5, Y: 5, Buttons: input.Primary}}, slices.Collect(in.Contacts()))
}

func TestTheWheelAddsUpOverOneFrame(t *testing.T) {
	a, in := start(t)
	fed(t, in.Scroll(1, 100), in.Scroll(2, -30))
	a.Frames(1)
	assert.Equal(t, input.Vector{X: 3, Y: 70}, in.Wheel())
	a.Frames(1)
	assert.Zero(t, in.Wheel())
}

func TestGesturesAtTheirThresholds(t *testing.T) {
	type kinds = []input.GestureKind
	for name, c := range map[string]struct {
		distance float64
		ms       float64
		want     kinds
	}{
		"tap":                    {7.9, 449, kinds{input.Tap}},
		"long press, and no tap": {7.9, 450, kinds{input.LongPress}},
		"a drag begins":          {8, 100, kinds{input.DragStart, input.DragEnd, input.Tap}},
		"the farthest tap":       {12, 100, kinds{input.DragStart, input.DragEnd, input.Tap}},
		"too far for a tap":      {12.1, 100, kinds{input.DragStart, input.DragEnd}},
		"too far to be long":     {12.1, 900, kinds{input.DragStart, input.DragEnd}},
		"too short for a swipe":  {47.9, 100, kinds{input.DragStart, input.DragEnd}},
		"swipe":                  {48, 300, kinds{input.DragStart, input.DragEnd, input.Swipe}},
		"too slow for a swipe":   {48, 301, kinds{input.DragStart, input.DragEnd}},
	} {
		t.Run(name, func(t *testing.T) {
			a, in := start(t, logical(10, 10)) // thresholds are in window pixels
			all := watch(a)
			fed(t, in.Resize(1000, 1000, 2), in.PointerDown(finger(1, 0, 0), input.Primary))
			a.Time.Step(16)
			fed(t, in.PointerMove(finger(1, c.distance, 0)))
			a.Time.Step(c.ms)
			fed(t, in.PointerUp(finger(1, c.distance, 0), input.Primary))
			a.Time.Step(0)
			assert.Equal(t, c.want, all.kinds())
		})
	}
}

func TestADragsDeltasAddUpAndASwipeHasADirection(t *testing.T) {
	for direction, way := range map[input.Direction]input.Vector{
		input.Left: {X: -90, Y: 30}, input.Right: {X: 90}, input.Up: {X: 10, Y: -60}, input.Down: {Y: 60},
	} {
		a, _ := start(t)
		all := watch(a)
		a.Drag(100, 100, 100+way.X, 100+way.Y, 200*time.Millisecond)
		assert.Equal(t, []input.GestureKind{input.DragStart, input.Drag, input.DragEnd, input.Swipe}, all.kinds())
		var sum input.Vector
		for _, g := range (*all)[:len(*all)-1] {
			sum.X, sum.Y = sum.X+g.Delta.X, sum.Y+g.Delta.Y
		}
		assert.InDeltaSlice(t, []float64{way.X, way.Y}, []float64{sum.X, sum.Y}, 1e-9)
		swipe := (*all)[len(*all)-1]
		assert.InDeltaSlice(t, []float64{way.X * 5, way.Y * 5}, []float64{swipe.Velocity.X, swipe.Velocity.Y}, 0.01)
		assert.Equal(t, input.Gesture{
			Kind: input.Swipe, X: 100 + way.X, Y: 100 + way.Y, StartX: 100, StartY: 100, Delta: way, Direction: direction, Duration: swipe.Duration,
			Velocity: swipe.Velocity,
		}, swipe)
	}
}

func TestACancelGivesNoGestureAndNorDoesTheLateRelease(t *testing.T) {
	for _, contact := range []input.Contact{mouse(0, 0), finger(0, 0, 0)} {
		for _, cancel := range []func(*tactustest.App){
			func(a *tactustest.App) { a.Input.PointerCancel(0) },
			func(a *tactustest.App) { a.Input.ReleaseAll() },
			func(a *tactustest.App) { a.Lifecycle.Push("user") },
		} {
			for _, dragged := range []float64{0, 100} {
				a, in := start(t)
				moved := contact
				moved.X = dragged
				fed(t, in.PointerDown(contact, input.Primary), in.PointerMove(moved))
				a.Frames(1)
				assert.Equal(t, dragged > 0, in.Pointer().Dragging)
				all := watch(a)
				cancel(a)
				a.Frames(1)
				assert.Equal(t, input.EventPointerCancel, slices.Collect(in.Samples())[0].Kind)
				assert.Equal(t, input.Pointer{Device: contact.Device, X: dragged}, in.Pointer())
				a.Advance(time.Second)
				fed(t, in.PointerUp(moved, input.Primary))
				a.Frames(1)
				assert.Empty(t, *all)
			}
		}
	}
}

func TestAStallDoesNotMakeATapLong(t *testing.T) {
	a, in := start(t)
	all := watch(a)
	fed(t, in.PointerDown(mouse(0, 0), input.Primary))
	a.Time.Step(16)
	fed(t, in.PointerUp(mouse(0, 0), input.Primary))
	a.Time.Step(2000)
	assert.Equal(t, []input.GestureKind{input.Tap}, all.kinds())
}

func TestALongPressComesOnceOnALoopThatWouldSleep(t *testing.T) {
	a, in := start(t, onDemand())
	all, display := watch(a), a.Display(60)
	fed(t, in.PointerDown(finger(1, 0, 0), input.Primary))
	display.Run(time.Second)
	require.Len(t, *all, 1)
	assert.Equal(t, input.LongPress, (*all)[0].Kind)
	assert.Zero(t, display.Run(time.Second))
}
