package e2e

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEbiten(t *testing.T) {
	probe := ebitenProbe(build(t, "hosts/ebiten", "./testdata/probe", "CGO_ENABLED=0"))
	t.Run("input", probe.testInput)
	t.Run("typing", probe.testTyping)
	t.Run("rest", probe.testRest)
	t.Run("an existing game", probe.testGame)
	t.Run("sound", probe.testSound)
	t.Run("ways out", probe.testWaysOut)
	t.Run("a player's app shows its recording, and quits", probe.testPlayer)
}

// ebitenProbe is the path of the probe.
type ebitenProbe string

// startEbiten runs a program with sound devices of its own, never the machine's.
func startEbiten(t *testing.T, alsa, title, program string, args ...string) *window {
	t.Helper()
	d := startDesktop(t)
	config := filepath.Join(d.dir, "alsa.conf")
	require.NoError(t, os.WriteFile(config, []byte(alsa), 0o600))
	cmd := d.command(program, args...)
	cmd.Env = append(cmd.Env, "ALSA_CONFIG_PATH="+config, "PULSE_SERVER=unix:"+filepath.Join(d.dir, "no-pulse"),
		"XMODIFIERS=@im=local", "LC_ALL=C.UTF-8") // Xlib's own input method
	return d.start(cmd, title)
}

func (probe ebitenProbe) open(t *testing.T, args ...string) *window {
	t.Helper()
	w := startEbiten(t, "", "probe", string(probe), args...)
	w.showsGreen(probePixels)
	return w
}

// hold presses keys until the program has printed line.
func (w *window) hold(keys, line string) {
	w.t.Helper()
	w.xdotool("keydown", keys)
	w.prints(line)
	w.xdotool("keyup", keys)
}

// sleeps waits until the program uses no CPU at all.
func (w *window) sleeps() {
	w.t.Helper()
	settled(w.t, "the CPU time", func() string {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", w.cmd.Process.Pid))
		require.NoError(w.t, err)
		const userTime = 13 // and then the system time
		return strings.Join(strings.Fields(string(stat))[userTime:userTime+2], " ")
	})
}

// keepsCounting waits until the answer to a question has grown by far more than asking would cause.
func (w *window) keepsCounting(question string) {
	w.t.Helper()
	count := func() int {
		n, err := strconv.Atoi(w.ask(question))
		require.NoError(w.t, err)
		return n
	}
	eventually(w.t, "more "+question, func() bool {
		before := count()
		time.Sleep(time.Second)
		return count() > before+25
	})
}

func (probe ebitenProbe) testInput(t *testing.T) {
	w := probe.open(t)
	w.prints("resize 320 200 0")
	w.xdotool("keydown", "ctrl", "key", "s")
	w.prints("saved")
	w.sleeps()
	w.xdotool("keyup", "ctrl")
	w.prints("key-up ControlLeft")
	w.sleeps()
	w.xdotool("key", "--delay", "0", "q")
	w.prints("key-up KeyQ")
	w.hold("shift+a", "text A")
	w.prints("key-up ShiftLeft")
	onDisplay(t, w.display, "setxkbmap", "ru")
	w.hold("25", "text ц") // the place of W
	w.prints("key-up KeyW")
	assert.Equal(t, []string{"ControlLeft", "KeyS", "KeyQ", "ShiftLeft", "KeyA", "KeyW"}, w.after("key-down "))
	assert.NotContains(t, w.after("text "), "s")

	w.xdotool("mousemove", "--window", w.id, "100", "50", "mousedown", "3")
	w.prints("pointer-down 100 50 2")
	w.xdotool("mouseup", "3", "click", "5")
	w.prints("wheel 0 100 0")
	w.xdotool("click", "7")
	w.prints("wheel 100 0 0")
	w.xdotool("windowsize", w.id, "400", "300")
	w.prints("resize 400 300 0")
	w.showsGreen(400 * 300)

	w.xdotool("keydown", "Up")
	w.prints("key-down ArrowUp")
	w.open(string(probe), "probe") // which takes the focus
	w.prints("key-up ArrowUp")
	assert.Empty(t, w.after("reasons"))
}

