package devserver

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"
)

// contentTypes stands in for mime.TypeByExtension, whose answers depend on the machine.
var contentTypes = map[string]string{
	"": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8", ".wasm": "application/wasm",
}

// handler serves the files, by path, and nothing else.
func handler(files map[string][]byte) http.Handler {
	mux := http.NewServeMux()
	for name, content := range files {
		pattern := "GET " + name
		if name == "/" {
			pattern += "{$}"
		}
		mux.Handle(pattern, newFile(contentTypes[path.Ext(name)], content))
	}
	return mux
}

// file is served compressed. A browser keeps it, and asks only whether it has changed.
type file struct {
	contentType, hash string
	plain, zipped     []byte
}

func newFile(contentType string, content []byte) *file {
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	_, _ = w.Write(content) // a bytes.Buffer never fails
	_ = w.Close()
	return &file{contentType: contentType, hash: fmt.Sprintf("%.16x", sha256.Sum256(content)), plain: content, zipped: zipped.Bytes()}
}

func (f *file) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header, body, tag := w.Header(), f.plain, f.hash
	if acceptsGzip(r) {
		body, tag = f.zipped, tag+"-gzip"
		header.Set("Content-Encoding", "gzip")
		header.Set("Content-Length", strconv.Itoa(len(body)))
	}
	header.Set("Content-Type", f.contentType)
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", `"`+tag+`"`)
	header.Set("Vary", "Accept-Encoding")
	// A page counts the bytes that it has unpacked, so its progress bar needs this size.
	header.Set("Unpacked-Length", strconv.Itoa(len(f.plain)))
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

func acceptsGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		if name, weight, weighed := strings.Cut(strings.ReplaceAll(coding, " ", ""), ";q="); name == "gzip" {
			return !weighed || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}
