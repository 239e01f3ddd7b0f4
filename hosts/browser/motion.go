//go:build js && wasm

package browser

import (
	"syscall/js"

	"github.com/tactus/tactus/plugins/anim"
)

// watchReducedMotion hands the user's preference to the animator, and then each
// change of it. Having no preference at the start leaves the app's own setting alone.
func (h *host) watchReducedMotion(animator *anim.Animator) {
	preference := window().Call("matchMedia", "(prefers-reduced-motion: reduce)")
	if preference.Get("matches").Bool() {
		animator.SetReducedMotion(true)
	}
	h.listen(preference, func(js.Value) {
		h.errands.Put(func() error {
			animator.SetReducedMotion(preference.Get("matches").Bool())
			return nil
		})
	}, "change")
}
