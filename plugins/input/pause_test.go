package input_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func TestWhatBeginsAndEndsInAPauseIsNotSeenAfterIt(t *testing.T) {
	a, in := start(t)
	fire, walk := in.Bind("fire", input.Space, input.MouseLeft, input.GamepadRightTrigger), in.Bind("walk", input.KeyW)
	display, reader := a.Display(60), in.NewReader()
	display.Run(time.Second)
	a.Lifecycle.Push("user")
	in.KeyDown(input.Space)
	in.ReleaseAll()
	for i := range 5 {
		down(in, input.Space, input.Space)
		in.KeyUp(input.Space)
		fed(t, in.PointerDown(finger(1, 0, 0), input.Primary), in.PointerUp(finger(1, 0, 0), input.Primary),
			in.PointerDown(mouse(0, 0), input.Primary), in.PointerUp(mouse(float64(i), 0), input.Primary),
			in.Analog(input.GamepadRightTrigger, 1), in.Analog(input.GamepadRightTrigger, 0), in.Scroll(0, 1), in.Type("x"))
		display.Run(100 * time.Millisecond)
	}
	in.KeyDown(input.KeyW)
	fed(t, in.Resize(800, 600, 1), in.ConnectPad(1))
	a.Lifecycle.Pop("user")
	display.Run(time.Second)

	reader.Advance()
	assert.Zero(t, reader.Presses(fire))
	assert.Zero(t, reader.Wheel())
	assert.Empty(t, reader.Text())
	for g := range reader.Gestures() {
		t.Errorf("a %v", g.Kind)
	}
	assert.True(t, walk.Held(), "what is still down counts")
	assert.Equal(t, []float64{800, 4}, []float64{in.Viewport().Width, in.Pointer().X})
}

func TestOneKeyPausesAndResumes(t *testing.T) {
	a, in := start(t)
	pause, display := in.Bind("pause", input.KeyP), a.Display(60)
	a.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) {
		if pause.Pressed() {
			a.Lifecycle.Push("user")
		}
	})
	var heard []input.Key
	in.OnPausedPress(func(e input.Event) {
		if heard = append(heard, e.Key); e.Key == input.KeyP {
			a.Lifecycle.Pop("user")
		}
	})
	for _, paused := range []bool{true, false, true, false} {
		for range 3 { // a press, and its auto-repeat
			down(in, input.KeyP)
			display.Run(100 * time.Millisecond)
			assert.Equal(t, paused, a.Time.IsPaused())
		}
		in.KeyUp(input.KeyP)
		in.KeyDown(input.KeyX)
		in.KeyUp(input.KeyX)
		display.Run(100 * time.Millisecond)
	}
	assert.Equal(t, []input.Key{input.KeyX, input.KeyP, input.KeyX, input.KeyP}, heard)
}

func TestTheTouchThatEndsAPauseIsNoTap(t *testing.T) {
	a, in := start(t)
	all, display := watch(a), a.Display(60)
	remove := in.OnPausedPress(func(input.Event) { a.Lifecycle.Pop("user") })
	tapInAPause := func() {
		a.Lifecycle.Push("user")
		fed(t, in.PointerDown(finger(1, 0, 0), input.Primary))
		display.Run(100 * time.Millisecond)
		fed(t, in.PointerUp(finger(1, 0, 0), input.Primary))
		display.Run(100 * time.Millisecond)
	}
	tapInAPause()
	assert.False(t, a.Time.IsPaused())
	assert.Empty(t, *all)
	remove()
	tapInAPause()
	assert.True(t, a.Time.IsPaused())
}

func TestAPinnedInputHearsOnlyTheRecordedPressesOfAPause(t *testing.T) {
	a, in := start(t)
	var heard []input.Event
	in.OnPausedPress(func(e input.Event) { heard = append(heard, e) })
	a.Lifecycle.Push("user")
	fed(t, seam.Of(in).Pin(nil), seam.Of(in).PinPausedPress(input.Event{Key: input.KeyP}))
	in.KeyDown(input.KeyX)
	assert.Error(t, seam.Of(in).PinPausedPress(input.Event{}))
	a.Time.Skip(0)
	assert.Equal(t, []input.Event{{Key: input.KeyP}}, heard)
}
