//go:build js && wasm

package browser

import (
	"errors"
	"slices"
	"syscall/js"
)

func window() js.Value   { return js.Global() }
func document() js.Value { return js.Global().Get("document") }

func checkPage() error {
	if !document().Truthy() || !window().Get("requestAnimationFrame").Truthy() {
		return errors.New("there is no page; load the program from a page's script, not from a worker or Node.js")
	}
	return nil
}

// scope holds what must be undone in the page when a run ends.
type scope struct{ undo []func() }

func (s *scope) onRelease(undo func()) { s.undo = append(s.undo, undo) }

func (s *scope) release() {
	for _, undo := range slices.Backward(s.undo) {
		undo()
	}
	s.undo = nil
}

// callback wraps fn for the page, which passes it its first argument. fn does not
// run on the owner, and the page stands still until it returns, so it must not
// block.
func (s *scope) callback(fn func(arg js.Value)) js.Func {
	f := js.FuncOf(func(_ js.Value, args []js.Value) any {
		arg := js.Undefined()
		if len(args) > 0 {
			arg = args[0]
		}
		fn(arg)
		return nil
	})
	s.onRelease(f.Release)
	return f
}

// listen adds a callback for the named events of target.
func (s *scope) listen(target js.Value, listener func(event js.Value), names ...string) {
	s.addListener(target, listener, false, names)
}

// listenEarly is listen for events that do not bubble up to target.
func (s *scope) listenEarly(target js.Value, listener func(event js.Value), names ...string) {
	s.addListener(target, listener, true, names)
}

func (s *scope) addListener(target js.Value, listener func(event js.Value), capture bool, names []string) {
	f := s.callback(listener)
	for _, name := range names {
		target.Call("addEventListener", name, f, capture)
		s.onRelease(func() { target.Call("removeEventListener", name, f, capture) })
	}
}

// try returns the exception that a call into the page throws.
func try(call func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = asError(thrown.Value)
		default:
			panic(thrown)
		}
	}()
	call()
	return nil
}

func asError(thrown js.Value) error { return errors.New(window().Call("String", thrown).String()) }

// await calls back once promise has settled, which may be after the run.
func await(promise js.Value, settled func(value js.Value, err error)) {
	s := new(scope)
	settle := func(value js.Value, err error) {
		s.release()
		settled(value, err)
	}
	// Should the program have exited by then, calling into it throws.
	ignoreFailure(promise.Call("then",
		s.callback(func(value js.Value) { settle(value, nil) }),
		s.callback(func(thrown js.Value) { settle(js.Undefined(), asError(thrown)) })))
}

func ignoreFailure(promise js.Value) {
	doNothing := window().Get("Function").Get("prototype")
	promise.Call("catch", doNothing)
}

// number reads a property that an event made by a script may lack.
func number(object js.Value, property string) float64 {
	if v := object.Get(property); v.Type() == js.TypeNumber {
		return v.Float()
	}
	return 0
}

// text is number for a string.
func text(object js.Value, property string) string {
	if v := object.Get(property); v.Type() == js.TypeString {
		return v.String()
	}
	return ""
}

// add appends a new element to parent.
func add(parent js.Value, tag, style string) js.Value {
	element := document().Call("createElement", tag)
	element.Get("style").Set("cssText", style)
	return parent.Call("appendChild", element)
}

// raise puts element in the page's top layer, over any dialog and whatever fills the
// screen. An older browser has no such layer, and goes by the z-index.
func raise(element js.Value) {
	if element.Get("showPopover").Truthy() {
		element.Set("popover", "manual")
		element.Call("togglePopover", false)
		element.Call("showPopover")
	}
}
