package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/examples/rover"
)

func TestEbitenRoverKeysRewindAndViewer(t *testing.T) {
	program, files := build(t, "hosts/ebiten", "./example", "CGO_ENABLED=0"), makeRoverFiles(t)
	const cyan, gold, orange = 0x3fe0e8, 0xffcf4a, 0xff7a3d
	// shows waits until so much of a stretch of the picture, in logical units, has a colour.
	shows := func(w *window, what string, colour uint32, left, right, y int, share func(float64) bool) {
		w.t.Helper()
		eventually(w.t, what, func() bool { return share(w.shareOf(colour, left*3/2, right*3/2, y*3/2)) })
		w.screenshot("ebiten " + what)
	}
	some, none := func(share float64) bool { return share > 0 }, func(share float64) bool { return share == 0 }
	finalState := func(w *window) string {
		require.NoError(w.t, w.cmd.Process.Signal(syscall.SIGTERM))
		w.endsCleanly()
		return w.lines()[slices.IndexFunc(w.lines(), func(line string) bool { return strings.HasPrefix(line, "{") })]
	}

	t.Run("a new key survives a restart, and Z goes back", func(t *testing.T) {
		keys := files.path("keys.yaml")
		w := startEbiten(t, "", "Rover", program, "-keys", keys)
		shows(w, "the title", cyan, 140, 160, 43, some)
		w.xdotool("key", "k")
		shows(w, "the keys", cyan, 140, 160, 43, none)
		w.xdotool("key", "Return")
		shows(w, "the wait for a key", gold, 250, 340, 120, some)
		w.xdotool("key", "i")
		eventually(t, "the file", func() bool { text, _ := os.ReadFile(keys); return strings.Contains(string(text), "KeyI") })
		finalState(w)

		w = startEbiten(t, "", "Rover", program, "-keys", keys)
		shows(w, "the title", cyan, 140, 160, 43, some)
		w.xdotool("key", "i")
		shows(w, "the field", cyan, 140, 160, 43, none)
		w.xdotool("keydown", "z")
		shows(w, "the title again", cyan, 140, 160, 43, some)
		assert.Equal(t, rover.Title, stateOf(t, finalState(w)).Screen)
	})

	t.Run("a recording is watched", func(t *testing.T) {
		w := startEbiten(t, "", "Rover", program, "-watch", files.path("run.rec"))
		bar := func(what string, from, to float64) {
			shows(w, what, cyan, 16, 624, 324, func(share float64) bool { return share > from && share < to })
		}
		bar("playing", 0, 1)
		w.xdotool("key", "space", "mousemove", "--window", w.id, "708", "486", "click", "1")
		bar("three quarters", 0.72, 0.76)
		w.xdotool("key", "Prior")
		bar("a tenth away", 0.62, 0.66)
		w.xdotool("key", "End")
		bar("the end", 0.97, 1)
		assert.Equal(t, files.final, finalState(w))
	})

	t.Run("a cut file says so", func(t *testing.T) {
		shows(startEbiten(t, "", "Rover", program, "-watch", files.path("cut.rec")), "the message", orange, 200, 440, 40, some)
	})

	t.Run("the inspector scrubs it", func(t *testing.T) {
		w, url := startEbiten(t, "", "Rover", program, "-keys=", "-inspect", "127.0.0.1:0"), ""
		eventually(t, "the inspector's address", func() bool {
			url = regexp.MustCompile(`http://127\.0\.0\.1:[^" ]+`).FindString(strings.Join(w.lines(), " "))
			return url != ""
		})
		shows(w, "the title", cyan, 140, 160, 43, some)
		p := startChromium(t, "", "").inspect(t, url)
		p.showsText(".game .readings", "screen: title")
		w.xdotool("key", "space") // only now, so that the history still holds the title
		p.showsText(".game .readings", "screen: driving")
		p.do(chromedp.Focus(".scrubber input"))
		p.typeKey("Home")
		p.showsText(".game .readings", "screen: title")
		shows(w, "the title again", cyan, 140, 160, 43, some)
		p.screenshot("ebiten-inspector")
		p.serverGone.Store(true)
	})

	for name, says := range refusedFiles {
		output, err := exec.Command(program, "-watch", files.path(name)).CombinedOutput()
		require.Error(t, err)
		assert.Contains(t, string(output), says)
	}
}

const screenWidth, screenHeight = 1280, 720

// shareOf tells how much of a stretch of one row of the window's pixels has a colour.
func (w *window) shareOf(colour uint32, left, right, y int) float64 {
	w.t.Helper()
	picture, count := w.picture(), 0
	for x := left; x < right; x++ {
		if c := picture.NRGBAAt(x, y); uint32(c.R)<<16|uint32(c.G)<<8|uint32(c.B) == colour {
			count++
		}
	}
	return float64(count) / float64(right-left)
}

// picture returns the screen, with the window's corner at 0, 0.
func (w *window) picture() *image.NRGBA {
	w.t.Helper()
	if w.corner == nil { // once, since a later move could come between a click and the program's poll
		w.corner = new(image.Point)
		w.xdotool("mousemove", "--window", w.id, "0", "0")
		_, err := fmt.Sscanf(strings.Join(w.query("getmouselocation"), " "), "x:%d y:%d", &w.corner.X, &w.corner.Y)
		require.NoError(w.t, err)
	}
	pixels := w.pixels()
	for p := range slices.Chunk(pixels, 4) {
		p[0], p[2], p[3] = p[2], p[0], 255
	}
	return &image.NRGBA{Pix: pixels, Stride: 4 * screenWidth, Rect: image.Rect(0, 0, screenWidth, screenHeight).Sub(*w.corner)}
}

// screenshot is that of a tab, for a window.
func (w *window) screenshot(name string) {
	w.t.Helper()
	if dir := os.Getenv("SCREENSHOTS"); dir != "" {
		var file bytes.Buffer
		require.NoError(w.t, png.Encode(&file, w.picture()))
		require.NoError(w.t, os.WriteFile(filepath.Join(dir, name+".png"), file.Bytes(), 0o600))
	}
}
