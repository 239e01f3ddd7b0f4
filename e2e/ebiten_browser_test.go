package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/stretchr/testify/assert"
)

// toolkitPage runs a program, and keeps what it prints in printed.
const toolkitPage = `<!doctype html><link rel="icon" href="data:,"><body><script src="wasm_exec.js"></script><script>
var printed = []
console.log = line => printed.push(line)
const go = new Go()
WebAssembly.instantiateStreaming(fetch("program.wasm"), go.importObject).then(wasm => go.run(wasm.instance))
</script>`

func (c *chromium) runToolkit(t *testing.T, dir, pkg string) *tab {
	t.Helper()
	files := map[string]string{
		"/program.wasm": build(t, dir, pkg, "GOOS=js", "GOARCH=wasm"),
		"/wasm_exec.js": filepath.Join(goEnv(t, "GOROOT"), "lib", "wasm", "wasm_exec.js"),
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if file, ok := files[r.URL.Path]; ok {
			http.ServeFile(w, r, file)
		} else {
			_, _ = fmt.Fprint(w, toolkitPage)
		}
	}))
	t.Cleanup(server.Close)
	p := c.newTab(t)
	p.resize(320, 200, 1)
	p.visit(server.URL)
	return p
}

func TestToolkitsInABrowser(t *testing.T) {
	c := startChromium(t, "", "")
	prints := func(p *tab, line string) { p.until(fmt.Sprintf("printed.includes(%q)", line)) }

	t.Run("Ebitengine hears keys, and pauses in a hidden tab", func(t *testing.T) {
		p := c.runToolkit(t, "hosts/ebiten", "./testdata/probe")
		prints(p, "resize 320 200 0")
		p.keyDown("KeyF")
		prints(p, "key-down KeyF")
		p.keyUp("KeyF")
		c.newTab(t)
		prints(p, "reasons [background]")
		p.show()
		prints(p, "reasons []")
		p.keyDown("KeyG")
		prints(p, "key-down KeyG")
	})

	t.Run("Ebitengine types through an input method", func(t *testing.T) {
		p := c.runToolkit(t, "hosts/ebiten", "./testdata/probe")
		prints(p, "resize 320 200 0")
		p.keyDown("F2") // which sets typing
		p.until(`"_ebitengine_textinput_x" in window`)
		p.keyUp("F2")
		p.until(`document.activeElement.tagName == "TEXTAREA" && !window._ebitengine_textinput_ready`)
		p.strike("KeyA", "a", 0)
		prints(p, "text a")
		send(p, input.ImeSetComposition, input.ImeSetCompositionParams{Text: "にほ", SelectionStart: 2, SelectionEnd: 2})
		prints(p, "composing にほ")
		send(p, input.InsertText, input.InsertTextParams{Text: "日本"})
		prints(p, "text 日本")
		assert.Equal(t, []string{"text a", "text 日本"}, read[[]string](p, `printed.filter(line => line.startsWith("text"))`))
	})

	t.Run("Gio's Run returns after Quit", func(t *testing.T) {
		prints(c.runToolkit(t, "hosts/gio", "./testdata/widgets"), "the app is stopped")
	})
}
