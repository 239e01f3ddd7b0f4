package e2e

import (
	"bufio"
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// patience is how long a test waits for anything. Only a failing test waits
// that long, so it can be far above the stalls of a busy machine.
const patience = 60 * time.Second

// need returns the path of a program. A missing one fails the test, because a
// skipped test would look like a passing one in CI.
func need(t *testing.T, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	require.NoError(t, err, "the end-to-end tests need %s; .ci/run lists the packages", program)
	return path
}

// eventually waits until cond is true. It calls cond on the test's goroutine,
// so cond may use require.
func eventually(t *testing.T, what string, cond func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !cond(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up after %v waiting for: %s", patience, what)
		}
	}
}

// build compiles the package pkg of the module in dir, which is relative to
// the repository's root, and returns the program's path. env holds additions
// to the environment, such as GOOS=js.
func build(t *testing.T, dir, pkg string, env ...string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "program")
	cmd := exec.Command(need(t, "go"), "build", "-buildvcs=false", "-o", path, pkg)
	cmd.Dir = filepath.Join("..", dir)
	cmd.Env = append(cmd.Environ(), env...)
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "building %s in %s:\n%s", pkg, dir, output)
	return path
}

// precompile fills the build cache for a server that compiles pkg as it starts,
// which on a cold cache can take longer than a test waits.
func precompile(t *testing.T, pkg string) {
	t.Helper()
	build(t, ".", pkg, "GOOS=js", "GOARCH=wasm", withGoFlag(t, "-tags=tactus_noservices"))
}

// withGoFlag returns a setting of GOFLAGS that keeps those in force, or the build cache would be of no use.
func withGoFlag(t *testing.T, flag string) string {
	t.Helper()
	return "GOFLAGS=" + goEnv(t, "GOFLAGS") + " " + flag
}

func goEnv(t *testing.T, name string) string {
	t.Helper()
	value, err := exec.Command(need(t, "go"), "env", name).Output()
	require.NoError(t, err)
	return strings.TrimSpace(string(value))
}

// process is a program that a test started and that ends with the test.
type process struct {
	cmd    *exec.Cmd
	exited chan struct{}
	err    error // what Wait returned; set once exited is closed
}

// launch starts cmd, and ends it in cleanup unless it has exited by then.
func launch(t *testing.T, cmd *exec.Cmd) *process {
	t.Helper()
	// A child that inherited the program's output must not hold up Wait.
	cmd.WaitDelay = 5 * time.Second
	require.NoError(t, cmd.Start())
	p := &process{cmd: cmd, exited: make(chan struct{})}
	go func() {
		p.err = cmd.Wait()
		close(p.exited)
	}()
	t.Cleanup(p.end)
	return p
}

// end asks first, so that a server can remove its socket.
func (p *process) end() {
	_ = p.cmd.Process.Signal(syscall.SIGTERM) // fails if it has exited already
	select {
	case <-p.exited:
	case <-time.After(5 * time.Second):
		_ = p.cmd.Process.Kill()
		<-p.exited
	}
}

// startXvfb starts a private 1280×720 X server and returns its name, such as
// ":1". If hz is above 0, the server reports that refresh rate.
func startXvfb(t *testing.T, hz float64, flags ...string) (display string) {
	t.Helper()
	number, numberSink, err := os.Pipe()
	require.NoError(t, err)
	defer func() { _ = number.Close() }()

	// The server picks a free display and writes its number once it is ready.
	var complaints bytes.Buffer
	cmd := exec.Command(need(t, "Xvfb"), "-displayfd", "3", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset")
	cmd.Args = append(cmd.Args, flags...)
	cmd.ExtraFiles = []*os.File{numberSink}
	cmd.Stderr = &complaints
	server := launch(t, cmd)
	require.NoError(t, numberSink.Close())
	require.NoError(t, number.SetReadDeadline(time.Now().Add(patience)))
	line, err := bufio.NewReader(number).ReadString('\n')
	if err != nil {
		server.end()
		t.Fatalf("Xvfb did not start: %v\n%s", err, &complaints)
	}
	display = ":" + strings.TrimSpace(line)

	if hz > 0 {
		// 1400×750 pixels with the blanking: 1.05 MHz of pixel clock per Hz.
		pixelClock := strconv.FormatFloat(1.05*hz, 'f', 3, 64)
		onDisplay(t, display, "xrandr", "--newmode", "test", pixelClock, "1280", "1300", "1340", "1400", "720", "725", "730", "750")
		onDisplay(t, display, "xrandr", "--addmode", "screen", "test")
		onDisplay(t, display, "xrandr", "--output", "screen", "--mode", "test")
	}
	return display
}

// onDisplay runs an X client to its end.
func onDisplay(t *testing.T, display, program string, args ...string) {
	t.Helper()
	cmd := exec.Command(need(t, program), args...)
	cmd.Env = append(cmd.Environ(), "DISPLAY="+display)
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s %s:\n%s", program, strings.Join(args, " "), output)
}
