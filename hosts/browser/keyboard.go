//go:build js && wasm

package browser

import (
	"slices"
	"strings"
	"syscall/js"

	"github.com/tactus/tactus/hosts/hostkit"
	"github.com/tactus/tactus/plugins/input"
)

// maxKeysDown is more than a keyboard has. Only a script's events go beyond it.
const maxKeysDown = 256

// keyboard remembers the keys that were fed as down, to release them when the page
// will send no keyup. Only the page's callbacks use it.
type keyboard struct {
	in   *input.Input
	down []input.Key
}

func (h *host) watchKeys() {
	h.keys.in = h.app.Input
	h.listen(window(), h.keyDown, "keydown")
	h.listen(window(), h.keyUp, "keyup")
}

func (h *host) keyDown(event js.Value) {
	key, target := input.Key(text(event, "code")), targetOf(event)
	inOwnField := h.field.is(target)
	if isComposing(event) || isPagesField(target) && !inOwnField {
		return
	}
	held, repeat := modifiersOf(event), event.Get("repeat").Truthy()
	typed, forControl := typedBy(event, held), isKeyOf(target, key)
	if !inOwnField && !forControl {
		h.report(h.app.Input.Type(typed))
	}
	if key == "" {
		return // as from autofill, or an on-screen keyboard
	}

	in, chord := h.app.Input, held.Chord(key)
	claimed := in.IsBound(key)
	switch {
	case chord != key && in.IsBound(chord):
		claimed = true
		h.keys.press(key, chord, repeat) // its modifiers may have gone down before the page had the focus
	case !isModifier(key) && h.isShortcut(held):
		claimed = false
		if len(in.ActionsOf(chord)) == 0 {
			h.keys.press(key, key, repeat) // for a screen that rebinds shortcuts
		}
	default:
		h.keys.press(key, key, repeat)
		if key == input.Backquote && h.overlay != nil && !inOwnField && !repeat {
			h.errands.Put(h.overlay.toggle)
		}
	}
	if inOwnField {
		claimed = typed == "" && (claimed || slices.Contains(editingKeys, key))
	}
	if claimed && !forControl {
		event.Call("preventDefault")
	}
}

// keyUp feeds a release wherever the focus has gone, or the key would stick.
func (h *host) keyUp(event js.Value) {
	key := input.Key(text(event, "code"))
	if key == "" {
		return
	}
	if key == input.MetaLeft || key == input.MetaRight {
		// While Command is down, macOS sends keyup only for modifiers.
		h.keys.releaseIf(func(k input.Key) bool { return !isModifier(k) })
	}
	h.keys.down = slices.DeleteFunc(h.keys.down, func(k input.Key) bool { return k == key })
	h.app.Input.KeyUp(key)
}

// press feeds key as itself, or as a chord that ends in it. A repeat is never a press:
// one can arrive after a menu has opened, and that menu then swallows the keyup.
func (k *keyboard) press(key, as input.Key, repeat bool) {
	switch isDown := slices.Contains(k.down, key); {
	case repeat:
		if isDown {
			k.in.KeyRepeat(as)
		}
		return
	case isDown: // its keyup was lost, as happens on macOS while Command is held
		k.in.KeyUp(key)
	case len(k.down) < maxKeysDown:
		k.down = append(k.down, key)
	}
	k.in.KeyDown(as)
}

func (k *keyboard) releaseIf(matches func(input.Key) bool) {
	k.down = slices.DeleteFunc(k.down, func(key input.Key) bool {
		if !matches(key) {
			return false
		}
		k.in.KeyUp(key)
		return true
	})
}

func isModifier(key input.Key) bool {
	return slices.ContainsFunc([]input.Key{input.Control, input.Shift, input.Alt, input.Meta}, func(modifier input.Key) bool {
		return strings.HasPrefix(string(key), string(modifier))
	})
}

// modifiersOf returns the modifiers that are down in a keyboard or mouse event. AltGr
// is none of them, though Windows reports it as Control and Alt.
func modifiersOf(event js.Value) hostkit.Modifiers {
	flag := func(name string) bool { return event.Get(name).Truthy() }
	held := hostkit.Modifiers{Control: flag("ctrlKey"), Shift: flag("shiftKey"), Alt: flag("altKey"), Meta: flag("metaKey")}
	if held.Control && held.Alt && event.Call("getModifierState", "AltGraph").Bool() {
		held.Control, held.Alt = false, false
	}
	return held
}

// isShortcut reports whether Control, Alt or Meta is down and not bound as a key,
// so that Ctrl+R reloads a game that restarts on R, and does nothing else.
func (h *host) isShortcut(held hostkit.Modifiers) bool {
	isFree := func(modifier input.Key) bool {
		return !h.app.Input.IsBound(modifier+"Left") && !h.app.Input.IsBound(modifier+"Right")
	}
	return held.Control && isFree(input.Control) || held.Alt && isFree(input.Alt) || held.Meta && isFree(input.Meta)
}
