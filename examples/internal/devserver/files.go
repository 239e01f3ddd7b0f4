package devserver

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// build returns every file but the page, by path.
func (s Site) build(ctx context.Context) (files map[string][]byte, err error) {
	files = make(map[string][]byte)
	if s.Extra != nil {
		if files, err = s.Extra(ctx); err != nil {
			return nil, err
		}
	}
	if files[s.Wasm], err = buildWasm(ctx, s.Package); err != nil {
		return nil, err
	}
	// The loader must be that of the toolchain which built the program.
	root, err := runGo(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	files["/wasm_exec.js"], err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return files, err
}

// handler serves the page and the files, and nothing else.
func handler(page []byte, files map[string][]byte) http.Handler {
	// Not mime.TypeByExtension, whose answers depend on the machine.
	types := map[string]string{".js": "text/javascript; charset=utf-8", ".wasm": "application/wasm"}
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", file("text/html; charset=utf-8", page))
	for name, content := range files {
		mux.Handle("GET "+name, file(types[path.Ext(name)], content))
	}
	return mux
}

func file(contentType string, content []byte) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.Header().Set("Cache-Control", "no-cache")
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
	}
}

func buildWasm(ctx context.Context, pkg string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "tactus-wasm")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	program := filepath.Join(dir, "program.wasm")
	if _, err := runGo(ctx, "build", "-buildvcs=false", "-o", program, pkg); err != nil {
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
