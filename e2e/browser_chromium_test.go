package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/target"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// chromium is a running browser, and the site that it is pointed at.
type chromium struct {
	ctx  context.Context
	site string
}

// reboundName is a stranger's name that the browser resolves to loopback, as after DNS rebinding.
const reboundName = "rebound.test"

// startChromium starts a browser with a window on display, or else headless. It
// does without chromedp's default flags, which keep a hidden tab running.
func startChromium(t *testing.T, site, display string, more ...chromedp.ExecAllocatorOption) *chromium {
	t.Helper()
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(need(t, "chromium")), chromedp.WindowSize(800, 600), chromedp.WSURLReadTimeout(patience),
		chromedp.NoFirstRun, chromedp.NoDefaultBrowserCheck, chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("password-store", "basic"),
		chromedp.Flag("host-resolver-rules", "MAP "+reboundName+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	}
	for _, flag := range []string{
		"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync",
		"disable-extensions", "disable-dev-shm-usage", "disable-breakpad", "mute-audio",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	if display == "" {
		options = append(options, chromedp.Headless)
	} else {
		options = append(options, chromedp.Env("DISPLAY="+display), chromedp.Flag("ozone-platform", "x11"))
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), append(options, more...)...)
	t.Cleanup(stop)
	ctx, closeBrowser := chromedp.NewContext(allocator)
	t.Cleanup(closeBrowser)
	require.NoError(t, chromedp.Do(ctx))
	return &chromium{ctx: ctx, site: site}
}

// serveProbe builds and serves the probe, and returns its address.
func serveProbe(t *testing.T) string {
	t.Helper()
	files := map[string]string{
		"/":             filepath.Join("probe", "index.html"),
		"/probe.wasm":   build(t, "e2e", "./probe", "GOOS=js", "GOARCH=wasm"),
		"/wasm_exec.js": filepath.Join(goEnv(t, "GOROOT"), "lib", "wasm", "wasm_exec.js"),
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, files[r.URL.Path]) // which knows WebAssembly by its content
	}))
	t.Cleanup(server.Close)
	return server.URL + "/"
}

// tab is a page under test. An error on its console fails the test.
type tab struct {
	t   *testing.T
	ctx context.Context

	serverGone atomic.Bool // so requests may fail
	strict     atomic.Bool // so the page's policy may block a script
}

func (c *chromium) newTab(t *testing.T) *tab {
	t.Helper()
	ctx, closeTab := chromedp.NewContext(c.ctx, chromedp.WithNewWindow(false))
	require.NoError(t, chromedp.Do(ctx))
	p := &tab{t: t, ctx: ctx}
	var reading sync.WaitGroup
	messages := chromedp.Console(ctx)
	reading.Go(func() {
		for m, err := range messages {
			if err != nil {
				return
			}
			expected := m.Source == "network" && p.serverGone.Load() || m.Source == "security" && p.strict.Load()
			assert.False(t, m.IsException() || m.Type == chromedp.ConsoleError && !expected, "on the console: %v", m)
			assert.NotContains(t, fmt.Sprint(m), "the playback may not be exact")
			t.Log("console:", m)
		}
	})
	t.Cleanup(func() {
		closeTab()
		reading.Wait()
	})
	p.show()
	return p
}

// open runs the probe in a new tab, up to its first frame.
func (c *chromium) open(t *testing.T, query string) *tab {
	t.Helper()
	p := c.newTab(t)
	p.visit(c.site + "?" + query)
	p.until(`probe.frames.length > 0 && document.hasFocus()`)
	return p
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	require.NoError(p.t, chromedp.Do(ctx, steps...))
}

func (p *tab) visit(url string) { p.t.Helper(); p.do(chromedp.Navigate(url)) }

// send sends one command of the DevTools protocol.
func send[P, R any](p *tab, command cdp.Command[P, R], params P) R {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	result, err := chromedp.Call(ctx, command, params)
	require.NoError(p.t, err)
	return result
}

// read evaluates an expression in the page.
func read[T any](p *tab, expression string) (value T) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	text, err := chromedp.Run(ctx, chromedp.Evaluate[string]("JSON.stringify(("+expression+") ?? null)"))
	require.NoError(p.t, err, expression)
	require.NoError(p.t, json.Unmarshal([]byte(text), &value), expression)
	return value
}

func (p *tab) run(statements string) { p.t.Helper(); read[any](p, "(() => {"+statements+"})()") }

func (p *tab) until(condition string) {
	p.t.Helper()
	eventually(p.t, condition, func() bool { return read[bool](p, "!!("+condition+")") })
}

// hears waits until the probe has had an input event.
func (p *tab) hears(event string) { p.t.Helper(); p.until(`probe.input.includes("` + event + `")`) }

// settle waits for two more frames, by when all that came before has been seen.
func (p *tab) settle() {
	p.t.Helper()
	p.run(`probe.mark = probe.frames.length`)
	p.until(`probe.frames.length >= probe.mark + 2`)
}

// staysStill checks that a value comes to rest, and stays so for many frames' time.
func (p *tab) staysStill(expression string) {
	p.t.Helper()
	eventually(p.t, expression+" to stay as it is", func() bool {
		before := read[string](p, "String("+expression+")")
		time.Sleep(400 * time.Millisecond)
		return read[string](p, "String("+expression+")") == before
	})
}

func (p *tab) show() {
	p.t.Helper()
	send(p, target.ActivateTarget, target.ActivateTargetParams{TargetID: chromedp.FromContext(p.ctx).Target.TargetID})
}

func (p *tab) resize(width, height int64, pixelRatio float64) {
	p.t.Helper()
	send(p, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{Width: width, Height: height, DeviceScaleFactor: pixelRatio})
}

func (p *tab) key(kind input.DispatchKeyEventType, code string, modifiers int64) {
	p.t.Helper()
	// Chromium scrolls by these numbers, not by the codes.
	virtual := map[string]int64{"ArrowUp": 38, "ArrowDown": 40, "PageDown": 34}[code]
	send(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code, WindowsVirtualKeyCode: virtual, Modifiers: modifiers})
}

func (p *tab) keyDown(code string) { p.t.Helper(); p.key("keyDown", code, 0) }
func (p *tab) keyUp(code string)   { p.t.Helper(); p.key("keyUp", code, 0) }
func (p *tab) press(code string)   { p.t.Helper(); p.keyDown(code); p.keyUp(code) }

// mouse sends a mouse event; held is the buttons that are down after it.
func (p *tab) mouse(kind input.DispatchMouseEventType, x, y float64, button input.MouseButton, held int64) {
	p.t.Helper()
	send(p, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: x, Y: y, Button: button, Buttons: held, ClickCount: 1})
}
