//go:build js && wasm

package browser

import "syscall/js"

// watchReducedMotion hands the user's preference to set, and then each
// change of it. Having no preference at the start leaves the app's own setting alone.
func (h *host) watchReducedMotion(set func(bool)) {
	preference := window().Call("matchMedia", "(prefers-reduced-motion: reduce)")
	if preference.Get("matches").Bool() {
		set(true)
	}
	h.listen(preference, func(js.Value) {
		h.errands.Put(func() error {
			set(preference.Get("matches").Bool())
			return nil
		})
	}, "change")
}
