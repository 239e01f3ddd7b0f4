package e2e

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTerminalRover(t *testing.T) {
	rover, replay := build(t, ".", "./examples/rover/terminal"), build(t, ".", "./examples/rover/replay")

	play := func(t *testing.T) *pane {
		t.Helper()
		p := inTmux(t, rover+" -keys= -record run >state")
		p.shows("Press UP to start")
		p.press("Up")
		p.until("the title to go", func() bool { return !strings.Contains(p.text(), "R O V E R") })
		p.press("Left", "Left", "Right")
		// The rover is elsewhere once the picture has changed many times.
		last, changes := "", 0
		p.until("the rover to move", func() bool {
			if now := p.text(); now != last {
				last, changes = now, changes+1
			}
			return changes > 20
		})
		p.press("p")
		p.shows("PAUSED")
		return p
	}
	replaysAlike := func(t *testing.T, p *pane) {
		t.Helper()
		var line string
		eventually(t, "the final state", func() bool {
			line, _ = p.file("state")
			return strings.HasSuffix(line, "\n")
		})
		var state struct {
			Screen           string
			Position, Facing struct{ X, Y float64 }
		}
		require.NoError(t, json.Unmarshal([]byte(line), &state), line)
		assert.Equal(t, "paused", state.Screen)
		assert.NotEqual(t, 290.0, state.Position.Y, "it never left the start")
		assert.NotZero(t, state.Facing.X, "it never turned")

		var notes bytes.Buffer
		cmd := exec.Command(replay, "run")
		cmd.Dir, cmd.Stderr = p.dir, &notes
		replayed, err := cmd.Output()
		require.NoError(t, err, notes.String())
		assert.Equal(t, line, string(replayed))
		assert.Empty(t, notes.String(), "the recording is whole")
	}

	t.Run("q quits, and the recording replays to the same state", func(t *testing.T) {
		p := play(t)
		p.press("q")
		p.exits(0)
		p.isRestored()
		replaysAlike(t, p)
	})

	t.Run("closing the terminal keeps the recording", func(t *testing.T) {
		p := play(t)
		p.tmux("kill-pane")
		replaysAlike(t, p)
	})

	t.Run("a terminal of one cell does no harm", func(t *testing.T) {
		p := inTmux(t, rover+" -keys= >state")
		p.shows("Press UP to start")
		p.tmux("resize-window", "-x", "1", "-y", "1")
		p.until("the new size", func() bool { return p.ask("#{pane_width}") == "1" })
		p.press("Up")
		p.tmux("resize-window", "-x", "120", "-y", "40")
		p.until("the game", func() bool {
			text := p.text()
			return strings.Contains(text, "BEST 0") && !strings.Contains(text, "R O V E R")
		})
		p.press("q")
		p.exits(0)
		assert.NotContains(t, p.text(), "panic")
	})
}

func TestTerminal(t *testing.T) {
	probe := terminalProbe(build(t, ".", "./hosts/terminal/testdata/probe"))
	t.Run("ways out", probe.testWaysOut)
	t.Run("input", probe.testInput)
	t.Run("text", probe.testText)
	t.Run("output", probe.testOutput)
	t.Run("no terminal", probe.testNoTerminal)
}

// terminalProbe is the path of the probe.
type terminalProbe string

// open runs the probe up to its first picture.
func (probe terminalProbe) open(t *testing.T) *pane {
	t.Helper()
	p := inTmux(t, string(probe))
	p.shows("stays text")
	require.Equal(t, takenOver, p.ask(screenFlags))
	require.NotEqual(t, p.modes, p.currentModes())
	return p
}

func (probe terminalProbe) testWaysOut(t *testing.T) {
	press := func(keys ...string) func(*pane) { return func(p *pane) { p.press(keys...) } }
	send := func(signal syscall.Signal) func(*pane) {
		return func(p *pane) {
			shown := regexp.MustCompile(`pid (\d+)\.`).FindStringSubmatch(p.text())
			require.NotNil(p.t, shown)
			pid, err := strconv.Atoi(shown[1])
			require.NoError(p.t, err)
			require.NoError(p.t, syscall.Kill(pid, signal))
		}
	}
	const clean = "the app is stopped"
	for _, way := range []struct {
		name   string
		leave  func(*pane)
		status int
		says   string
	}{
		{"a quit key", press("q"), 0, clean},
		{"Quit", press("x"), 0, clean},
		{"Ctrl-C", press("C-c"), 0, clean},
		{"SIGINT", send(syscall.SIGINT), 0, clean},
		{"SIGTERM", send(syscall.SIGTERM), 0, clean},
		{"SIGHUP", send(syscall.SIGHUP), 0, clean},
		{"Goexit", press("g"), 0, clean},
		{"a panic on another goroutine", press("p"), 2, "panic: on another goroutine"},
		{"log.Fatal", press("f"), 1, "fatal words"},
		{"SIGKILL", func(p *pane) { p.press("l"); p.shows("logged 1"); send(syscall.SIGKILL)(p) }, 137, "from log"},
	} {
		t.Run(way.name, func(t *testing.T) {
			p := probe.open(t)
			way.leave(p)
			p.isRestored()
			p.shows(way.says)
			// After a crash the prompt races with the restoring, and may go with the
			// other screen. So the shell is asked.
			p.write("echo \"ended with $?.\"\n")
			p.shows("ended with " + strconv.Itoa(way.status) + ".")
		})
	}

	t.Run("a second Ctrl-C ends a frame that hangs", func(t *testing.T) {
		p := probe.open(t)
		p.press("h")
		p.until("the hang", func() bool { _, ok := p.file("hanging"); return ok })
		p.press("C-c")
		p.isRestored()
		p.until("the prompt", func() bool {
			p.press("C-c")
			return p.status() >= 0
		})
		p.exits(130)
	})

	t.Run("a quit in the middle of a paste", func(t *testing.T) {
		p := probe.open(t)
		p.write(strings.Repeat("z", 2000) + "q" + strings.Repeat("z", 2000))
		p.exits(0)
		p.isRestored()
	})
}

