package devserver

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

var (
	//go:embed loader.js
	loaderScript []byte
	//go:embed loader.css
	loaderStyle []byte
)

// build returns every file of the site, by path.
func (s Site) build(ctx context.Context) (files map[string][]byte, err error) {
	files = map[string][]byte{"/": s.Page, "/loader.js": loaderScript, "/loader.css": loaderStyle}
	maps.Copy(files, s.Files)
	if s.Extra != nil {
		extra, err := s.Extra(ctx)
		if err != nil {
			return nil, err
		}
		maps.Copy(files, extra)
	}
	if files[s.Wasm], err = buildWasm(ctx, s.Package); err != nil {
		return nil, err
	}
	// This script must be that of the toolchain which built the program.
	root, err := runGo(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	files["/wasm_exec.js"], err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return files, err
}

func buildWasm(ctx context.Context, pkg string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "tactus-wasm")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	program := filepath.Join(dir, "program.wasm")
	if _, err := runGo(ctx, "build", "-buildvcs=false", "-ldflags=-s", "-tags=tactus_noservices", "-o", program, pkg); err != nil {
		return nil, err
	}
	return os.ReadFile(program)
}

// runGo runs the go command for the browser's platform, and returns its output.
func runGo(ctx context.Context, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Env, cmd.Stderr = sourceDir(), append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w; run this in the tactus repository, with go on the PATH\n%s", args[0], err, &stderr)
	}
	return strings.TrimSpace(string(out)), nil
}

// sourceDir is where this file was compiled, or, if that is gone, empty for the
// working directory.
func sourceDir() string {
	_, source, _, _ := runtime.Caller(0)
	if _, err := os.Stat(source); err != nil {
		return ""
	}
	return filepath.Dir(source)
}
