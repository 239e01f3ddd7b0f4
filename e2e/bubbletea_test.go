package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// openWithPid runs a command in tmux until it shows text, and returns its process id.
func openWithPid(t *testing.T, command, text string) (*pane, int) {
	t.Helper()
	p := inTmux(t, "sh -c 'echo $$ >pid; exec "+command+"'")
	p.shows(text)
	require.Equal(t, "1 1", p.ask("#{alternate_on} #{mouse_any_flag}"))
	written, _ := p.file("pid")
	pid, err := strconv.Atoi(strings.TrimSpace(written))
	require.NoError(t, err)
	return p, pid
}

// switchesOf returns how often each of a process's threads has left the CPU.
func switchesOf(t *testing.T, pid int) (counts []string) {
	t.Helper()
	threads, err := filepath.Glob(filepath.Join("/proc", strconv.Itoa(pid), "task/*/status"))
	require.NoError(t, err)
	for _, thread := range threads {
		status, err := os.ReadFile(thread)
		require.NoError(t, err)
		counts = append(counts, regexp.MustCompile(`ctxt_switches:\s*\d+`).FindAllString(string(status), -1)...)
	}
	require.NotEmpty(t, counts)
	return counts
}

// panickingViewer builds the viewer with a panic in place of opening its panel.
func panickingViewer(t *testing.T) string {
	t.Helper()
	original, err := filepath.Abs("../hosts/bubbletea/example/viewer.go")
	require.NoError(t, err)
	source, err := os.ReadFile(original)
	require.NoError(t, err)
	require.Contains(t, string(source), "v.togglePanel()")

	dir := t.TempDir()
	changed, overlay := filepath.Join(dir, "viewer.go"), filepath.Join(dir, "overlay.json")
	require.NoError(t, os.WriteFile(changed, []byte(strings.Replace(string(source), "v.togglePanel()", `panic("on purpose")`, 1)), 0o600))
	replacements, err := json.Marshal(map[string]map[string]string{"Replace": {original: changed}})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(overlay, replacements, 0o600))
	return build(t, "hosts/bubbletea", "./example", withGoFlag(t, "-overlay="+overlay))
}

func TestBubbleTeaViewer(t *testing.T) {
	viewer := build(t, "hosts/bubbletea", "./example")

	t.Run("it filters, rests and restores the terminal", func(t *testing.T) {
		p, pid := openWithPid(t, viewer, "200,000 of 200,000")
		p.write("CHARGE card")
		p.press("Tab")
		p.shows("❯ CHARGE card")
		p.shows("Matches through the file")
		p.until("a second with no wake-up", func() bool {
			before := strings.Join(switchesOf(t, pid), " ")
			time.Sleep(time.Second)
			return before == strings.Join(switchesOf(t, pid), " ")
		})
		assert.Regexp(t, ` \d,\d\d\d of 200,000`, p.text())
		assert.Equal(t, 26, len(regexp.MustCompile(`(?m)^.{8}[\d:.]+ ERROR \w+ +charge card`).FindAllString(p.text(), -1)), p.text())
		assert.NotContains(t, p.text(), "Found", "the toast has faded")

		p.press("C-c")
		p.exits(0)
		p.isRestored()
	})

	t.Run("a hostile file stays text", func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "hostile.log")
		text := "\x1b]2;hijacked\a\x1b[2J\xff stays text\r\n" + strings.Repeat("x", 10<<20) + "needle\r\n"
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		p, pid := openWithPid(t, viewer+" "+path, "␛]2;hijacked␇␛[2J\uFFFD stays text")
		assert.NotContains(t, p.ask("#{pane_title}"), "hijacked")
		p.write("needle")
		p.shows("1 of 2")
		p.shows("xxxneedle")

		require.NoError(t, syscall.Kill(pid, syscall.SIGINT))
		p.exits(0)
		p.isRestored()
	})

	t.Run("it shows the address of an inspector, which names Update and View", func(t *testing.T) {
		p, _ := openWithPid(t, viewer+" -inspect 127.0.0.1:0", "Inspector: http://")
		url := regexp.MustCompile(`http://\S+`).FindString(p.text())
		p.press("Tab")
		eventually(t, "the names in a trace", func() bool {
			trace := fetch(t, url+"&get=trace", nil).body
			return strings.Contains(trace, `"name":"Update"`) && strings.Contains(trace, `"name":"View"`)
		})
		p.press("C-c")
		p.exits(0)
	})

	t.Run("a panic restores the terminal", func(t *testing.T) {
		p, _ := openWithPid(t, panickingViewer(t), "200,000 of 200,000")
		p.press("Tab")
		p.exits(1)
		p.isRestored()
		assert.Contains(t, p.text(), "on purpose")
	})

	t.Run("with no terminal or no file it says so", func(t *testing.T) {
		assert.Contains(t, failsWithoutTerminal(t, viewer), "not a terminal; run the viewer in one")
		assert.Contains(t, failsWithoutTerminal(t, viewer, "gone\x1b.log"), "gone␛.log: no such file")
	})
}

func failsWithoutTerminal(t *testing.T, program string, args ...string) (output string) {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // away from the test's own terminal
	written, err := cmd.CombinedOutput()
	require.EqualError(t, err, "exit status 1", "%s", written)
	assert.NotContains(t, string(written), "\x1b")
	return string(written)
}

func TestBubbleTeaHost(t *testing.T) {
	probe := build(t, "hosts/bubbletea", "./testdata/probe")

	for _, way := range []struct {
		name, key string
		signal    syscall.Signal
		status    int
		says      string
	}{
		{name: "Quit", key: "x"},
		{name: "tea.Quit from a frame", key: "s"},
		{name: "SIGTERM", signal: syscall.SIGTERM},
		{name: "SIGINT", signal: syscall.SIGINT, status: 1, says: "interrupted"},
		{name: "a panic in Update", key: "u", status: 1, says: "in Update"},
		{name: "a panic in View", key: "v", status: 1, says: "in View"},
	} {
		t.Run(way.name, func(t *testing.T) {
			p, pid := openWithPid(t, probe, "ready")
			if way.key != "" {
				p.press(way.key)
			} else {
				require.NoError(t, syscall.Kill(pid, way.signal))
			}
			p.exits(way.status)
			p.isRestored()
			assert.Contains(t, p.text(), "the app is stopped")
			assert.Contains(t, p.text(), way.says)
		})
	}

	t.Run("frames go on after a callback's panic and another process", func(t *testing.T) {
		p, _ := openWithPid(t, probe, "ready")
		p.press("c")
		p.shows("survived")
		assert.NotContains(t, p.text(), "in a callback")
		p.press("e")
		p.shows("editing")
		p.press("Enter")
		p.shows("a frame after the editor")
		p.press("x")
		p.exits(0)
		p.isRestored()
		assert.Contains(t, p.text(), "in a callback", "the log is shown at the end")
	})

	t.Run("no terminal", func(t *testing.T) {
		assert.Regexp(t, "tactus: no usable terminal: .*ssh -t", failsWithoutTerminal(t, probe))
	})
}
