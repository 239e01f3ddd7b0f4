package feed

import (
	"math"
	"slices"

	"github.com/tactus/tactus/hosts/hostkit"
	"github.com/tactus/tactus/plugins/input"
)

// The controls, in the order of the W3C's standard layout.
var (
	padAxes    = [...]input.Key{input.GamepadLeftX, input.GamepadLeftY, input.GamepadRightX, input.GamepadRightY}
	padButtons = [...]input.Key{
		input.GamepadSouth, input.GamepadEast, input.GamepadWest, input.GamepadNorth,
		input.GamepadLeftBumper, input.GamepadRightBumper, input.GamepadLeftTrigger, input.GamepadRightTrigger,
		input.GamepadSelect, input.GamepadStart, input.GamepadLeftStick, input.GamepadRightStick,
		input.GamepadUp, input.GamepadDown, input.GamepadLeft, input.GamepadRight, input.GamepadHome,
	}
)

// Pad is a gamepad of the standard layout.
type Pad struct {
	Index   int
	Axes    [len(padAxes)]float64    // from -1 to 1
	Buttons [len(padButtons)]float64 // from 0 to 1
}

func (f *Feeder) feedPads(pads []Pad) {
	f.pads = slices.DeleteFunc(f.pads, func(was Pad) bool {
		gone := !slices.ContainsFunc(pads, was.isSamePad)
		if gone {
			_ = f.in().DisconnectPad(was.Index)
		}
		return gone
	})
	for _, now := range pads {
		i := slices.IndexFunc(f.pads, now.isSamePad)
		if i < 0 {
			i, f.pads, f.hasSeenPad = len(f.pads), append(f.pads, Pad{Index: now.Index}), true
			_ = f.in().ConnectPad(now.Index)
		}
		if !f.focused { // it is steering another window
			now = Pad{Index: now.Index}
		}
		f.feedPad(&f.pads[i], &now)
	}
}

func (p Pad) isSamePad(other Pad) bool { return p.Index == other.Index }

func (f *Feeder) feedPad(fed, now *Pad) {
	for i, key := range padAxes {
		f.feedAnalog(key, now.Index, &fed.Axes[i], now.Axes[i])
	}
	for i, key := range padButtons {
		switch value := math.Round(now.Buttons[i]); {
		case isTrigger(key):
			f.feedAnalog(key, now.Index, &fed.Buttons[i], now.Buttons[i])
		case value > fed.Buttons[i]:
			fed.Buttons[i] = value
			f.in().KeyDown(key.OnPad(now.Index))
		case value < fed.Buttons[i]:
			fed.Buttons[i] = value
			f.in().KeyUp(key.OnPad(now.Index))
		}
	}
}

func (f *Feeder) feedAnalog(key input.Key, pad int, fed *float64, value float64) {
	if hostkit.StickMoved(*fed, value) {
		*fed = value
		_ = f.in().Analog(key.OnPad(pad), value)
	}
}

func isTrigger(key input.Key) bool {
	return key == input.GamepadLeftTrigger || key == input.GamepadRightTrigger
}
