//go:build !js

package netplay_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/netplay"
)

func listen(t *testing.T) *netplay.UDP {
	t.Helper()
	udp, err := netplay.ListenUDP("127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, udp.Close()) })
	return udp
}

func TestAMatchOverUDP(t *testing.T) {
	sockets := []*netplay.UDP{listen(t), listen(t), listen(t)}
	p := gather(t, 3, 1, netplay.Link{}, func(p *plan) { p.quitAt, p.config.Send, p.config.Timeout = 120, sockets[p.me].Send, time.Hour })
	for _, m := range p.machines {
		require.NoError(t, sockets[m.me].Connect(m.Receive, sockets[0].Addr(), sockets[1].Addr(), sockets[2].Addr()))
	}
	for deadline, tapped := time.Now().Add(time.Minute), [3]bool{}; !p.machines[0].stopped || !p.machines[1].stopped || !p.machines[2].stopped; {
		require.True(t, time.Now().Before(deadline), "the match never ends")
		for _, m := range p.machines {
			if !tapped[m.me] && m.Stats().Step > uint64(20*m.me) {
				tapped[m.me] = true
				m.tap()
			}
		}
		p.frames(1)
		time.Sleep(time.Millisecond)
	}
	assert.Equal(t, []any{uint64(120), []int{1, 1, 1}}, []any{p.machines[0].world().Steps, p.machines[0].world().Presses})
	assert.Equal(t, []world{p.machines[0].world(), p.machines[0].world()}, []world{p.machines[1].world(), p.machines[2].world()})
}

func TestUDPHearsOnlyItsPlayers(t *testing.T) {
	me, friend, stranger := listen(t), listen(t), listen(t)
	heard, ignore := make(chan string, 2), func(int, []byte) error { return nil }
	require.NoError(t, me.Connect(func(_ int, packet []byte) error { heard <- string(packet); return nil }, "", friend.Addr()))
	require.NoError(t, stranger.Connect(ignore, me.Addr()))
	require.NoError(t, friend.Connect(ignore, me.Addr()))
	stranger.Send(0, []byte("stranger"))
	friend.Send(0, []byte("friend"))
	assert.Equal(t, "friend", <-heard)

	assert.ErrorContains(t, me.Connect(ignore, "", "127.0.0.1"), `player 1's address "127.0.0.1"; give host:port`)
	assert.ErrorContains(t, me.Connect(ignore, "", ":7000"), "names no machine")
	assert.ErrorContains(t, me.Connect(ignore, friend.Addr(), friend.Addr()), "players 0 and 1 both have")
	_, err := netplay.ListenUDP(me.Addr())
	assert.ErrorContains(t, err, "cannot open the match's socket")
}
