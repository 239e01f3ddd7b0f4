package bubbletea

import (
	"cmp"
	"slices"
	"strconv"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// keyboard feeds keys. One whose release the terminal will report is held until
// then, and any other is a pulse: down for one frame. Owner only.
type keyboard struct {
	input   *input.Input
	reports tea.KeyboardEnhancementsMsg
	pulses  []input.Key
}

func (k *keyboard) press(key tea.Key) {
	code, held := codeOf(key), k.reportsRelease(key)
	if code == "" || held && key.IsRepeat {
		return
	}
	if !held && !slices.Contains(k.pulses, code) {
		k.pulses = append(k.pulses, code)
	}
	k.input.KeyUp(code) // or a second press in one frame would count as auto-repeat

	// An app that binds no chord with this key hears the bare one, in OnEvent too.
	if chord := chordOf(key, code); !slices.Equal(k.input.ActionsOf(chord), k.input.ActionsOf(code)) {
		code = chord
	}
	k.input.KeyDown(code)
}

func (k *keyboard) release(key tea.Key) {
	if code := codeOf(key); code != "" {
		k.input.KeyUp(code)
	}
}

// endPulses runs after the input plugin has taken this frame's events in, so the
// releases are the next frame's.
func (k *keyboard) endPulses(timeplugin.Frame) {
	for _, code := range k.pulses {
		k.input.KeyUp(code)
	}
	k.pulses = k.pulses[:0]
}

// reportsRelease follows the kitty protocol. Unless all keys come as escape codes,
// Enter, Tab and Backspace have no release, and a symbol's is that of the unshifted
// key, which only the layout could tell.
func (k *keyboard) reportsRelease(key tea.Key) bool {
	switch {
	case !k.reports.SupportsEventTypes():
		return false
	case k.reports.SupportsAllKeysAsEscapeCodes():
		return true
	case key.Text != "":
		return key.Code == tea.KeySpace || unicode.IsLetter(key.Code)
	default:
		return key.Code != tea.KeyEnter && key.Code != tea.KeyTab && key.Code != tea.KeyBackspace
	}
}

var namedKeys = map[rune]input.Key{
	tea.KeyUp: input.ArrowUp, tea.KeyDown: input.ArrowDown, tea.KeyLeft: input.ArrowLeft, tea.KeyRight: input.ArrowRight,
	tea.KeyInsert: input.Insert, tea.KeyDelete: input.Delete, tea.KeyHome: input.Home, tea.KeyEnd: input.End,
	tea.KeyPgUp: input.PageUp, tea.KeyPgDown: input.PageDown,
	tea.KeyEnter: input.Enter, tea.KeyEscape: input.Escape, tea.KeyBackspace: input.Backspace, tea.KeyTab: input.Tab,
	tea.KeyCapsLock: input.CapsLock, tea.KeyScrollLock: input.ScrollLock, tea.KeyNumLock: input.NumLock,
	tea.KeyPrintScreen: input.PrintScreen, tea.KeyPause: input.Pause, tea.KeyMenu: input.ContextMenu,

	tea.KeyKpEnter: input.NumpadEnter, tea.KeyKpEqual: input.NumpadEqual, tea.KeyKpComma: input.NumpadComma,
	tea.KeyKpPlus: input.NumpadAdd, tea.KeyKpMinus: input.NumpadSubtract, tea.KeyKpDecimal: input.NumpadDecimal,
	tea.KeyKpMultiply: input.NumpadMultiply, tea.KeyKpDivide: input.NumpadDivide,

	tea.KeyLeftShift: input.ShiftLeft, tea.KeyRightShift: input.ShiftRight,
	tea.KeyLeftCtrl: input.ControlLeft, tea.KeyRightCtrl: input.ControlRight,
	tea.KeyLeftAlt: input.AltLeft, tea.KeyRightAlt: input.AltRight,
	tea.KeyLeftSuper: input.MetaLeft, tea.KeyRightSuper: input.MetaRight,
}

// codeOf returns "" for a key that has no code. Few terminals tell a key's place,
// so it is mostly found from the character.
func codeOf(key tea.Key) input.Key {
	switch code := cmp.Or(key.BaseCode, key.Code); {
	case tea.KeyF1 <= code && code <= tea.KeyF24:
		return input.Key("F" + strconv.Itoa(1+int(code-tea.KeyF1)))
	case tea.KeyKp0 <= code && code <= tea.KeyKp9:
		return input.Key("Numpad" + strconv.Itoa(int(code-tea.KeyKp0)))
	default:
		return cmp.Or(namedKeys[code], input.KeyOf(code))
	}
}

var modifierKeys = map[tea.KeyMod]input.Key{
	tea.ModCtrl: input.Control, tea.ModShift: input.Shift, tea.ModAlt: input.Alt, tea.ModSuper | tea.ModMeta: input.Meta,
}

func chordOf(key tea.Key, code input.Key) input.Key {
	for mask, modifier := range modifierKeys {
		if key.Mod&mask != 0 {
			code = input.Chord(modifier, code)
		}
	}
	return code
}
