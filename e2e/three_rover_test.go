package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/rover"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/replay"
	"github.com/tactus/tactus/tactustest"
)

func (s *threeSite) testReplay(t *testing.T) {
	var file bytes.Buffer
	live := tactustest.Start(t, replay.RecordTo(rover.Config(nil), &file))
	require.NoError(t, live.Input.Resize(160, 90, 1))
	live.Input.KeyDown(input.ArrowUp)
	live.Input.KeyDown(input.ArrowLeft)
	live.Display(30).Run(8 * time.Second)
	require.NoError(t, live.Stop(t.Context()))

	p := s.load(t, "replay&once", map[string][]byte{"rover.rec": file.Bytes()})
	require.Equal(t, "<nil>", result(p))
	assert.Equal(t, app.Require(live, rover.Game).State().JSON(), read[string](p, `probe.state`))
	assert.Empty(t, read[[]string](p, `probe.errors`))
	sky, ground := read[[]int](p, `probe.pixel(80, 2)`), read[[]int](p, `probe.pixel(20, 85)`)
	assert.Greater(t, sky[2], sky[0], "the sky is blue at the top")
	assert.Greater(t, ground[0], ground[2]+30, "the ground is red")
}

func testRover3D(t *testing.T, c *chromium, site string) {
	t.Helper()
	p := c.newTab(t)
	p.resize(240, 320, 1)
	p.visit(site)
	p.run(`new MutationObserver(() => window.drawnWhenShown = view.width == 240).observe(loader, {attributeFilter: ["hidden"]})`)
	p.isLoaded()
	assert.NotEqual(t, "false", read[string](p, `String(window.drawnWhenShown)`), "the cover stays until the first picture")
	p.until(`hud.width == 240 && view.width == 240 && view.height == 135`)
	p.press("Backquote")
	p.until(diagnostic("screen") + ` == "title"`)
	height := `Number(` + diagnostic("position") + `.split(",")[1])`
	start := read[float64](p, height)

	p.keyDown("ArrowUp")
	p.until(fmt.Sprintf(`%s == "driving" && %s < %v`, diagnostic("screen"), height, start-5))
	assert.True(t, read[bool](p, `loader.hidden`))

	_, flat, err := replay.PlayFile(t.Context(), p.saveRun(), rover.Config(nil))
	require.NoError(t, err, "a run in 3D plays without the scene")
	assert.Positive(t, flat.Checked)

	p.choose(makeRoverFiles(t).path("run.rec"))
	p.until(`document.body.matches(".watching")`)
	p.run(`hud.getContext("2d").reset()`) // Keys are heard only once the new app draws.
	p.until(`hud.getContext("2d").getImageData(0, 0, hud.width, hud.height).data.some(byte => byte > 0)`)
	p.press("Backquote")
	p.until(diagnostic("screen") + ` == "driving"`)
	p.screenshot("viewer-3d")
	p.run(`play.click()`)
	p.until(`!document.body.matches(".watching")`)
	assert.Empty(t, read[string](p, `message.textContent`))

	p.asPhone()
	p.until(`thumb.offsetHeight > 150`)
	p.screenshot("phone-3d")
}

func testMissingModelLoader(t *testing.T, c *chromium, site string) {
	t.Helper()
	page := &chromium{ctx: c.ctx, site: site}
	page.failsOnce(t, "GLTFLoader.js", func(w http.ResponseWriter) { w.WriteHeader(http.StatusNotFound) }, "could not start")
}

func testWithoutNPM(t *testing.T, server string) {
	t.Helper()
	cmd := exec.Command(server, "-addr", "127.0.0.1:0")
	cmd.Env = append(cmd.Environ(), "PATH="+t.TempDir())
	output, err := cmd.CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(output), "npm is needed to install three.js; install Node.js")
}
