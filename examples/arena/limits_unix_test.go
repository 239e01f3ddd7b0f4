//go:build unix

package main

import (
	"io"
	"net/http"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPlayersPastTheLimitOnOpenFilesGet503(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	self, err := os.Executable()
	require.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -n 128 && exec "$0" -addr 127.0.0.1:0`, self)
	cmd.Env, cmd.Stderr = append(os.Environ(), asCommand+"=1", "TACTUS_RESULTS_FILE="+s.results, "TACTUS_SERVER_CLIENT_TIMEOUT=1m"), &s.log
	require.NoError(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() })
	s.awaitListening()
	assert.Contains(t, s.log.String(), "raise it with ulimit -n")

	// Like a browser, this client would keep each connection for the next request.
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 1000}, Timeout: patience}
	defer client.CloseIdleConnections()
	var (
		mu       sync.Mutex
		statuses = map[int]int{}
		players  sync.WaitGroup
	)
	for range 150 {
		players.Go(func() {
			if page, err := client.Get("http://" + s.addr); assert.NoError(t, err) {
				_, _ = io.Copy(io.Discard, page.Body)
				_ = page.Body.Close()
			}
			conn, response, err := websocket.Dial(t.Context(), "ws://"+s.addr+"/ws", &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // Dial closes it
			if err == nil {
				t.Cleanup(func() { _ = conn.CloseNow() })
			}
			if assert.NotNil(t, response, err) {
				mu.Lock()
				defer mu.Unlock()
				statuses[response.StatusCode]++
			}
		})
	}
	players.Wait()
	assert.Equal(t, map[int]int{http.StatusSwitchingProtocols: 128 - spareFiles, http.StatusServiceUnavailable: 22 + spareFiles}, statuses)
	s.awaitStatus("/livez", http.StatusOK)
}
