package ebitenhost

import "syscall/js"

// watchHidden tells set whether the page is hidden, at once and on each change.
func watchHidden(set func(hidden bool)) (stop func()) {
	document := js.Global().Get("document")
	listener := js.FuncOf(func(js.Value, []js.Value) any {
		set(document.Get("hidden").Bool())
		return nil
	})
	document.Call("addEventListener", "visibilitychange", listener)
	set(document.Get("hidden").Bool())
	return func() {
		document.Call("removeEventListener", "visibilitychange", listener)
		listener.Release()
	}
}
