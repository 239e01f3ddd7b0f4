package input_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/input"
)

func TestDurationsIncludeSleep(t *testing.T) {
	a, in := start(t, onDemand())
	charge, all := in.Bind("charge", input.Space), watch(a)
	in.KeyDown(input.Space)
	fed(t, in.PointerDown(finger(1, 0, 0), input.Primary), in.PointerMove(finger(1, 60, 0)))
	a.Frames(1)
	a.Time.Skip(2 * time.Second)
	fed(t, in.PointerUp(finger(1, 60, 0), input.Primary))
	a.Frames(1)
	assert.Equal(t, []input.GestureKind{input.DragStart, input.DragEnd}, all.kinds())
	assert.InDelta(t, 2, charge.HeldFor().Seconds(), 0.02)
}

func TestAutoRepeatCountsPressesAtAnyFrameRate(t *testing.T) {
	for _, fps := range []float64{10, 60, 250} {
		a, in := start(t)
		down, reader := in.Bind("down", input.GamepadDown).AutoRepeat(400*time.Millisecond, 50*time.Millisecond), in.NewReader()
		in.KeyDown(input.GamepadDown)
		for range int(fps) + 1 {
			a.Time.Step(1000 / fps)
		}
		in.KeyUp(input.GamepadDown)
		a.Time.Step(500)
		reader.Advance()
		assert.Equal(t, []int{1 + 13, 1}, []int{reader.Presses(down), reader.Releases(down)}, "%v fps", fps)
	}
}

func TestAutoRepeatKeepsALoopAwakeAndAStallGivesNoBurst(t *testing.T) {
	a, in := start(t, onDemand())
	down := in.Bind("down", input.ArrowDown).AutoRepeat(400*time.Millisecond, 50*time.Millisecond)
	in.KeyDown(input.ArrowDown)
	a.Frames(1)
	a.Time.Step(5000)
	assert.Equal(t, 4, down.Presses())
	display := a.Display(60)
	assert.InDelta(t, 60, display.Run(time.Second), 1)
	in.KeyUp(input.ArrowDown)
	assert.LessOrEqual(t, display.Run(time.Second), 1)
}

func TestVersion1KeepsTheRulesOfItsRecordings(t *testing.T) {
	a, in := start(t)
	seam.Of(in).Playback.Version = 1
	charge, nudge, all := in.Bind("charge", input.Space), in.Bind("nudge", input.GamepadLeftX, input.GamepadSouth), watch(a)
	axis := func(x float64) input.Event {
		return input.Event{Kind: input.EventAnalog, Key: input.GamepadLeftX, Value: x}
	}
	touch := func(kind input.EventKind, id int, x float64) input.Event {
		return input.Event{Kind: kind, ID: id, Device: input.Touch, Buttons: input.Primary, X: x}
	}
	fed(t, seam.Of(in).Pin([]input.Event{
		{Key: input.Space}, {Key: input.GamepadSouth.OnPad(1)}, axis(0.17), axis(0.14), axis(0.17), axis(0.14),
		touch(input.EventPointerDown, 1, 0), touch(input.EventPointerDown, 2, 40),
	}))
	assert.Equal(t, state{presses: 2, releases: 2}, next(a, nudge))
	fed(t, seam.Of(in).Pin([]input.Event{touch(input.EventPointerUp, 2, 160), touch(input.EventPointerUp, 1, 0)}))
	seam.Of(a.Time).StepFrame(seam.Frame{RealDelta: 17 * time.Millisecond, Uptime: 2 * time.Second, Scale: 1})
	assert.Equal(t, 17*time.Millisecond, charge.HeldFor())
	assert.Equal(t, []input.GestureKind{input.DragStart, input.DragEnd, input.Swipe, input.Tap}, all.kinds())
}
