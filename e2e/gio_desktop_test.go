package e2e

import (
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// desktop is a private X server with a window manager.
type desktop struct {
	t            *testing.T
	dir, display string
}

func startDesktop(t *testing.T) *desktop {
	t.Helper()
	d := &desktop{t: t, dir: t.TempDir()}
	d.display = startXvfb(t, 0, "-fbdir", d.dir, "-nocursor")
	manager := d.command(need(t, "openbox"), "--sm-disable", "--startup", "touch ready")
	manager.Env = append(manager.Env, "HOME="+d.dir) // where it runs that command
	launch(t, manager)
	eventually(t, "the window manager", func() bool {
		_, err := os.Stat(filepath.Join(d.dir, "ready"))
		return err == nil
	})
	return d
}

// command keeps a program from the user's own desktop and settings.
func (d *desktop) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = d.dir
	cmd.Env = append(cmd.Environ(), "DISPLAY="+d.display, "WAYLAND_DISPLAY=none", "XDG_RUNTIME_DIR="+d.dir,
		"XDG_CONFIG_HOME="+d.dir, "DBUS_SESSION_BUS_ADDRESS=unix:path="+filepath.Join(d.dir, "no-bus"))
	return cmd
}

func (d *desktop) xdotool(args ...string) {
	d.t.Helper()
	onDisplay(d.t, d.display, "xdotool", args...)
}

// query is for what xdotool answers with a failure when there is none.
func (d *desktop) query(args ...string) []string {
	d.t.Helper()
	output, _ := d.command(need(d.t, "xdotool"), args...).Output()
	return strings.Fields(string(output))
}

// pixels returns the screen, four bytes to a pixel, from the server's XWD file.
func (d *desktop) pixels() []byte {
	d.t.Helper()
	dump, err := os.ReadFile(filepath.Join(d.dir, "Xvfb_screen0"))
	require.NoError(d.t, err)
	const colourCountAt, colourSize = 76, 12
	return dump[binary.BigEndian.Uint32(dump)+colourSize*binary.BigEndian.Uint32(dump[colourCountAt:]):]
}

// colours counts the screen's pixels by their 0xRRGGBB.
func (d *desktop) colours() map[uint32]int {
	d.t.Helper()
	counts := make(map[uint32]int)
	for pixel := range slices.Chunk(d.pixels(), 4) {
		counts[binary.LittleEndian.Uint32(pixel)&0xffffff]++
	}
	return counts
}

// window is a program on the desktop, with its standard input and its output.
type window struct {
	*desktop
	*process

	id, log string
	stdin   io.Writer
	corner  *image.Point // on the screen, once a picture has asked
}

// open runs a program until its window has the focus.
func (d *desktop) open(program, title string) *window {
	d.t.Helper()
	return d.start(d.command(program), title)
}

func (w *window) activate() {
	w.t.Helper()
	w.xdotool("windowactivate", w.id)
	eventually(w.t, "the focus", func() bool { return slices.Contains(w.query("getwindowfocus"), w.id) })
}

func (w *window) lines() []string {
	w.t.Helper()
	text, err := os.ReadFile(w.log)
	require.NoError(w.t, err)
	lines := strings.Split(string(text), "\n")
	return lines[:len(lines)-1] // the last is empty, or not yet whole
}

// after returns the rest of each line that begins with prefix.
func (w *window) after(prefix string) (rests []string) {
	w.t.Helper()
	for _, line := range w.lines() {
		if rest, ok := strings.CutPrefix(line, prefix); ok {
			rests = append(rests, rest)
		}
	}
	return rests
}

func (w *window) prints(line string) {
	w.t.Helper()
	eventually(w.t, strconv.Quote(line), func() bool { return slices.Contains(w.lines(), line) })
}

func (w *window) tell(line string) {
	w.t.Helper()
	_, err := fmt.Fprintln(w.stdin, line)
	require.NoError(w.t, err)
}

func (w *window) hasExited() bool {
	select {
	case <-w.exited:
		return true
	default:
		return false
	}
}

func (w *window) endsCleanly() {
	w.t.Helper()
	eventually(w.t, "the program's end", w.hasExited)
	require.NoError(w.t, w.err)
}
