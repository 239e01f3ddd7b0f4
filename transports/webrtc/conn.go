// Package webrtc carries a netplay match between 2 to 4 peers, native or in a browser.
//
// [Join] meets the others in a room of a server from package rooms. Packets go through
// that server's websocket relay at first, and over an unreliable, unordered WebRTC data
// channel for as long as one works. So a match starts at once, and goes on where no
// direct path can be had. No other server is contacted unless [Config] names it.
//
// A direct path is encrypted. The relay is as secret as its URL's scheme, and its
// server sees the packets. Peers learn each other's addresses, unless RelayOnly is set.
package webrtc

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	pion "github.com/pion/webrtc/v4"

	"github.com/tactus/tactus/transports/webrtc/internal/wire"
)

// ErrRoomFull is what [Join] returns for a room that has all its players.
var ErrRoomFull = errors.New("webrtc: the room is full")

const (
	// maxUnsent bounds the messages that wait for the server. Packets may fill half.
	maxUnsent = 128
	// closeTime is how long Close waits for a server that does not answer.
	closeTime = 2 * time.Second
)

// Config says whom to meet, and how.
type Config struct {
	// Server is the URL of a rooms.Server, such as "wss://example.com/rooms".
	Server string
	// Room is 1 to 64 of A-Z, a-z, 0-9, - and _.
	Room string
	// Players is from 2 to 4. Unset, it is 2.
	Players int
	// ICEServers are STUN and TURN servers. With none, a direct path is found only where
	// one peer can reach another's own address, as within a home network.
	ICEServers []pion.ICEServer
	// RelayOnly tries no direct path.
	RelayOnly bool
	// LoopbackOnly tries a direct path only within this machine, as a test should.
	LoopbackOnly bool
	// Logger hears why a direct path or the relay failed. Unset, nobody does.
	Logger *slog.Logger
}

// Conn is one peer's connection to the others in a room.
type Conn struct {
	me      int
	seed    uint64
	log     *slog.Logger
	socket  *websocket.Conn
	unsent  chan []byte
	peers   []*peer // by player; nil for this one, and for all under RelayOnly
	receive atomic.Pointer[func(int, []byte) error]

	relay    context.Context // ends with the websocket
	endRelay context.CancelFunc
	closing  chan struct{}
	close    func() error
	workers  sync.WaitGroup
}

// Join enters a room, and waits until it is full or ctx ends. After that ctx does not
// matter, and the caller must Close the result. Safe from any goroutine, but in a
// browser not from a js.FuncOf callback, which must not block.
func Join(ctx context.Context, cfg Config) (*Conn, error) {
	players := cmp.Or(cfg.Players, wire.MinPlayers)
	address, err := url.Parse(cfg.Server)
	if err != nil || address.Host == "" {
		return nil, fmt.Errorf("webrtc: Server is %q; it must be a URL such as wss://example.com/rooms", cfg.Server)
	}
	query := address.Query()
	query.Set("room", cfg.Room)
	query.Set("players", strconv.Itoa(players))
	address.RawQuery = query.Encode()
	socket, _, err := websocket.Dial(ctx, address.String(), &websocket.DialOptions{Subprotocols: []string{wire.Protocol}}) //nolint:bodyclose,nolintlint // Dial closes it, and in a browser there is none
	if err != nil {
		return nil, fmt.Errorf("webrtc: cannot reach the server: %w", err)
	}

	c := &Conn{
		log: cmp.Or(cfg.Logger, slog.New(slog.DiscardHandler)), socket: socket,
		unsent: make(chan []byte, maxUnsent), closing: make(chan struct{}),
	}
	c.relay, c.endRelay = context.WithCancel(context.Background())
	c.close = sync.OnceValue(c.shutDown)
	if err = c.awaitStart(ctx, players); err == nil && !cfg.RelayOnly {
		err = c.addPeers(cfg)
	}
	c.workers.Go(c.write)
	if err != nil {
		_ = c.Close() // err says more
		return nil, err
	}
	c.workers.Go(c.read)
	return c, nil
}

func (c *Conn) awaitStart(ctx context.Context, players int) error {
	_, message, err := c.socket.Read(ctx)
	reason, refused := bytes.CutPrefix(message, wire.Message(wire.Refusal, 0, nil))
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return fmt.Errorf("webrtc: the connection to the server was lost: %w", err)
	case refused && string(reason) == wire.RoomFull:
		return ErrRoomFull
	case refused:
		return fmt.Errorf("webrtc: %s", reason)
	case len(message) != wire.Header+8 || message[0] != wire.Start || int(message[1]) >= players:
		return errors.New("webrtc: the answer is not that of a rooms.Server; check Config.Server")
	}
	c.me, c.seed, c.peers = int(message[1]), binary.LittleEndian.Uint64(message[wire.Header:]), make([]*peer, players)
	return nil
}

func (c *Conn) addPeers(cfg Config) (err error) {
	for player := range c.peers {
		if player == c.me {
			continue
		}
		if c.peers[player], err = newPeer(c, player, cfg); errors.Is(err, errNoWebRTC) {
			c.log.Warn("using the relay", "err", err)
			return nil
		} else if err != nil {
			return fmt.Errorf("webrtc: %w; check Config.ICEServers", err)
		}
	}
	return nil
}

// Me returns this peer's player number, which counts from 0 in the order of joining.
// Safe from any goroutine.
func (c *Conn) Me() int { return c.me }

// Seed returns a random number that is the same for all in the room. Safe from any goroutine.
func (c *Conn) Seed() uint64 { return c.seed }

// Listen has receive called with each packet that arrives from then on, on any goroutine,
// in place of the function before. It fits netplay's Match.Receive, which counts the
// packets that it refuses, so its error is ignored. Safe from any goroutine.
func (c *Conn) Listen(receive func(from int, packet []byte) error) { c.receive.Store(&receive) }

// Send sends a copy of packet, and never blocks. As with UDP, a packet may be lost,
// repeated or overtaken; one over 4 KiB, or for no other player, is dropped. It fits
// netplay's Config.Send. Safe from any goroutine.
func (c *Conn) Send(to int, packet []byte) {
	if to < 0 || to >= len(c.peers) || to == c.me || len(packet) > wire.MaxPacket {
		return
	}
	if p := c.peers[to]; p != nil {
		p.send(packet)
	}
	if !c.IsDirect(to) && len(c.unsent) < maxUnsent/2 {
		select {
		case c.unsent <- wire.Message(wire.Packet, to, packet):
		default:
		}
	}
}

// IsDirect reports whether packets for a player bypass the server. They do while that
// player's own packets say that they arrive. Safe from any goroutine.
func (c *Conn) IsDirect(player int) bool {
	return player >= 0 && player < len(c.peers) && c.peers[player] != nil && c.peers[player].works()
}

// Close sends what waits for the relay, such as a goodbye, and leaves the room. It waits
// for the server at most 2 s, and may be called again. Safe from any goroutine, but not
// from Listen's function, nor in a browser from a js.FuncOf callback.
func (c *Conn) Close() error { return c.close() }

func (c *Conn) shutDown() (err error) {
	c.receive.Store(nil)
	close(c.closing)
	finished := make(chan struct{})
	go func() {
		c.workers.Wait()
		close(finished)
	}()
	select {
	case <-finished:
	case <-time.After(closeTime): // the workers end when the websocket gives up
	}
	for _, p := range c.peers {
		if p != nil {
			err = errors.Join(err, p.close())
		}
	}
	return err
}

func (c *Conn) deliver(from int, packet []byte) {
	if receive := c.receive.Load(); receive != nil {
		_ = (*receive)(from, packet)
	}
}
