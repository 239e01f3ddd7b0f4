package rooms

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/tactus/tactus/transports/webrtc/internal/wire"
)

const (
	// maxBacklog bounds the messages that wait for one player. Packets may fill half.
	maxBacklog = 256
	// maxSignals bounds a connection's signals, in all.
	maxSignals = 256
	// relayRate is the bytes a second that one player may relay; a burst may be two
	// seconds' worth. A packet counts as at least leastCost.
	relayRate, leastCost = 64 << 10, 128
	// patience is the time between pings, and the time allowed for a pong or a write.
	patience = 10 * time.Second
)

var (
	errMalformed = closing(websocket.StatusUnsupportedData, "malformed message")
	errSignals   = closing(websocket.StatusPolicyViolation, "too many signals")
	errTooSlow   = closing(websocket.StatusPolicyViolation, "the connection did not keep up")
)

// member is one player's connection.
type member struct {
	conn   *websocket.Conn
	outbox chan []byte
	ctx    context.Context
	end    context.CancelCauseFunc

	room    *room
	started chan struct{} // closed once the room is full and number is set
	number  int
}

func newMember(conn *websocket.Conn) *member {
	conn.SetReadLimit(wire.Header + wire.MaxSignal)
	m := &member{conn: conn, outbox: make(chan []byte, maxBacklog), started: make(chan struct{})}
	m.ctx, m.end = context.WithCancelCause(context.Background())
	return m
}

// run returns once the member has ended, and its player has been told why. Reads and
// writes do not take m.ctx, because that would cut the connection before the telling.
func (m *member) run(maxWait time.Duration, leave func(*member)) {
	var helpers sync.WaitGroup
	helpers.Go(func() { m.end(m.read()) })
	helpers.Go(func() { m.end(m.repeat(m.write)) })
	helpers.Go(func() { m.end(m.repeat(m.ping)) })
	select {
	case <-time.After(maxWait):
		m.end(errNobodyCame)
	case <-m.started:
	case <-m.ctx.Done():
	}
	<-m.ctx.Done()
	leave(m)
	if why, ok := errors.AsType[websocket.CloseError](context.Cause(m.ctx)); ok {
		m.tell(why)
	}
	_ = m.conn.CloseNow()
	helpers.Wait()
}

// tell ignores errors, since the player may be gone already.
func (m *member) tell(why websocket.CloseError) {
	select {
	case <-m.started:
	default:
		_ = m.writeNow(wire.Message(wire.Refusal, 0, []byte(why.Reason)))
	}
	_ = m.conn.Close(why.Code, why.Reason)
}

func (m *member) read() error {
	allowance, signals := rate.NewLimiter(relayRate, 2*relayRate), 0
	for {
		_, message, err := m.conn.Read(context.Background())
		if err != nil {
			return err
		}
		to := m.receiver(message)
		if to == nil {
			return errMalformed
		}
		message[1] = byte(m.number)
		switch {
		case message[0] == wire.Signal:
			if signals++; signals > maxSignals {
				return errSignals
			}
			to.send(message)
		case message[0] != wire.Packet || len(message) > wire.Header+wire.MaxPacket:
			return errMalformed
		case allowance.AllowN(time.Now(), max(len(message), leastCost)) && len(to.outbox) < maxBacklog/2:
			to.send(message)
		}
	}
}

// receiver returns nil for a message that names no other member of a full room.
func (m *member) receiver(message []byte) *member {
	select {
	case <-m.started:
	case <-m.ctx.Done():
		return nil
	}
	if len(message) < wire.Header || int(message[1]) >= m.room.players || int(message[1]) == m.number {
		return nil
	}
	return m.room.members[message[1]]
}

func (m *member) send(message []byte) {
	select {
	case m.outbox <- message:
	default:
		m.end(errTooSlow)
	}
}

func (m *member) repeat(step func() error) (err error) {
	for err == nil && m.ctx.Err() == nil {
		err = step()
	}
	return err
}

func (m *member) write() error {
	select {
	case message := <-m.outbox:
		return m.writeNow(message)
	case <-m.ctx.Done():
		return nil
	}
}

func (m *member) writeNow(message []byte) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return m.conn.Write(ctx, websocket.MessageBinary, message)
}

// ping finds a player who is gone without a word, and keeps proxies from closing a
// connection that is idle beside a direct path.
func (m *member) ping() error {
	select {
	case <-time.After(patience):
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		return m.conn.Ping(ctx)
	case <-m.ctx.Done():
		return nil
	}
}
