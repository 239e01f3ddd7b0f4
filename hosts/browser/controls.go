//go:build js && wasm

package browser

import (
	"slices"
	"syscall/js"

	"github.com/tactus/tactus/plugins/input"
)

var (
	clickKeys = []input.Key{input.Space, input.Enter, input.NumpadEnter}
	moveKeys  = []input.Key{
		input.Space, input.ArrowLeft, input.ArrowRight, input.ArrowUp, input.ArrowDown,
		input.Home, input.End, input.PageUp, input.PageDown,
	}
)

// controlKeys lists the keys that operate a control such as a button or a slider,
// by the element's tag, role or input type.
var controlKeys = map[string][]input.Key{
	"button": clickKeys, "summary": clickKeys, "checkbox": clickKeys, "switch": clickKeys, "submit": clickKeys,
	"reset": clickKeys, "image": clickKeys, "file": clickKeys, "color": clickKeys,
	"a": clickKeys[1:], "link": clickKeys[1:],
	"radio": moveKeys, "range": moveKeys[1:], "slider": moveKeys[1:],
}

// targetOf returns the element that an event is for, inside a web component too.
func targetOf(event js.Value) js.Value { return event.Call("composedPath").Index(0) }

// isPagesField reports whether element takes text, and so keeps all of its keys.
func isPagesField(element js.Value) bool {
	switch text(element, "localName") {
	case "textarea", "select":
		return true
	case "input":
		return controlKeys[text(element, "type")] == nil
	default:
		return element.Get("isContentEditable").Truthy()
	}
}

// isKeyOf reports whether key works the control that has the focus, as Space does
// a button. The app hears such a key, but must not keep it from the control.
func isKeyOf(element js.Value, key input.Key) bool {
	kind := text(element, "localName")
	if kind == "input" {
		kind = text(element, "type")
	}
	return slices.Contains(controlKeys[kind], key) || slices.Contains(controlKeys[text(element, "role")], key)
}
