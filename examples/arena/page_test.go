package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestThePageIsCompiledFromTheSource(t *testing.T) {
	t.Parallel()
	s, _ := serve(t, "")
	status, wasm := s.get("/" + wasmFile)
	assert.Equal(t, http.StatusOK, status)
	assert.True(t, strings.HasPrefix(wasm, "\x00asm"))
	_, loader := s.get("/" + loaderFile)
	assert.Contains(t, loader, "globalThis.Go")
	assert.Equal(t, 1, strings.Count(s.log.String(), "compiling the page"))
}

func TestWithoutGoThePageIsWhatWasGenerated(t *testing.T) {
	t.Setenv("PATH", "")
	log := slog.New(slog.DiscardHandler)
	_, err := loadCompiled(t.Context(), fstest.MapFS{}, log)
	require.ErrorContains(t, err, "go generate before go build")

	assets, err := loadCompiled(t.Context(), fstest.MapFS{wasmFile: {Data: []byte("generated")}, loaderFile: {}}, log)
	require.NoError(t, err)
	reader, err := gzip.NewReader(bytes.NewReader(assets[wasmFile].gzipped))
	require.NoError(t, err)
	content, err := io.ReadAll(reader)
	require.NoError(t, err)
	assert.Equal(t, "generated", string(content))
}
