package main

import (
	"bytes"
	"context"
	_ "embed"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

const wasmPackage = "github.com/tactus/tactus/examples/rover/web"

//go:embed index.html
var page []byte

// buildSite returns a handler of the page, the game and Go's loader, and of
// nothing else.
func buildSite(ctx context.Context) (http.Handler, error) {
	wasm, err := buildWasm(ctx)
	if err != nil {
		return nil, err
	}
	// The loader must be that of the toolchain which built the game.
	root, err := runGo(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	loader, err := os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return nil, err
	}

	site := http.NewServeMux()
	site.Handle("GET /{$}", file("text/html; charset=utf-8", page))
	site.Handle("GET /wasm_exec.js", file("text/javascript; charset=utf-8", loader))
	site.Handle("GET /rover.wasm", file("application/wasm", wasm))
	return site, nil
}

func file(contentType string, content []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("Cache-Control", "no-cache")
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	}
}

func buildWasm(ctx context.Context) ([]byte, error) {
	dir, err := os.MkdirTemp("", "rover")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "rover.wasm")
	if _, err := runGo(ctx, "build", "-buildvcs=false", "-o", path, wasmPackage); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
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
