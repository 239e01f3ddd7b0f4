package bubbletea

import (
	"cmp"
	"strconv"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/tactus/tactus/hosts/hostkit"
	"github.com/tactus/tactus/plugins/input"
)

// keyboard feeds keys. One whose release the terminal will report is held until
// then, and any other is a pulse: down for one frame. Owner only.
type keyboard struct {
	input   *input.Input
	reports tea.KeyboardEnhancementsMsg
	pulses  *hostkit.Pulses
}

func (k *keyboard) press(key tea.Key) {
	code, modifiers := codeOf(key), modifiersOf(key)
	// While Command is down, macOS tells the terminal of no release but a modifier's.
	held := k.reportsRelease(key) && (!modifiers.Meta || tea.KeyLeftShift <= key.Code && key.Code <= tea.KeyRightMeta)
	switch {
	case code == "":
	case key.IsRepeat && k.reportsRelease(key):
		k.input.KeyRepeat(code)
	case held:
		k.input.KeyUp(code) // in case its last release was lost
		k.input.KeyDown(modifiers.KeyToFeed(k.input, code))
	default:
		k.pulses.Press(modifiers.KeyToFeed(k.input, code))
	}
}

func (k *keyboard) release(key tea.Key) {
	if code := codeOf(key); code != "" {
		k.input.KeyUp(code)
	}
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

func modifiersOf(key tea.Key) hostkit.Modifiers {
	if altGr := tea.ModCtrl | tea.ModAlt; key.Mod.Contains(altGr) && key.Text != "" { // as Windows sends it
		key.Mod &^= altGr
	}
	return hostkit.Modifiers{
		Control: key.Mod&tea.ModCtrl != 0, Shift: key.Mod&tea.ModShift != 0,
		Alt: key.Mod&tea.ModAlt != 0, Meta: key.Mod&(tea.ModSuper|tea.ModMeta) != 0,
	}
}
