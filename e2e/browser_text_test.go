package e2e

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/stretchr/testify/assert"
)

// The modifiers' bits in the DevTools protocol.
const altBit, controlBit, metaBit, shiftBit = 1, 2, 4, 8

// strike presses and releases a key that types text, or that has it as its name.
func (p *tab) strike(code, text string, modifiers int64) {
	p.t.Helper()
	down := input.DispatchKeyEventParams{Type: "keyDown", Code: code, Key: text, Modifiers: modifiers}
	up := down
	up.Type = "keyUp"
	if len([]rune(text)) == 1 && modifiers&^shiftBit == 0 {
		down.Text = text
	}
	send(p, input.DispatchKeyEvent, down)
	send(p, input.DispatchKeyEvent, up)
}

func (p *tab) bind(keys ...string) {
	p.t.Helper()
	for _, key := range keys {
		p.run(fmt.Sprintf(`probe.do("bind", %q)`, key))
		p.until(fmt.Sprintf(`probe.events.includes("bound %s")`, key))
	}
}

func (p *tab) hasTyped(text string) { p.t.Helper(); p.until(`probe.typed == ` + strconv.Quote(text)) }

// paste has the focused element get a paste of what an expression gives.
func (p *tab) paste(expression string) {
	p.t.Helper()
	p.run(`const clipboardData = new DataTransfer(); clipboardData.setData("text/plain", ` + expression + `);
		document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}))`)
}

func (c *chromium) testText(t *testing.T) {
	t.Run("keys and pastes type, and shortcuts and the page's fields do not", func(t *testing.T) {
		p := c.open(t, "")
		p.strike("KeyR", "R", shiftBit)
		p.strike("Digit2", "é", 0)
		p.strike("KeyK", "k", controlBit)
		p.strike("KeyK", "k", altBit)
		p.strike("Enter", "Enter", 0)
		p.paste(`"🙂<b>\r\n"`)
		p.run(`document.querySelector("input").focus()`)
		p.strike("KeyX", "x", 0)
		p.paste(`"secret"`)
		p.settle()
		assert.Equal(t, "Ré🙂<b>\n", read[string](p, `probe.typed`))
	})

	t.Run("a huge paste is refused and reported", func(t *testing.T) {
		p := c.open(t, "")
		p.paste(`"ab\r\n".repeat(25e6)`)
		p.strike("KeyA", "a", 0)
		p.hasTyped("a")
		assert.Contains(t, read[string](p, `probe.errors.join()`), "it must have at most 262144")
	})

	t.Run("while the app is typing an input method composes", func(t *testing.T) {
		p := c.open(t, onSizedCanvas+"&sleep")
		p.run(`probe.mark = probe.listeners; probe.do("typing", "on")`)
		p.until(`document.activeElement.id == "tactus-text"`)
		p.strike("KeyR", "r", 0) // which is bound
		p.strike("Backquote", "`", 0)
		send(p, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "にほ", SelectionStart: 2, SelectionEnd: 2})
		p.until(`document.activeElement.style.opacity == 1`)
		send(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Code: "Enter", WindowsVirtualKeyCode: 229})
		send(p, input.InsertText, input.InsertTextParams{Text: "日本"})
		p.mouse("mousePressed", 130, 120, "left", 1)
		p.mouse("mouseReleased", 130, 120, "left", 0)
		send(p, input.InsertText, input.InsertTextParams{Text: "🙂"})
		p.hasTyped("r`日本🙂")
		assert.NotContains(t, read[[]string](p, `probe.input`), "key-down Enter")
		assert.False(t, read[bool](p, `!!probe.overlay`))

		p.run(`document.execCommand("delete"); document.execCommand("insertLineBreak")`) // as an on-screen keyboard does
		p.hears("key-up Backspace")
		p.hears("key-up Enter")

		p.run(`probe.do("typing", "off")`)
		p.until(`!document.getElementById("tactus-text") && probe.listeners == probe.mark`)
		assert.Equal(t, "r`日本🙂", read[string](p, `probe.typed`))
	})
}

func (c *chromium) testShortcuts(t *testing.T) {
	t.Run("a shortcut is the browser's alone, unless the app binds it", func(t *testing.T) {
		p := c.open(t, "")
		p.bind("KeyK", "KeyB", "Control+KeyB")
		p.strike("KeyK", "k", controlBit)
		p.strike("KeyB", "b", controlBit)
		p.hears("key-up KeyB")
		p.until(`probe.prevented.KeyB && probe.prevented.KeyK === false`)
		assert.Equal(t, []string{"Control+KeyB"}, read[[]string](p, `probe.pressed`))
	})

	t.Run("a focused checkbox or button works, and the app hears keys", func(t *testing.T) {
		p := c.open(t, "")
		p.bind("Space")
		for i, control := range []string{`<input type=checkbox>`, `<button>Go</button>`} {
			p.run(`document.body.insertAdjacentHTML("afterbegin", "` + control + `");
				document.body.firstChild.onclick = () => probe.clicks = (probe.clicks ?? 0) + 1; document.body.firstChild.focus()`)
			p.strike("KeyR", "r", 0)
			p.strike("Space", " ", 0)
			p.until(fmt.Sprintf(`probe.clicks == %d && probe.pressed.length == %d`, i+1, 2*i+2))
		}
	})

	t.Run("buttons agree with each event", func(t *testing.T) {
		p := c.open(t, onSizedCanvas)
		p.mouse("mousePressed", 130, 120, "middle", 4)
		p.until(`probe.last.buttons == 4`)
		p.mouse("mouseMoved", 131, 120, "none", 0) // the release went untold
		p.until(`probe.last.buttons == 0`)
	})
}

// TestBrowserWithRealKeys has a window, so that the keys pass through X and the
// context menu really opens.
func TestBrowserWithRealKeys(t *testing.T) {
	d := startDesktop(t)
	p := startChromium(t, serveProbe(t), d.display).open(t, "")

	d.xdotool("type", "Hi, you!")
	p.hasTyped("Hi, you!")
	p.run(`probe.do("typing", "on")`)
	p.until(`document.activeElement.id == "tactus-text"`)
	d.xdotool("type", " Ok")
	p.hasTyped("Hi, you! Ok")
	p.run(`document.querySelector("input").value = "é日"; document.querySelector("input").select()`)
	p.until(`document.activeElement.localName == "input"`)
	d.xdotool("key", "ctrl+c")
	p.hears("key-up KeyC")
	p.run(`document.activeElement.blur(); probe.do("typing", "off")`)
	d.xdotool("key", "ctrl+v")
	p.hasTyped("Hi, you! Oké日")

	p.run(`probe.do("unbind", "bound")`)
	p.bind("KeyW")
	d.xdotool("keydown", "w")
	p.hears("key-down KeyW")
	x, y := read[string](p, `String(screenX + 200)`), read[string](p, `String(screenY + outerHeight - 100)`)
	d.xdotool("mousemove", x, y, "click", "3")
	p.until(`probe.prevented.contextmenu === false`)
	d.xdotool("keyup", "w")
	p.until(`probe.input.findLast(e => e.endsWith("KeyW")) == "key-up KeyW" && probe.input.some(e => e.startsWith("pointer-up mouse 2"))`)
	assert.Zero(t, read[int](p, `probe.last.buttons`))
}
