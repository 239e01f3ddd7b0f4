//go:build !js

package webrtc

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	pion "github.com/pion/webrtc/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/transports/webrtc/rooms"
)

// patience is how long a test waits for something that should come at once.
const patience = 30 * time.Second

func serve(t *testing.T) (*rooms.Server, Config) {
	t.Helper()
	server := &rooms.Server{}
	site := httptest.NewServer(server)
	t.Cleanup(site.Close)
	t.Cleanup(server.Close)
	return server, Config{Server: site.URL, Room: "test", LoopbackOnly: true}
}

// player is a Conn, and what it has heard.
type player struct {
	*Conn
	heard sync.Map // of "from:text"
}

// gather joins a peer for each config, and returns them by player number.
func gather(t *testing.T, configs ...Config) []*player {
	t.Helper()
	players := make([]*player, len(configs))
	var joining sync.WaitGroup
	for _, cfg := range configs {
		cfg.Players = len(configs)
		joining.Go(func() {
			conn, err := Join(t.Context(), cfg)
			if !assert.NoError(t, err) {
				return
			}
			t.Cleanup(func() { assert.NoError(t, conn.Close()) })
			p := &player{Conn: conn}
			conn.Listen(func(from int, packet []byte) error {
				p.heard.Store(fmt.Sprintf("%d:%s", from, packet), true)
				return nil
			})
			players[conn.Me()] = p
		})
	}
	joining.Wait()
	require.NotContains(t, players, (*player)(nil))
	return players
}

// chat has all players send text to each other, until all have heard it from all
// and the paths are as wanted.
func chat(t *testing.T, players []*player, text string, direct bool) {
	t.Helper()
	require.Eventually(t, func() bool {
		done := true
		for _, p := range players {
			for _, other := range players {
				if p != other {
					p.Send(other.Me(), []byte(text))
					_, heard := p.heard.Load(fmt.Sprintf("%d:%s", other.Me(), text))
					done = done && heard && p.IsDirect(other.Me()) == direct
				}
			}
		}
		return done
	}, patience, 10*time.Millisecond, text)
}

func TestPeersFindADirectPathThatOutlastsTheServer(t *testing.T) {
	for _, count := range []int{2, 4} {
		server, cfg := serve(t)
		players := gather(t, []Config{cfg, cfg, cfg, cfg}[:count]...)
		assert.Equal(t, players[0].Seed(), players[count-1].Seed())
		chat(t, players, "hello", true)

		channel := players[0].peers[1].channel
		assert.False(t, channel.Ordered())
		assert.Equal(t, new(uint16(0)), channel.MaxRetransmits())

		server.Close()
		for _, p := range players {
			<-p.relay.Done()
		}
		chat(t, players, "still here", true)
	}
}

func TestTheRelayCarriesAMatchWithNoDirectPath(t *testing.T) {
	_, cfg := serve(t)
	shy := cfg
	shy.RelayOnly = true
	chat(t, gather(t, cfg, shy), "hello", false)
}

func TestTheRelayTakesOverWhenOneDirectionFallsSilent(t *testing.T) {
	_, cfg := serve(t)
	players := gather(t, cfg, cfg)
	chat(t, players, "hello", true)

	deafened := players[1].peers[0]
	deafened.channel.OnMessage(func(pion.DataChannelMessage) {})
	chat(t, players, "are you there?", false)
	deafened.channel.OnMessage(func(m pion.DataChannelMessage) { deafened.receive(m.Data) })
	chat(t, players, "back again", true)
}

func TestNoOutsideServerIsKnownByDefault(t *testing.T) {
	_, cfg := serve(t)
	assert.Empty(t, gather(t, cfg, cfg)[0].peers[1].connection.GetConfiguration().ICEServers)
}

func TestLoopbackOnlyRefusesOtherCandidates(t *testing.T) {
	for address, want := range map[string]bool{"127.0.0.1": true, "::1": true, "192.0.2.1": false, "a.local": false} {
		candidate := pion.ICECandidateInit{Candidate: "candidate:1 1 udp 1 " + address + " 9 typ host"}
		assert.Equal(t, want, (&peer{loopbackOnly: true}).allows(candidate), address)
		assert.True(t, (&peer{}).allows(candidate), address)
	}
}

func TestCloseSendsTheGoodbye(t *testing.T) {
	_, cfg := serve(t)
	cfg.RelayOnly = true
	players := gather(t, cfg, cfg)
	for _, nobody := range []int{-1, 0, 2} {
		players[0].Send(nobody, []byte("lost"))
	}
	players[0].Send(1, make([]byte, 1<<20))
	goodbye := []byte("goodbye")
	players[0].Send(1, goodbye)
	clear(goodbye)
	require.NoError(t, players[0].Close())
	players[0].Send(1, []byte("too late"))
	assert.Eventually(t, func() bool {
		_, heard := players[1].heard.Load("0:goodbye")
		return heard
	}, patience, time.Millisecond)
}

func TestJoinSaysWhyItFails(t *testing.T) {
	_, cfg := serve(t)
	gather(t, cfg, cfg)
	_, err := Join(t.Context(), cfg)
	require.ErrorIs(t, err, ErrRoomFull)

	page := httptest.NewServer(http.NotFoundHandler())
	defer page.Close()
	for want, cfg := range map[string]Config{
		"must be a URL":           {Server: "rooms", Room: "a"},
		"cannot reach the server": {Server: page.URL, Room: "a"},
		"a room's name must be":   {Server: cfg.Server, Room: "a b"},
		"2 to 4 players":          {Server: cfg.Server, Room: "a", Players: 5},
	} {
		_, err := Join(t.Context(), cfg)
		assert.ErrorContains(t, err, want)
	}

	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	cfg.Room = "alone"
	_, err = Join(ctx, cfg)
	assert.ErrorIs(t, err, context.DeadlineExceeded)
}

func TestAWrongICEServerFailsTheJoin(t *testing.T) {
	_, cfg := serve(t)
	cfg.ICEServers = []pion.ICEServer{{URLs: []string{"not a URL"}}}
	var joining sync.WaitGroup
	for range 2 {
		joining.Go(func() {
			_, err := Join(t.Context(), cfg)
			assert.ErrorContains(t, err, "check Config.ICEServers")
		})
	}
	joining.Wait()
}
