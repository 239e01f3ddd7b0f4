package gio

import (
	"slices"
	"time"
	"unicode/utf8"

	"gioui.org/io/key"

	"github.com/tactus/tactus/plugins/input"
)

// repeatGap is how long a release waits for the press that would make it
// auto-repeat. The two come within 3 ms, and no finger is that quick.
const repeatGap = 10 * time.Millisecond

// keyboard feeds keys, and merges auto-repeat that comes as pairs of a release
// and a press. Owner only.
type keyboard struct {
	input          *input.Input
	mergesRepeats  bool
	isRightAltDown func() bool // nil where the system cannot say
	altGr          bool        // the Alt that is down is the right one
	down           []key.Name  // one name for each key
	releases       []release   // oldest first, at most one for each key
}

type release struct {
	key input.Key
	due time.Time
}

func (k *keyboard) feed(e key.Event, now time.Time) {
	code := codeOf(e.Name)
	if code == "" {
		return
	}
	// Gio's keys have no time of their own. So a press that is found waiting
	// cancels even an overdue release, or a slow frame would split a pair.
	before := len(k.releases) + len(k.down)
	k.releases = slices.DeleteFunc(k.releases, func(r release) bool { return r.key == code })
	k.down = slices.DeleteFunc(k.down, func(name key.Name) bool { return codeOf(name) == code })
	wasDown := len(k.releases)+len(k.down) < before
	switch {
	case e.State == key.Press:
		k.down = append(k.down, e.Name)
		k.press(e, code, wasDown)
	case k.mergesRepeats:
		k.releases = append(k.releases, release{key: code, due: now.Add(repeatGap)})
	default:
		if k.input.KeyUp(k.sided(code)); e.Name == key.NameCommand {
			k.releaseUnderCommand()
		}
	}
}

func (k *keyboard) press(e key.Event, code input.Key, wasDown bool) {
	switch {
	case wasDown && (isModifier(e.Name) || !e.Modifiers.Contain(key.ModCommand)):
		k.input.KeyRepeat(k.sided(code))
		return
	case wasDown: // while Command is down, macOS sends releases only for modifiers
		k.input.KeyUp(code)
	case e.Name == key.NameAlt:
		k.altGr = k.isRightAltDown != nil && k.isRightAltDown()
	}
	k.input.KeyDown(k.withModifiers(k.sided(code), e.Modifiers))
}

// releaseUnderCommand makes up the releases that macOS kept back while Command was down.
func (k *keyboard) releaseUnderCommand() {
	k.down = slices.DeleteFunc(k.down, func(name key.Name) bool {
		if !isModifier(name) {
			k.input.KeyUp(codeOf(name))
		}
		return !isModifier(name)
	})
}

// sided tells AltGr, which Windows sends as left Control and right Alt, from Control+Alt.
func (k *keyboard) sided(code input.Key) input.Key {
	if code == input.AltLeft && k.altGr {
		return input.AltRight
	}
	return code
}

// tap presses and releases a key, unless its own press has come.
func (k *keyboard) tap(code input.Key) {
	if code != "" && !slices.ContainsFunc(k.down, func(name key.Name) bool { return codeOf(name) == code }) {
		k.input.KeyDown(code)
		k.input.KeyUp(code)
	}
}

func (k *keyboard) releaseDue(now time.Time) {
	for len(k.releases) > 0 && !now.Before(k.releases[0].due) {
		k.input.KeyUp(k.releases[0].key)
		k.releases = slices.Delete(k.releases, 0, 1)
	}
}

// nextRelease returns when releaseDue has work, or the zero time.
func (k *keyboard) nextRelease() time.Time {
	if len(k.releases) == 0 {
		return time.Time{}
	}
	return k.releases[0].due
}

// Gio does not tell a left modifier from a right one.
var namedKeys = map[key.Name]input.Key{
	key.NameLeftArrow: input.ArrowLeft, key.NameRightArrow: input.ArrowRight,
	key.NameUpArrow: input.ArrowUp, key.NameDownArrow: input.ArrowDown,
	key.NameReturn: input.Enter, key.NameEnter: input.NumpadEnter, key.NameEscape: input.Escape,
	key.NameHome: input.Home, key.NameEnd: input.End, key.NamePageUp: input.PageUp, key.NamePageDown: input.PageDown,
	key.NameDeleteBackward: input.Backspace, key.NameDeleteForward: input.Delete,
	key.NameTab: input.Tab, key.NameSpace: input.Space,
	key.NameCtrl: input.ControlLeft, key.NameShift: input.ShiftLeft, key.NameAlt: input.AltLeft,
	key.NameSuper: input.MetaLeft, key.NameCommand: input.MetaLeft,
	key.NameF1: input.F1, key.NameF2: input.F2, key.NameF3: input.F3, key.NameF4: input.F4,
	key.NameF5: input.F5, key.NameF6: input.F6, key.NameF7: input.F7, key.NameF8: input.F8,
	key.NameF9: input.F9, key.NameF10: input.F10, key.NameF11: input.F11, key.NameF12: input.F12,
}

// codeOf returns the code of a key that Gio names, or "" if it has none.
func codeOf(name key.Name) input.Key {
	if code, named := namedKeys[name]; named || !isCharacter(name) {
		return code
	}
	character, _ := utf8.DecodeRuneInString(string(name))
	return input.KeyOf(character)
}

// isCharacter reports whether Gio names a key by what it types. Some other names,
// such as "←", are one character too.
func isCharacter(name key.Name) bool {
	return name == key.NameSpace || namedKeys[name] == "" && utf8.RuneCountInString(string(name)) == 1
}

// types reports whether a press is one that types a character.
func (k *keyboard) types(e key.Event) bool {
	held := e.Modifiers &^ key.ModShift
	return isCharacter(e.Name) && (held == 0 || held == key.ModCtrl|key.ModAlt && k.altGr)
}

func isModifier(name key.Name) bool {
	for _, m := range modifierNames {
		if m.name == name {
			return true
		}
	}
	return false
}

var modifierNames = [...]struct {
	bit  key.Modifiers
	name key.Name
}{
	{key.ModCtrl, key.NameCtrl}, {key.ModShift, key.NameShift}, {key.ModAlt, key.NameAlt},
	{key.ModSuper, key.NameSuper}, {key.ModCommand, key.NameCommand},
}

// withModifiers makes a chord of the modifiers whose own presses never came, such
// as those from before the window had the focus.
func (k *keyboard) withModifiers(code input.Key, modifiers key.Modifiers) input.Key {
	for _, m := range modifierNames {
		if modifiers.Contain(m.bit) && !slices.Contains(k.down, m.name) {
			code = input.Chord(k.sided(namedKeys[m.name]), code)
		}
	}
	return code
}
