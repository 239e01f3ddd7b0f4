package input

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tactus/tactus/internal/words"
)

// knownKeys is every constant, and the rarer codes that have none.
const knownKeys = `
KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV
KeyW KeyX KeyY KeyZ Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9 Backquote Minus
Equal BracketLeft BracketRight Backslash Semicolon Quote Comma Period Slash IntlBackslash IntlRo IntlYen Space
Enter Tab Backspace CapsLock ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight MetaLeft MetaRight
ContextMenu ArrowLeft ArrowRight ArrowUp ArrowDown Insert Delete Home End PageUp PageDown Escape F1 F2 F3 F4
F5 F6 F7 F8 F9 F10 F11 F12 PrintScreen ScrollLock Pause NumLock Numpad0 Numpad1 Numpad2 Numpad3 Numpad4
Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal
NumpadEnter NumpadEqual NumpadComma MouseLeft MouseRight MouseMiddle MouseBack MouseForward GamepadSouth
GamepadEast GamepadWest GamepadNorth GamepadLeftBumper GamepadRightBumper GamepadLeftTrigger
GamepadRightTrigger GamepadSelect GamepadStart GamepadLeftStick GamepadRightStick GamepadUp GamepadDown
GamepadLeft GamepadRight GamepadHome GamepadLeftX GamepadLeftY GamepadRightX GamepadRightY F13 F14 F15 F16 F17
F18 F19 F20 F21 F22 F23 F24 Convert NonConvert KanaMode Lang1 Lang2 Help Fn AudioVolumeUp AudioVolumeDown
AudioVolumeMute MediaPlayPause MediaStop MediaTrackNext MediaTrackPrevious BrowserBack BrowserForward`

// OnPad returns a gamepad's key for the pad of this index. The constants are
// those of pad 0; for pad 1, GamepadSouth becomes "GamepadSouth#1". Safe from
// any goroutine.
func (k Key) OnPad(index int) Key {
	if index == 0 {
		return k
	}
	return k + "#" + Key(strconv.Itoa(index))
}

// ParseKey returns the key of a name from a user's settings, ignoring case and
// the space around it. The error for an unknown name suggests the nearest known
// one. Safe from any goroutine.
func ParseKey(name string) (Key, error) {
	wanted := strings.ToLower(strings.TrimSpace(name))
	pad := 0
	if base, number, ok := strings.Cut(wanted, "#"); ok && strings.HasPrefix(base, "gamepad") {
		if n, err := strconv.Atoi(number); err == nil && n >= 0 {
			wanted, pad = base, n
		}
	}
	const longest = 40 // no known name comes near, and comparing costs its length
	wanted = wanted[:min(len(wanted), longest)]

	nearest, least := "", 4*longest
	for known := range strings.FieldsSeq(knownKeys) {
		lower := strings.ToLower(known)
		if lower == wanted {
			return Key(known).OnPad(pad), nil
		}
		if d := unlikeness(wanted, lower); d < least {
			nearest, least = known, d
		}
	}
	return "", fmt.Errorf("tactus: there is no key %.*q; did you mean %q?", longest, name, Key(nearest).OnPad(pad))
}

// unlikeness ranks the short forms that people write ("w", "up", "esc", "ctrl")
// ahead of slips of the finger.
func unlikeness(wanted, known string) int {
	wanted = strings.NewReplacer("ctrl", "control", "return", "enter").Replace(wanted)
	for _, prefix := range [...]string{"key", "digit", "arrow"} {
		if known == prefix+wanted {
			return 0
		}
	}
	if len(wanted) >= 3 && strings.HasPrefix(known, wanted) {
		return 1
	}
	return 2 * words.Distance(wanted, known)
}
