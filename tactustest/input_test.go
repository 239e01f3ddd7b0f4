package tactustest_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func TestPressAndHoldKeepKeysDownForExactlyTheirTime(t *testing.T) {
	a := tactustest.Start(t, app.Config{})
	thrust, turn := a.Input.Bind("thrust", input.KeyW), a.Input.Bind("turn", input.KeyA)
	var presses int
	var both time.Duration
	a.Time.OnFrame(timeplugin.Animate, func(f timeplugin.Frame) {
		presses += thrust.Presses()
		if thrust.Held() && turn.Held() {
			both += f.Delta
		}
	})
	a.Press(input.KeyW)
	assert.Equal(t, uint64(2), a.Time.Snapshot().Number)
	a.Hold(1234*time.Millisecond, input.KeyW, input.KeyA)
	assert.Equal(t, 2, presses)
	assert.Equal(t, 1234*time.Millisecond, both)
	assert.True(t, thrust.Released())
}

func TestTapAndDragTakeLogicalPositions(t *testing.T) {
	a := tactustest.Start(t, app.Config{})
	require.NoError(t, a.Input.SetLogicalSize(1280, 720))
	require.NoError(t, a.Input.Resize(1000, 1000, 2))
	var last input.Gesture
	a.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) {
		for g := range a.Input.Gestures() {
			last = g
		}
	})
	a.Frames(1)
	a.Tap(640, 360)
	assert.Equal(t, []any{input.Tap, 640.0, 360.0}, []any{last.Kind, last.X, last.Y})
	a.Drag(0, 0, 640, 360, time.Second)
	assert.Equal(t, []any{input.DragEnd, 640.0, 360.0}, []any{last.Kind, last.X, last.Y})
	a.Drag(0, 0, 640, 0, 100*time.Millisecond)
	assert.Equal(t, input.Swipe, last.Kind)
	a.Drag(5, 5, 5, 5, time.Second)
	assert.Equal(t, input.LongPress, last.Kind)
}

func TestBadInputAndSpansFailTheTest(t *testing.T) {
	for want, act := range map[string]func(*tactustest.App){
		"must be finite":  func(a *tactustest.App) { a.Tap(math.NaN(), 0) },
		"Drag over -1ns":  func(a *tactustest.App) { a.Drag(0, 0, 1, 1, -1) },
		"Frame(16ns)":     func(a *tactustest.App) { a.Frame(16) },
		"Script for -1ns": func(a *tactustest.App) { a.Script(tactustest.Constant(60), -1) },
	} {
		failures := verdictsOf(t, func(tb testing.TB) { act(tactustest.Start(tb, app.Config{})) }) //nolint:thelper // a test's body
		require.Len(t, failures, 1)
		assert.Contains(t, failures[0], want)
	}
}
