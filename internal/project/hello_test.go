//go:build unix

package project

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// buildHello returns the path of the README's program, stripped.
func buildHello(t *testing.T, goos, goarch string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "hello")
	build := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", binary, "./examples/hello")
	build.Dir, build.Env = root, append(os.Environ(), "GOOS="+goos, "GOARCH="+goarch)
	out, err := build.CombinedOutput()
	require.NoError(t, err, string(out))
	return binary
}

// The usual cause of a jump is code that reaches text/template, or reflect's Method, with
// which the linker keeps every exported method. -ldflags=-dumpdep shows who reaches what.
func TestTheFirstProgramStaysWithinItsSize(t *testing.T) {
	for target, budget := range map[string]int64{"linux/amd64": 4_000_000, "js/wasm": 6_600_000} {
		goos, goarch, _ := strings.Cut(target, "/")
		binary, err := os.Stat(buildHello(t, goos, goarch))
		require.NoError(t, err)
		t.Logf("%s: %d bytes of %d", target, binary.Size(), budget)
		assert.LessOrEqual(t, binary.Size(), budget, target)
	}
}

func TestTheFirstProgramIsShortAndHasOneImportOfOurs(t *testing.T) {
	assert.LessOrEqual(t, len(codeLines(sourceOf(t, "examples/hello"))), 22)
	ours := slices.DeleteFunc(imports(t, "./examples/hello")[0][1:], func(path string) bool { return !strings.HasPrefix(path, "tactus") })
	assert.Equal(t, []string{"tactus"}, ours)
}

func TestTheFirstProgramStopsCleanlyOnSIGTERM(t *testing.T) {
	hello := exec.CommandContext(t.Context(), buildHello(t, runtime.GOOS, runtime.GOARCH))
	out, err := hello.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, hello.Start())
	_, err = out.Read(make([]byte, 1))
	require.NoError(t, err)
	require.NoError(t, hello.Process.Signal(syscall.SIGTERM))
	assert.NoError(t, hello.Wait())
}
