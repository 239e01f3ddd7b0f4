package e2e

import (
	"hash/crc32"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestGio(t *testing.T) {
	probe := gioProbe(build(t, "hosts/gio", "./testdata/probe"))
	t.Run("input", probe.testInput)
	t.Run("rest", probe.testRest)
	t.Run("ways out", probe.testWaysOut)
}

// gioProbe is the path of the probe.
type gioProbe string

const probeGreen, probePixels = 0x008000, 320 * 200

// open runs the probe on a desktop of its own, up to its first picture.
func (probe gioProbe) open(t *testing.T) *window {
	t.Helper()
	w := startDesktop(t).open(string(probe), "probe")
	w.showsGreen(probePixels)
	return w
}

func (w *window) showsGreen(pixels int) {
	w.t.Helper()
	eventually(w.t, "the probe's picture", func() bool { return w.colours()[probeGreen] == pixels })
}

// frames asks the probe how many frames it has run, without waking it.
func (w *window) frames() string {
	w.t.Helper()
	asked := len(w.after("frames "))
	w.tell("frames")
	eventually(w.t, "the count of frames", func() bool { return len(w.after("frames ")) > asked })
	return w.after("frames ")[asked]
}

// settled waits until a value stays as it is for many frames' time, and returns it.
func settled[T comparable](t *testing.T, what string, read func() T) (value T) {
	t.Helper()
	eventually(t, what+" to stay as it is", func() bool {
		value = read()
		time.Sleep(500 * time.Millisecond)
		return read() == value
	})
	return value
}

func (probe gioProbe) testInput(t *testing.T) {
	t.Run("a held key is one press", func(t *testing.T) {
		w := probe.open(t)
		w.xdotool("keydown", "f")
		w.prints("stroke 20") // all but the first are auto-repeat
		assert.Empty(t, w.after("released"))
		w.xdotool("keyup", "f")
		w.prints("released")
		assert.Len(t, w.after("pressed"), 1)

		w.xdotool("key", "f")
		eventually(t, "a second press and release", func() bool { return len(w.after("pressed")) == 2 && len(w.after("released")) == 2 })
	})

	t.Run("losing the focus releases a key, and does not pause", func(t *testing.T) {
		w := probe.open(t)
		w.xdotool("keydown", "f")
		w.prints("pressed")
		w.open(string(probe), "probe")
		w.prints("released")
		assert.Empty(t, w.after("reasons"))
	})

	t.Run("the size and the pointer arrive in pixels", func(t *testing.T) {
		w := probe.open(t)
		w.prints("size 320 200")
		w.xdotool("mousemove", "--window", w.id, "100", "50", "click", "3")
		w.prints("click 100 50 2")
		w.xdotool("windowsize", w.id, "1", "1")
		w.prints("size 1 1")
		w.xdotool("windowsize", w.id, "400", "300")
		w.prints("size 400 300")
		w.showsGreen(400 * 300)
	})
}

func (probe gioProbe) testRest(t *testing.T) {
	t.Run("a sleeping app runs no frames until a key or a post", func(t *testing.T) {
		w := probe.open(t)
		asleep := settled(t, "the count of frames", w.frames)
		w.xdotool("key", "f")
		w.prints("released")
		assert.NotEqual(t, asleep, settled(t, "the count of frames", w.frames))
		w.tell("hello")
		w.prints("posted hello")
		w.showsGreen(probePixels)
	})

	t.Run("a minimised window is in the background", func(t *testing.T) {
		w := probe.open(t)
		w.xdotool("keydown", "f")
		w.prints("pressed")
		w.xdotool("windowminimize", w.id)
		w.prints("reasons [background]")
		w.xdotool("keyup", "f") // which the window never hears
		paused := w.frames()
		w.tell("hello")
		w.prints("posted hello")
		assert.Equal(t, paused, w.frames())

		w.activate()
		w.prints("reasons []")
		w.prints("released")
		w.showsGreen(probePixels)
	})
}

func (probe gioProbe) testWaysOut(t *testing.T) {
	minimise := func(w *window) {
		w.xdotool("windowminimize", w.id)
		w.prints("reasons [background]")
	}
	for name, leave := range map[string]func(*window){
		"Quit":                   func(w *window) { w.tell("quit") },
		"cancel":                 func(w *window) { w.tell("cancel") },
		"closing the window":     func(w *window) { w.requestClose() },
		"Quit while minimised":   func(w *window) { minimise(w); w.tell("quit") },
		"cancel while minimised": func(w *window) { minimise(w); w.tell("cancel") },
	} {
		t.Run(name, func(t *testing.T) {
			w := probe.open(t)
			settled(t, "the count of frames", w.frames)
			leave(w)
			w.endsCleanly()
			assert.Equal(t, []string{"stopped"}, w.after("the app is "))
		})
	}

	t.Run("no display is an error", func(t *testing.T) {
		nowhere := desktop{t: t, dir: t.TempDir()}
		output, err := nowhere.command(string(probe)).CombinedOutput()
		require.EqualError(t, err, "exit status 1", "%s", output)
		assert.Contains(t, string(output), "tactus: cannot show a window")
		assert.Contains(t, string(output), "the app is stopped")
	})
}

func TestGioRover(t *testing.T) {
	w := startDesktop(t).open(build(t, "hosts/gio", "./example"), "Rover")
	picture := func() uint32 { return crc32.ChecksumIEEE(w.pixels()) }
	moves := func(what string) {
		last, changes := picture(), 0
		eventually(t, what+" to move", func() bool {
			if now := picture(); now != last {
				last, changes = now, changes+1
			}
			return changes > 5
		})
	}
	eventually(t, "a picture", func() bool { return len(w.colours()) > 500 })
	moves("the title")

	// Only a run can be paused, and only a pause stands still.
	w.xdotool("keydown", "Up")
	moves("the game")
	w.xdotool("keyup", "Up", "key", "p")
	settled(t, "the picture", picture)
	w.xdotool("key", "p")
	moves("the game")

	require.NoError(t, w.cmd.Process.Signal(syscall.SIGINT))
	w.endsCleanly()
	assert.NotContains(t, strings.Join(w.lines(), "\n"), "panic")
}
