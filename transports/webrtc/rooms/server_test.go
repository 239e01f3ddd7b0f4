//go:build !js

package rooms

import (
	"context"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/transports/webrtc/internal/wire"
)

type site struct {
	*Server
	t   *testing.T
	ctx context.Context
	url string
}

func serve(t *testing.T, server *Server) *site {
	t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	listener := httptest.NewServer(server)
	t.Cleanup(cancel)
	t.Cleanup(listener.Close)
	s := &site{server, t, ctx, listener.URL}
	t.Cleanup(func() {
		s.await(0)
		assert.Eventually(t, func() bool { return s.count(func() int { return len(s.rooms) }) == 0 }, patience, time.Millisecond)
	})
	return s
}

func (s *site) count(read func() int) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return read()
}

func (s *site) await(members int) {
	s.t.Helper()
	require.Eventually(s.t, func() bool { return s.count(func() int { return len(s.members) }) == members }, 3*patience, time.Millisecond)
}

func (s *site) dial(query string) *websocket.Conn {
	s.t.Helper()
	conn, _, err := websocket.Dial(s.ctx, s.url+"?"+query, &websocket.DialOptions{Subprotocols: []string{wire.Protocol}}) //nolint:bodyclose // Dial closes it
	require.NoError(s.t, err)
	s.t.Cleanup(func() { _ = conn.CloseNow() })
	return conn
}

// pair fills room a, and returns its players by number.
func (s *site) pair() (players [2]*websocket.Conn) {
	s.t.Helper()
	for _, conn := range []*websocket.Conn{s.dial("players=2&room=a"), s.dial("players=2&room=a")} {
		start := s.read(conn)
		require.Equal(s.t, wire.Start, start[0])
		players[start[1]] = conn
	}
	return players
}

func (s *site) read(conn *websocket.Conn) []byte {
	s.t.Helper()
	_, message, err := conn.Read(s.ctx)
	require.NoError(s.t, err)
	return message
}

func (s *site) write(conn *websocket.Conn, message []byte) {
	_ = conn.Write(s.ctx, websocket.MessageBinary, message) // a refusal shows in the next read
}

func (s *site) requireClosed(conn *websocket.Conn, words string) {
	s.t.Helper()
	_, _, err := conn.Read(s.ctx)
	require.ErrorContains(s.t, err, words)
}

func (s *site) requireRefused(conn *websocket.Conn, words string) {
	s.t.Helper()
	refusal := s.read(conn)
	require.Equal(s.t, wire.Refusal, refusal[0])
	require.Contains(s.t, string(refusal), words)
	s.requireClosed(conn, words)
}

func TestMessagesArriveWithTheirSendersNumber(t *testing.T) {
	s := serve(t, &Server{})
	players := s.pair()
	for _, kind := range []byte{wire.Signal, wire.Packet} {
		s.write(players[0], wire.Message(kind, 1, []byte("hi")))
		assert.Equal(t, wire.Message(kind, 0, []byte("hi")), s.read(players[1]))
	}
}

func TestAPlaceIsFreedByWhoeverLeaves(t *testing.T) {
	s := serve(t, &Server{})
	impatient := s.dial("players=2&room=a")
	s.await(1)
	require.NoError(t, impatient.CloseNow())
	s.await(0)

	first := s.pair()
	s.requireRefused(s.dial("players=2&room=a"), "the room is full")
	require.NoError(t, first[1].CloseNow())
	s.await(1)
	s.pair()
	require.NoError(t, first[0].CloseNow())
	s.await(2)
	s.requireRefused(s.dial("players=2&room=a"), "the room is full")
}

func TestTheServerHasLimits(t *testing.T) {
	s := serve(t, &Server{MaxConnections: 1})
	first := s.dial("players=2&room=a")
	s.await(1)
	s.requireRefused(s.dial("players=3&room=a"), "the room is for 2 players, not 3")
	s.requireRefused(s.dial("players=2&room=b"), "the server is full")
	s.Close()
	s.requireRefused(first, "shutting down")
	s.requireRefused(s.dial("players=2&room=b"), "shutting down")

	s = serve(t, &Server{MaxWait: time.Millisecond})
	s.requireRefused(s.dial("players=2&room=a"), "did not come in time")
}

func TestStrangersAreRefused(t *testing.T) {
	s := serve(t, &Server{})
	old, _, err := websocket.Dial(s.ctx, s.url+"?players=2&room=a", nil) //nolint:bodyclose // Dial closes it
	require.NoError(t, err)
	s.requireRefused(old, "another version")

	_, response, err := websocket.Dial(s.ctx, s.url, &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"https://strangers.test"}}}) //nolint:bodyclose // Dial closes it
	require.Error(t, err)
	assert.Equal(t, http.StatusForbidden, response.StatusCode)
}

func TestABadMessageEndsItsConnection(t *testing.T) {
	for name, message := range map[string][]byte{
		"empty":        {},
		"to itself":    {wire.Packet, 0},
		"to nobody":    {wire.Packet, 2},
		"a fake start": {wire.Start, 1},
		"a big packet": wire.Message(wire.Packet, 1, make([]byte, wire.MaxPacket+1)),
		"a big signal": wire.Message(wire.Signal, 1, make([]byte, wire.MaxSignal+1)),
	} {
		t.Run(name, func(t *testing.T) {
			s := serve(t, &Server{})
			players := s.pair()
			s.write(players[0], message)
			s.requireClosed(players[0], "close frame")
			s.await(1)
		})
	}
}

func TestSignalsAreCounted(t *testing.T) {
	s := serve(t, &Server{})
	players := s.pair()
	for range maxSignals {
		s.write(players[0], []byte{wire.Signal, 1})
		s.read(players[1])
	}
	s.write(players[0], []byte{wire.Signal, 1})
	s.requireClosed(players[0], "too many signals")
}

func TestPacketsOverTheRateAreDropped(t *testing.T) {
	s := serve(t, &Server{})
	players := s.pair()
	began := time.Now()
	for range 500 {
		s.write(players[0], wire.Message(wire.Packet, 1, make([]byte, wire.MaxPacket)))
	}
	s.write(players[0], []byte{wire.Signal, 1})
	relayed := 0.0
	for s.read(players[1])[0] == wire.Packet {
		relayed += wire.MaxPacket
	}
	assert.Greater(t, relayed, 1.0*relayRate)
	assert.LessOrEqual(t, relayed, (2+time.Since(began).Seconds())*relayRate)
}
