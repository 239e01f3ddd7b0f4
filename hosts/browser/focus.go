//go:build js && wasm

package browser

import (
	"sync/atomic"
	"syscall/js"

	"github.com/tactus/tactus/hosts/hostkit"
	"github.com/tactus/tactus/plugins/input"
)

// focus is how much of the user's attention the page has. Hidden and blurred are
// independent: an iframe takes the focus and hides nothing, and when a tab comes
// back they change in either order.
type focus struct {
	*hostkit.Visibility

	blurred atomic.Bool

	lift func() // the owner's; nil unless the unfocused limit is in place
}

func (h *host) watchVisibility(wake func()) {
	h.focus.Visibility = hostkit.NewVisibility(h.app, h.options.RunHidden)
	offScreen := false
	update := func(js.Value) {
		h.focus.SetHidden(offScreen || document().Get("hidden").Truthy())
		wake() // an app that runs on changes between animation frames and timeouts
	}
	update(js.Undefined())
	h.listen(document(), update, "visibilitychange")
	if !isCrossOriginFrame() {
		return
	}

	// Browsers stop the animation frames of such an iframe while it is off screen,
	// but do not set document.hidden. The marker fills the iframe, so it is off
	// screen exactly when the iframe is.
	marker := add(document().Get("documentElement"), "div", "all:initial;position:fixed;inset:0;visibility:hidden")
	observer := window().Get("IntersectionObserver").New(h.callback(func(entries js.Value) {
		offScreen = !entries.Call("at", -1).Get("isIntersecting").Bool()
		update(js.Undefined())
	}))
	observer.Call("observe", marker)
	h.onRelease(func() {
		observer.Call("disconnect")
		marker.Call("remove")
	})
}

func isCrossOriginFrame() bool {
	// Through a call, since only a call's exception can be caught.
	return try(func() { window().Get("Reflect").Call("get", window().Get("top"), "document") }) != nil
}

func (h *host) watchFocus() {
	set := func(blurred bool) {
		h.focus.blurred.Store(blurred)
		if h.options.UnfocusedFPS != 0 {
			h.errands.Put(h.limitIfBlurred)
		}
	}
	set(!document().Call("hasFocus").Bool())
	h.listen(window(), func(js.Value) { set(false) }, "focus")
	h.listen(window(), func(js.Value) {
		h.app.Input.ReleaseAll()
		h.keys.down = h.keys.down[:0]
		set(true)
	}, "blur")
	// An open context menu swallows keyup and pointerup events, and fires no blur.
	h.listen(window(), func(event js.Value) {
		if !event.Get("defaultPrevented").Truthy() {
			h.keys.releaseIf(func(input.Key) bool { return true })
			h.pointers.releaseAll()
		}
	}, "contextmenu")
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
