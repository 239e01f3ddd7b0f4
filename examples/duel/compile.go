package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// compilePage returns package page as WebAssembly, and the loader of the Go that
// compiled it, by file name.
func compilePage(ctx context.Context) (map[string][]byte, error) {
	dir, err := os.MkdirTemp("", "duel-page-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	wasm := filepath.Join(dir, "duel.wasm")
	if _, err := runGo(ctx, "build", "-buildvcs=false", "-ldflags=-s", "-o", wasm, "./page"); err != nil {
		return nil, err
	}
	root, err := runGo(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{}
	for _, path := range []string{wasm, filepath.Join(root, "lib", "wasm", "wasm_exec.js")} {
		if files[filepath.Base(path)], err = os.ReadFile(path); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// runGo runs where this file was compiled. After -trimpath that is unknown, and it runs
// in the working folder.
func runGo(ctx context.Context, args ...string) (string, error) {
	var complaints strings.Builder
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &complaints
	if _, file, _, _ := runtime.Caller(0); filepath.IsAbs(file) {
		cmd.Dir = filepath.Dir(file)
	}
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("compiling the page, which takes Go and the duel's source folder: %w\n%s", err, &complaints)
	}
	return strings.TrimSpace(string(out)), nil
}

// serveCompressed always sends gzip, which every browser that runs WebAssembly takes.
func serveCompressed(name string, content []byte) http.HandlerFunc {
	var gzipped bytes.Buffer
	writer := gzip.NewWriter(&gzipped)
	_, _ = writer.Write(content) // a Buffer takes everything
	_ = writer.Close()
	etag := fmt.Sprintf(`"%x"`, sha256.Sum256(content))
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		w.Header().Set("Cache-Control", "no-cache")
		w.Header().Set("ETag", etag)
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(gzipped.Bytes()))
	}
}
