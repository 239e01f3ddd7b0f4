package main

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestABadStartSaysWhy(t *testing.T) {
	taken := httptest.NewServer(nil)
	defer taken.Close()
	const free = "127.0.0.1:0"
	for want, o := range map[string]options{
		"a host and a port":      {addr: "8080", maxConnections: 2},
		"choose another address": {addr: taken.Listener.Addr().String(), maxConnections: 2},
		"2 or more":              {addr: free, maxConnections: 1},
		"such as stun:":          {addr: free, maxConnections: 2, STUN: "3478"},
	} {
		assert.ErrorContains(t, o.serve(t.Context()), want)
	}
}

func TestThePageGetsItsSettingsAndKeepsItsProgram(t *testing.T) {
	routes := options{addr: "private", RelayOnly: true}.routes(http.NotFoundHandler(), map[string][]byte{"duel.wasm": []byte("program")})
	get := func(path, etag string) *httptest.ResponseRecorder {
		response, request := httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil)
		request.Header.Set("If-None-Match", etag)
		routes.ServeHTTP(response, request)
		return response
	}
	assert.JSONEq(t, `{"STUN": "", "RelayOnly": true, "LoopbackOnly": false}`, get("/settings.json", "").Body.String())

	first := get("/duel.wasm", "")
	unpacked, err := gzip.NewReader(first.Body)
	require.NoError(t, err)
	program, err := io.ReadAll(unpacked)
	require.NoError(t, err)
	assert.Equal(t, "program", string(program))
	assert.Equal(t, "application/wasm", first.Header().Get("Content-Type"))
	assert.Equal(t, http.StatusNotModified, get("/duel.wasm", first.Header().Get("ETag")).Code)
}
