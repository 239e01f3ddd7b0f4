package e2e

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// serveRover runs the rover's server on a free port, and returns what it logs as
// its address.
func serveRover(t *testing.T, program string) (address string) {
	t.Helper()
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	defer func() { _ = log.Close() }()
	cmd := exec.Command(program, "-addr", "127.0.0.1:0")
	cmd.Dir, cmd.Stderr = "..", log
	launch(t, cmd)
	eventually(t, "the server's address", func() bool {
		text, err := os.ReadFile(log.Name())
		require.NoError(t, err)
		require.NotContains(t, string(text), "serve:")
		address = regexp.MustCompile(`http://127\.0\.0\.1:\d+/`).FindString(string(text))
		return address != ""
	})
	return address
}

// diagnostic is the expression for what the overlay shows beside a name.
func diagnostic(name string) string {
	return fmt.Sprintf(`([...document.getElementById("tactus-overlay")?.shadowRoot.querySelectorAll("div") ?? []]
		.find(e => e.textContent == %q)?.nextSibling.textContent)`, name)
}

func TestBrowserRover(t *testing.T) {
	program := build(t, ".", "./examples/rover/serve")
	precompile(t, "./examples/rover/web")

	site := serveRover(t, program)
	c := startChromium(t, site, "")

	t.Run("it loads over a slow line, and is cached", c.testSlowLine)
	t.Run("a failed load can be tried again", c.testFailedLoads)
	t.Run("keys, rewinding and saving", c.testKeysRewindAndSave)
	t.Run("the viewer", c.testViewer)
	t.Run("the viewer and the keys on a phone", c.testShellOnAPhone)
	t.Run("real keys drive it", func(t *testing.T) {
		p := c.newTab(t)
		p.resize(1120, 670, 1)
		p.visit(c.site)
		p.until(`document.querySelector("canvas").width == 1120`)
		p.press("Backquote")
		p.until(diagnostic("screen") + ` == "title"`)
		height := `Number(` + diagnostic("position") + `.split(",")[1])`
		start := read[float64](p, height)

		p.keyDown("ArrowUp")
		p.until(fmt.Sprintf(`%s == "driving" && %s < %v`, diagnostic("screen"), height, start-30))
		p.keyUp("ArrowUp")
		p.press("KeyP")
		p.until(diagnostic("screen") + ` == "paused"`)
		p.staysStill(height)
	})

	t.Run("it serves its own files and nothing else", func(t *testing.T) {
		for path, want := range map[string]string{
			"":             "200 text/html; charset=utf-8",
			"wasm_exec.js": "200 text/javascript; charset=utf-8",
			"rover.wasm":   "200 application/wasm",
			"main.go":      "404 text/plain; charset=utf-8",
		} {
			response, err := http.Head(site + path)
			require.NoError(t, err)
			require.NoError(t, response.Body.Close())
			assert.Equal(t, want, fmt.Sprint(response.StatusCode, " ", response.Header.Get("Content-Type")), path)
		}
	})

	t.Run("its default is loopback", func(t *testing.T) {
		usage, err := exec.Command(program, "-help").CombinedOutput()
		require.NoError(t, err)
		assert.Contains(t, string(usage), `(default "127.0.0.1:8080")`)
	})

	t.Run("a port in use is an error", func(t *testing.T) {
		taken, err := net.Listen("tcp", "127.0.0.1:0")
		require.NoError(t, err)
		defer func() { _ = taken.Close() }()
		output, err := exec.Command(program, "-addr", taken.Addr().String()).CombinedOutput()
		require.Error(t, err)
		assert.Contains(t, string(output), "choose another host and port with -addr")
	})
}
