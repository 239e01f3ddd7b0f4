package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// duelRig is a duel's server, and a browser for each of two players, so that neither
// page is hidden.
type duelRig struct {
	url      string
	browsers [2]*chromium
}

// duelPage borrows the arena's helpers for elements and fingers.
type duelPage struct{ *arenaSite }

func TestDuel(t *testing.T) {
	build(t, "examples/duel", "./page", "GOOS=js", "GOARCH=wasm") // so that the server finds it in the cache
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	defer log.Close()
	server := exec.Command(build(t, "examples/duel", "."), "-addr", "127.0.0.1:0", "-loopback-only")
	server.Dir, server.Stderr = filepath.Join("..", "examples", "duel"), log
	launch(t, server)

	var rig duelRig
	eventually(t, "the duel to be served", func() bool {
		text, err := os.ReadFile(log.Name())
		require.NoError(t, err)
		rig.url = string(regexp.MustCompile(`http://\S+`).Find(text))
		return rig.url != ""
	})
	for i := range rig.browsers {
		// Chromium offers its loopback address only to a page that may use the camera.
		rig.browsers[i] = startChromium(t, "", "", chromedp.Flag("allow-loopback-in-peer-connection", true),
			chromedp.Flag("use-fake-ui-for-media-stream", true), chromedp.Flag("disable-features", "WebRtcHideLocalIpsWithMdns"))
	}
	t.Run("two pages play a match and a rematch", rig.online)
	t.Run("a browser without WebRTC plays through the relay", rig.relay)
	t.Run("a hidden tab keeps up", rig.hidden)
	t.Run("two play on one keyboard", rig.couch)
	t.Run("a phone plays the computer", rig.solo)
}

func (r duelRig) open(t *testing.T, browser int, url string, prepare func(duelPage)) duelPage {
	t.Helper()
	p := duelPage{&arenaSite{tab: r.browsers[browser].newTab(t)}}
	if prepare != nil {
		prepare(p)
	}
	p.visit(url)
	p.until(`document.body.dataset.screen !== "loading"`)
	return p
}

func (p duelPage) invite() (link string) {
	p.t.Helper()
	p.click("invite")
	p.shows("status", "open this link")
	return read[string](p.tab, `document.getElementById("link").value`)
}

func (p duelPage) slide(id string, value int) {
	p.t.Helper()
	p.run(fmt.Sprintf(`const slider = document.getElementById(%q); slider.value = %d; slider.dispatchEvent(new Event("input"))`, id, value))
}

func (p duelPage) score() string {
	p.t.Helper()
	return read[string](p.tab, `["score0", "score1"].map((id) => document.getElementById(id).textContent).join(":")`)
}

func (p duelPage) requireApart(width, height float64, ids ...string) {
	p.t.Helper()
	for i, id := range ids {
		b := p.box(id)
		assert.True(p.t, b.Width > 0 && b.X >= 0 && b.Y >= 0 && b.X+b.Width <= width && b.Y+b.Height <= height, "%s is at %+v", id, b)
		for _, other := range ids[:i] {
			assert.False(p.t, b.overlaps(p.box(other)), "%s overlaps %s", id, other)
		}
	}
}

func (r duelRig) online(t *testing.T) {
	host := r.open(t, 0, r.url, nil)
	host.screenshot("duel-menu")
	link := host.invite()
	host.screenshot("duel-waiting")
	guest := r.open(t, 1, link, func(p duelPage) { p.becomePhone(390, 720) })
	host.shows("stats", "direct")
	guest.shows("stats", "direct")

	host.slide("lag", 80)
	host.slide("loss", 10)
	guest.shows("stats", `ping (1[4-9]\d|[2-9]\d\d) ms`) // 160 or more, to within a frame

	// The guest skates off the ice in every round, while the host dashes about.
	x, y := guest.box("stick").centre()
	thumb := &input.TouchPoint{X: x + 50, Y: y}
	guest.fingers("touchStart", thumb)
	eventually(t, "a rollback", func() bool {
		host.press("Space")
		return read[bool](guest.tab, `/rollback [1-9]/.test(document.getElementById("stats").textContent)`)
	})
	host.screenshot("duel-online")
	guest.screenshot("duel-phone")
	guest.requireApart(390, 720, "score", "leave", "network", "stick", "dash")
	host.shows("hint", "rematch")
	guest.shows("hint", "rematch")
	guest.fingers("touchEnd", thumb)
	host.shows("headline", "you win")
	guest.shows("headline", "rival wins")
	assert.Regexp(t, `^5:\d$`, host.score())
	assert.Equal(t, host.score(), guest.score())

	host.press("Space")
	guest.shows("hint", "rival wants a rematch")
	guest.screenshot("duel-rematch")
	guest.tap("dash")
	eventually(t, "the rematch", func() bool { return host.score() == "0:0" && guest.score() == "0:0" })

	third := r.open(t, 0, link, nil)
	third.shows("status", "room is full")
	guest.tap("leave")
	guest.shows("invite", "online")
	host.show()
	host.shows("status", "the other player left")
}

func (r duelRig) relay(t *testing.T) {
	host := r.open(t, 0, r.url, nil)
	guest := r.open(t, 1, host.invite(), func(p duelPage) {
		p.becomePhone(667, 331)
		send(p.tab, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `delete window.RTCPeerConnection`})
	})
	host.shows("stats", "ping") // the game hears keys from now on
	host.keyDown("ArrowLeft")
	guest.shows("score1", "[1-5]")
	guest.shows("stats", "relayed")
	guest.screenshot("duel-phone-sideways")
	guest.requireApart(667, 331, "score", "leave", "network", "stick", "dash")

	// A reload leaves the match, and the link begins a new match.
	host.run(`new MutationObserver(() => { window.told ||= /left/.test(document.getElementById("status").textContent); })
		.observe(document.getElementById("status"), { childList: true })`)
	guest.do(chromedp.Reload())
	host.until(`window.told`)
	guest.shows("stats", "ping")
}

func (r duelRig) hidden(t *testing.T) {
	host := r.open(t, 0, r.url, nil)
	link := host.invite()
	// Chromium slows a hidden tab's timers only after a while, and not while it plays sound.
	host.run(`const timeout = setTimeout; window.setTimeout = (f, ms) => timeout(f, Math.max(ms, 10000))`)
	guest := r.open(t, 0, link, nil)
	host.until(`document.hidden`)
	guest.shows("stats", "ping")
	guest.keyDown("ArrowRight")
	guest.shows("score0", "[1-5]")
	host.until(`document.getElementById("score0").textContent > 0`)
}

func (r duelRig) couch(t *testing.T) {
	p := r.open(t, 0, r.url, nil)
	p.click("couch")
	p.shows("headline", "ready")
	p.keyDown("ArrowRight")
	p.shows("score0", "[1-5]")
	assert.Regexp(t, `:0$`, p.score())
	p.keyUp("ArrowRight")
	p.keyDown("KeyA")
	p.shows("score1", "[1-5]")
	p.press("Escape")
	p.shows("couch", "keyboard")
}

func (r duelRig) solo(t *testing.T) {
	p := r.open(t, 0, r.url, func(p duelPage) { p.becomePhone(390, 720) })
	p.screenshot("duel-phone-menu")
	p.tap("solo")
	p.shows("name1", "computer")
	p.requireApart(390, 720, "score", "leave", "stick", "dash")
	p.until(`document.getElementById("headline").textContent === ""`)
	x, y := p.box("dash").centre()
	p.fingers("touchStart", &input.TouchPoint{X: x, Y: y})
	p.screenshot("duel-solo")
	p.shows("headline", "score|fell")
}
