package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// pane is a shell in a tmux server of the test's own.
type pane struct {
	t      *testing.T
	dir    string // the shell's working directory
	socket string
	modes  string // the terminal's, before any program ran
}

var prompt = regexp.MustCompile(`\[status (\d+)\]`)

// inTmux types a command line into the shell of a new 100×30 terminal.
func inTmux(t *testing.T, command string) *pane {
	t.Helper()
	// Not t.TempDir, whose path can be too long for a socket.
	dir, err := os.MkdirTemp("", "tmux")
	require.NoError(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	p := &pane{t: t, dir: dir, socket: filepath.Join(dir, "socket")}

	server := exec.Command(need(t, "tmux"), "-S", p.socket, "-f", os.DevNull, "-u", "-D")
	server.Env = append(server.Environ(), "LC_ALL=C.UTF-8")
	launch(t, server)
	eventually(t, "the tmux server", func() bool { return p.command("show-options", "-s").Run() == nil })
	p.tmux("new-session", "-d", "-x", "100", "-y", "30", "-c", dir, "env", "ENV=", "PS1=[status $?] ", "sh", "-i")
	p.shows("[status 0]")
	p.modes = p.currentModes()
	p.write(command + "\n")
	return p
}

// command is a client that never starts a server, which the test could not end.
func (p *pane) command(args ...string) *exec.Cmd {
	return exec.Command("tmux", append([]string{"-S", p.socket, "-N", "-u"}, args...)...)
}

func (p *pane) tmux(args ...string) string {
	p.t.Helper()
	output, err := p.command(args...).CombinedOutput()
	require.NoError(p.t, err, "tmux %q: %s", args, output)
	return strings.TrimSpace(string(output))
}

// press sends keys by tmux's names, and write sends bytes as they are.
func (p *pane) press(keys ...string) { p.t.Helper(); p.tmux(append([]string{"send-keys"}, keys...)...) }
func (p *pane) write(text string)    { p.t.Helper(); p.tmux("send-keys", "-l", text) }

func (p *pane) ask(format string) string {
	p.t.Helper()
	return p.tmux("display-message", "-p", format)
}

// text is the screen and its history, with wrapped lines joined.
func (p *pane) text() string { p.t.Helper(); return p.tmux("capture-pane", "-p", "-J", "-S", "-") }

func (p *pane) until(what string, cond func() bool) {
	p.t.Helper()
	met := false
	defer func() {
		if !met {
			screen, _ := p.command("capture-pane", "-p").Output()
			p.t.Logf("the screen:\n%s", screen)
		}
	}()
	eventually(p.t, what, cond)
	met = true
}

func (p *pane) shows(text string) {
	p.t.Helper()
	p.until(strconv.Quote(text), func() bool { return strings.Contains(p.text(), text) })
}

// status is the command's exit status, or -1 before the shell's next prompt.
func (p *pane) status() int {
	p.t.Helper()
	prompts := prompt.FindAllStringSubmatch(p.text(), -1)
	if len(prompts) < 2 {
		return -1
	}
	status, err := strconv.Atoi(prompts[1][1])
	require.NoError(p.t, err)
	return status
}

func (p *pane) exits(status int) {
	p.t.Helper()
	p.until("the prompt", func() bool { return p.status() >= 0 })
	require.Equal(p.t, status, p.status(), p.text())
}

func (p *pane) currentModes() string {
	p.t.Helper()
	modes, err := exec.Command(need(p.t, "stty"), "-g", "-F", p.ask("#{pane_tty}")).CombinedOutput()
	require.NoError(p.t, err, "%s", modes)
	return string(modes)
}

const (
	screenFlags = "alternate #{alternate_on}, mouse #{mouse_any_flag}, keypad #{keypad_cursor_flag}, cursor #{cursor_flag}"
	takenOver   = "alternate 1, mouse 1, keypad 1, cursor 0"
	givenBack   = "alternate 0, mouse 0, keypad 0, cursor 1"
)

func (p *pane) isRestored() {
	p.t.Helper()
	p.until("the terminal as it was", func() bool { return p.ask(screenFlags) == givenBack && p.currentModes() == p.modes })
}

// file returns what a file in the working directory holds, and whether it exists.
func (p *pane) file(name string) (string, bool) {
	content, err := os.ReadFile(filepath.Join(p.dir, name))
	return string(content), err == nil
}
