package e2e

import (
	"fmt"
	"net/url"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/stretchr/testify/assert"
)

// TestBrowser runs the probe in one headless Chromium, in a new tab for each case.
func TestBrowser(t *testing.T) {
	c := startChromium(t, serveProbe(t), "")
	t.Run("pacing", c.testPacing)
	t.Run("attention", c.testAttention)
	t.Run("keyboard", c.testKeyboard)
	t.Run("pointer", c.testPointer)
	t.Run("gamepad", c.testGamepad)
	t.Run("canvas", c.testCanvas)
	t.Run("audio", c.testAudio)
	t.Run("pressure", c.testPressure)
	t.Run("overlay", c.testOverlay)
	t.Run("stop", c.testStop)
	t.Run("text", c.testText)
	t.Run("shortcuts", c.testShortcuts)
	t.Run("odd keys", c.testOddKeys)
	t.Run("typing above the page", c.testTypingAboveThePage)
	t.Run("touch", c.testTouch)
	t.Run("pads", c.testPads)
	t.Run("iframe", c.testIframe)
	t.Run("more canvases", c.testMoreCanvases)
	t.Run("suspended audio", c.testSuspendedAudio)
	t.Run("overlay states", c.testOverlayStates)
	t.Run("reduced motion", c.testReducedMotion)
}

func TestBrowserLearnsTheDisplayAndStepsDownUnderWork(t *testing.T) {
	site := serveProbe(t)
	for _, hz := range []float64{120, 144} {
		t.Run(fmt.Sprint(hz, " Hz"), func(t *testing.T) {
			c := startChromium(t, site, startXvfb(t, hz))
			p := c.newTab(t)
			p.visit(site + "?adaptive")
			p.until(fmt.Sprintf(`Math.abs(probe.last.displayHz / %v - 1) < 0.01`, hz))

			// Only frames with work count as drawn, so no stall can have cost a rung.
			p.run(`probe.workMs = 22`)
			p.until(`probe.rates.some(r => r.reason == "missed" && r.to < r.from) && probe.last.fps < 1000 / 22`)
			assert.InEpsilon(t, hz, read[float64](p, `probe.last.displayHz`), 0.01, "load is no slower display")
		})
	}
}

func (c *chromium) testPacing(t *testing.T) {
	t.Run("frames run inside animation frames, on their stamps", func(t *testing.T) {
		p := c.open(t, "")
		p.until(`probe.frames.length > 30 && Math.abs(probe.last.displayHz - 60) < 0.6`)
		p.settle()
		frames := read[[]struct{ Stamp, RealDelta, DisplayHz float64 }](p, `probe.frames`)
		elapsed, allowed := 0.0, 0.001
		for i := 1; i < len(frames); i++ {
			if hz := frames[i].DisplayHz; hz > 0 { // from then on stamps are snapped to the nearest refresh
				allowed = 1000 / hz / 2
			}
			elapsed += frames[i].RealDelta
			assert.InDelta(t, frames[i].Stamp-frames[0].Stamp, elapsed, allowed, "frame %d", i+1)
		}
	})

	t.Run("a sleeping app asks for no animation frame", func(t *testing.T) {
		p := c.open(t, "sleep")
		for _, wake := range []func(){
			func() { p.press("KeyA") },
			func() { p.run(`probe.do("wake")`) },
		} {
			p.until(`probe.pending.size == 0`)
			p.staysStill(`probe.requests`)
			p.run(`probe.mark = probe.frames.length`)
			wake()
			p.until(`probe.frames.length > probe.mark`)
		}
	})

	t.Run("a sleeping app meets a deadline on a timer", func(t *testing.T) {
		p := c.open(t, "sleep")
		p.until(`probe.pending.size == 0`)
		p.run(`probe.mark = probe.requests; probe.do("deadline")`)
		p.until(`probe.events.includes("signal") && probe.pending.size == 0`)
		assert.Less(t, read[int](p, `probe.requests - probe.mark`), 12, "the wait was 24 refreshes long")
	})

	t.Run("a paused app runs posts and deadlines with no animation frame", func(t *testing.T) {
		p := c.open(t, "")
		p.run(`probe.do("push", "menu"); probe.mark = probe.requests; probe.do("post", "posted"); probe.do("deadline")`)
		p.press("KeyA")
		p.until(`probe.events.includes("posted") && probe.events.includes("signal")`)
		assert.True(t, read[bool](p, `probe.pending.size == 0 && probe.requests == probe.mark`))
		p.run(`probe.do("pop", "menu")`)
		p.settle()
	})

	t.Run("a frame may block", func(t *testing.T) {
		p := c.open(t, "")
		p.run(`probe.do("block")`)
		p.until(`probe.events.includes("unblocked")`)
		p.settle()
	})
}