func (probe terminalProbe) testInput(t *testing.T) {
	p := probe.open(t)
	p.shows("size 800x480")
	p.tmux("resize-window", "-x", "60", "-y", "20")
	p.shows("size 480x320")

	// With no client attached, the test writes the reports that tmux would pass on.
	p.write("\x1b[<0;11;6M")
	p.shows("pointer 84,88 buttons 1")
	p.write("\x1b[<32;21;6M")
	p.shows("pointer 164,88 buttons 1")
	p.write("\x1b[<0;21;6m")
	p.shows("pointer 164,88 buttons 0")

	p.write("\x1b[<2;1;1M")
	p.shows("pointer 4,8 buttons 2")
	p.write("\x1b[O")
	p.shows("unfocused 1")
	p.shows("buttons 0")
}

func (probe terminalProbe) testText(t *testing.T) {
	paste := func(p *pane, text string) {
		require.NoError(t, os.WriteFile(filepath.Join(p.dir, "paste"), []byte(text), 0o600))
		p.tmux("load-buffer", filepath.Join(p.dir, "paste"))
		p.tmux("paste-buffer", "-p", "-d")
	}
	p := probe.open(t)
	p.write("цÉ日")
	p.press("C-s")
	p.shows(`typed "цÉ日" forward 1, save 1`)

	paste(p, "q\tw\nx")
	p.shows(`typed "цÉ日q\tw\nx" forward 1`)
	paste(p, strings.Repeat("q", 300_000))
	p.shows("dropped 1")
	p.write("w")
	p.shows(`\nxw" forward 2`)
	paste(p, "a\xff\xc3b\ue0a0")          // invalid UTF-8, and an icon from a font's private range
	p.tmux("send-keys", "-H", "c3", "77") // half a character, and then w
	p.shows("\\nxwa\uFFFD\uFFFDb\\ue0a0\uFFFDw\" forward 3, save 1, dropped 3")

	p.write("\u0e34") // a Thai vowel, which has a key of its own and is a combining mark
	p.shows("w\u0e34\" forward 3")

	p.write("\x1b[1089;5u") // Ctrl-C on a Russian layout, in the kitty protocol
	p.exits(0)
	p.isRestored()
}

func (probe terminalProbe) testOutput(t *testing.T) {
	t.Run("escape sequences stay text", func(t *testing.T) {
		p := probe.open(t)
		p.shows("\uFFFD]2;hijacked\uFFFD\uFFFD[2J\uFFFD2J stays text")
		assert.NotContains(t, p.ask("#{pane_title}"), "hijacked")
		assert.Contains(t, p.text(), "pid ", "the screen was not cleared")
	})

	t.Run("logs and a callback's panic wait for the end", func(t *testing.T) {
		lines := []string{"in a callback", "from log", "from a handler", "from stdout"}
		p := probe.open(t)
		p.press("c", "l")
		p.shows("logged 1")
		for _, line := range lines {
			assert.NotContains(t, p.text(), line)
		}
		p.press("q")
		p.exits(0)
		p.isRestored()
		for _, line := range lines {
			assert.Contains(t, p.text(), line)
		}
	})
}

func (probe terminalProbe) testNoTerminal(t *testing.T) {
	for term, advice := range map[string]string{"xterm": "ssh -t", "": "with TERM naming its kind", "no-such-kind": `TERM is "no-such-kind"`} {
		cmd := exec.Command(string(probe))
		cmd.Env = append(cmd.Environ(), "TERM="+term)
		cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // away from the test's own terminal
		output, err := cmd.CombinedOutput()
		require.EqualError(t, err, "exit status 1", "%s", output)
		assert.Contains(t, string(output), "tactus: no usable terminal")
		assert.Contains(t, string(output), advice)
		assert.NotContains(t, string(output), "\x1b")
	}
}
