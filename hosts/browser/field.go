//go:build js && wasm

package browser

import (
	"strings"
	"syscall/js"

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

// field is a textarea that has the focus while the app is typing. Nothing else
// raises a phone's keyboard or lets an input method compose. It is seen only
// while it holds a composition.
type field struct {
	scope

	element js.Value // undefined unless the app is typing
	editor  js.Value // takes the focus: element, or a canvas that fills the screen
	home    js.Value // the part of the page that was not inert when it opened

	composed string // as last fed
}

func (f *field) isOpen() bool { return f.element.Truthy() }

func (f *field) is(element js.Value) bool { return f.isOpen() && f.editor.Equal(element) }

func (f *field) focus() { f.editor.Call("focus", map[string]any{"preventScroll": true}) }

func (h *host) watchField(area *area) {
	f := &h.field
	h.onRelease(f.release)
	// A click beside the field must not take the focus, and with it the keyboard.
	h.listen(area.target, func(event js.Value) {
		if area.canvas != nil && f.is(document().Get("activeElement")) {
			event.Call("preventDefault")
		}
	}, "mousedown")
	// iOS raises its keyboard only for a focus that is given inside a gesture.
	h.listen(area.target, func(js.Value) {
		if active := document().Get("activeElement"); f.is(active) || f.isOpen() && active.Equal(document().Get("body")) {
			f.focus()
		}
	}, "click")
	// The field follows the app into full screen or a dialog, and out again. A dialog
	// that the page opens over the app keeps the focus.
	h.listenEarly(document(), func(js.Value) {
		if !f.isOpen() {
			return
		}
		home := liveElement()
		if !home.Equal(f.home) && (text(home, "localName") != "dialog" || home.Call("contains", area.target).Bool()) {
			f.release()
			h.openField()
		}
	}, "fullscreenchange", "toggle", "close")
}

// liveElement returns the element outside of which the page is inert, and so takes no
// focus: a modal dialog, what fills the screen, or else the root.
func liveElement() js.Value {
	if dialogs := document().Call("querySelectorAll", "dialog:modal"); dialogs.Length() > 0 {
		if focused := document().Call("querySelector", "dialog:modal:focus-within"); focused.Truthy() {
			return focused
		}
		return dialogs.Index(dialogs.Length() - 1)
	}
	if full := document().Get("fullscreenElement"); full.Truthy() {
		return full
	}
	return document().Get("documentElement")
}

// followTyping adds or removes the field, as the app has asked.
func (h *host) followTyping() {
	switch typing := h.app.Input.IsTyping(); {
	case typing == h.field.isOpen():
	case typing:
		h.openField()
	default:
		h.field.release()
	}
}

func (h *host) openField() {
	f := &h.field
	f.home = liveElement()
	parent, fillsScreen := f.home, text(f.home, "localName") == "canvas"
	if fillsScreen { // a canvas shows no children
		parent = document().Get("documentElement")
	}
	f.element = add(parent, "textarea", fieldStyle)
	f.onRelease(func() {
		f.element.Call("remove")
		f.element = js.Undefined()
		h.compose("")
	})
	for name, value := range map[string]string{
		"id": "tactus-text", "aria-label": "Text", "autocomplete": "off", "autocorrect": "off", "autocapitalize": "off", "spellcheck": "false",
	} {
		f.element.Call("setAttribute", name, value)
	}
	raise(f.element)
	f.element.Set("value", filler)
	if fillsScreen && window().Get("EditContext").Truthy() {
		h.editOnCanvas(f.home)
	} else {
		f.editor = f.element
		f.listen(f.element, func(event js.Value) { h.edit(text(event, "inputType"), event.Get("isComposing").Truthy()) }, "input", "compositionend")
	}
	f.focus()
}

// editOnCanvas makes a canvas that fills the screen take text itself. Chromium makes
// all else inert then, so the textarea only shows the composition.
func (h *host) editOnCanvas(canvas js.Value) {
	f := &h.field
	context, composing := window().Get("EditContext").New(map[string]any{"text": filler, "selectionStart": 1, "selectionEnd": 1}), false
	update := func(js.Value) {
		f.element.Set("value", context.Get("text"))
		kind, length := "insertText", f.element.Get("textLength").Int()
		if length == 0 {
			kind = "deleteContentBackward"
		}
		if h.edit(kind, composing); !composing {
			context.Call("updateText", 0, length, filler)
			context.Call("updateSelection", 1, 1)
		}
	}
	f.listen(context, func(js.Value) { composing = true }, "compositionstart")
	f.listen(context, update, "textupdate")
	f.listen(context, func(event js.Value) {
		composing = false
		update(event)
	}, "compositionend")
	f.listen(canvas, func(event js.Value) {
		if kind := text(event, "inputType"); isLineBreak(kind) {
			h.edit(kind, false)
		}
	}, "beforeinput")
	context.Call("updateControlBounds", f.element.Call("getBoundingClientRect")) // where the candidates appear
	context.Call("updateSelectionBounds", f.element.Call("getBoundingClientRect"))
	f.editor = canvas
	canvas.Set("editContext", context)
	f.onRelease(func() { canvas.Set("editContext", nil) })
}

// edit passes on what has changed in the field, and empties it once nothing is being
// composed. Browsers differ in whether the last input event of a composition comes
// before or after its end.
func (h *host) edit(kind string, composing bool) {
	element := h.field.element
	typed := strings.Replace(bounded(element.Get("value")), filler, "", 1)
	if composing {
		element.Get("style").Set("opacity", 1)
		h.compose(typed)
		return
	}
	strike := func(key input.Key) {
		h.app.Input.KeyDown(key)
		h.app.Input.KeyUp(key)
	}
	h.compose("")
	switch {
	case kind == "deleteContentBackward":
		strike(input.Backspace)
	case isLineBreak(kind):
		strike(input.Enter)
	case !strings.HasPrefix(kind, "history"):
		h.report(h.app.Input.Type(typed))
	}
	element.Set("value", filler)
	element.Get("style").Set("opacity", 0)
}

func isLineBreak(kind string) bool { return kind == "insertLineBreak" || kind == "insertParagraph" }

// compose feeds the text that is being composed, if that has changed.
func (h *host) compose(composed string) {
	if composed != h.field.composed {
		h.field.composed = composed
		h.report(h.app.Input.Compose(composed))
	}
}
