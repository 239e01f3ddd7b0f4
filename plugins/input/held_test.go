package input_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/tactustest"
)

// interruptions each begin something, and return how to end it.
var interruptions = map[string]func(a *tactustest.App) (end func()){
	"modal layer": func(a *tactustest.App) func() { return a.Input.NewLayer("menu", input.Modal()).Close },
	"pause": func(a *tactustest.App) func() {
		a.Lifecycle.Push("user")
		return func() { a.Lifecycle.Pop("user") }
	},
}

func eachInterruption(t *testing.T, test func(t *testing.T, a *tactustest.App, begin func() (end func()), wait func())) {
	t.Helper()
	for name, begin := range interruptions {
		t.Run(name+" under Step", func(t *testing.T) {
			a, _ := start(t)
			test(t, a, func() func() { return begin(a) }, func() { a.Frames(3) })
		})
		t.Run(name+" under a host", func(t *testing.T) {
			a, _ := start(t)
			display := a.Display(60)
			test(t, a, func() func() { return begin(a) }, func() { display.Run(100 * time.Millisecond) })
		})
	}
}

func TestAxesAndSticksResumeAndButtonsWaitForTheirNextPress(t *testing.T) {
	eachInterruption(t, func(t *testing.T, a *tactustest.App, begin func() func(), wait func()) {
		t.Helper()
		for _, repeats := range []bool{false, true} {
			in := a.Input
			turn := in.BindAxis("turn", input.Axis{Negative: input.KeyA})
			move := in.BindStick("move", input.Stick{Y: input.GamepadLeftY})
			fire := in.Bind("fire", input.Space, input.KeyA, input.GamepadRightTrigger)
			hold := func(trigger float64) {
				down(in, input.KeyA, input.Space)
				fed(t, in.Analog(input.GamepadLeftY, 1), in.Analog(input.GamepadRightTrigger, trigger))
			}
			hold(0.9)
			wait()
			reader, end := in.NewReader(), begin()
			if wait(); repeats {
				hold(0.8)
				wait()
			}
			if end(); repeats {
				hold(0.7)
			}
			wait()
			reader.Advance()
			assert.Equal(t, []float64{-1, 1}, []float64{turn.Value(), move.Vector().Y})
			assert.Equal(t, released, state{reader.Presses(fire), reader.Releases(fire), fire.Held()})
			assert.Empty(t, slices.Collect(reader.Keystrokes()))

			in.KeyUp(input.Space)
			in.KeyDown(input.Space)
			wait()
			assert.True(t, fire.Held())
			in.ReleaseAll()
			wait()
		}
	})
}

func TestADirectionThatIsLetGoMeanwhileDoesNotResume(t *testing.T) {
	eachInterruption(t, func(t *testing.T, a *tactustest.App, begin func() func(), wait func()) {
		t.Helper()
		in := a.Input
		move := in.BindStick("move", input.Stick{Up: input.KeyW, X: input.GamepadLeftX})
		for _, letGo := range []func(){in.ReleaseAll, func() {
			in.KeyUp(input.KeyW)
			fed(t, in.Analog(input.GamepadLeftX, 0))
		}} {
			in.KeyDown(input.KeyW)
			fed(t, in.Analog(input.GamepadLeftX, 1))
			wait()
			end := begin()
			wait()
			letGo()
			end()
			wait()
			assert.False(t, move.Held())
		}
	})
}

func TestStepPausedSeesTheKeysThatAreHeld(t *testing.T) {
	a, in := start(t)
	before, during, display := in.Bind("before", input.KeyA), in.Bind("during", input.KeyB), a.Display(60)
	in.KeyDown(input.KeyA)
	display.Run(time.Second)
	a.Lifecycle.Push("debugger")
	in.KeyDown(input.KeyB)
	for range 2 {
		display.Run(time.Second)
		a.Time.StepPaused()
		assert.Equal(t, 1, display.Run(time.Second))
		assert.Equal(t, []bool{true, true}, []bool{before.Held(), during.Held()})
	}
	in.KeyUp(input.KeyB)
	a.Time.StepPaused()
	display.Run(time.Second)
	assert.Equal(t, []bool{true, false}, []bool{before.Held(), during.Held()})
	a.Lifecycle.Pop("debugger")
	display.Run(time.Second)
	assert.False(t, before.Held(), "as after any pause")
}

func TestARepeatOfAKeyThatIsUpDoesNothing(t *testing.T) {
	a, in := start(t)
	jump, turn := in.Bind("jump", input.Space), in.BindAxis("turn", input.Axis{Positive: input.Space})
	in.KeyDown(input.Space)
	in.KeyRepeat(input.Space)
	assert.Equal(t, pressed, next(a, jump))
	in.ReleaseAll()
	in.KeyRepeat(input.Space)
	assert.Equal(t, released, next(a, jump))
	assert.False(t, turn.Held())
	in.KeyDown(input.Space)
	assert.Equal(t, pressed, next(a, jump))
}

