//go:build js && wasm

package browser

import (
	"math"
	"sync/atomic"
	"syscall/js"
	"time"

	"github.com/tactus/tactus/plugins/input"
)

const (
	// restingPoll is how often a pad is read while the app sleeps.
	restingPoll = 25 * time.Millisecond
	// padNoise is the least movement that is fed, or a stick that trembles at rest
	// would keep the loop awake.
	padNoise = 0.02
)

// padKeys is the standard layout: the axes, then the buttons.
var padKeys = [...]input.Key{
	input.GamepadLeftX, input.GamepadLeftY, input.GamepadRightX, input.GamepadRightY,

	input.GamepadSouth, input.GamepadEast, input.GamepadWest, input.GamepadNorth,
	input.GamepadLeftBumper, input.GamepadRightBumper, input.GamepadLeftTrigger, input.GamepadRightTrigger,
	input.GamepadSelect, input.GamepadStart, input.GamepadLeftStick, input.GamepadRightStick,
	input.GamepadUp, input.GamepadDown, input.GamepadLeft, input.GamepadRight, input.GamepadHome,
}

const padAxes = 4

// padState has a value for each of padKeys.
type padState [len(padKeys)]float64

// gamepads reads all pads as one. They send no events, so they are polled: before
// each tick, and on a timer while one is connected and the app sleeps.
type gamepads struct {
	connected atomic.Bool
	fed       padState
	ticker    *time.Ticker // nil unless polling between ticks
}

func (h *host) watchGamepads(wake func()) {
	h.pads.connected.Store(true) // until the first poll says otherwise
	h.listen(window(), func(js.Value) {
		h.pads.connected.Store(true)
		wake()
	}, "gamepadconnected")
	h.onRelease(func() { h.pads.pollBetweenTicks(false) })
}

func (g *gamepads) pollBetweenTicks(wanted bool) {
	switch wanted = wanted && g.connected.Load(); {
	case wanted && g.ticker == nil:
		g.ticker = time.NewTicker(restingPoll)
	case !wanted && g.ticker != nil:
		g.ticker.Stop()
		g.ticker = nil
	}
}

// due rings when it is time for a poll between ticks.
func (g *gamepads) due() <-chan time.Time {
	if g.ticker == nil || !g.connected.Load() {
		return nil
	}
	return g.ticker.C
}

func (h *host) pollGamepads() {
	g := &h.pads
	if !g.connected.Load() {
		return
	}
	state, connected := readGamepads()
	g.connected.Store(connected)
	if h.focus.blurred.Load() || h.app.Time.IsPaused() {
		state = padState{} // input has let all go, so what is held afterwards is news
	}
	for i, value := range state {
		atEnd := value == 0 || math.Abs(value) == 1
		if value != g.fed[i] && (atEnd || math.Abs(value-g.fed[i]) >= padNoise) {
			g.fed[i] = value
			feedPad(h.app.Input, i, value)
		}
	}
}

func isAnalog(i int) bool {
	return i < padAxes || padKeys[i] == input.GamepadLeftTrigger || padKeys[i] == input.GamepadRightTrigger
}

func feedPad(in *input.Input, i int, value float64) {
	switch {
	case isAnalog(i):
		_ = in.Analog(padKeys[i], value) // it is within ±1
	case value > 0:
		in.KeyDown(padKeys[i])
	default:
		in.KeyUp(padKeys[i])
	}
}

// readGamepads returns each control where it is furthest from rest on any pad.
func readGamepads() (state padState, connected bool) {
	var pads js.Value
	navigator := window().Get("navigator")
	if !navigator.Get("getGamepads").Truthy() || try(func() { pads = navigator.Call("getGamepads") }) != nil {
		return state, false // the page is insecure, or its policy forbids pads
	}
	merge := func(i int, value float64) {
		if math.Abs(value) > math.Abs(state[i]) {
			state[i] = min(max(value, -1), 1)
		}
	}
	for p := range pads.Length() {
		pad := pads.Index(p)
		if !pad.Truthy() {
			continue
		}
		connected = true
		axes, buttons := pad.Get("axes"), pad.Get("buttons")
		for i := range min(axes.Length(), padAxes) {
			merge(i, axes.Index(i).Float())
		}
		for b := range min(buttons.Length(), len(padKeys)-padAxes) {
			if i, button := padAxes+b, buttons.Index(b); isAnalog(i) {
				merge(i, number(button, "value"))
			} else if button.Get("pressed").Truthy() {
				merge(i, 1)
			}
		}
	}
	return state, connected
}
