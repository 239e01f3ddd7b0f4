package input

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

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
AudioVolumeMute MediaPlayPause MediaStop MediaTrackNext MediaTrackPrevious BrowserBack BrowserForward
BrowserFavorites BrowserHome BrowserRefresh BrowserSearch BrowserStop Eject FnLock Lang3 Lang4 Lang5 LaunchApp1
LaunchApp2 LaunchMail MediaSelect Power Sleep WakeUp Again Copy Cut Find Open Paste Props Select Undo Hiragana
Katakana NumpadBackspace NumpadClear NumpadClearEntry NumpadHash NumpadParenLeft NumpadParenRight NumpadStar
Control Shift Alt Meta WheelUp WheelDown WheelLeft WheelRight`

// longestName is how much of a wrong name an error quotes.
const longestName = 40

// ParseKey returns the key of a name from a user's settings, ignoring case and
// the space around it. The error for an unknown name suggests the nearest known
// one.
//
// A name with a plus is a [Chord], and may use short forms: "Ctrl+S", "cmd + 1",
// "Alt+Up" and "Ctrl++" all parse. Safe from any goroutine.
func ParseKey(name string) (Key, error) {
	key, err := parseKey(name, keyNamed)
	if err != nil {
		return "", fmt.Errorf("tactus: %w", err)
	}
	return key, nil
}

func parseKey(name string, named func(string) (_ Key, known bool)) (Key, error) {
	if strings.Contains(name, "+") {
		chord, err := parseChord(name)
		if err != nil {
			return "", fmt.Errorf("in the chord %.*q, %w", longestName, name, err)
		}
		return chord, nil
	}
	key, known := named(name)
	if !known {
		return "", fmt.Errorf("there is no key %.*q; did you mean %q?", longestName, name, key)
	}
	return key, nil
}

func parseChord(name string) (Key, error) {
	var mods modifiers
	for {
		part, rest, more := strings.Cut(name, "+")
		if part = strings.TrimSpace(part); part == "" && more && strings.TrimSpace(rest) == "" {
			part, more = "+", false
		}
		key, known := shortKeyNamed(part)
		switch {
		case part == "":
			return "", errors.New(`a key is missing beside a plus; write one such as "Ctrl+S"`)
		case !known:
			return "", fmt.Errorf("there is no key %.*q; did you mean %q?", longestName, part, key)
		case !more:
			return mods.chord(key), nil
		case modifierOf(key) == 0:
			return "", fmt.Errorf("%q is no modifier; only Control, Shift, Alt and Meta can stand before the last key", part)
		}
		mods, name = mods|modifierOf(key), rest
	}
}

// shortForms are the names that menus give to keys.
var shortForms = map[string]Key{
	"ctrl": Control, "option": Alt, "opt": Alt, "cmd": Meta, "command": Meta, "super": Meta, "win": Meta,
	"up": ArrowUp, "down": ArrowDown, "left": ArrowLeft, "right": ArrowRight, "esc": Escape, "return": Enter,
	"del": Delete, "ins": Insert, "pgup": PageUp, "pgdn": PageDown, "plus": Equal,
}

// shortKeyNamed is keyNamed for a part of a chord, or a key in a player's bindings.
func shortKeyNamed(name string) (_ Key, known bool) {
	if key := cmp.Or(shortForms[strings.ToLower(name)], keyOfOne(name)); key != "" {
		return key, true
	}
	key, known := keyNamed(name)
	if _, isNear := words.Nearest(name, []string{"ctrl"}); !known && isNear {
		return Control, false
	}
	return key, known
}

// keyOfOne returns the key behind a name of one character.
func keyOfOne(name string) Key {
	if character, size := utf8.DecodeRuneInString(name); size == len(name) {
		return KeyOf(character)
	}
	return ""
}

// keyNamed returns the key of a name, or else the nearest known one.
func keyNamed(name string) (_ Key, known bool) {
	wanted := strings.ToLower(strings.TrimSpace(name))
	if key := keyOfOne(wanted); key != "" && wanted[0] >= utf8.RuneSelf {
		return key, true
	}
	pad := 0
	if base, number, ok := strings.Cut(wanted, "#"); ok && strings.HasPrefix(base, "gamepad") {
		if n, err := strconv.Atoi(number); err == nil && n >= 0 {
			wanted, pad = base, n
		}
	}
	names := strings.Fields(knownKeys)
	spelt := func(want string) int {
		return slices.IndexFunc(names, func(known string) bool { return strings.EqualFold(known, want) })
	}
	if i := spelt(wanted); i >= 0 {
		return Key(names[i]).OnPad(pad), true
	}
	// The short forms that people write come before slips of the finger.
	if i := max(spelt("key"+wanted), spelt("digit"+wanted), spelt("arrow"+wanted)); i >= 0 {
		return Key(names[i]), false
	}
	nearest, _ := words.Nearest(strings.NewReplacer("ctrl", "controlleft", "return", "enter").Replace(wanted), names)
	return Key(nearest).OnPad(pad), false
}
