package e2e

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/game"
	"github.com/tactus/tactus/plugins/inspect"
	"github.com/tactus/tactus/plugins/rewind"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// inspected is an app that runs in the test's process, and serves the inspector.
type inspected struct {
	*tactus.App
	url  string
	stop func()
}

// startInspected runs an app on demand. setUp is called on the owner, before Start.
func startInspected(t *testing.T, setUp func(*tactus.App), plugins ...app.Plugin) inspected {
	t.Helper()
	a, err := tactus.New(app.Config{
		Plugins:  append(plugins, inspect.Plugin),
		Settings: []app.Setting{tactus.OnDemand(), inspect.Plugin.Configure(func(c *inspect.Config) { c.Addr = "127.0.0.1:0" })},
		Logger:   slog.New(slog.DiscardHandler),
		OnError:  func(err error) { t.Error(err) },
	})
	require.NoError(t, err)
	setUp(a)
	inspector := app.Require(a, inspect.Plugin)
	var running sync.WaitGroup
	running.Go(func() { assert.NoError(t, a.Run(context.Background())) })
	stop := func() {
		a.Quit()
		running.Wait()
	}
	t.Cleanup(stop)
	eventually(t, "the inspector to listen", func() bool { return inspector.URL() != "" })
	return inspected{a, inspector.URL(), stop}
}

func (c *chromium) inspect(t *testing.T, url string) *tab {
	t.Helper()
	p := c.newTab(t)
	p.resize(1200, 900, 1)
	p.visit(url)
	return p
}

func (p *tab) showsText(selector, text string) {
	p.t.Helper()
	p.until(fmt.Sprintf(`document.querySelector(%q)?.innerText.includes(%q)`, selector, text))
}

// clickAcross clicks x pixels from the left of an element.
func (p *tab) clickAcross(selector string, x float64) {
	p.t.Helper()
	p.run(fmt.Sprintf(`document.querySelector(%q).scrollIntoView({block: "center"})`, selector))
	box := read[struct{ X, Y, Height float64 }](p, fmt.Sprintf(`document.querySelector(%q).getBoundingClientRect()`, selector))
	p.mouse("mousePressed", box.X+x, box.Y+box.Height/2, input.MouseButtonLeft, 1)
	p.mouse("mouseReleased", box.X+x, box.Y+box.Height/2, input.MouseButtonLeft, 0)
}

func (p *tab) typeKey(key string) {
	p.t.Helper()
	virtual := map[string]int64{"ArrowLeft": 37, "Home": 36}[key] // a slider goes by these numbers
	for _, kind := range []input.DispatchKeyEventType{"rawKeyDown", "keyUp"} {
		send(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Key: key, WindowsVirtualKeyCode: virtual})
	}
}

// thirtyFrames has the app run that many, of which the twentieth is slow in a callback of that name.
func thirtyFrames(name string) func(*tactus.App) {
	return func(a *tactus.App) {
		a.Time.OnFrame(timeplugin.Layout, func(f timeplugin.Frame) {
			if f.Number == 20 {
				time.Sleep(400 * time.Millisecond)
			}
			if f.Number < 30 {
				a.Time.Wake()
			}
		}, timeplugin.Named(name))
	}
}

func TestTheInspector(t *testing.T) {
	browser := startChromium(t, "", "")
	for name, test := range map[string]func(*testing.T, *chromium){
		"names the callback of a slow frame that is clicked": inspectASlowFrame,
		"keeps names as text, on a narrow page too":          inspectAHostileName,
		"pauses, steps and scales":                           inspectPauseAndStep,
		"names a hang, and says when the app has ended":      inspectAHangAndTheEnd,
		"says when its token is that of an earlier run":      inspectAnotherRun,
		"goes on beside readers that stall":                  inspectBesideStalledReaders,
		"is refused to another page":                         inspectFromElsewhere,
		"scrubs a game":                                      inspectAGame,
	} {
		t.Run(name, func(t *testing.T) { test(t, browser) })
	}
}

func inspectASlowFrame(t *testing.T, browser *chromium) {
	t.Helper()
	a := startInspected(t, thirtyFrames("paths"))
	p := browser.inspect(t, a.url)
	p.showsText("#frame-title", "Frame 30, live")
	p.showsText("#activity", "asleep")

	const barWidth = 4
	p.clickAcross("#graph", 19*barWidth+1)
	p.showsText("#frame-title", "Frame 20")
	p.showsText("#verdict", `"paths" took`)
	p.showsText("#flame .culprit", "paths")
	p.showsText("#culprits", "paths")
	p.typeKey("ArrowLeft")
	p.showsText("#frame-title", "Frame 19")
	p.typeKey("Escape")
	p.showsText("#frame-title", "Frame 30, live")
	assert.EqualValues(t, 30, a.Time.Snapshot().Number, "the page runs no frame")
	assert.Contains(t, fetch(t, read[string](p, `document.querySelector("#trace").href`), nil).body, `"name":"paths"`)
}