func (c *chromium) testAttention(t *testing.T) {
	t.Run("a hidden tab pauses, and resumes with one interval", func(t *testing.T) {
		p := c.open(t, "")
		p.keyDown("ArrowDown")
		p.until(`probe.last.held`)
		c.newTab(t)
		p.until(`document.hidden && probe.events.includes("reasons [background]")`)
		p.run(`probe.do("post", "posted"); probe.do("deadline")`)
		p.until(`probe.events.includes("posted") && probe.events.includes("signal")`)
		assert.True(t, read[bool](p, `probe.pending.size == 0 && probe.frames.length == probe.framesAtChange`))

		p.show()
		p.until(`probe.events.includes("reasons []") && probe.frames.length > probe.framesAtChange`)
		frames := read[[]struct {
			Delta, RealDelta, Uptime, FPS float64
			Held                          bool
		}](p, `probe.frames.slice(probe.framesAtChange - 1)`)
		before, first := frames[0], frames[1]
		assert.InDelta(t, 1000/first.FPS, first.Delta, 0.01)
		assert.Equal(t, first.Delta, first.RealDelta)
		assert.GreaterOrEqual(t, first.Uptime-before.Uptime, 400.0)
		assert.False(t, first.Held)
	})

	t.Run("with RunHidden it runs on, by timeouts", func(t *testing.T) {
		p := c.open(t, "runhidden")
		c.newTab(t)
		p.until(`document.hidden`)
		p.settle()
		assert.True(t, read[bool](p, `probe.pending.size == 0 && probe.last.stamp == null`))
		p.show()
		p.until(`probe.last.stamp`)
		assert.Empty(t, read[[]string](p, `probe.events`))
	})

	t.Run("a page that loads hidden starts paused", func(t *testing.T) {
		p := c.newTab(t)
		p.visit(c.site + "?hidden")
		p.until(`probe.events.includes("reasons [background]")`)
		assert.Zero(t, read[int](p, `probe.requests + probe.frames.length`))
	})

	t.Run("blur releases keys and limits the rate, and does not pause", func(t *testing.T) {
		p := c.open(t, "unfocused")
		p.keyDown("ArrowDown")
		p.until(`probe.last.held && probe.last.limit == ""`)
		p.run(`document.querySelector("iframe").contentWindow.focus()`)
		p.until(`!probe.last.held && probe.last.limit == "unfocused" && probe.last.fps < 10.2`)
		p.run(`window.focus()`)
		p.until(`probe.last.limit == "" && probe.last.fps > 20`)
		assert.Empty(t, read[[]string](p, `probe.events`))
	})
}

func (c *chromium) testPressure(t *testing.T) {
	t.Run("each state is a thermal event", func(t *testing.T) {
		p := c.newTab(t)
		send(p, emulation.SetPressureSourceOverrideEnabled, emulation.SetPressureSourceOverrideEnabledParams{Enabled: true, Source: "cpu"})
		p.visit(c.site + "?pressure&sleep")
		p.until(`probe.frames.length > 0`)
		for _, step := range [][2]string{{"critical", "severe"}, {"serious", "moderate"}, {"fair", "light"}, {"nominal", "none"}} {
			eventually(t, "heat for "+step[0], func() bool {
				// Again and again, since a state set before the observer is ready is lost.
				send(p, emulation.SetPressureStateOverride, emulation.SetPressureStateOverrideParams{Source: "cpu", State: emulation.PressureState(step[0])})
				return read[string](p, `probe.events.at(-1)`) == "heat "+step[1]+" from compute-pressure"
			})
		}
	})

	t.Run("a browser without it reports unknown", func(t *testing.T) {
		c.open(t, "pressure&nopressure").until(`probe.events.includes("heat unknown from compute-pressure")`)
	})

	t.Run("it is off unless asked for", func(t *testing.T) {
		assert.Zero(t, read[int](c.open(t, ""), `probe.observers`))
	})
}

