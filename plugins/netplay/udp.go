package netplay

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
)

// UDP carries a match's packets between machines that can reach each other's addresses.
// It hears only the addresses that it is given. It does not encrypt, and whoever can
// forge one of those addresses can play as that player.
type UDP struct {
	conn    *net.UDPConn
	route   atomic.Pointer[route]
	reading sync.WaitGroup
}

type route struct {
	players []netip.AddrPort
	receive func(from int, packet []byte) error
}

// OverUDP edits a [Config] so that a match over UDP begins with the app. players holds the
// host:port of each player, in the same order on every machine, and this one listens on
// players[me], which may also be a bare ":7000". Stop closes the socket. Safe from any goroutine.
func OverUDP(me int, seed uint64, players ...string) func(*Config) {
	players = slices.Clone(players)
	open := func(m *Match) (transport, error) {
		if len(players) != m.players || me >= len(players) {
			return nil, fmt.Errorf("OverUDP has %d addresses and is player %d; give one address for each of the game's %d Players, counted from 0", len(players), me, m.players)
		}
		if missing := slices.Index(players, ""); missing >= 0 {
			return nil, fmt.Errorf("OverUDP has no address for player %d; give host:port", missing)
		}
		udp, err := ListenUDP(players[me])
		if err != nil {
			return nil, err
		}
		others := slices.Clone(players)
		others[me] = ""
		if err := udp.Connect(m.Receive, others...); err != nil {
			return nil, errors.Join(err, udp.Close())
		}
		return udp, nil
	}
	return func(c *Config) { c.Me, c.Seed, c.open = me, seed, open }
}

// ListenUDP opens a socket on a local address, such as ":7000", for matches that a lobby
// begins. Port 0 picks a free one. Safe from any goroutine.
func ListenUDP(address string) (*UDP, error) {
	local, err := net.ResolveUDPAddr("udp", address)
	if err != nil {
		return nil, fmt.Errorf("tactus: cannot listen on %q; give host:port or :port: %w", address, err)
	}
	u := new(UDP)
	if u.conn, err = net.ListenUDP("udp", local); err != nil {
		return nil, fmt.Errorf("tactus: cannot open the match's socket: %w", err)
	}
	u.route.Store(new(route))
	u.reading.Go(u.read)
	return u, nil
}

// Addr returns the socket's local address. Safe from any goroutine.
func (u *UDP) Addr() string { return u.conn.LocalAddr().String() }

// Connect sets the host:port of each player, in their order, and passes their packets to
// receive, which is usually [Match.Receive]. This machine's own address may be "". Call it
// again for a match with other players. Safe from any goroutine.
func (u *UDP) Connect(receive func(from int, packet []byte) error, players ...string) error {
	if receive == nil {
		return errors.New("tactus: Connect with a nil function; pass the match's Receive")
	}
	r := &route{players: make([]netip.AddrPort, len(players)), receive: receive}
	for player, address := range players {
		if address == "" {
			continue
		}
		remote, err := net.ResolveUDPAddr("udp", address)
		if err != nil {
			return fmt.Errorf("tactus: player %d's address %q; give host:port: %w", player, address, err)
		}
		at := plain(remote.AddrPort())
		if !at.IsValid() || at.Addr().IsUnspecified() || at.Port() == 0 {
			return fmt.Errorf("tactus: player %d's address %q names no machine or no port; give both, as in 192.168.1.7:7000", player, address)
		}
		if other := slices.Index(r.players, at); other >= 0 {
			return fmt.Errorf("tactus: players %d and %d both have the address %s; give each its own", other, player, at)
		}
		r.players[player] = at
	}
	u.route.Store(r)
	return nil
}

// plain undoes the IPv6 form in which a socket for both families reports an IPv4 address.
func plain(at netip.AddrPort) netip.AddrPort { return netip.AddrPortFrom(at.Addr().Unmap(), at.Port()) }

// Send is for [Config.Send]. A packet that cannot be sent is lost, like any other. Safe
// from any goroutine.
func (u *UDP) Send(to int, packet []byte) {
	if players := u.route.Load().players; to >= 0 && to < len(players) && players[to].IsValid() {
		_, _ = u.conn.WriteToUDPAddrPort(packet, players[to])
	}
}

func (u *UDP) read() {
	packet := make([]byte, maxPacket+1) // so that one that is too long stays so
	for {
		n, sender, err := u.conn.ReadFromUDPAddrPort(packet)
		if errors.Is(err, net.ErrClosed) {
			return
		}
		r := u.route.Load()
		if from := slices.Index(r.players, plain(sender)); err == nil && from >= 0 {
			_ = r.receive(from, packet[:n]) // the match counts what it refuses
		}
	}
}

// Close closes the socket, and waits until no call of receive runs. Stop the app first,
// so that its goodbye is sent. Safe from any goroutine but that of receive.
func (u *UDP) Close() error {
	defer u.reading.Wait()
	return u.conn.Close()
}
