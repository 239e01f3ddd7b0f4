package main

import (
	"context"
	"errors"
	"io"
	"net"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/tactus/tactus/examples/arena/protocol"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

const (
	// goodbyeTimeout bounds the last messages and the closing handshake together.
	goodbyeTimeout = 2 * time.Second
	// maxControlRate bounds a client's pings and pongs a second.
	maxControlRate = 20
)

// session is one websocket. Every socket call is here, on goroutines of its own,
// and all that it does to the game is post.
//
// Its reads and writes take no context, because one that ended would cut the
// connection before the client had been told why. The deadline in run ends them.
type session struct {
	loop    *timeplugin.Loop
	seat    *seat
	conn    *websocket.Conn
	raw     net.Conn // under conn
	timeout time.Duration
	// hasToken is set for a client that may come back, unless it says goodbye.
	hasToken bool

	inputs, controls budget // the reader's
}

// run returns once the seat is closed, and the client has been told why.
func (s *session) run() {
	var helpers sync.WaitGroup
	helpers.Go(func() { s.seat.close(s.read()) })
	helpers.Go(s.watch)
	stop := context.AfterFunc(s.seat.ctx, func() { _ = s.raw.SetDeadline(time.Now().Add(goodbyeTimeout)) })
	defer stop()

	if s.write() != nil {
		_ = s.conn.CloseNow()
		<-s.seat.ctx.Done() // only the reader knows whether the client said goodbye
	}
	why := s.seat.closedFor()
	_ = s.conn.Close(why.code, why.text) // the client may be gone already
	helpers.Wait()
}

func (s *session) post(fn func()) {
	switch err := s.loop.Post(fn); {
	case errors.Is(err, timeplugin.ErrStopped):
		s.seat.close(stopping)
	case err != nil:
		s.seat.close(overloaded)
	}
}

func (s *session) read() *reason {
	buffer := make([]byte, protocol.MaxInputBytes+1)
	for s.seat.closedFor() == nil {
		kind, message, err := s.conn.Reader(context.Background())
		if err != nil {
			return s.whyGone(err)
		}
		n, err := io.ReadFull(message, buffer)
		switch {
		case err == nil:
			return tooBig
		case err != io.EOF && err != io.ErrUnexpectedEOF: //nolint:errorlint // a wrapped one is the connection's end, not the message's
			return s.whyGone(err)
		case !s.inputs.spend(time.Now()):
			return tooFrequent
		}
		input, err := protocol.ParseInput(buffer[:n])
		if err != nil || kind != websocket.MessageText {
			return malformed
		}
		s.post(func() { s.seat.inputs.add(input) })
	}
	return s.seat.closedFor()
}

func (s *session) whyGone(err error) *reason {
	if s.hasToken && websocket.CloseStatus(err) != websocket.StatusNormalClosure {
		return lost
	}
	return left
}

// chargeControl counts a ping or a pong, which the library answers within a read.
func (s *session) chargeControl() (allowed bool) {
	if allowed = s.controls.spend(time.Now()); !allowed {
		s.seat.close(tooFrequent)
	}
	return allowed
}

// write sends the outbox until the seat is closed, and then what is left in it.
func (s *session) write() error {
	for {
		var message []byte
		select {
		case message = <-s.seat.outbox:
		case <-s.seat.ctx.Done():
			if len(s.seat.outbox) == 0 || s.seat.closedFor() == tooSlow {
				return nil
			}
			message = <-s.seat.outbox
		}
		if err := s.conn.Write(context.Background(), websocket.MessageText, message); err != nil {
			return err
		}
		s.seat.recycle(message)
	}
}

// watch drops a client that is slow or gone. The kernel would buffer minutes of
// snapshots before the outbox filled, but a ping queues behind them, so its pong
// tells how far behind the client really is.
func (s *session) watch() {
	pings := time.NewTicker(s.timeout)
	defer pings.Stop()
	for {
		select {
		case <-s.seat.ctx.Done():
			return
		case <-pings.C:
		}
		overdue := time.AfterFunc(s.timeout, func() { s.seat.close(tooSlow) })
		err := s.conn.Ping(context.Background())
		overdue.Stop()
		if errors.Is(err, context.DeadlineExceeded) { // the ping could not even be written
			s.seat.close(tooSlow)
		}
	}
}

// budget is a token bucket. It holds two seconds' worth, because a network that
// stalls delivers what an honest client sent meanwhile all at once.
type budget struct {
	perSecond float64
	spent     float64
	at        time.Time
}

func (b *budget) spend(now time.Time) bool {
	b.spent, b.at = max(b.spent-now.Sub(b.at).Seconds()*b.perSecond, 0)+1, now
	return b.spent <= 2*b.perSecond
}
