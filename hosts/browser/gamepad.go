//go:build js && wasm

package browser

import (
	"slices"
	"sync/atomic"
	"syscall/js"
	"time"

	"github.com/tactus/tactus/hosts/hostkit"
	"github.com/tactus/tactus/plugins/input"
)

const (
	// restingPoll is how often a pad is read while the app is asleep or paused.
	restingPoll = 25 * time.Millisecond
	// maxPads is as many as the input plugin takes.
	maxPads = 16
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

// pad is a connected gamepad.
type pad struct {
	source int // its index in the browser's list
	keys   [len(padKeys)]input.Key
	fed    padState
}

// gamepads is the connected pads. They send no events, so they are polled:
// before each tick, and on a timer while a pad is connected and no frames run.
type gamepads struct {
	connected atomic.Bool
	// By the index that the app sees. The browser's own list has gaps, and holds
	// devices that are not gamepads.
	places [maxPads]*pad
	ticker *time.Ticker // nil unless polling between ticks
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

// due receives when it is time for a poll between ticks.
func (g *gamepads) due() <-chan time.Time {
	if g.ticker == nil || !g.connected.Load() {
		return nil
	}
	return g.ticker.C
}

// pollGamepads ignores the input plugin's errors, which are for indexes and values
// that it never passes.
func (h *host) pollGamepads() {
	g, in := &h.pads, h.app.Input
	if !g.connected.Load() {
		return
	}
	sources := listGamepads()
	g.admit(in, sources)
	g.connected.Store(g.places != [maxPads]*pad{})
	for place, p := range g.places {
		switch {
		case p == nil:
		case p.source >= len(sources) || !sources[p.source].Truthy():
			p.feed(in, padState{})
			g.places[place] = nil
			_ = in.DisconnectPad(place)
		case h.focus.blurred.Load() || h.focus.Hidden():
			p.feed(in, padState{})
		default:
			p.feed(in, readGamepad(sources[p.source]))
		}
	}
}

// admit gives each new pad a place.
func (g *gamepads) admit(in *input.Input, sources []js.Value) {
	for source, value := range sources {
		place := slices.Index(g.places[:], nil)
		if place < 0 || !value.Truthy() || slices.ContainsFunc(g.places[:], func(p *pad) bool { return p != nil && p.source == source }) {
			continue
		}
		g.places[place] = &pad{source: source}
		for i, key := range padKeys {
			g.places[place].keys[i] = key.OnPad(place)
		}
		_ = in.ConnectPad(place)
	}
}

func (p *pad) feed(in *input.Input, state padState) {
	for i, value := range state {
		if !hostkit.StickMoved(p.fed[i], value) {
			continue
		}
		switch p.fed[i] = value; {
		case isAnalog(i):
			_ = in.Analog(p.keys[i], value)
		case value > 0:
			in.KeyDown(p.keys[i])
		default:
			in.KeyUp(p.keys[i])
		}
	}
}

func isAnalog(i int) bool {
	return i < padAxes || padKeys[i] == input.GamepadLeftTrigger || padKeys[i] == input.GamepadRightTrigger
}

// listGamepads returns the browser's list, with a gap for each device of another
// layout: its axes can be pedals that rest at -1.
func listGamepads() []js.Value {
	var list js.Value
	navigator := window().Get("navigator")
	if !navigator.Get("getGamepads").Truthy() || try(func() { list = navigator.Call("getGamepads") }) != nil {
		return nil // the page is insecure, or its policy forbids pads
	}
	sources := make([]js.Value, list.Length())
	for i := range sources {
		if source := list.Index(i); source.Truthy() && (source.Get("mapping").IsUndefined() || text(source, "mapping") == "standard") {
			sources[i] = source
		}
	}
	return sources
}

func readGamepad(source js.Value) (state padState) {
	axes, buttons := source.Get("axes"), source.Get("buttons")
	for i := range min(axes.Length(), padAxes) {
		state[i] = axes.Index(i).Float()
	}
	for b := range min(buttons.Length(), len(padKeys)-padAxes) {
		if i, button := padAxes+b, buttons.Index(b); isAnalog(i) {
			state[i] = number(button, "value")
		} else if button.Get("pressed").Truthy() {
			state[i] = 1
		}
	}
	return state
}