func (probe ebitenProbe) testTyping(t *testing.T) {
	w := probe.open(t)
	onDisplay(t, w.display, "setxkbmap", "de")
	w.xdotool("keydown", "108") // AltGr
	w.prints("key-down AltRight")
	w.hold("24", "text @") // the place of Q
	w.xdotool("keyup", "108")
	assert.Less(t, slices.Index(w.lines(), "key-up AltRight"), slices.Index(w.lines(), "key-down KeyQ"), "or Alt+Q would fire")

	w.hold("F2", "key-down F2") // which sets typing
	w.sleeps()
	w.xdotool("key", "--delay", "0", "a", "b", "21", "e", "c") // 21 is a dead acute accent
	eventually(t, "each character, once", func() bool { return strings.Join(w.after("text "), "") == "@abéc" })
	w.xdotool("keydown", "BackSpace")
	eventually(t, "auto-repeat", func() bool { return len(w.after("key-down Backspace")) > 3 })
	w.xdotool("keyup", "BackSpace")
	w.sleeps()
}

func (probe ebitenProbe) testRest(t *testing.T) {
	t.Run("a sleep ends with a key, a post or a deadline", func(t *testing.T) {
		w := probe.open(t)
		w.sleeps()
		w.hold("f", "key-down KeyF")
		w.sleeps()
		w.tell("timer")
		w.prints("rang")
	})

	t.Run("a pause keeps its picture through a resize, and minimising is one", func(t *testing.T) {
		w := probe.open(t)
		w.tell("hold")
		w.xdotool("windowminimize", w.id)
		w.prints("reasons [background]")
		w.sleeps()
		w.tell("pause")
		w.prints("reasons [background devtools]")
		w.activate()
		w.prints("reasons [devtools]")
		paused := w.frames()
		w.showsGreen(probePixels)
		w.xdotool("windowsize", w.id, "640", "500")
		eventually(t, "the picture at twice its size, but for a soft edge", func() bool {
			green := w.colours()[probeGreen]
			return green >= 638*398 && green <= 640*400
		})
		assert.Equal(t, paused, w.frames())
	})

	t.Run("RunHidden runs on while minimised", func(t *testing.T) {
		w := probe.open(t, "-hidden")
		w.tell("hold")
		w.xdotool("windowminimize", "--sync", w.id)
		w.keepsCounting("frames")
		assert.Empty(t, w.after("reasons"))
	})

	t.Run("without vsync, ticks come by deadline", func(t *testing.T) {
		w := probe.open(t)
		w.tell("hold")
		eventually(t, "about one tick for each frame", func() bool {
			time.Sleep(500 * time.Millisecond)
			var ticks, frames int
			_, err := fmt.Sscan(w.ask("ticks"), &ticks, &frames)
			require.NoError(t, err)
			return frames > 5 && ticks <= frames+frames/10
		})
	})
}

func (probe ebitenProbe) testGame(t *testing.T) {
	w := startEbiten(t, "", "probe", string(probe), "-game")
	w.showsGreen(probePixels - 4) // a callback draws one of the game's pixels over it
	w.prints("resize 160 100 0")
	w.sleeps()

	w.xdotool("keydown", "f")
	w.prints("just pressed 60 true")
	w.prints("first drawn after 1") // the sleep is not made up for
	w.keepsCounting("frames")
	w.xdotool("keyup", "f")
	w.sleeps()
	assert.Len(t, w.after("just pressed"), 1)

	w.tell("hold")
	w.xdotool("windowminimize", "--sync", w.id)
	w.keepsCounting("updates")
	w.tell("pause")
	w.prints("reasons [devtools]")
	assert.Equal(t, w.ask("updates"), w.ask("updates"), "it is paused, though each question wakes Ebitengine")
	w.activate()
	w.requestClose() // which it must hear of in a pause too
	w.prints("the app is stopped the game's own error")
}

