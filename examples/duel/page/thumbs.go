//go:build js && wasm

package main

import (
	"math"
	"syscall/js"

	"github.com/tactus/tactus/plugins/input"
)

// thumbs is the stick and the button of a touch screen. To the game they are the first
// gamepad.
type thumbs struct {
	input *input.Input // nil between games
	move  input.Vector
	hold  bool
}

func newThumbs() *thumbs {
	t := &thumbs{}
	stick, button := element("stick"), element("dash")
	t.follow(stick, func(pointer js.Value, down bool) {
		t.move = input.Vector{}
		if down {
			box := stick.Call("getBoundingClientRect")
			radius := box.Get("width").Float() / 2
			x, y := pointer.Get("clientX").Float()-box.Get("x").Float()-radius, pointer.Get("clientY").Float()-box.Get("y").Float()-radius
			reach := max(radius/2, math.Hypot(x, y))
			t.move = input.Vector{X: x / reach, Y: y / reach}
		}
		stick.Get("style").Call("setProperty", "--x", t.move.X)
		stick.Get("style").Call("setProperty", "--y", t.move.Y)
	})
	t.follow(button, func(_ js.Value, down bool) {
		t.hold = down
		button.Get("classList").Call("toggle", "down", down)
	})
	return t
}

// follow tells update of the pointer that presses an element, wherever it then goes.
func (t *thumbs) follow(target js.Value, update func(pointer js.Value, down bool)) {
	for _, name := range []string{"pointerdown", "pointermove", "lostpointercapture"} {
		listen(target, name, func(event js.Value) {
			if name == "pointerdown" {
				target.Call("setPointerCapture", event.Get("pointerId"))
			}
			update(event, target.Call("hasPointerCapture", event.Get("pointerId")).Bool())
			t.feed()
		})
	}
	listen(target, "contextmenu", func(event js.Value) { event.Call("preventDefault") }) // a windup is a long press
}

func (t *thumbs) feed() {
	if t.input == nil {
		return
	}
	_ = t.input.Analog(input.GamepadLeftX, t.move.X) // only a number that is not finite is refused
	_ = t.input.Analog(input.GamepadLeftY, t.move.Y)
	if t.hold {
		t.input.KeyDown(input.GamepadSouth)
	} else {
		t.input.KeyUp(input.GamepadSouth)
	}
}
