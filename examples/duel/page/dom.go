//go:build js && wasm

package main

import "syscall/js"

func document() js.Value { return js.Global().Get("document") }

func element(id string) js.Value { return document().Call("getElementById", id) }

// listen adds a listener for as long as the page lives. fn must not block.
func listen(target js.Value, event string, fn func(event js.Value)) {
	target.Call("addEventListener", event, js.FuncOf(func(_ js.Value, args []js.Value) any {
		fn(args[0])
		return nil
	}))
}

// onPress hears a click, and also a tap while another finger is down, which makes none.
func onPress(button js.Value, fn func()) {
	listen(button, "click", func(js.Value) { fn() })
	listen(button, "pointerup", func(event js.Value) {
		if !event.Get("isPrimary").Bool() {
			fn()
		}
	})
}

// words is the text of the page's elements, by ID.
type words map[string]string

// set touches the page only for a change, so it can be called in every frame.
func (w words) set(id, text string) {
	if shown, ok := w[id]; !ok || shown != text {
		w[id] = text
		element(id).Set("textContent", text)
	}
}
