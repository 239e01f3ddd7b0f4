//go:build js && wasm

package browser

import (
	"strings"
	"syscall/js"
	"unicode"
	"unicode/utf8"

	"github.com/tactus/tactus/plugins/input"
)

const (
	// filler is a zero-width space that is always in the field, since an on-screen
	// keyboard reports Backspace only by deleting something.
	filler = "\u200b"

	// Under 16px, iOS zooms in on a field that has the focus.
	fieldStyle = "all:initial;position:fixed;z-index:2147483647;left:50%;top:12px;width:240px;margin-left:-128px;padding:4px 8px;" +
		"border-radius:4px;background:#fff;color:#000;font:16px/24px sans-serif;height:24px;overflow:hidden;white-space:pre;" +
		"opacity:0;pointer-events:none"
)

// editingKeys are fed as keys, so they must not edit the field as well.
var editingKeys = []input.Key{
	input.Backspace, input.Delete, input.Enter, input.NumpadEnter, input.Home, input.End, input.PageUp, input.PageDown,
	input.ArrowLeft, input.ArrowRight, input.ArrowUp, input.ArrowDown,
}

// field is a textarea that has the focus while the app is typing. Nothing else
// raises a phone's keyboard or lets an input method compose. It is seen only
// while it holds a composition.
type field struct {
	scope

	element js.Value // undefined unless the app is typing
}

func (f *field) is(element js.Value) bool { return f.element.Truthy() && f.element.Equal(element) }

func (f *field) focus() { f.element.Call("focus", map[string]any{"preventScroll": true}) }

func (h *host) watchText(area *area) {
	h.onRelease(h.field.release)
	h.listen(window(), h.paste, "paste")
	// A click beside the field must not take the focus, and with it the keyboard.
	h.listen(area.target, func(event js.Value) {
		if area.canvas != nil && h.field.is(document().Get("activeElement")) {
			event.Call("preventDefault")
		}
	}, "mousedown")
	// iOS raises its keyboard only for a focus that is given inside a gesture.
	h.listen(area.target, func(js.Value) {
		if active := document().Get("activeElement"); h.field.is(active) || h.field.element.Truthy() && active.Equal(document().Get("body")) {
			h.field.focus()
		}
	}, "click")
}

// followTyping adds or removes the field, as the app has asked.
func (h *host) followTyping() {
	f := &h.field
	switch typing := h.app.Input.IsTyping(); {
	case typing == f.element.Truthy():
		return
	case !typing:
		f.release()
		return
	}
	f.element = add(document().Get("documentElement"), "textarea", fieldStyle)
	f.onRelease(func() {
		f.element.Call("remove")
		f.element = js.Undefined()
	})
	for name, value := range map[string]string{
		"id": "tactus-text", "aria-label": "Text", "autocomplete": "off", "autocorrect": "off", "autocapitalize": "off", "spellcheck": "false",
	} {
		f.element.Call("setAttribute", name, value)
	}
	f.element.Set("value", filler)
	f.listen(f.element, func(js.Value) { f.element.Get("style").Set("opacity", 1) }, "compositionstart")
	f.listen(f.element, h.edit, "input", "compositionend")
	f.focus()
}

// edit passes on what has changed in the field, and empties it. Browsers differ in
// whether the last input event of a composition comes before or after its end.
func (h *host) edit(event js.Value) {
	if event.Get("isComposing").Truthy() {
		return
	}
	strike := func(key input.Key) {
		h.app.Input.KeyDown(key)
		h.app.Input.KeyUp(key)
	}
	element := h.field.element
	switch kind := text(event, "inputType"); {
	case kind == "deleteContentBackward":
		strike(input.Backspace)
	case kind == "insertLineBreak" || kind == "insertParagraph":
		strike(input.Enter)
	case !strings.HasPrefix(kind, "history"):
		h.typeText(strings.Replace(bounded(element.Get("value")), filler, "", 1))
	}
	element.Set("value", filler)
	element.Get("style").Set("opacity", 0)
}

func (h *host) paste(event js.Value) {
	clipboard, target := event.Get("clipboardData"), targetOf(event)
	if !clipboard.Truthy() || isPagesField(target) && !h.field.is(target) {
		return
	}
	event.Call("preventDefault")
	pasted := bounded(clipboard.Call("getData", "text/plain"))
	if len(pasted) <= input.MaxText { // a truncated paste must stay too long, to be refused
		pasted = strings.ReplaceAll(pasted, "\r\n", "\n")
	}
	h.typeText(pasted)
}

// bounded copies a string into Go, truncated just past MaxText, so that a huge paste
// is refused without being copied.
func bounded(s js.Value) string {
	return window().Get("String").Get("prototype").Get("slice").Call("call", s, 0, input.MaxText+len(filler)).String()
}

func (h *host) typeText(typed string) {
	if err := h.app.Input.Type(typed); err != nil {
		h.errands.Put(func() error { return err })
	}
}

func isComposing(event js.Value) bool {
	const takenByInputMethod = 229 // the only mark on the first and last keys of a composition
	return event.Get("isComposing").Truthy() || number(event, "keyCode") == takenByInputMethod
}

// typedBy returns the character that a keydown event types, if any.
func typedBy(event js.Value) string {
	key := text(event, "key")
	character, size := utf8.DecodeRuneInString(key)
	isASCII := character < utf8.RuneSelf
	switch {
	case key == "" || isASCII && size < len(key) || unicode.IsControl(character):
		return "" // a name, such as "Enter" or "Dead"
	case event.Get("getModifierState").Truthy() && event.Call("getModifierState", "AltGraph").Bool():
		return key // Windows also sets Control and Alt for AltGr
	case event.Get("ctrlKey").Truthy() || event.Get("metaKey").Truthy():
		return ""
	case event.Get("altKey").Truthy() && isASCII && (unicode.IsLetter(character) || unicode.IsDigit(character)):
		return "" // a shortcut; a Mac's Option key types other characters
	default:
		return key
	}
}