func TestAKeyIsPressedAgainUnderMetaWithNoReleaseBetween(t *testing.T) {
	undo := input.Chord(input.Meta, input.KeyZ)
	for _, keys := range [][]input.Key{{input.MetaLeft, input.KeyZ, input.MetaLeft, input.KeyZ}, {undo, undo}} {
		a, in := start(t)
		action := in.Bind("undo", undo)
		down(in, keys...)
		in.KeyRepeat(input.KeyZ)
		assert.Equal(t, state{presses: 2, releases: 1, held: true}, next(a, action))
		in.KeyUp(undo)
		assert.Equal(t, released, next(a, action))
	}
}

func TestAnAxisThatJumpsItsCentreIsReleasedAndPressed(t *testing.T) {
	a, in := start(t)
	turn := in.BindAxis("turn", input.Axis{Analog: input.GamepadLeftX})
	move := in.BindStick("move", input.Stick{X: input.GamepadLeftX, Y: input.GamepadLeftY})
	for _, y := range []float64{0, 0.4} {
		fed(t, in.Analog(input.GamepadLeftX, 0.9), in.Analog(input.GamepadLeftY, y))
		a.Frames(1)
		fed(t, in.Analog(input.GamepadLeftX, -0.9))
		assert.Equal(t, state{1, 1, true}, next(a, turn))
		assert.Negative(t, turn.Value())
		assert.Equal(t, y == 0, move.Pressed(), "a stick can go round its centre")
	}
}

func TestAHeldActionKeepsTheFullRate(t *testing.T) {
	a, in := start(t)
	in.BindStick("move", input.Stick{X: input.GamepadLeftX})
	display := a.Display(60)
	fed(t, in.Analog(input.GamepadLeftX, 1))
	in.KeyDown(input.KeyX) // bound to nothing
	assert.InDelta(t, 600, display.Run(10*time.Second), 1)
	fed(t, in.Analog(input.GamepadLeftX, 0.1))
	display.Run(3 * time.Second)
	assert.InDelta(t, 30, display.Run(time.Second), 1)
}

func TestInputWaitsAQuarterOfASecondForAReaderWhileGameTimeStands(t *testing.T) {
	for _, c := range []struct {
		scale float64
		wait  time.Duration
		seen  int
	}{{0, 200 * time.Millisecond, 1}, {0, 260 * time.Millisecond, 0}, {0, time.Minute, 0}, {0.001, time.Minute, 1}} {
		a, in := start(t)
		fire, charge, reader := in.Bind("fire", input.Space), in.Bind("charge", input.KeyC), in.NewReader()
		in.KeyDown(input.KeyC)
		a.Frames(1)
		reader.Advance()
		a.Time.SetScale(c.scale)
		a.Frames(2)
		in.KeyUp(input.KeyC)
		in.KeyDown(input.Space)
		in.KeyUp(input.Space)
		fed(t, in.PointerDown(finger(1, 0, 0), input.Primary), in.PointerUp(finger(1, 0, 0), input.Primary), in.Type("x"), in.ConnectPad(0))
		a.Frames(1)
		a.Time.Skip(c.wait) // as in a sleep
		a.Time.SetScale(1)
		a.Time.Step(1)
		reader.Advance()
		assert.Equal(t, slices.Repeat([]int{c.seen}, 5), []int{
			reader.Presses(fire), reader.Releases(fire), len(reader.Text()),
			len(slices.Collect(reader.Gestures())), len(slices.Collect(reader.Keystrokes())),
		}, c)
		assert.Equal(t, 1, reader.Releases(charge), "it saw that press")
		assert.Len(t, slices.Collect(reader.PadEvents()), 1)
		a.Press(input.Space)
		reader.Advance()
		assert.Equal(t, 1, reader.Presses(fire))
	}
}

func TestTheWheelPressesAKeyForEachNotchOrStretch(t *testing.T) {
	a, in := start(t)
	up, down, right := in.Bind("up", input.WheelUp), in.Bind("down", input.WheelDown), in.Bind("right", input.WheelRight)
	zoom := in.Bind("zoom", input.Chord(input.Control, input.WheelUp))
	fed(t, in.Scroll(0, -48), in.Scroll(3, -120), in.Scroll(0, -200))
	assert.Equal(t, state{presses: 4, releases: 4}, next(a, up))
	assert.False(t, right.Pressed())
	for range 21 {
		fed(t, in.Scroll(0, 4))
	}
	assert.Equal(t, 3, next(a, down).presses)
	a.Advance(time.Second)
	fed(t, in.Scroll(0, 1), in.Scroll(1, 0))
	in.KeyDown(input.ControlLeft)
	fed(t, in.Scroll(0, -100))
	a.Frames(1)
	assert.Equal(t, []int{1, 1, 1, 0}, []int{down.Presses(), right.Presses(), zoom.Presses(), up.Presses()})
}

func TestWhyNamesAHeldActionUntilItsRelease(t *testing.T) {
	a, in := start(t)
	in.Bind("thrust", input.KeyW)
	in.KeyDown(input.KeyW)
	a.Frame(time.Second)
	assert.Equal(t, `[held input "thrust"]`, fmt.Sprint(a.Time.Why()))
	in.KeyUp(input.KeyW)
	a.Frame(time.Second)
	assert.NotContains(t, fmt.Sprint(a.Time.Why()), "thrust")
}
