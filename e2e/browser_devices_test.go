package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// asPhone emulates an upright phone with a touch screen.
func (p *tab) asPhone() {
	p.t.Helper()
	send(p, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: 390, Height: 720, DeviceScaleFactor: 2, Mobile: true})
	send(p, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true, MaxTouchPoints: 5})
}

// touch sends a touch event with a finger at each x and y.
func (p *tab) touch(kind input.DispatchTouchEventType, coordinates ...float64) {
	p.t.Helper()
	fingers := []*input.TouchPoint{}
	for i := 0; i < len(coordinates); i += 2 {
		fingers = append(fingers, &input.TouchPoint{X: coordinates[i], Y: coordinates[i+1], ID: new(float64(i))})
	}
	send(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: fingers})
}

func (p *tab) tap(x, y float64) { p.t.Helper(); p.touch("touchStart", x, y); p.touch("touchEnd") }

func (c *chromium) testTouch(t *testing.T) {
	p := c.open(t, onSizedCanvas)
	p.touch("touchStart", 180, 150, 220, 150)
	p.touch("touchMove", 120, 150, 280, 150)
	p.touch("touchEnd")
	p.until(`probe.gestures.filter(g => g.startsWith("drag-end")).length == 2`)
	assert.Regexp(t, `^pinch \d x4$`, read[string](p, `probe.gestures.findLast(g => !g.startsWith("drag"))`))
	assert.NotRegexp(t, `tap|swipe`, read[string](p, `probe.gestures.join()`))
}

func (c *chromium) testPads(t *testing.T) {
	p := c.open(t, "sleep")
	p.run(`
		const pad = (mapping, rest) => ({mapping, axes: [0, rest, 0, 0], buttons: Array.from({length: 17}, () => ({pressed: false, value: 0}))});
		probe.pads = [pad("", -1), pad("standard", 0), pad("standard", 0)];
		probe.pads[2].buttons[0].pressed = true;
		dispatchEvent(new Event("gamepadconnected"))`)
	p.until(`probe.last.held`)
	assert.Equal(t, []string{"pad-connect 0", "pad-connect 1", "key-down GamepadSouth#1"},
		read[[]string](p, `probe.input.filter(e => /pad/.test(e))`), "the pedals are skipped")

	p.key("keyDown", "MetaLeft", metaBit)
	p.keyDown("KeyA")
	p.keyUp("MetaLeft")
	p.hears("key-up KeyA")
	p.hears("key-up MetaLeft")
	assert.True(t, read[bool](p, `probe.last.held`), "Meta releases keys, not pads")

	p.run(`probe.do("push", "menu")`)
	p.until(`probe.events.includes("reasons [menu]")`)
	p.run(`probe.pads[1].buttons[9].pressed = true`)
	p.until(`probe.events.includes("reasons []")`)
	p.hears("release-all")
	p.until(`!probe.last.held`)
	p.pressAgain("probe.pads[2]", "GamepadSouth#1")
	assert.NotContains(t, read[[]string](p, `probe.input`), "key-down GamepadStart", "it was spent on ending the pause")

	p.run(`probe.pads[2] = null`)
	p.hears("pad-disconnect 1")
	assert.False(t, read[bool](p, `probe.last.held`))
}

// servePage serves one page, and returns its address.
func servePage(t *testing.T, html string) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, "<!doctype html>"+html)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func (c *chromium) testIframe(t *testing.T) {
	p := c.newTab(t)
	// Another port is another origin.
	p.visit(servePage(t, `<link rel="icon" href="data:,"><body style="height:5000px"><iframe src="`+c.site+`?tell"></iframe>
		<script>var told = []; onmessage = e => told.push(e.data)</script>`))
	p.until(`told.includes("frame")`)
	p.run(`scrollTo(0, 3000)`)
	p.until(`told.includes("reasons [background]")`)
	p.run(`frames[0].postMessage(["post", "posted"], "*")`)
	p.until(`told.includes("posted")`)
	p.run(`told = []; scrollTo(0, 0)`)
	p.until(`told.includes("reasons []") && told.includes("frame")`)
}

func (c *chromium) testMoreCanvases(t *testing.T) {
	p := c.open(t, onSizedCanvas+"&other=%23plain&other=%23flat")
	p.resize(700, 500, 2)
	p.run(`flat.style.width = "400px"; flat.style.height = "300px"; plain.style.cssText += "width:100px;height:100px"`)
	p.until(`[flat.width, flat.height, plain.width, plain.height].join() == "800,600,200,200"`)
	assert.Equal(t, []int{0, 255, 255, 0}, read[[]int](p, `[49, 50, 149, 150].map(y => plain.getContext("2d").getImageData(199, y, 1, 1).data[3])`))
}

// The ratio comes from the desktop's settings, since an emulated one leaves
// devicePixelContentBoxSize as it is.
func TestBrowserCanvasHasTheExactPixelsAtAFractionalZoom(t *testing.T) {
	d := startDesktop(t)
	settings := d.command(need(t, "xrdb"), "-nocpp", "-merge")
	settings.Stdin = strings.NewReader("Xft.dpi: 120\n")
	require.NoError(t, settings.Run())
	p := startChromium(t, serveProbe(t), d.display).open(t, onSizedCanvas)
	require.InDelta(t, 1.25, read[float64](p, `devicePixelRatio`), 0.01)
	p.run(`new ResizeObserver(([e]) => probe.exact = e.devicePixelContentBoxSize[0]).observe(sized, {box: "device-pixel-content-box"})`)
	for _, size := range []string{"333.4px", "301.6px", "254.5px"} {
		p.run(`probe.exact = null; sized.style.left = sized.style.width = sized.style.height = "` + size + `"`)
		p.until(`sized.width == probe.exact?.inlineSize && sized.height == probe.exact.blockSize`)
	}
}

func (c *chromium) testSuspendedAudio(t *testing.T) {
	p := c.open(t, "game")
	p.mouse("mousePressed", 10, 10, "left", 1)
	p.until(`probe.audio.state == "running"`)
	p.settle()
	// As in a phone call, when the page's own attempts to resume do nothing.
	p.run(`probe.audio.suspend(); probe.audio.resume = () => new Promise(() => {})`)
	p.until(`probe.audio.state == "suspended"`)
	p.run(`for (let i = 0; i < 5; i++) probe.do("play", "beep")`)
	p.settle()
	p.run(`delete probe.audio.resume; probe.audio.resume()`)
	p.until(`probe.audio.state == "running"`)
	p.run(`probe.do("play", "beep")`)
	p.settle()
	assert.Equal(t, 1, read[int](p, `probe.voices.length`))
}

func (c *chromium) testOverlayStates(t *testing.T) {
	p := c.open(t, "sleep&unfocused")
	p.press("Backquote")
	p.until(`probe.overlayCells[0] == "asleep"`)
	p.run(`document.querySelector("iframe").contentWindow.focus()`)
	p.until(`probe.overlayCells.includes("limit: unfocused")`)
	p.run(`window.focus()`)
	p.until(`probe.overlayCells.length > 0 && !/limit/.test(probe.overlayCells)`)
	p.run(`probe.do("push", "menu")`)
	p.until(`probe.overlayCells[0] == "paused"`)
}
