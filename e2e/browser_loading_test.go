package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// slowLine is 4 Mbit/s, in bytes a second.
const slowLine = 500_000

func (p *tab) isLoaded() { p.t.Helper(); p.until(`loader.hidden`) }

// intercept serves site through answer, which reports whether it has answered a request itself.
func intercept(t *testing.T, site string, answer func(http.ResponseWriter, *http.Request) bool) string {
	t.Helper()
	target, err := url.Parse(site)
	require.NoError(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !answer(w, r) {
			proxy.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL + "/"
}

func (c *chromium) testSlowLine(t *testing.T) {
	p := c.newTab(t)
	p.resize(800, 500, 1)
	send(p, network.Enable, network.EnableParams{})
	send(p, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{
		MatchedNetworkConditions: []*network.Conditions{{Latency: 40, DownloadThroughput: slowLine, UploadThroughput: slowLine}},
	})
	p.visit(c.site)
	p.run(`addEventListener("picture", () => window.playableAt = performance.now())`)
	p.until(`(bar => bar.value > 0.2 && bar.value < 1 && bar.checkVisibility())(loader.querySelector("progress"))`)
	p.screenshot("loading")
	p.isLoaded()

	const wasm = `performance.getEntriesByType("resource").find(file => file.name.endsWith(".wasm"))`
	size, sent := read[float64](p, wasm+`.decodedBodySize`), read[float64](p, `performance.getEntries().reduce((sum, file) => sum + (file.transferSize ?? 0), 0)`)
	t.Logf("%.2f MB of WebAssembly, %.2f MB sent, playable after %.1f s at 4 Mbit/s", size/1e6, sent/1e6, read[float64](p, `playableAt`)/1000)
	assert.LessOrEqual(t, size, 9.5e6)
	assert.Less(t, sent/slowLine, 6.0, "the seconds on the line, which leave 2 of 8 for starting")

	p.visit(c.site)
	p.isLoaded()
	assert.Less(t, read[int](p, wasm+`.transferSize`), 1000, "the second visit has it from the cache")
}

func (c *chromium) testFailedLoads(t *testing.T) {
	for name, fault := range map[string]struct {
		answer func(http.ResponseWriter)
		says   string
	}{
		"missing": {func(w http.ResponseWriter) { w.WriteHeader(http.StatusNotFound) }, "could not be downloaded"},
		"cut off": {func(w http.ResponseWriter) {
			w.Header().Set("Content-Length", "99")
			_, _ = io.WriteString(w, "\x00asm")
		}, "could not be downloaded"},
		"damaged": {func(w http.ResponseWriter) { _, _ = io.WriteString(w, "<b>Sign in to the network</b>") }, "could not start"},
	} {
		t.Run(name, func(t *testing.T) { c.failsOnce(t, ".wasm", fault.answer, fault.says) })
	}
}

// failsOnce has one file fail, and the page say so and succeed on the next try.
func (c *chromium) failsOnce(t *testing.T, suffix string, answer func(http.ResponseWriter), says string) {
	t.Helper()
	var mended atomic.Bool
	p := c.newTab(t)
	p.serverGone.Store(true)
	p.resize(400, 300, 1)
	p.visit(intercept(t, c.site, func(w http.ResponseWriter, r *http.Request) bool {
		fails := strings.HasSuffix(r.URL.Path, suffix) && !mended.Load()
		if fails {
			answer(w)
		}
		return fails
	}))
	p.until(`document.activeElement.textContent == "Try again"`)
	shown := read[string](p, `loader.innerText`)
	assert.Contains(t, shown, says)
	assert.NotRegexp(t, `Error|tactus|WebAssembly`, shown)
	assert.NotEmpty(t, read[string](p, `loader.querySelector("pre").textContent`))
	p.screenshot("failed" + suffix)
	mended.Store(true)
	_, err := chromedp.RunResponse(p.ctx, chromedp.Click("#loader button"))
	require.NoError(t, err)
	p.isLoaded()
}
