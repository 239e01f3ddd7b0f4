//go:build !js

package netplay_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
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

// freeAddresses returns addresses on which nothing listened a moment ago.
func freeAddresses(t *testing.T, n int) (addresses []string) {
	t.Helper()
	for range n {
		udp, err := netplay.ListenUDP("127.0.0.1:0")
		require.NoError(t, err)
		defer func() { assert.NoError(t, udp.Close()) }()
		addresses = append(addresses, udp.Addr())
	}
	return addresses
}

func TestOverUDPOpensAMatchAndSaysGoodbyeAtStop(t *testing.T) {
	players := freeAddresses(t, 2)
	p := gather(t, 2, 1, netplay.Link{}, func(p *plan) {
		p.config.Send, p.config.Timeout = nil, time.Hour
		netplay.OverUDP(p.me, 42, players...)(&p.config)
	})
	until := func(done func() bool) {
		for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
			require.True(t, time.Now().Before(deadline))
			p.frames(1)
		}
	}
	until(func() bool { return p.machines[0].Stats().Confirmed > 20 })
	assert.Equal(t, uint64(42), p.machines[0].world().Seed)
	p.machines[1].stop(t)
	until(func() bool { return len(p.machines[0].leavers) == 1 })

	udp, err := netplay.ListenUDP(players[1])
	require.NoError(t, err, "the port is free again")
	assert.NoError(t, udp.Close())
}

func TestOverUDPRefusesAWrongListOfPlayers(t *testing.T) {
	own := freeAddresses(t, 1)[0]
	for want, edit := range map[string]func(*netplay.Config){
		"one address for each of the game's 2 Players": netplay.OverUDP(0, 1, own),
		"is player 2":             netplay.OverUDP(2, 1, own, own),
		"no address for player 1": netplay.OverUDP(0, 1, own, ""),
		"names no machine":        netplay.OverUDP(0, 1, own, ":7001"),
	} {
		a, err := tactus.New(tactus.Config{Plugins: []app.Plugin{Online}, Settings: []app.Setting{Online.Configure(edit)}})
		require.NoError(t, err)
		assert.ErrorContains(t, a.Start(t.Context()), want)
	}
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
