package devserver

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var program = bytes.Repeat([]byte("wasm"), 1000)

func get(content []byte, encodings, tag string) *httptest.ResponseRecorder {
	request, response := httptest.NewRequest(http.MethodGet, "/a.wasm", nil), httptest.NewRecorder()
	request.Header.Set("Accept-Encoding", encodings)
	request.Header.Set("If-None-Match", tag)
	handler(map[string][]byte{"/a.wasm": content}).ServeHTTP(response, request)
	return response
}

func TestAFileIsCompressedForThoseWhoAcceptThat(t *testing.T) {
	for _, encodings := range []string{"gzip", "br, gzip; q=0.5"} {
		response := get(program, encodings, "")
		assert.Equal(t, "4000", response.Header().Get("Unpacked-Length"))
		assert.Less(t, response.Body.Len(), 100)
		unzipped, err := gzip.NewReader(response.Body)
		require.NoError(t, err)
		content, err := io.ReadAll(unzipped)
		require.NoError(t, err)
		assert.Equal(t, program, content)
	}
	for _, encodings := range []string{"", "br", "gzip;q=0", "gzip;q=0.00"} {
		assert.Equal(t, program, get(program, encodings, "").Body.Bytes(), encodings)
	}
}

func TestAFileIsSentAgainOnlyIfItHasChanged(t *testing.T) {
	tag := get(program, "gzip", "").Header().Get("ETag")
	assert.Equal(t, http.StatusNotModified, get(program, "gzip", tag).Code)
	assert.Equal(t, http.StatusOK, get(program[4:], "gzip", tag).Code)
	assert.Equal(t, http.StatusOK, get(program, "", tag).Code)
}
