package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/stretchr/testify/assert"
)

// The content of the probe's sized canvas is 400 by 300 pixels, and begins at
// 30,20 in the page. Its game's 200 by 100 units have bars of 50 above and below.
const onSizedCanvas = "game&canvas=%23sized"

func (c *chromium) testKeyboard(t *testing.T) {
	t.Run("a bound key does not scroll the page, and another does", func(t *testing.T) {
		p := c.open(t, "")
		p.press("ArrowDown")
		p.hears("key-down ArrowDown")
		p.hears("key-up ArrowDown")
		p.until(`probe.prevented.ArrowDown`)
		assert.Zero(t, read[float64](p, `scrollY`))
		p.press("PageDown")
		p.hears("key-down PageDown")
		p.until(`scrollY > 0`)
	})

	t.Run("shortcuts and text fields keep their keys", func(t *testing.T) {
		const alt = 1
		p := c.open(t, "")
		p.key("keyDown", "KeyR", alt)
		p.until(`probe.prevented.KeyR === false`)

		p.run(`document.querySelector("input").focus()`)
		p.press("Backquote")
		p.press("ArrowDown")
		p.keyUp("KeyR")
		p.hears("key-up KeyR")
		p.until(`probe.prevented.ArrowDown === false`)
		assert.NotContains(t, read[[]string](p, `probe.input`), "key-down ArrowDown")
		assert.False(t, read[bool](p, `!!probe.overlay`))
	})

	t.Run("events that lack their fields do no harm", func(t *testing.T) {
		p := c.open(t, onSizedCanvas)
		p.run(`for (const name of ["keydown", "keyup", "pointerdown", "pointermove", "pointerup", "pointercancel", "wheel", "contextmenu"]) {
			sized.dispatchEvent(new Event(name, {bubbles: true}))
		}`)
		p.settle()
		assert.Empty(t, read[[]string](p, `probe.errors`))
	})
}

func (c *chromium) testPointer(t *testing.T) {
	t.Run("a drag with a second button ends outside the canvas", func(t *testing.T) {
		p := c.open(t, onSizedCanvas)
		p.mouse("mousePressed", 130, 120, "left", 1)
		p.hears("pointer-down mouse 1 at 100,100")
		p.until(`probe.last.pointer == "50,25"`)
		p.mouse("mousePressed", 130, 120, "right", 3)
		p.until(`probe.last.held && probe.prevented.contextmenu`)
		p.mouse("mouseReleased", 130, 120, "right", 1)
		p.hears("pointer-up mouse 2 at 100,100")
		p.mouse("mouseMoved", 530, 150, "left", 1)
		p.hears("pointer-move mouse 0 at 500,130")
		p.mouse("mouseReleased", 530, 150, "left", 0)
		p.hears("pointer-up mouse 1 at 500,130")
		p.mouse("mouseMoved", 540, 150, "none", 0)
		p.hears("pointer-cancel")
	})

	t.Run("a finger drags without scrolling", func(t *testing.T) {
		p := c.open(t, onSizedCanvas)
		send(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchStart", TouchPoints: []*input.TouchPoint{{X: 130, Y: 220}}})
		send(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchMove", TouchPoints: []*input.TouchPoint{{X: 130, Y: 120}}})
		send(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}})
		p.hears("pointer-down touch 1 at 100,200")
		p.hears("pointer-up touch 1 at 100,100")
		assert.Zero(t, read[float64](p, `scrollY`))
	})

	t.Run("a velocity goes by the events' own times", func(t *testing.T) {
		p := c.open(t, onSizedCanvas)
		// All at once, as after a long frame: 20 pixels, which are 10 units, each 10 ms.
		p.run(`for (let i = 0; i <= 5; i++) {
			const event = new PointerEvent(i == 0 ? "pointerdown" : i == 5 ? "pointerup" : "pointermove", {clientX: 100 + 20 * i, clientY: 100, buttons: i < 5});
			sized.dispatchEvent(Object.defineProperty(event, "timeStamp", {value: 1000 + 10 * i}));
		}`)
		p.until(`probe.velocity`)
		assert.InDelta(t, 1000, read[float64](p, `probe.velocity`), 1)
	})

	t.Run("with no canvas the window hears it", func(t *testing.T) {
		p := c.open(t, "")
		p.mouse("mousePressed", 130, 120, "left", 1)
		p.hears("pointer-down mouse 1 at 130,120")
		p.resize(500, 400, 1)
		p.until(`probe.last.view == "500x400 at 1"`)
	})

	t.Run("the wheel is heard in pixels, and captured on request", func(t *testing.T) {
		for query, captured := range map[string]string{"": "false", "&wheel": "true"} {
			p := c.open(t, onSizedCanvas+query)
			// Both deltas, since chromedp leaves a 0 out and Chromium then refuses the event.
			send(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseWheel", X: 130, Y: 120, DeltaX: 5, DeltaY: 40})
			p.hears("wheel 5,40")
			p.until(`probe.prevented.wheel === ` + captured)
			p.run(`sized.dispatchEvent(new WheelEvent("wheel", {deltaX: -3, deltaMode: WheelEvent.DOM_DELTA_LINE}))`)
			p.hears("wheel -48,0")
		}
	})
}

func (c *chromium) testGamepad(t *testing.T) {
	p := c.open(t, "sleep")
	p.run(`
		probe.pad = {axes: [0, 0, 0, 0], buttons: Array.from({length: 17}, () => ({pressed: false, value: 0}))};
		probe.pads = [null, probe.pad];
		dispatchEvent(new Event("gamepadconnected"));
		setInterval(() => probe.pad.axes[3] = Math.random() / 100, 5)`)
	p.until(`probe.pending.size == 0`)
	p.staysStill(`probe.requests`) // though the stick trembles

	p.run(`probe.pad.buttons[0] = {pressed: true, value: 1}; probe.pad.buttons[7].value = 0.25; probe.pad.axes[0] = -0.5`)
	p.until(`probe.last.held`)
	p.hears("analog GamepadLeftX -0.5")
	p.hears("analog GamepadRightTrigger 0.25")

	p.run(`probe.do("push", "menu"); probe.do("pop", "menu")`)
	p.hears("release-all")
	p.until(`probe.input.slice(probe.input.indexOf("release-all")).includes("analog GamepadLeftX -0.5")`)
	p.until(`!probe.last.held`) // the stick goes on, and the button waits for its next press
	p.pressAgain("probe.pad", "GamepadSouth")

	p.run(`probe.pads = [null, null]`)
	p.until(`!probe.last.held`)
	p.hears("analog GamepadLeftX 0")
}

// pressAgain lets go of a pad's first button, which is key, and holds it once more.
func (p *tab) pressAgain(pad, key string) {
	p.t.Helper()
	p.run(pad + `.buttons[0].pressed = false`)
	p.hears("key-up " + key)
	p.run(pad + `.buttons[0].pressed = true`)
	p.until(`probe.last.held`)
}
