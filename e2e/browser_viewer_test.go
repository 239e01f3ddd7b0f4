package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/plugins/replay"
)

// readRover loads the rover, and keeps the text of its latest picture in `drawn`.
func (p *tab) readRover(site string) {
	p.t.Helper()
	p.visit(site)
	p.run(`const canvas = CanvasRenderingContext2D.prototype, { clearRect, fillText } = canvas;
		window.drawn = "";
		canvas.clearRect = function (...args) { drawn = ""; clearRect.apply(this, args); };
		canvas.fillText = function (...args) { drawn += args[0] + " "; fillText.apply(this, args); }`)
	p.isLoaded()
}

func (p *tab) draws(text string) { p.t.Helper(); p.until(fmt.Sprintf(`drawn.includes(%q)`, text)) }

// fieldTop is where the picture begins, in a window as wide as the rover's logical size.
func (p *tab) fieldTop() float64 {
	p.t.Helper()
	return read[float64](p, `document.querySelector("canvas").clientHeight / 2 - 180`)
}

func (p *tab) clickAt(x, y float64) {
	p.t.Helper()
	y += p.fieldTop()
	p.mouse("mousePressed", x, y, "left", 1)
	p.mouse("mouseReleased", x, y, "left", 0)
}

func (p *tab) choose(path string) {
	p.t.Helper()
	p.do(chromedp.SetUploadFiles("#file", []string{path}))
}

func (p *tab) drop(path string) {
	p.t.Helper()
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		send(p, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: 100, Y: 100, Data: data})
	}
}

// saveRun presses the page's button, and returns the file that the browser downloads.
func (p *tab) saveRun() (path string) {
	p.t.Helper()
	dir := p.t.TempDir()
	send(p, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	p.do(chromedp.Click("#save"))
	eventually(p.t, "the download", func() bool {
		if paths, _ := filepath.Glob(filepath.Join(dir, "rover-*.rec")); len(paths) > 0 {
			path = paths[0]
		}
		info, err := os.Stat(path)
		return err == nil && info.Size() > 0
	})
	return path
}

func (c *chromium) testKeysRewindAndSave(t *testing.T) {
	p := c.newTab(t)
	p.resize(640, 480, 1)
	p.readRover(c.site)
	t.Cleanup(func() { p.run(`localStorage.clear()`) })
	p.draws("Press UP to start")
	p.screenshot("title")
	p.press("KeyK")
	p.draws("Turn left")
	p.clickAt(320, 120)
	p.draws("press a key")
	p.press("KeyM")
	p.draws("M was taken from Mute.")
	p.screenshot("keys")

	p.readRover(c.site)
	p.draws("Press M to start")
	p.keyDown("KeyM")
	p.until(`!drawn.includes("R O V E R")`)
	p.keyUp("KeyM")
	p.keyDown("KeyZ")
	p.draws("R O V E R")
	p.screenshot("rewind")
	p.keyUp("KeyZ")
	p.until(`!/REWIND|BACK/.test(drawn)`)
	p.press("KeyM")
	p.until(`!drawn.includes("R O V E R")`)
	p.press("KeyP")
	p.draws("PAUSED")

	saved := p.saveRun()
	played, result, err := replay.PlayFile(t.Context(), saved, rover.Config(nil))
	require.NoError(t, err)
	assert.False(t, result.CutShort)
	assert.Positive(t, result.Checked)
	assert.Empty(t, result.Unrecorded)
	assert.Equal(t, rover.Paused, app.Require(played, rover.Game).State().Screen)

	p.press("Space")
	p.until(`!drawn.includes("PAUSED")`)
	p.choose(saved)
	p.draws("FASTER")
	p.press("End")
	p.until(`/(\S+) \/ \1 /.test(drawn) && drawn.includes("PAUSED")`)
	assert.NotContains(t, read[string](p, `drawn`), "Only a part")
	_, later, err := replay.PlayFile(t.Context(), p.saveRun(), rover.Config(nil))
	require.NoError(t, err)
	assert.Empty(t, later.Unrecorded, "saving is no part of a run")
	assert.Greater(t, later.Frames, result.Frames, "the run went on after the first save, and outlasts the viewer's start")
}

func (c *chromium) testViewer(t *testing.T) {
	files, p := makeRoverFiles(t), c.newTab(t)
	p.resize(640, 480, 1)
	p.readRover(c.site)
	p.press("Space")
	p.until(`drawn.includes("FUEL") && !drawn.includes("R O V E R")`)
	p.press("KeyP")
	for name, says := range refusedFiles {
		p.choose(files.path(name))
		p.until(fmt.Sprintf(`message.textContent.includes(%q) && message.textContent.includes(%q)`, name, says))
		p.draws("PAUSED")
	}
	p.screenshot("refused")
	for name, says := range partialFiles {
		p.choose(files.path(name))
		p.draws(says)
		p.screenshot(name)
	}

	p.drop(files.path("run.rec"))
	p.draws("/ 0:20.00")
	const track, buttons = 324, 346
	p.clickAt(108, buttons)
	p.draws("PLAY")
	p.mouse("mousePressed", 100, p.fieldTop()+track, "left", 1)
	p.mouse("mouseMoved", 16+608*0.75, 200, "left", 1)
	p.mouse("mouseReleased", 16+608*0.75, 200, "left", 0)
	p.draws("0:15.00 /")
	p.draws("<< REWIND")
	p.screenshot("viewer")
	p.clickAt(16+608*0.25, track)
	p.draws("0:05.00 /")
	p.clickAt(40, buttons)
	p.draws("0:04.98 /")
	p.press("ArrowRight")
	p.draws("0:05.00 /")
	for _, speed := range []string{"2x", "4x", "8x"} {
		p.clickAt(400, buttons)
		p.draws(speed)
	}
	p.press("Space")
	p.draws("0:20.00 /")
	p.draws(fmt.Sprintf("%05d", stateOf(t, files.final).Score))

	p.do(chromedp.Click("#play"))
	p.draws("Press UP to start")
}

func (c *chromium) testShellOnAPhone(t *testing.T) {
	files, p := makeRoverFiles(t), c.newTab(t)
	p.asPhone()
	p.readRover(c.site)
	tapField := func(x, y float64) {
		const scale = 390.0 / 640
		p.tap(x*scale, read[float64](p, `document.querySelector("canvas").clientHeight / 2`)+(y-180)*scale)
	}
	p.press("KeyK")
	p.draws("Turn left")
	tapField(320, 262)
	p.draws("The keys are as they were at first.")
	p.screenshot("phone-keys")
	p.run(`localStorage.clear()`)

	p.choose(files.path("cut.rec"))
	p.draws("cut short")
	p.screenshot("phone-cut")
	p.choose(files.path("run.rec"))
	p.draws("/ 0:20.00")
	tapField(108, 320)
	p.draws("PLAY")
	tapField(16+608*0.5, 299)
	p.draws("0:10.00 /")
	tapField(256, 400) // under the picture, where a thumb may land
	p.draws("1/2x")
	p.screenshot("phone-viewer")
}
