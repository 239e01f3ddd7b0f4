package input_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/input"
)

func (all *gestures) of(kind input.GestureKind) []input.Gesture {
	return slices.DeleteFunc(slices.Clone(*all), func(g input.Gesture) bool { return g.Kind != kind })
}

func TestAPinchHasACentreAndAScaleAndIsNoSwipe(t *testing.T) {
	a, in := start(t, logical(500, 500))
	fed(t, in.Resize(1000, 1000, 1))
	a.Frames(1)
	all := watch(a)
	a.Pinch(100, 50, 40, 160)
	assert.Equal(t, []input.GestureKind{input.DragStart, input.Pinch, input.DragEnd}, all.kinds())
	pinches := all.of(input.Pinch)
	require.Len(t, pinches, 1)
	assert.Equal(t, input.Gesture{
		Kind: input.Pinch, ID: 1, X: 100, Y: 50, StartX: 100, StartY: 50, Scale: 4, Count: 1, Duration: pinches[0].Duration,
	}, pinches[0])
}

func TestAPinchsRestingFingerIsNoTapOrLongPress(t *testing.T) {
	for _, rest := range []time.Duration{0, time.Second} {
		a, in := start(t)
		all := watch(a)
		fed(t, in.PointerDown(finger(1, 0, 0), input.Primary), in.PointerDown(finger(2, 40, 0), input.Primary), in.PointerMove(finger(2, 80, 0)))
		a.Advance(rest)
		fed(t, in.PointerUp(finger(2, 160, 0), input.Primary), in.PointerUp(finger(1, 0, 0), input.Primary))
		a.Frames(1)
		assert.Empty(t, slices.Concat(all.of(input.Tap), all.of(input.LongPress), all.of(input.Swipe)))
		pinches, moved := all.of(input.Pinch), 0.0
		for i, g := range pinches {
			moved += g.Delta.X
			assert.Equal(t, i+1, g.Count)
		}
		assert.Equal(t, []float64{4, 60}, []float64{pinches[len(pinches)-1].Scale, moved})
	}
}

func TestAThumbCanTapWhileAnotherRests(t *testing.T) {
	a, in := start(t)
	all := watch(a)
	fed(t, in.PointerDown(finger(1, 0, 0), input.Primary), in.PointerDown(finger(2, 300, 0), input.Primary))
	a.Frames(2)
	fed(t, in.PointerUp(finger(2, 302, 0), input.Primary))
	a.Frames(1)
	assert.Equal(t, []input.GestureKind{input.Tap}, all.kinds())
}

func TestANewFingerBeginsANewPinchEvenOnTheSameSpot(t *testing.T) {
	a, in := start(t)
	all := watch(a)
	fed(t, in.PointerDown(finger(1, 0, 0), input.Primary))
	for _, from := range []float64{100, 0} {
		fed(t, in.PointerDown(finger(2, from, 0), input.Primary), in.PointerUp(finger(2, 50, 0), input.Primary))
	}
	a.Frames(1)
	pinches := all.of(input.Pinch)
	require.Len(t, pinches, 2)
	assert.Equal(t, []any{0.5, 1, 50.0, 1}, []any{pinches[0].Scale, pinches[0].Count, pinches[1].Scale, pinches[1].Count})
}

func TestTapsThatAreCloseInTimeAndPlaceAreCounted(t *testing.T) {
	a, in := start(t)
	all := watch(a)
	for _, tap := range []struct{ afterMs, x float64 }{{10, 0}, {300, 16}, {100, 52}, {301, 52}, {100, 88.1}, {100, 88}} {
		a.Time.Skip(time.Duration(tap.afterMs-10) * time.Millisecond) // as in a sleep
		fed(t, in.PointerDown(finger(1, tap.x, 0), input.Primary), in.PointerUp(finger(1, tap.x, 0), input.Primary))
		a.Time.Step(10)
	}
	var counts []int
	for _, g := range *all {
		counts = append(counts, g.Count)
	}
	assert.Equal(t, []int{1, 2, 3, 1, 1, 2}, counts)

	a.Tap(500, 0)
	a.Tap(516, 0)
	assert.Equal(t, 1, (*all)[len(*all)-1].Count, "a mouse gets less room")
}
