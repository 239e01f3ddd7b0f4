package feed

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	"github.com/tactus/tactus/tactustest"
)

// desk is a focused screen of 400 by 200 pixels, two to a window pixel.
type desk struct {
	State

	app    *tactustest.App
	feeder *Feeder
	events []input.Event
}

func newDesk(t *testing.T) *desk {
	t.Helper()
	d := &desk{State: State{Screen: Screen{400, 200, 2}, Focused: true}, app: tactustest.Start(t, app.Config{})}
	d.feeder = New(d.app.Input)
	d.app.Input.OnEvent(func(e input.Event) { d.events = append(d.events, e) })
	assert.Equal(t, []input.Event{{Kind: input.EventResize, X: 200, Y: 100, Value: 2}}, d.poll())
	return d
}

// poll feeds the state, runs a frame and returns its events.
func (d *desk) poll() []input.Event {
	d.events = nil
	d.Time += 10 * time.Millisecond
	d.feeder.Feed(&d.State)
	d.Pressed, d.Mouse.Pressed, d.Text, d.Method.Committed, d.Wheel = nil, 0, nil, "", input.Vector{}
	d.app.Frame(10 * time.Millisecond)
	return d.events
}

func TestWhatStaysAsItIsFeedsAndAllocatesNothing(t *testing.T) {
	d := newDesk(t)
	d.Keys, d.Mouse = []input.Key{input.ShiftLeft, input.KeyA}, Mouse{X: 5, Y: 5, Buttons: input.Primary}
	d.Touches, d.Pads = []Touch{{X: 1, Y: 1}}, []Pad{{Index: 1, Axes: [4]float64{0.5}}}
	assert.True(t, d.feeder.Feed(&d.State))
	d.Pads[0].Axes[0] += 0.01
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		if d.feeder.Feed(&d.State) {
			t.Error("something was fed")
		}
	}))
}

func TestTheMouseIsFedInsideTheScreenAndWhileItDrags(t *testing.T) {
	d := newDesk(t)
	move := func(x, y float64, buttons input.Buttons) (kinds []input.EventKind) {
		d.Mouse.X, d.Mouse.Y, d.Mouse.Buttons = x, y, buttons
		for _, e := range d.poll() {
			kinds = append(kinds, e.Kind)
		}
		return kinds
	}
	assert.Empty(t, move(500, 50, 0))
	assert.Equal(t, []input.EventKind{input.EventPointerMove, input.EventPointerDown}, move(100, 50, input.Secondary))
	assert.Equal(t, input.Pointer{X: 50, Y: 25, Buttons: input.Secondary}, d.app.Input.Pointer())
	assert.Equal(t, []input.EventKind{input.EventPointerMove}, move(-10, 50, input.Secondary))
	assert.Equal(t, []input.EventKind{input.EventPointerUp}, move(-10, 50, 0))
	assert.Equal(t, []input.EventKind{input.EventPointerCancel}, move(-20, 50, 0))
	assert.Empty(t, move(-30, 50, 0))
	d.Mouse.Captured = true
	assert.Equal(t, []input.EventKind{input.EventPointerMove}, move(-40, 50, 0))
}

func TestClicksInTwoPollsInARowAreTwo(t *testing.T) {
	d := newDesk(t)
	fire := d.app.Input.Bind("fire", input.MouseLeft)
	for range 2 {
		d.Mouse.Buttons, d.Mouse.Pressed = input.Primary, input.Primary
		d.poll()
		assert.True(t, fire.Pressed())
	}
}

func TestTheWheelsUnitFollowsTheSystem(t *testing.T) {
	for goos, pixels := range map[string]float64{"linux": 100, "windows": 100, "darwin": 10, "js": 1} {
		assert.Equal(t, input.Vector{X: -pixels, Y: 2 * pixels}, Wheel(goos, 1, -2), goos)
	}
}

func TestTwoFingersPinch(t *testing.T) {
	d := newDesk(t)
	d.Touches = []Touch{{ID: 0, X: 180, Y: 100}, {ID: 1, X: 220, Y: 100}}
	d.poll()
	d.Touches = []Touch{{ID: 1, X: 280, Y: 100}, {ID: 0, X: 120, Y: 100}}
	d.poll()
	var scale float64
	for g := range d.app.Input.Gestures() {
		scale = g.Scale
	}
	assert.InDelta(t, 4, scale, 1e-9)
	d.Touches = d.Touches[:1]
	lifted := input.Event{Kind: input.EventPointerUp, ID: 1, Device: input.Touch, Buttons: input.Primary, X: 60, Y: 50, Time: 40 * time.Millisecond}
	assert.Equal(t, []input.Event{lifted}, d.poll())
}

func TestPadsComeAndGoAndAreFedApart(t *testing.T) {
	d := newDesk(t)
	first, second := d.app.Input.Bind("first", input.GamepadSouth), d.app.Input.Bind("second", input.GamepadSouth.OnPad(1))
	assert.Zero(t, d.feeder.PollEvery())
	d.Pads = []Pad{{Index: 0}, {Index: 1, Buttons: [17]float64{1}}}
	d.poll()
	assert.Equal(t, []int{0, 1}, slices.Collect(d.app.Input.Pads()))
	assert.Equal(t, []bool{false, true}, []bool{first.Held(), second.Held()})
	assert.Equal(t, 25*time.Millisecond, d.feeder.PollEvery())

	d.Pads = nil
	d.poll()
	assert.Empty(t, slices.Collect(d.app.Input.Pads()))
	assert.True(t, second.Released())
	assert.Equal(t, time.Second, d.feeder.PollEvery())
}

func TestATriggerHeldStillCountsAgainAfterABreak(t *testing.T) {
	d := newDesk(t)
	thrust, fire := d.app.Input.BindAxis("thrust", input.Axis{Analog: input.GamepadRightTrigger}), d.app.Input.Bind("fire", input.KeyF)
	d.Keys, d.Pads = []input.Key{input.KeyF}, []Pad{{Buttons: [17]float64{7: 1}}}
	d.poll()
	d.Focused = false
	d.poll()
	assert.True(t, thrust.Released() && fire.Released())
	d.Focused = true
	d.poll()
	assert.True(t, thrust.Held())

	d.app.Lifecycle.Push(lifecycle.Devtools)
	d.poll()
	assert.False(t, thrust.Held())
	d.app.Lifecycle.Pop(lifecycle.Devtools)
	d.poll()
	assert.True(t, thrust.Held())
}
