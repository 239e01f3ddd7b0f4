package main

import (
	"context"
	"log/slog"
	"net"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/examples/arena/protocol"
)

type writerFunc func([]byte)

func (f writerFunc) Write(p []byte) (int, error) { f(p); return len(p), nil }

func TestAStartThatIsCancelledInTheServersHookFreesThePort(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cfg := newSite(t).config("")
	cfg.Logger = slog.New(slog.NewTextHandler(writerFunc(func(line []byte) {
		if strings.Contains(string(line), "msg=listening") {
			cancel()
		}
	}), nil))
	a, err := tactus.New(cfg)
	require.NoError(t, err)
	require.ErrorIs(t, a.Start(ctx), context.Canceled)

	listener, err := net.ListenTCP("tcp", app.Require(a, serverPlugin).addr)
	require.NoError(t, err)
	assert.NoError(t, listener.Close())
}

func TestAResultAfterHalfALineGetsALineOfItsOwn(t *testing.T) {
	const half = `{"type":"result","ro`
	s := startStepped(t, "")
	require.NoError(t, os.WriteFile(s.results, []byte(half), 0o600))
	s.abandon("first")
	s.abandon("second")
	text, err := os.ReadFile(s.results)
	require.NoError(t, err)
	lines := strings.Split(string(text), "\n")
	require.Len(t, lines, 4)
	assert.Equal(t, half, lines[0])
	assert.Equal(t, "first", decode[protocol.Result](t, []byte(lines[1])).Room)
}
