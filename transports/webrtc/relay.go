package webrtc

import (
	"context"
	"encoding/json"
	"time"

	"github.com/coder/websocket"

	"github.com/tactus/tactus/transports/webrtc/internal/wire"
)

// writeTimeout bounds one write to the server, after which the relay is given up.
const writeTimeout = 10 * time.Second

// read also drives every peer's negotiation, so that signals are handled in order.
func (c *Conn) read() {
	defer c.endRelay()
	for _, p := range c.peers[c.me+1:] { // of each pair, the one who came first makes the offer
		if p != nil {
			p.report(p.offer())
		}
	}
	for {
		_, message, err := c.socket.Read(c.relay)
		if err != nil {
			select {
			case <-c.closing:
			default:
				c.log.Warn("the relay is lost; only direct paths are left", "err", err)
			}
			return
		}
		if len(message) < wire.Header || int(message[1]) >= len(c.peers) {
			continue
		}
		switch from, body := int(message[1]), message[wire.Header:]; {
		case message[0] == wire.Packet:
			c.deliver(from, body)
		case message[0] == wire.Signal && c.peers[from] != nil:
			c.peers[from].report(c.peers[from].hear(body))
		}
	}
}

func (c *Conn) write() {
	defer c.endRelay()
	defer c.socket.Close(websocket.StatusNormalClosure, "")
	for {
		var message []byte
		select {
		case message = <-c.unsent:
		case <-c.relay.Done():
			return
		case <-c.closing:
			if len(c.unsent) == 0 {
				return
			}
			message = <-c.unsent
		}
		ctx, cancel := context.WithTimeout(c.relay, writeTimeout)
		err := c.socket.Write(ctx, websocket.MessageBinary, message)
		cancel()
		if err != nil {
			return
		}
	}
}

// signal waits for room in the queue, since a signal must not be dropped.
func (c *Conn) signal(to int, s signal) error {
	body, err := json.Marshal(s)
	if err != nil {
		return err
	}
	select {
	case c.unsent <- wire.Message(wire.Signal, to, body):
	case <-c.relay.Done():
	}
	return nil
}
