package input_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/tactustest"
)

// thumb is a finger whose host stamps its events, on a clock that is not the app's.
type thumb struct {
	t  *testing.T
	in *input.Input
	input.Contact
}

func land(t *testing.T, in *input.Input) *thumb {
	t.Helper()
	f := &thumb{t, in, input.Contact{ID: 1, Device: input.Touch, Time: time.Hour}}
	fed(t, in.PointerDown(f.Contact, input.Primary))
	return f
}

// slide moves at a speed in pixels a second, with a report after each gap.
func (f *thumb) slide(speed float64, span, gap time.Duration) {
	for range span / gap {
		f.X, f.Time = f.X+speed*gap.Seconds(), f.Time+gap
		fed(f.t, f.in.PointerMove(f.Contact))
	}
}

func (f *thumb) lift(after time.Duration) {
	f.Time += after
	fed(f.t, f.in.PointerUp(f.Contact, input.Primary))
}

func TestAVelocityComesFromTheLastTenthOfASecondOfTimestamps(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		gap, rest time.Duration
		want      float64
	}{{ms, 0, 500}, {8 * ms, 0, 500}, {20 * ms, 20 * ms, 500}, {120 * ms, 0, 500}, {10 * ms, 60 * ms, 222}, {10 * ms, 100 * ms, 0}} {
		a, in := start(t, logical(500, 500))
		all := watch(a)
		fed(t, in.Resize(1000, 1000, 1))
		f := land(t, in)
		f.slide(-100, 240*ms, c.gap)
		f.slide(1000, 120*ms, c.gap)
		f.lift(c.rest)
		a.Frames(1)
		for _, got := range []input.Vector{all.of(input.DragEnd)[0].Velocity, all.of(input.Swipe)[0].Velocity, in.Pointer().Velocity} {
			assert.InDeltaSlice(t, []float64{c.want, 0}, []float64{got.X, got.Y}, 1, c)
		}
	}
}

func TestWithNoTimestampsTheAppsClockGivesTheVelocityUntilThePointerRests(t *testing.T) {
	a, in := start(t)
	for i := range 20 {
		fed(t, in.PointerMove(mouse(0, float64(3*i))))
		a.Frame(10 * time.Millisecond)
	}
	assert.InDelta(t, 300, in.Pointer().Velocity.Y, 1e-6)
	a.Advance(100 * time.Millisecond)
	assert.Zero(t, in.Pointer().Velocity)
	assert.Zero(t, slices.Collect(in.Contacts())[0].Velocity)
}

func TestASlowDragThatEndsInAFlickIsASwipe(t *testing.T) {
	for _, c := range []struct {
		drag, end float64
		rest      time.Duration
		want      input.Direction
	}{
		{100, 1500, 0, input.Right}, {200, -1500, 0, input.Left},
		{100, 1500, 100 * time.Millisecond, input.NoDirection}, {60, 300, 0, input.NoDirection}, {700, 700, 0, input.NoDirection},
	} {
		a, in := start(t)
		all, f := watch(a), land(t, in)
		f.slide(c.drag, time.Second, 10*time.Millisecond)
		a.Advance(time.Second)
		f.slide(c.end, 60*time.Millisecond, 10*time.Millisecond)
		f.lift(c.rest)
		a.Frames(1)
		assert.Equal(t, c.want, (*all)[len(*all)-1].Direction, c)
	}
}

func TestAPinchNeedsFingersThatLandTogetherOrBothMove(t *testing.T) {
	for _, c := range []struct {
		late, second float64
		want         input.GestureKind
	}{{16, 300, input.Tap}, {500, 304, input.Tap}, {500, 340, input.Pinch}} {
		a, in := start(t)
		all := watch(a)
		fed(t, in.PointerDown(finger(1, 100, 0), input.Primary), in.PointerMove(finger(1, 80, 0)))
		a.Time.Step(16)
		fed(t, in.PointerDown(finger(2, 300, 0), input.Primary))
		a.Time.Step(c.late)
		fed(t, in.PointerMove(finger(1, 20, 0)), in.PointerUp(finger(2, c.second, 0), input.Primary))
		a.Time.Step(16)
		got := slices.Concat(all.of(input.Tap), all.of(input.Pinch))
		require.Len(t, got, 1, c)
		assert.Equal(t, c.want, got[0].Kind, c)
	}
}

func TestAModalLayerTakesTheGestures(t *testing.T) {
	a, in := start(t)
	reader := in.NewReader()
	hint := in.NewLayer("hint")
	var dialog *input.Layer
	kinds := func(act func(*tactustest.App)) (below, inHint, inDialog []input.GestureKind) {
		act(a)
		reader.Advance()
		of := func(all gestures) []input.GestureKind { return all.kinds() }
		return of(slices.Collect(reader.Gestures())), of(slices.Collect(reader.GesturesIn(hint))), of(slices.Collect(reader.GesturesIn(dialog)))
	}
	below, inHint, inDialog := kinds(func(a *tactustest.App) {
		a.Tap(0, 0)
		fed(t, in.PointerDown(finger(1, 0, 0), input.Primary), in.PointerMove(finger(1, 60, 0)))
		a.Frames(1)
		dialog = in.NewLayer("dialog", input.Modal())
		fed(t, in.PointerUp(finger(1, 90, 0), input.Primary))
		a.Frames(1)
	})
	assert.Equal(t, []input.GestureKind{input.Tap, input.DragStart, input.DragEnd}, below)
	assert.Equal(t, below, inHint)
	assert.Empty(t, inDialog)

	below, inHint, inDialog = kinds(func(a *tactustest.App) {
		fed(t, in.PointerDown(finger(1, 0, 0), input.Primary))
		a.Frames(1)
		dialog.Close()
		fed(t, in.PointerUp(finger(1, 0, 0), input.Primary))
		a.Frames(1)
	})
	assert.Empty(t, slices.Concat(below, inHint), "the tap began in the dialog")
	assert.Equal(t, []input.GestureKind{input.Tap}, inDialog)
}
