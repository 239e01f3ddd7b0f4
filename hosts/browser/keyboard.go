//go:build js && wasm

package browser

import (
	"syscall/js"

	"github.com/tactus/tactus/plugins/input"
)

func (h *host) watchKeys() {
	h.listen(window(), h.keyDown, "keydown")
	h.listen(window(), h.keyUp, "keyup")
}

func (h *host) keyDown(event js.Value) {
	key := keyOf(event)
	if key == "" || isTyping(event) {
		return
	}
	shortcut := h.isShortcut(event)
	if key == input.Backquote && !h.options.NoOverlay && !shortcut && !event.Get("repeat").Truthy() {
		h.errands.send(h.overlay.toggle)
	}
	h.app.Input.KeyDown(key)
	if h.app.Input.IsBound(key) && !shortcut {
		event.Call("preventDefault")
	}
}

// keyUp feeds a release wherever the focus has gone, or the key would stick.
func (h *host) keyUp(event js.Value) {
	switch key := keyOf(event); key {
	case "":
	case input.MetaLeft, input.MetaRight:
		h.app.Input.ReleaseAll() // macOS tells of no release while Command is down
	default:
		h.app.Input.KeyUp(key)
	}
}

// keyOf is empty for the events of autofill and of on-screen keyboards.
func keyOf(event js.Value) input.Key {
	if code := event.Get("code"); code.Type() == js.TypeString {
		return input.Key(code.String())
	}
	return ""
}

// isTyping reports whether the key is meant for one of the page's fields.
func isTyping(event js.Value) bool {
	target := event.Call("composedPath").Index(0) // inside a web component too
	switch target.Get("localName").String() {
	case "input", "textarea", "select":
		return true
	default:
		return target.Get("isContentEditable").Truthy()
	}
}

// isShortcut reports whether a modifier that the app has not bound is down, so
// that Ctrl+R still reloads a game that restarts on R.
func (h *host) isShortcut(event js.Value) bool {
	foreign := func(flag string, left, right input.Key) bool {
		return event.Get(flag).Truthy() && !h.app.Input.IsBound(left) && !h.app.Input.IsBound(right)
	}
	return foreign("ctrlKey", input.ControlLeft, input.ControlRight) ||
		foreign("metaKey", input.MetaLeft, input.MetaRight) ||
		foreign("altKey", input.AltLeft, input.AltRight)
}