func inspectAHostileName(t *testing.T, browser *chromium) {
	t.Helper()
	name := `<img src=x onerror="document.title='run'">` + strings.Repeat("long", 30)
	a := startInspected(t, func(a *tactus.App) {
		thirtyFrames(name)(a)
		app.Require(a, scope.Plugin).New(name).After(time.Hour, func() {}, schedule.Named(name))
	}, scope.Plugin)
	p := browser.inspect(t, a.url)
	p.resize(360, 700, 1)
	p.showsText("#frame-title", "Frame 30, live")
	p.clickAcross("#graph", 19*4+1)
	for _, panel := range []string{"#flame", "#costs", "#culprits", "#why", "#callbacks", "#scopes", "#schedule"} {
		p.showsText(panel, name)
	}
	assert.Zero(t, read[int](p, `document.images.length`))
	assert.LessOrEqual(t, read[int](p, `document.documentElement.scrollWidth`), 360)
}

func inspectPauseAndStep(t *testing.T, browser *chromium) {
	t.Helper()
	a := startInspected(t, func(a *tactus.App) { a.Time.KeepAwake(timeplugin.Named("video")) })
	p := browser.inspect(t, a.url)
	p.showsText("#why", "video")
	p.clickAcross("#pause", 10)
	p.showsText("#activity", "paused")
	p.showsText("#why", "inspector")
	paused := a.Time.Snapshot().Number

	p.clickAcross("#step", 10)
	p.showsText("#frame-title", fmt.Sprintf("Frame %d,", paused+1))
	p.typeKey("s")
	p.showsText("#frame-title", fmt.Sprintf("Frame %d,", paused+2))
	p.do(chromedp.Focus("#scale"))
	p.typeKey("Home")
	p.clickAcross("#pause", 10)
	p.showsText("#activity", "running")
	eventually(t, "frames at a scale of 0", func() bool { return a.Time.Snapshot().Scale == 0 })
}

func inspectAHangAndTheEnd(t *testing.T, browser *chromium) {
	t.Helper()
	hung := make(chan struct{})
	release := sync.OnceFunc(func() { close(hung) })
	defer release()
	a := startInspected(t, func(a *tactus.App) {
		a.Time.Once(timeplugin.Sync, func(timeplugin.Frame) { <-hung }, timeplugin.Named("autosave"))
	})
	p := browser.inspect(t, a.url)
	p.showsText("#notice", "The loop hangs. It is in “autosave”")
	release()
	p.showsText("#activity", "asleep")

	p.serverGone.Store(true)
	a.stop()
	p.showsText("#notice", "The app has ended.")
	assert.True(t, read[bool](p, `document.querySelector("#pause").disabled`))
}

// inspectAnotherRun puts a second app behind the page's address, as a restart on a fixed port does.
func inspectAnotherRun(t *testing.T, browser *chromium) {
	t.Helper()
	var serving atomic.Pointer[inspect.Inspector]
	restart := func() { serving.Store(app.Require(startInspected(t, func(*tactus.App) {}), inspect.Plugin)) }
	restart()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { serving.Load().ServeHTTP(w, r) }))
	defer server.Close()
	url := server.URL + "/debug/tactus?token=" + serving.Load().Token()
	p := browser.inspect(t, url)
	p.showsText("#activity", "asleep")

	p.serverGone.Store(true)
	restart()
	p.showsText("#notice", "The token is wrong.")
	p.visit(url)
	p.showsText("body", "Open the address that the app logged")
}

func inspectBesideStalledReaders(t *testing.T, browser *chromium) {
	t.Helper()
	a := startInspected(t, func(a *tactus.App) {
		a.Time.KeepAwake()
		for range 100 { // for a trace that no socket's buffer holds
			a.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) {}, timeplugin.Named(strings.Repeat("enemy ", 1000)))
		}
	})
	runs := func(frames uint64) uint64 {
		goal := a.Time.Snapshot().Number + frames
		eventually(t, "more frames", func() bool { return a.Time.Snapshot().Number >= goal })
		return goal
	}
	runs(30)
	for range 4 {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, a.url+"&get=trace", nil)
		require.NoError(t, err)
		unread, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		defer func() { _ = unread.Body.Close() }()
	}
	p := browser.inspect(t, a.url)
	p.until(fmt.Sprintf(`document.querySelector("#frame-title").innerText.match(/\d+/)?.[0] >= %d`, runs(30)))
	assert.Equal(t, http.StatusTooManyRequests, fetch(t, a.url+"&get=trace", nil).status, "the readers are still stalled")
}