func (c *chromium) testOverlay(t *testing.T) {
	const markup = `<img src=x onerror="probe.hacked=1"><b>&amp;`

	t.Run("it shows the rate, the phases and the game's text as text", func(t *testing.T) {
		p := c.open(t, "game&text="+url.QueryEscape(markup))
		assert.False(t, read[bool](p, `!!probe.overlay`))
		p.press("Backquote")
		p.until(`probe.overlayCells.some(text => /^[\d.]+ fps$/.test(text))`)
		cells := read[[]string](p, `probe.overlayCells`)
		assert.Subset(t, cells, []string{"mode", "fixed", "reason", "display", "■ input", "■ render"})
		assert.Equal(t, []string{markup, markup}, cells[len(cells)-2:])

		p.run(`probe.do("push", probe.text)`)
		p.until(`probe.overlayCells.includes("[" + probe.text + "]")`)
		assert.False(t, read[bool](p, `!!(probe.overlay.querySelector("img, b") || probe.hacked)`))
		p.press("Backquote")
		p.until(`!probe.overlay`)
	})

	t.Run("it shows the real rate first, then the target", func(t *testing.T) {
		p := c.open(t, "")
		p.run(`probe.workMs = 200`)
		p.press("Backquote")
		p.until(`parseFloat(probe.overlayCells[0]) <= 5`)
		assert.Equal(t, []string{"target", "60 fps"}, read[[]string](p, `probe.overlayCells.slice(1, 3).map(text => text.replace(/^(59|60)\.\d+/, 60))`))
	})

	t.Run("it serves an app with no game, and lets it sleep", func(t *testing.T) {
		p := c.open(t, "sleep")
		p.press("Backquote")
		p.until(`probe.overlay && probe.pending.size == 0`)
		p.staysStill(`probe.requests`)
		assert.Empty(t, read[[]string](p, `probe.errors`))
	})

	t.Run("it charges its own time", func(t *testing.T) {
		p := c.open(t, "game")
		p.run(`probe.diagnosticMs = 30`)
		p.press("Backquote")
		p.until(`probe.measured.some(m => m.charged >= 30 && m.work < 30)`)
	})

	t.Run("it can be turned off", func(t *testing.T) {
		p := c.open(t, "nooverlay")
		p.press("Backquote")
		p.hears("key-up Backquote")
		assert.False(t, read[bool](p, `!!probe.overlay`))
	})
}

func (c *chromium) testStop(t *testing.T) {
	for _, how := range []string{"quit", "cancel"} {
		t.Run(how+" leaves nothing in the page", func(t *testing.T) {
			p := c.open(t, "game&pressure&canvas=%23sized")
			p.press("Backquote")
			p.until(`probe.overlay && probe.listeners > 0 && probe.observers == 2`)
			p.run(`probe.do("` + how + `")`)
			p.until(`probe.result && probe.audio.state == "closed"`)
			assert.Equal(t, "ok", read[string](p, `probe.result`))
			assert.Equal(t, []int{0, 0, 0}, read[[]int](p, `[probe.listeners, probe.observers, probe.pending.size]`))
			assert.True(t, read[bool](p, `!probe.overlay && sized.style.touchAction == ""`))
			assert.Equal(t, 255, read[int](p, `probe.alphaAt(200, 150)`), "the last picture stays")

			// Any callback that was left would now throw, on the console.
			p.press("KeyA")
			p.mouse("mouseMoved", 100, 100, "none", 0)
			p.resize(500, 400, 2)
			p.staysStill(`probe.requests`)
		})
	}

	t.Run("a sleeping app hears Quit", func(t *testing.T) {
		p := c.open(t, "sleep")
		p.until(`probe.pending.size == 0`)
		p.run(`probe.do("quit")`)
		p.until(`probe.result == "ok" && probe.listeners == 0 && probe.pending.size == 0`)
	})
}
