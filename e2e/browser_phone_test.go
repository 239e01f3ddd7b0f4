package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// screenshot saves the page in the directory that SCREENSHOTS names, if any.
func (p *tab) screenshot(name string) {
	p.t.Helper()
	if dir := os.Getenv("SCREENSHOTS"); dir != "" {
		picture := send(p, page.CaptureScreenshot, page.CaptureScreenshotParams{}).Data
		require.NoError(p.t, os.WriteFile(filepath.Join(dir, name+".png"), picture, 0o600))
	}
}

// openRover loads the rover with its overlay open, to be read and not seen.
func (c *chromium) openRover(t *testing.T, prepare func(*tab)) *tab {
	t.Helper()
	p := c.newTab(t)
	prepare(p)
	p.visit(c.site)
	p.until(`document.querySelector("canvas").width == innerWidth * devicePixelRatio`)
	p.isLoaded()
	p.press("Backquote")
	p.isOn("title")
	p.run(`window.overlay = document.getElementById("tactus-overlay"); overlay.style.opacity = 0`)
	return p
}

func (p *tab) isOn(screen string) {
	p.t.Helper()
	p.until(fmt.Sprintf(`%s == %q`, diagnostic("screen"), screen))
}

const clearsFooter = `overlay.getBoundingClientRect().bottom <= document.querySelector("footer").offsetTop + 1`

func coordinate(i int) string {
	return fmt.Sprintf(`Number(%s.split(",")[%d])`, diagnostic("position"), i)
}

func TestBrowserRoverWithoutKeys(t *testing.T) {
	precompile(t, "./examples/rover/web")
	site := serveRover(t, build(t, ".", "./examples/rover/serve"))

	t.Run("on a phone", func(t *testing.T) {
		p := startChromium(t, site, "").openRover(t, (*tab).asPhone)
		const scale = 390.0 / 640
		middle := read[float64](p, `document.querySelector("canvas").clientHeight / 2`)
		tapField := func(x, y float64) { p.tap(x*scale, middle+(y-180)*scale) }
		assert.True(t, read[bool](p, `thumb.offsetHeight > 150 && document.documentElement.scrollHeight <= innerHeight`))
		p.screenshot("phone-title")

		p.touch("touchStart", 200, 600)
		p.until(coordinate(1) + ` < 270`)
		p.touch("touchMove", 175, 600)
		p.until(coordinate(0) + ` < 300`)
		p.screenshot("phone-driving")
		p.touch("touchEnd")
		tapField(544, 64)
		tapField(608, 64)
		p.isOn("paused")
		p.screenshot("phone-paused")
		assert.True(t, read[bool](p, clearsFooter))
		tapField(320, 200)
		p.isOn("driving")
	})

	t.Run("with a mouse, under an overlay that fits", func(t *testing.T) {
		p := startChromium(t, site, "").openRover(t, func(p *tab) { p.resize(1120, 670, 1) })
		p.mouse("mousePressed", 300, 400, "left", 1)
		p.mouse("mouseMoved", 350, 400, "left", 1)
		p.until(coordinate(0) + ` > 350`)
		p.run(`overlay.style.opacity = 1`)
		p.screenshot("mouse")
		assert.True(t, read[bool](p, clearsFooter))
		for _, size := range [][2]int64{{500, 375}, {1900, 300}} {
			p.resize(size[0], size[1], 1)
			p.until(fmt.Sprint(`document.querySelector("canvas").width == `, size[0]))
			panel := read[struct{ Left, Top, Cut float64 }](p, `(panel => ({...panel.getBoundingClientRect().toJSON(), cut: panel.scrollHeight - panel.clientHeight}))(overlay.shadowRoot.firstChild)`)
			assert.Zero(t, panel.Cut)
			p.until(clearsFooter)
			assert.Greater(t, panel.Left, 0.6*float64(size[0]), "the player starts in the middle")
			assert.Greater(t, panel.Top, 0.15*float64(size[1]), "the score is at the top")
			p.screenshot(fmt.Sprint("overlay-", size[0]))
		}
	})

	t.Run("in Firefox", func(t *testing.T) {
		d, profile := startDesktop(t), t.TempDir()
		// It shows no page of its own, and can reach no host by name.
		var settings strings.Builder
		for name, value := range map[string]string{
			"network.dns.disabled": "true", "network.trr.mode": "5", "network.proxy.type": "0",
			"network.captive-portal-service.enabled": "false", "network.connectivity-service.enabled": "false",
			"datareporting.policy.dataSubmissionEnabled": "false", "browser.startup.homepage_override.mstone": `"ignore"`,
			"browser.aboutwelcome.enabled": "false", "browser.preonboarding.enabled": "false", "termsofuse.bypassNotification": "true",
		} {
			fmt.Fprintf(&settings, "user_pref(%q, %s);\n", name, value)
		}
		require.NoError(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(settings.String()), 0o600))
		firefox := d.command(need(t, "firefox-esr"), "--no-remote", "--profile", profile, "--kiosk", site)
		firefox.Env = append(firefox.Env, "HOME="+profile, "MOZ_ENABLE_WAYLAND=0", "GDK_BACKEND=x11")
		launch(t, firefox)

		// A panel's rule and heading are cyan, and much more so than three crystals.
		hasPanel := func() bool { return d.colours()[0x3fe0e8] > 3000 }
		eventually(t, "the title", hasPanel)
		d.xdotool("mousemove", "640", "400", "click", "1")
		eventually(t, "the run", func() bool { return !hasPanel() })
		d.xdotool("key", "p")
		eventually(t, "the pause", hasPanel)
	})
}
