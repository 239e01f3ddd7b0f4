package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/stretchr/testify/assert"
)

func (p *tab) repeat(code string) {
	p.t.Helper()
	send(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Code: code, AutoRepeat: new(true)})
}

func (p *tab) presses() []string {
	p.t.Helper()
	p.settle()
	return read[[]string](p, `probe.pressed.splice(0)`)
}

func (c *chromium) testOddKeys(t *testing.T) {
	t.Run("a repeat is never a press", func(t *testing.T) {
		p := c.open(t, "")
		for _, release := range []string{`dispatchEvent(new Event("contextmenu"))`, `dispatchEvent(new Event("blur"))`} {
			p.keyDown("ArrowDown")
			p.repeat("ArrowDown")
			assert.Equal(t, []string{"bound"}, p.presses())
			p.run(release + `; probe.prevented = {}`) // a menu opens, and will swallow the keyup
			p.repeat("ArrowDown")
			assert.Empty(t, p.presses())
			assert.False(t, read[bool](p, `probe.last.held`))
			p.until(`probe.prevented.ArrowDown`)
		}
	})

	t.Run("Z twice under Command is two presses, with no keyup between", func(t *testing.T) {
		p := c.open(t, "")
		p.bind("Meta+KeyZ")
		p.key("keyDown", "MetaLeft", metaBit)
		p.key("keyDown", "KeyZ", metaBit)
		p.key("keyDown", "KeyZ", metaBit)
		assert.Equal(t, []string{"Meta+KeyZ", "Meta+KeyZ"}, p.presses())
	})

	// The DevTools protocol has no bit for AltGr. Browsers on Windows differ in
	// whether they report Control and Alt beside it.
	for _, withFlags := range []bool{true, false} {
		t.Run(fmt.Sprint("AltGr types and fires no chord, with flags ", withFlags), func(t *testing.T) {
			p := c.open(t, "")
			p.bind("Control+KeyS", "Control+Alt+KeyS")
			p.run(fmt.Sprintf(`const down = init => document.body.dispatchEvent(new KeyboardEvent("keydown", {bubbles: true, cancelable: true, ...init}));
				const altGr = {modifierAltGraph: true, ctrlKey: %[1]v, altKey: %[1]v};
				down({code: "ControlLeft", key: "Control", ctrlKey: true});
				down({code: "AltRight", key: "AltGraph", ...altGr});
				down({code: "KeyS", key: "ś", ...altGr})`, withFlags))
			p.hasTyped("ś")
			assert.Empty(t, p.presses())
		})
	}

	t.Run("a bound wheel does not scroll the page", func(t *testing.T) {
		p := c.open(t, onSizedCanvas)
		p.bind("WheelDown")
		send(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: "mouseWheel", X: 130, Y: 120, DeltaX: 1, DeltaY: 100})
		p.until(`probe.prevented.wheel && probe.pressed.includes("WheelDown")`)
	})
}

func (c *chromium) testTypingAboveThePage(t *testing.T) {
	const wrap = `const box = document.body.appendChild(document.createElement(%q)); box.append(sized); `
	for name, place := range map[string]struct{ enter, entered string }{
		"a modal dialog":          {fmt.Sprintf(wrap, "dialog") + `onclick = () => box.showModal()`, `document.querySelector("dialog:modal")`},
		"a box in full screen":    {fmt.Sprintf(wrap, "div") + `onclick = () => box.requestFullscreen()`, `document.fullscreenElement`},
		"a canvas in full screen": {`onclick = () => sized.requestFullscreen()`, `document.fullscreenElement`},
	} {
		for _, typingFirst := range []bool{false, true} {
			t.Run(fmt.Sprint(name, ", typing first ", typingFirst), func(t *testing.T) {
				p := c.open(t, onSizedCanvas)
				const hasField = `(document.activeElement.id == "tactus-text" || document.activeElement.editContext)`
				compose := func(text, all string) {
					p.until(hasField)
					send(p, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "にほ", SelectionStart: 2, SelectionEnd: 2})
					p.until(`probe.composing == "にほ"`)
					send(p, input.InsertText, input.InsertTextParams{Text: text})
					p.hasTyped(all)
					p.until(`probe.composing == ""`)
				}
				if typingFirst {
					p.run(`probe.do("typing", "on")`)
					p.until(hasField)
				}
				p.run(place.enter + `; for (const name of ["fullscreenchange", "toggle"]) addEventListener(name, () => probe.moved = true, true)`)
				p.mouse("mousePressed", 5, 5, "left", 1)
				p.mouse("mouseReleased", 5, 5, "left", 0)
				p.until(place.entered + ` && probe.moved`)
				p.run(`probe.do("typing", "on")`)
				compose("日本", "日本")
				p.strike("KeyA", "a", 0)
				p.hasTyped("日本a")

				p.run(`probe.moved = false; document.fullscreenElement ? document.exitFullscreen() : document.querySelector("dialog").close()`)
				p.until(`probe.moved && !sized.editContext`)
				compose("語", "日本a語")
			})
		}
	}

	t.Run("a dialog that the page opens over the app keeps the focus", func(t *testing.T) {
		p := c.open(t, onSizedCanvas)
		p.run(`probe.do("typing", "on")`)
		p.until(`document.activeElement.id == "tactus-text"`)
		p.run(`document.body.insertAdjacentHTML("beforeend", "<dialog><button>OK</button></dialog>"); document.querySelector("dialog").showModal()`)
		p.settle()
		assert.Equal(t, "button", read[string](p, `document.activeElement.localName`))
	})
}
