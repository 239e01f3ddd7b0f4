//go:build js && wasm

package browser

import (
	"syscall/js"
	"unicode"
	"unicode/utf8"

	"github.com/tactus/tactus/hosts/hostkit"
	"github.com/tactus/tactus/plugins/input"
)

// editingKeys are fed as keys, so they must not edit the field as well.
var editingKeys = []input.Key{
	input.Backspace, input.Delete, input.Enter, input.NumpadEnter, input.Home, input.End, input.PageUp, input.PageDown,
	input.ArrowLeft, input.ArrowRight, input.ArrowUp, input.ArrowDown,
}

func (h *host) paste(event js.Value) {
	clipboard, target := event.Get("clipboardData"), targetOf(event)
	if !clipboard.Truthy() || isPagesField(target) && !h.field.is(target) {
		return
	}
	event.Call("preventDefault")
	h.report(hostkit.Paste(h.app.Input, bounded(clipboard.Call("getData", "text/plain"))))
}

// bounded copies a string into Go, truncated so that a huge paste is refused without
// being copied.
func bounded(s js.Value) string {
	return window().Get("String").Get("prototype").Get("slice").Call("call", s, 0, hostkit.MaxPaste).String()
}

func isComposing(event js.Value) bool {
	const takenByInputMethod = 229 // the only mark on the first and last keys of a composition
	return event.Get("isComposing").Truthy() || number(event, "keyCode") == takenByInputMethod
}

// typedBy returns the character that a keydown event types, if any.
func typedBy(event js.Value, held hostkit.Modifiers) string {
	key := text(event, "key")
	character, size := utf8.DecodeRuneInString(key)
	isASCII := character < utf8.RuneSelf
	switch {
	case key == "" || isASCII && size < len(key) || unicode.IsControl(character):
		return "" // a name, such as "Enter" or "Dead"
	case held.Control || held.Meta:
		return ""
	case held.Alt && isASCII && (unicode.IsLetter(character) || unicode.IsDigit(character)):
		return "" // a shortcut; a Mac's Option key types other characters
	default:
		return key
	}
}