func (probe ebitenProbe) testSound(t *testing.T) {
	t.Run("with no device the app runs on", func(t *testing.T) {
		w := probe.open(t)
		w.tell("beep")
		eventually(t, "the report", func() bool { return strings.Contains(strings.Join(w.lines(), "\n"), "runs in silence") })
		w.hold("f", "key-down KeyF")
	})

	// The null device takes sound as fast as it comes, so silence must not reach the file.
	const recorder = `pcm.default { type file; slave.pcm { type null }; file "|tr -d '\\000' >heard" }`
	for name, args := range map[string][]string{"a tone is heard": nil, "the game's audio context is shared": {"-audio"}} {
		t.Run(name, func(t *testing.T) {
			w := startEbiten(t, recorder, "probe", string(probe), args...)
			heard := func() int64 {
				file, err := os.Stat(filepath.Join(w.dir, "heard"))
				if err != nil { // the device is not open yet
					return 0
				}
				return file.Size()
			}
			w.ask("frames")
			require.Zero(t, heard())
			w.tell("beep")
			eventually(t, "the tone", func() bool { return heard() > 10_000 })
			assert.Less(t, heard(), int64(50_000), "the tone lasts 0.1 s")
			if args == nil {
				w.sleeps()
			}
			for _, silence := range []string{"stop", "mute"} {
				before := heard()
				w.tell("loop")
				eventually(t, "the loop", func() bool { return heard() > before+100_000 })
				w.tell(silence)
				settled(t, "the sound after "+silence, heard)
			}
		})
	}
}

func (probe ebitenProbe) testWaysOut(t *testing.T) {
	interrupt := func(w *window) { require.NoError(w.t, w.cmd.Process.Signal(syscall.SIGINT)) }
	for name, leave := range map[string]func(*window){
		"Quit":               func(w *window) { w.tell("quit") },
		"SIGINT":             interrupt,
		"closing the window": func(w *window) { w.requestClose() },
		"SIGINT while Ebitengine waits for the focus": func(w *window) {
			w.tell("stop when unfocused")
			w.prints("posted stop when unfocused")
			w.xdotool("windowminimize", "--sync", w.id)
			interrupt(w)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := probe.open(t)
			w.sleeps()
			leave(w)
			w.endsCleanly()
			assert.Equal(t, []string{"stopped <nil>"}, w.after("the app is "))
		})
	}

	t.Run("the game of NewGame stops its app", func(t *testing.T) {
		w := probe.open(t, "-embed")
		w.sleeps()
		w.hold("f", "key-down KeyF")
		w.tell("quit")
		w.endsCleanly()
		assert.Equal(t, []string{"stopped <nil>"}, w.after("the app is "))
	})
}

func (probe ebitenProbe) testPlayer(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "probe.rec")
	live := probe.open(t, "-record", recording)
	live.hold("f", "key-down KeyF")
	live.prints("key-up KeyF")
	live.hold("g", "key-down KeyG")
	live.requestClose()
	live.endsCleanly()

	output, err := live.command(string(probe), "-play", recording).CombinedOutput()
	require.NoError(t, err, "%s", output)
	assert.Regexp(t, `(?s)key-down KeyF.*key-up KeyF.*key-down KeyG.*the app is stopped <nil>`, string(output))
}

func TestEbitenRoverReplaysExactly(t *testing.T) {
	recording := filepath.Join(t.TempDir(), "rover.replay")
	w := startEbiten(t, "", "Rover", build(t, "hosts/ebiten", "./example", "CGO_ENABLED=0"), "-record", recording)
	w.xdotool("windowsize", w.id, "480", "270") // since it is drawn in software
	picture := func() uint32 { return crc32.ChecksumIEEE(w.pixels()) }
	eventually(t, "a picture", func() bool { return len(w.colours()) > 500 })
	w.xdotool("keydown", "Up", "keydown", "Left")
	for last, changes := picture(), 0; changes < 20; changes++ {
		eventually(t, "the game to move", func() bool { return picture() != last })
		last = picture()
	}
	w.xdotool("keyup", "Up", "keyup", "Left", "key", "p")
	settled(t, "the picture", picture) // only a run can be paused, and only a pause stands still
	w.requestClose()
	w.endsCleanly()

	replayed, err := exec.Command(build(t, ".", "./examples/rover/replay"), recording).Output()
	require.NoError(t, err)
	assert.Contains(t, w.lines(), strings.TrimSpace(string(replayed)))
	var state struct{ Position, Facing struct{ X, Y float64 } }
	require.NoError(t, json.Unmarshal(replayed, &state))
	assert.NotZero(t, state.Facing.X, "the keys turned it")
	assert.NotEqual(t, 320.0, state.Position.X, "and moved it")
}
