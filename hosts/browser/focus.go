//go:build js && wasm

package browser

import (
	"sync/atomic"
	"syscall/js"

	"github.com/tactus/tactus/plugins/lifecycle"
)

// focus is how much of the user's attention the page has. The two flags are
// independent: an iframe takes the focus and hides nothing, and when a tab comes
// back they change in either order.
type focus struct {
	hidden, blurred atomic.Bool

	lift func() // the owner's; nil unless the unfocused limit is in place
}

func (h *host) watchVisibility() {
	update := func(js.Value) {
		hidden := document().Get("hidden").Truthy()
		switch was := h.focus.hidden.Swap(hidden); {
		case hidden:
			h.app.Lifecycle.Push(lifecycle.Background)
		case was:
			h.app.Lifecycle.Pop(lifecycle.Background)
		}
	}
	update(js.Undefined())
	h.listen(document(), update, "visibilitychange")
}

func (h *host) watchFocus() {
	set := func(blurred bool) {
		h.focus.blurred.Store(blurred)
		if h.options.UnfocusedFPS != 0 {
			h.errands.send(h.limitIfBlurred)
		}
	}
	set(!document().Call("hasFocus").Bool())
	h.listen(window(), func(js.Value) { set(false) }, "focus")
	h.listen(window(), func(js.Value) {
		h.app.Input.ReleaseAll()
		set(true)
	}, "blur")
}

func (h *host) limitIfBlurred() (err error) {
	f := &h.focus
	switch blurred := f.blurred.Load(); {
	case blurred && f.lift == nil:
		f.lift, err = h.app.Time.Limit("unfocused", h.options.UnfocusedFPS)
	case !blurred && f.lift != nil:
		f.lift()
		f.lift = nil
	}
	return err
}
