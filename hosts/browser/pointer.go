//go:build js && wasm

package browser

import (
	"syscall/js"

	"github.com/tactus/tactus/plugins/input"
)

// wheelLine is the height in pixels of a line, for wheels that count in those.
const wheelLine = 16

func (h *host) watchPointers(area *area) {
	in, target := h.app.Input, area.target
	h.listen(target, func(event js.Value) { feedPointer(in, area, event) }, "pointerdown", "pointermove", "pointerup")
	h.listen(target, func(event js.Value) { in.PointerCancel(int(number(event, "pointerId"))) }, "pointercancel", "pointerleave")
	h.listen(target, func(event js.Value) { h.feedWheel(area, event) }, "wheel")
	if h.options.Canvas == nil {
		return
	}

	// A drag goes on outside the canvas, and its end is heard there.
	h.listen(target, func(event js.Value) {
		_ = try(func() { target.Call("setPointerCapture", event.Get("pointerId")) }) // fails if the pointer is gone, or locked
	}, "pointerdown")
	// A bound button opens no menu, starts no scroll and leaves no page. The left
	// one is left alone, since it gives the page the focus.
	h.listen(target, func(event js.Value) {
		if button, key := buttonOf(event); button > input.Primary && in.IsBound(key) {
			event.Call("preventDefault")
		}
	}, "contextmenu", "mousedown", "mouseup")

	// Or the browser would take a finger's drag over, to scroll.
	style := target.Get("style")
	touchAction := style.Get("touchAction")
	style.Set("touchAction", "none")
	h.onRelease(func() { style.Set("touchAction", touchAction) })
}

// feedPointer goes by the event's buttons, not by its name: while one button is
// down, the others come and go as moves.
func feedPointer(in *input.Input, area *area, event js.Value) {
	contact := input.Contact{ID: int(number(event, "pointerId"))}
	contact.X, contact.Y = area.position(event)
	switch event.Get("pointerType").String() {
	case "pen":
		contact.Device = input.Pen
	case "touch":
		contact.Device = input.Touch
	}

	// Only a script can make a position that is refused, and that is then ignored.
	switch changed, _ := buttonOf(event); {
	case changed == 0:
		_ = in.PointerMove(contact)
	case input.Buttons(number(event, "buttons"))&changed != 0:
		_ = in.PointerDown(contact, changed)
	default:
		_ = in.PointerUp(contact, changed)
	}
}

// buttonOf returns the button that went down or up, if one did.
func buttonOf(event js.Value) (input.Buttons, input.Key) {
	switch number(event, "button") {
	case 0:
		return input.Primary, input.MouseLeft
	case 1:
		return input.Middle, input.MouseMiddle
	case 2:
		return input.Secondary, input.MouseRight
	case 3:
		return input.Back, input.MouseBack
	case 4:
		return input.Forward, input.MouseForward
	default:
		return 0, ""
	}
}

func (h *host) feedWheel(area *area, event js.Value) {
	const byLine, byPage = 1, 2
	unitX, unitY := 1.0, 1.0
	switch number(event, "deltaMode") {
	case byLine:
		unitX, unitY = wheelLine, wheelLine
	case byPage:
		box := area.box.Load()
		unitX, unitY = box.width, box.height
	}
	_ = h.app.Input.Scroll(number(event, "deltaX")*unitX, number(event, "deltaY")*unitY) // as for a position
	if h.options.CaptureWheel && h.options.Canvas != nil {
		event.Call("preventDefault")
	}
}
