package input

import (
	"iter"
	"slices"
	"strconv"
	"strings"
)

const maxPads = 16

// OnPad returns a gamepad's key for the pad of this index. The constants are
// those of pad 0; for pad 1, GamepadSouth becomes "GamepadSouth#1". A constant matches
// every pad until the app binds that button or axis for pad 1 or higher, and from
// then on only pad 0. Safe from any goroutine.
func (k Key) OnPad(index int) Key {
	if index == 0 {
		return k
	}
	return k + "#" + Key(strconv.Itoa(index))
}

// padOf is the reverse of OnPad. The index is -1 for a key that is no pad's.
func padOf(key Key) (first Key, index int) {
	if !strings.HasPrefix(string(key), "Gamepad") {
		return key, -1
	}
	name, number, found := strings.Cut(string(key), "#")
	if !found {
		return key, 0
	}
	index, err := strconv.Atoi(number)
	if err != nil {
		return key, -1
	}
	return Key(name), index
}

func isOnPad(key Key, index int) bool {
	_, own := padOf(key)
	return own == index
}

// ConnectPad feeds the arrival of a gamepad, whose keys are then fed through
// [Key.OnPad]. An index that is not from 0 to 15 is refused, and counted in
// [Input.Dropped]. Safe from any goroutine.
func (in *Input) ConnectPad(index int) error {
	return in.feedOrCount(Event{Kind: EventPadConnect, ID: index})
}

// DisconnectPad feeds the loss of a gamepad, which releases all of its keys. It
// refuses what ConnectPad does. Safe from any goroutine.
func (in *Input) DisconnectPad(index int) error {
	return in.feedOrCount(Event{Kind: EventPadDisconnect, ID: index})
}

// Pads yields the indexes of the connected gamepads, in order. Owner only.
func (v View) Pads() iter.Seq[int] {
	return func(yield func(int) bool) {
		pads := &v.in.pads
		if past := v.in.past; past != nil {
			pads = &past.local("the gamepads").pads
		}
		for index, connected := range pads {
			if connected && !yield(index) {
				return
			}
		}
	}
}

// PadEvents yields each [EventPadConnect] and [EventPadDisconnect] that changed
// [View.Pads], in order: at most 1,024. Its ID is the pad's index. Owner only.
func (v View) PadEvents() iter.Seq[Event] { return slices.Values(v.events("the gamepads").padEvents) }

func (in *Input) setPad(e *Event) {
	connected := e.Kind == EventPadConnect
	if in.pads[e.ID] != connected {
		in.pads[e.ID] = connected
		in.frame.padEvents = appendBounded(in, in.frame.padEvents, *e)
	}
	if !connected {
		in.releaseKeys(func(key Key) bool { return isOnPad(key, e.ID) })
	}
}