func inspectFromElsewhere(t *testing.T, browser *chromium) {
	t.Helper()
	a := startInspected(t, func(a *tactus.App) { a.Time.KeepAwake() })
	withoutToken, _, _ := strings.Cut(a.url, "?")
	p := browser.newTab(t)
	p.serverGone.Store(true)
	p.visit(withoutToken)
	p.showsText("body", "token in this address is missing or wrong")
	p.visit(strings.Replace(a.url, "127.0.0.1", reboundName, 1))
	p.showsText("body", "only as localhost")

	p.visit(servePage(t, `<link rel="icon" href="data:,"><form method="post" action="`+a.url+`&do=pause"><button>Win a prize</button></form>`))
	_, err := chromedp.RunResponse(p.ctx, chromedp.Click("button"))
	require.NoError(t, err)
	p.showsText("body", "only its own page")
	assert.False(t, a.Time.IsPaused())
}

type voyage struct {
	Ships []struct{ Fuel int }
	Port  string
}

func inspectAGame(t *testing.T, browser *chromium) {
	t.Helper()
	def := game.Define("voyage", game.Game[voyage, *int]{
		Hz: 60,
		Initialize: func(context.Context, game.Setup) (voyage, error) {
			return voyage{Ships: []struct{ Fuel int }{{7}, {1000}}, Port: "Bergen"}, nil
		},
		Update: func(v voyage, _ game.Frame) voyage {
			v.Ships[1].Fuel--
			return v
		},
		AtRest:      func(v voyage) bool { return v.Ships[1].Fuel <= 980 },
		Diagnostics: []game.Diagnostic[voyage]{{Name: "fuel", Read: func(v voyage) string { return fmt.Sprint(v.Ships[1].Fuel) }}},
	})
	a := startInspected(t, func(*tactus.App) {}, rewind.For(def))
	p := browser.inspect(t, a.url)
	p.showsText("#activity", "asleep")
	p.showsText(".game .state", `"Bergen"`)

	p.do(chromedp.Focus(".scrubber input"))
	p.typeKey("Home")
	p.showsText(".scrubber output", "step 0")
	p.clickAcross(".scrubber .forward", 10)
	p.showsText(".game .changes", "Ships[1].Fuel")
	p.showsText(".game .changes", "1000 → 999")
	p.showsText(".game .readings", "fuel: 999")
	assert.Equal(t, 1, read[int](p, `document.querySelectorAll(".game .changes li").length`))

	assert.Equal(t, "[1]", read[string](p, `document.querySelector(".state .changed .name").innerText`), "the state marks it too")

	p.clickAcross(".scrubber .play", 10)
	p.until(`document.querySelector(".scrubber input").valueAsNumber >= 20`)
}

type reply struct {
	status int
	body   string
}

func fetch(t *testing.T, url string, edit func(*http.Request)) reply {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	require.NoError(t, err)
	if request.Close = true; edit != nil {
		edit(request)
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return reply{response.StatusCode, string(body)}
}

func TestTheDemoServesTheInspectorOnlyToItsOwnPage(t *testing.T) {
	cmd := exec.Command(build(t, ".", "./examples/demo"), "-inspect", "127.0.0.1:0")
	output, err := cmd.StdoutPipe()
	require.NoError(t, err)
	launch(t, cmd)
	line, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)
	url := strings.TrimSpace(strings.TrimPrefix(line, "Open "))

	assert.Contains(t, fetch(t, url, nil).body, "<title>tactus inspector</title>")
	eventually(t, "the callbacks", func() bool {
		return strings.Contains(fetch(t, url+"&get=status&open=callbacks", nil).body, "(*swarm).animate")
	})
	for complaint, spoil := range map[string]func(*http.Request){
		"token in this address is missing or wrong": func(r *http.Request) { r.URL.RawQuery = "" },
		"only as localhost":                         func(r *http.Request) { r.Host = "example.com" },
		"only its own page":                         func(r *http.Request) { r.Header.Set("Origin", "http://example.com") },
	} {
		refused := fetch(t, url, spoil)
		assert.Equal(t, http.StatusForbidden, refused.status)
		assert.Contains(t, refused.body, complaint)
	}
}
