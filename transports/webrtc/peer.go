package webrtc

import (
	"encoding/json"
	"errors"
	"net/netip"
	"strings"
	"sync/atomic"
	"time"

	pion "github.com/pion/webrtc/v4"

	"github.com/tactus/tactus/transports/webrtc/internal/wire"
)

const (
	// silence is how long a direct path may carry nothing before the relay helps out.
	// WebRTC's own verdict takes five seconds or more, which would end a match.
	silence = 500 * time.Millisecond
	// maxBuffered bounds the bytes that wait in a data channel.
	maxBuffered = 16 << 10
)

// The first byte of a direct packet says whether its sender hears the receiver directly.
const deaf, hearing byte = 0, 1

var errNoWebRTC = errors.New("this browser has WebRTC turned off")

// signal is one step in setting up a direct path. One of its fields is set.
type signal struct {
	Description *pion.SessionDescription `json:"description,omitempty"`
	Candidate   *pion.ICECandidateInit   `json:"candidate,omitempty"`
}

// peer is the direct path to one other player.
type peer struct {
	conn         *Conn
	player       int
	loopbackOnly bool
	connection   *pion.PeerConnection
	channel      *pion.DataChannel

	born time.Time
	// Until these times since born, the path counts as working towards us, and both ways.
	inUntil, bothUntil atomic.Int64
}

func newPeer(c *Conn, player int, cfg Config) (*peer, error) {
	connection, err := newPeerConnection(cfg)
	if err != nil {
		return nil, err
	}
	p := &peer{conn: c, player: player, loopbackOnly: cfg.LoopbackOnly, connection: connection, born: time.Now()}
	p.channel, err = connection.CreateDataChannel("packets", &pion.DataChannelInit{
		Negotiated: new(true), ID: new(uint16(0)), Ordered: new(false), MaxRetransmits: new(uint16(0)),
	})
	if err != nil {
		return nil, errors.Join(err, connection.Close())
	}
	p.channel.OnMessage(func(message pion.DataChannelMessage) { p.receive(message.Data) })
	connection.OnICECandidate(func(found *pion.ICECandidate) {
		if found == nil {
			return
		}
		if candidate := found.ToJSON(); p.allows(candidate) {
			candidate.SDPMid, candidate.SDPMLineIndex = nil, new(uint16(0)) // the one section
			p.report(c.signal(player, signal{Candidate: &candidate}))
		}
	})
	return p, nil
}

func (p *peer) allows(candidate pion.ICECandidateInit) bool {
	const addressField = 4
	fields := strings.Fields(candidate.Candidate)
	if len(fields) <= addressField {
		return false
	}
	address, _ := netip.ParseAddr(fields[addressField]) // a name is no loopback address
	return !p.loopbackOnly || address.IsLoopback()
}

func (p *peer) offer() error { return p.describe(p.connection.CreateOffer(nil)) }

// describe sends a description before it is set, which starts the search for
// candidates, so that none of those can overtake it.
func (p *peer) describe(description pion.SessionDescription, err error) error {
	if err != nil {
		return err
	}
	if err := p.conn.signal(p.player, signal{Description: &description}); err != nil {
		return err
	}
	return p.connection.SetLocalDescription(description)
}

func (p *peer) hear(body []byte) error {
	var s signal
	if err := json.Unmarshal(body, &s); err != nil {
		return err
	}
	if s.Candidate != nil && p.allows(*s.Candidate) {
		return p.connection.AddICECandidate(*s.Candidate)
	}
	if s.Description == nil {
		return nil
	}
	if err := p.connection.SetRemoteDescription(*s.Description); err != nil || s.Description.Type != pion.SDPTypeOffer {
		return err
	}
	return p.describe(p.connection.CreateAnswer(nil))
}

// report only logs, because the relay carries the match meanwhile.
func (p *peer) report(err error) {
	if err != nil {
		p.conn.log.Warn("setting up a direct path", "player", p.player, "err", err)
	}
}

func (p *peer) send(packet []byte) {
	if p.channel.ReadyState() != pion.DataChannelStateOpen || p.channel.BufferedAmount() > maxBuffered {
		return
	}
	state := deaf
	if p.age() < p.inUntil.Load() {
		state = hearing
	}
	_ = p.channel.Send(append([]byte{state}, packet...)) // a failure shows as silence
}

func (p *peer) receive(message []byte) {
	if len(message) == 0 || len(message) > 1+wire.MaxPacket {
		return
	}
	until := p.age() + int64(silence)
	p.inUntil.Store(until)
	if message[0] == hearing {
		p.bothUntil.Store(until)
	}
	p.conn.deliver(p.player, message[1:])
}

func (p *peer) works() bool { return p.age() < p.bothUntil.Load() }

func (p *peer) age() int64 { return int64(time.Since(p.born)) }

func (p *peer) close() error { return p.connection.Close() }
