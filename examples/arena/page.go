package main

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"
)

//go:generate go run . -compile-page web

//go:embed web
var webFiles embed.FS

// The page's compiled files: package client, and the loader of the Go that compiled it.
const wasmFile, loaderFile = "client.wasm", "wasm_exec.js"

// page serves the files in web. Where the source and Go are at hand, as under go run,
// it compiles the page's WebAssembly at the first request, so that the page has the
// server's own rules. Elsewhere it serves what go generate left in web.
type page struct {
	files    fs.FS
	compiled func() (map[string]asset, error)
}

type asset struct {
	gzipped []byte
	etag    string
}

// newPage gives up on compiling when ctx ends.
func newPage(ctx context.Context, log *slog.Logger) *page {
	files, _ := fs.Sub(webFiles, "web") // fails only for a malformed name
	return &page{files, sync.OnceValues(func() (map[string]asset, error) {
		assets, err := loadCompiled(ctx, files, log)
		if err != nil {
			log.Error("the page cannot be played", "err", err)
		}
		return assets, err
	})}
}

func (p *page) route(mux *http.ServeMux) {
	mux.Handle("GET /", http.FileServerFS(p.files))
	mux.HandleFunc("GET /"+wasmFile, p.serveCompiled)
	mux.HandleFunc("GET /"+loaderFile, p.serveCompiled)
}

func (p *page) serveCompiled(w http.ResponseWriter, r *http.Request) {
	const slowestDownload = 2 * time.Minute
	deadlines := http.NewResponseController(w)
	_ = deadlines.SetWriteDeadline(time.Time{}) // a first compilation can outlast requestTimeout
	assets, err := p.compiled()
	_ = deadlines.SetWriteDeadline(time.Now().Add(slowestDownload))
	if err != nil {
		http.Error(w, "the server has no compiled page; its log says why", http.StatusInternalServerError)
		return
	}
	name := path.Base(r.URL.Path)
	w.Header().Set("Content-Encoding", "gzip") // every browser that runs WebAssembly takes it
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", assets[name].etag)
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(assets[name].gzipped))
}

func loadCompiled(ctx context.Context, from fs.FS, log *slog.Logger) (map[string]asset, error) {
	if source, ok := findSource(); ok {
		log.Info("compiling the page", "source", source)
		dir, err := os.MkdirTemp("", "arena-page-")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
		if err := compilePage(ctx, source, dir); err != nil {
			return nil, err
		}
		from = os.DirFS(dir)
	}
	assets := map[string]asset{}
	for _, name := range []string{wasmFile, loaderFile} {
		content, err := fs.ReadFile(from, name)
		if err != nil {
			return nil, fmt.Errorf("%w; run the server in its source folder, or go generate before go build", err)
		}
		var gzipped bytes.Buffer
		writer := gzip.NewWriter(&gzipped)
		_, _ = writer.Write(content) // a Buffer takes everything
		_ = writer.Close()
		assets[name] = asset{gzipped.Bytes(), fmt.Sprintf(`"%x"`, sha256.Sum256(content))}
	}
	return assets, nil
}

// findSource looks where this file was compiled. After -trimpath that is unknown, and
// it looks in the working folder.
func findSource() (dir string, ok bool) {
	dir = "."
	if _, file, _, _ := runtime.Caller(0); filepath.IsAbs(file) {
		dir = filepath.Dir(file)
	}
	_, noSource := os.Stat(filepath.Join(dir, "client", "wasm"))
	_, noGo := exec.LookPath("go")
	return dir, errors.Join(noSource, noGo) == nil
}

// compilePage writes the compiled files into dir.
func compilePage(ctx context.Context, source, dir string) error {
	run := func(args ...string) (string, error) {
		var complaints strings.Builder
		cmd := exec.CommandContext(ctx, "go", args...)
		cmd.Dir, cmd.Env, cmd.Stderr = source, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), &complaints
		out, err := cmd.Output()
		if err != nil {
			return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &complaints)
		}
		return strings.TrimSpace(string(out)), nil
	}
	if _, err := run("build", "-buildvcs=false", "-ldflags=-s", "-o", filepath.Join(dir, wasmFile), "./client/wasm"); err != nil {
		return err
	}
	root, err := run("env", "GOROOT")
	if err != nil {
		return err
	}
	loader, err := os.ReadFile(filepath.Join(root, "lib", "wasm", loaderFile))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, loaderFile), loader, 0o644)
}
