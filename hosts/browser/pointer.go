//go:build js && wasm

package browser

import (
	"syscall/js"

	"github.com/tactus/tactus/plugins/input"
)

// wheelLine is the height in pixels of a line, for wheels that count in those.
const wheelLine = 16

// pointers is the contacts that were fed as pressed, by ID. Only the page's
// callbacks use it. It ignores the input plugin's errors, which are for positions
// that only a script can make.
type pointers struct {
	in      *input.Input
	pressed map[int]pressedContact
}

type pressedContact struct {
	input.Contact
	buttons input.Buttons
}

func (h *host) watchPointers(area *area) {
	in, target := h.app.Input, area.target
	h.pointers = pointers{in: in, pressed: make(map[int]pressedContact)}
	h.listen(target, func(event js.Value) { h.pointers.feed(contactOf(event, area)) }, "pointerdown", "pointermove", "pointerup")
	h.listen(target, func(event js.Value) { h.pointers.cancel(int(number(event, "pointerId"))) }, "pointercancel", "pointerleave")
	h.listen(target, func(event js.Value) { h.feedWheel(area, event) }, "wheel")
	if h.options.Canvas == nil {
		return
	}

	// A drag goes on outside the canvas, and its end is heard there.
	h.listen(target, func(event js.Value) {
		_ = try(func() { target.Call("setPointerCapture", event.Get("pointerId")) }) // fails if the pointer is gone, or locked
	}, "pointerdown")
	// A bound button opens no menu, starts no scroll and leaves no page, and nor
	// does a finger that rests. The left button gives the page the focus.
	h.listen(target, func(event js.Value) {
		key := otherButtons[number(event, "button")]
		if text(event, "pointerType") == "touch" || key != "" && (in.IsBound(key) || in.IsBound(modifiersOf(event).Chord(key))) {
			event.Call("preventDefault")
		}
	}, "contextmenu", "mousedown", "mouseup")

	// Or the browser would take a finger's drag over, to scroll.
	style := target.Get("style")
	touchAction := style.Get("touchAction")
	style.Set("touchAction", "none")
	h.onRelease(func() { style.Set("touchAction", touchAction) })
}

// otherButtons has the keys of the buttons but the left, by an event's "button".
var otherButtons = map[float64]input.Key{1: input.MouseMiddle, 2: input.MouseRight, 3: input.MouseBack, 4: input.MouseForward}

func contactOf(event js.Value, area *area) (c pressedContact) {
	const known = input.Primary | input.Secondary | input.Middle | input.Back | input.Forward
	c.ID, c.buttons = int(number(event, "pointerId")), input.Buttons(number(event, "buttons"))&known
	c.X, c.Y = area.position(event)
	c.Time = fromMilliseconds(number(event, "timeStamp"))
	switch text(event, "pointerType") {
	case "pen":
		c.Device = input.Pen
	case "touch":
		c.Device = input.Touch
	}
	return c
}

// feed goes by the buttons that are down, not by the event's name: a second button
// arrives as a pointermove, and a pointerup can be lost.
func (p *pointers) feed(now pressedContact) {
	was := p.pressed[now.ID].buttons
	if released := was &^ now.buttons; released != 0 {
		_ = p.in.PointerUp(now.Contact, released)
	}
	if pressed := now.buttons &^ was; pressed != 0 {
		_ = p.in.PointerDown(now.Contact, pressed)
	}
	if now.buttons == was {
		_ = p.in.PointerMove(now.Contact)
	}
	if p.pressed[now.ID] = now; now.buttons == 0 {
		delete(p.pressed, now.ID)
	}
}

func (p *pointers) cancel(id int) {
	delete(p.pressed, id)
	p.in.PointerCancel(id)
}

// releaseAll cancels a primary press, since releasing it would make a tap or swipe.
func (p *pointers) releaseAll() {
	for id, c := range p.pressed {
		if c.buttons&input.Primary != 0 {
			p.cancel(id)
		} else {
			c.Time, c.buttons = pageTime(), 0
			p.feed(c)
		}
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
	in, dx, dy := h.app.Input, number(event, "deltaX")*unitX, number(event, "deltaY")*unitY
	_ = in.Scroll(dx, dy) // only a script makes a delta that is refused
	isBound := dy < 0 && in.IsBound(input.WheelUp) || dy > 0 && in.IsBound(input.WheelDown) ||
		dx < 0 && in.IsBound(input.WheelLeft) || dx > 0 && in.IsBound(input.WheelRight)
	if h.options.Canvas != nil && (h.options.CaptureWheel || isBound && !h.isShortcut(modifiersOf(event))) {
		event.Call("preventDefault")
	}
}
