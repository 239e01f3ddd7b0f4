package input_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/input"
)

func TestOnlyAControlThatIsBoundByPadIsToldApart(t *testing.T) {
	a, in := start(t)
	jump, steer := in.Bind("jump", input.GamepadSouth), in.BindAxis("steer", input.Axis{Analog: input.GamepadLeftX})
	down(in, input.GamepadSouth.OnPad(1), input.GamepadSouth)
	in.KeyUp(input.GamepadSouth)
	fed(t, in.Analog(input.GamepadLeftX.OnPad(3), -1), in.Analog(input.GamepadLeftX, 0.3))
	assert.Equal(t, pressed, next(a, jump))
	assert.InDelta(t, -1, steer.Value(), 0, "the one furthest from rest")
	in.KeyUp(input.GamepadSouth.OnPad(1))
	assert.Equal(t, released, next(a, jump))

	second := in.Bind("jump 2", input.GamepadSouth.OnPad(1))
	in.KeyDown(input.GamepadSouth.OnPad(1))
	fed(t, in.Analog(input.GamepadLeftX.OnPad(3), -0.9), in.Analog(input.GamepadLeftX, 0))
	assert.Equal(t, pressed, next(a, second))
	assert.False(t, jump.Held())
	assert.True(t, steer.Held())

	in.Unbind("jump 2")
	in.KeyUp(input.GamepadSouth.OnPad(1))
	in.KeyDown(input.GamepadSouth.OnPad(1))
	assert.Equal(t, quiet, next(a, jump), "the second pad must not drive the first player")
}

func TestPadsConnectAndADisconnectReleasesThatPad(t *testing.T) {
	a, in := start(t)
	first, second := in.Bind("1", input.GamepadSouth), in.Bind("2", input.GamepadSouth.OnPad(2), input.GamepadLeftX.OnPad(2))
	fed(t, in.ConnectPad(2), in.ConnectPad(0), in.ConnectPad(2), in.Analog(input.GamepadLeftX.OnPad(2), 1))
	down(in, input.GamepadSouth, input.GamepadSouth.OnPad(2))
	a.Frames(1)
	assert.Equal(t, []int{0, 2}, slices.Collect(in.Pads()))
	assert.Equal(t, []input.Event{{Kind: input.EventPadConnect, ID: 2}, {Kind: input.EventPadConnect}}, slices.Collect(in.PadEvents()))

	fed(t, in.DisconnectPad(2))
	assert.Equal(t, released, next(a, second))
	assert.True(t, first.Held())
	assert.Equal(t, []int{0}, slices.Collect(in.Pads()))
	assert.Equal(t, []input.Event{{Kind: input.EventPadDisconnect, ID: 2}}, slices.Collect(in.PadEvents()))
}

func TestAFloodOfPadsIsBoundedCountedAndLeavesNoKeyStuck(t *testing.T) {
	a, in := start(t)
	jump := in.Bind("jump", input.GamepadSouth)
	for i := range 1000 {
		_ = in.ConnectPad(i)
		in.KeyDown(input.GamepadSouth.OnPad(i))
	}
	assert.Equal(t, pressed, next(a, jump))
	assert.Len(t, slices.Collect(in.Pads()), 16)
	assert.Equal(t, uint64(1000-16), in.Dropped())
	require.ErrorContains(t, in.DisconnectPad(-1), "the pad's index is -1; it must be from 0 to 15")
	for i := range 16 {
		fed(t, in.DisconnectPad(i))
	}
	assert.Equal(t, released, next(a, jump))
}

func TestAStickThatTremblesOnTheDeadZonesRimIsPressedOnce(t *testing.T) {
	a, in := start(t)
	in.Bind("plain", input.GamepadLeftX)
	in.BindAxis("trigger", input.Axis{Positive: input.GamepadLeftX})
	in.BindStick("stick", input.Stick{X: input.GamepadLeftX})
	reader := in.NewReader()
	presses := func(positions ...float64) (counts []int) {
		for _, x := range positions {
			fed(t, in.Analog(input.GamepadLeftX, x))
			a.Frames(1)
		}
		reader.Advance()
		for _, action := range in.Actions() {
			counts = append(counts, reader.Presses(action))
		}
		return counts
	}
	assert.Equal(t, []int{1, 1, 1}, presses(slices.Repeat([]float64{0.17, 0.14}, 30)...))
	assert.Equal(t, []int{1, 1, 1}, presses(0.25), "a push counts")
	assert.Equal(t, []int{1, 1, 1}, presses(0.05, 0.17), "and so does a nudge from rest")
}
