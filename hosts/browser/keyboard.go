//go:build js && wasm

package browser

import (
	"slices"
	"strings"
	"syscall/js"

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
	typed, forControl := typedBy(event), isKeyOf(target, key)
	if !inOwnField && !forControl {
		h.typeText(typed)
	}
	if key == "" {
		return // as from autofill, or an on-screen keyboard
	}

	in, chord := h.app.Input, chordOf(event, key)
	claimed := in.IsBound(key)
	switch {
	case chord != key && in.IsBound(chord):
		claimed = true
		h.keys.press(key, chord) // its modifiers may have gone down before the page had the focus
	case !isModifier(key) && h.isShortcut(event):
		claimed = false
		if len(in.ActionsOf(chord)) == 0 {
			h.keys.press(key, key) // for a screen that rebinds shortcuts
		}
	default:
		h.keys.press(key, key)
		if key == input.Backquote && h.overlay != nil && !inOwnField && !event.Get("repeat").Truthy() {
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

// press feeds key as itself, or as a chord that ends in it.
func (k *keyboard) press(key, as input.Key) {
	if len(k.down) < maxKeysDown && !slices.Contains(k.down, key) {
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

// modifierFlags pairs each modifier with its property in a keyboard event.
var modifierFlags = [...]struct {
	key  input.Key
	flag string
}{{input.Control, "ctrlKey"}, {input.Shift, "shiftKey"}, {input.Alt, "altKey"}, {input.Meta, "metaKey"}}

func isModifier(key input.Key) bool {
	for _, m := range modifierFlags {
		if strings.HasPrefix(string(key), string(m.key)) {
			return true
		}
	}
	return false
}

// chordOf returns key with the other modifiers that are down in event.
func chordOf(event js.Value, key input.Key) input.Key {
	chord := key
	for _, m := range modifierFlags {
		if event.Get(m.flag).Truthy() && !strings.HasPrefix(string(key), string(m.key)) {
			chord = input.Chord(m.key, chord)
		}
	}
	return chord
}

// isShortcut reports whether Control, Alt or Meta is down and not bound as a key,
// so that Ctrl+R reloads a game that restarts on R, and does nothing else.
func (h *host) isShortcut(event js.Value) bool {
	in := h.app.Input
	for _, m := range modifierFlags {
		if m.key != input.Shift && event.Get(m.flag).Truthy() && !in.IsBound(m.key+"Left") && !in.IsBound(m.key+"Right") {
			return true
		}
	}
	return false
}
