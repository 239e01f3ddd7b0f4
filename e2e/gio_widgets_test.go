package e2e

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestGioWidgets(t *testing.T) {
	w := startDesktop(t).open(build(t, "hosts/gio", "./testdata/widgets"), "widgets")
	shows := func(clicks int, text string, scrolled bool) {
		t.Helper()
		w.prints(fmt.Sprintf("clicks %d, text %q, scrolled %t", clicks, text, scrolled))
	}
	click := func(y, button string) { w.xdotool("mousemove", "--window", w.id, "160", y, "click", button) }
	shows(0, "", false)
	eventually(t, "Gio's white behind the widgets", func() bool { return w.colours()[0xffffff] > probePixels/2 })

	// While no widget has the focus, the app gets keys and text, on any layout.
	w.xdotool("key", "f")
	w.prints("app key-down KeyF")
	w.prints("app text f")
	onDisplay(t, w.display, "setxkbmap", "ru")
	w.xdotool("key", "25") // the place of W
	w.prints("app key-down KeyW")
	w.prints("app text ц")
	onDisplay(t, w.display, "setxkbmap", "fr")
	w.xdotool("key", "11") // the place of 2
	w.prints("app key-down é")
	w.prints("app text é")
	onDisplay(t, w.display, "setxkbmap", "us")

	for clicks := 1; clicks <= 5; clicks++ {
		click("25", "1")
		shows(clicks, "", false)
	}
	click("60", "1")
	w.xdotool("type", "Hello, Gio!")
	shows(5, "Hello, Gio!", false)
	click("125", "5")
	shows(5, "Hello, Gio!", true)

	w.xdotool("key", "Escape")
	w.prints("app key-down Escape")
	assert.Len(t, w.after("app text"), 3, "the editor's text is its own")
	assert.NotContains(t, w.lines(), "app key-down KeyH")
	assert.Empty(t, w.after("app pointer-down"))
	click("175", "1")
	w.prints("app pointer-down ")
}
