package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/tactus/tactus/examples/arena/protocol"
	"github.com/tactus/tactus/examples/arena/world"
)

const (
	botInputHz  = 5
	rejoinAfter = 250 * time.Millisecond
)

// bots are real websocket clients, which know the server only by its address.
type bots struct {
	addr    string
	client  http.Client
	dialing chan struct{} // a crowd that dials at once overflows the listen queue
	// stop makes them leave, and waits until they have.
	stop func()

	snapshots atomic.Int64
	lastError atomic.Pointer[error]
}

func startBots(addr string, count int) *bots {
	ctx, cancel := context.WithCancel(context.Background())
	b := &bots{addr: addr, dialing: make(chan struct{}, 16)}
	b.client.Transport = &http.Transport{DisableKeepAlives: true} // and no proxy

	var all sync.WaitGroup
	for i := range count {
		all.Go(func() {
			for ctx.Err() == nil {
				err := b.play(ctx, i+1)
				b.lastError.Store(&err)
				sleep(ctx, rejoinAfter)
			}
		})
	}
	b.stop = func() {
		cancel()
		all.Wait()
	}
	return b
}

// err returns what last ended a bot's connection.
func (b *bots) err() error {
	if err := b.lastError.Load(); err != nil {
		return *err
	}
	return errors.New("none")
}

// play takes part in one match, and returns what ended the connection.
func (b *bots) play(ctx context.Context, number int) error {
	b.dialing <- struct{}{}
	url := fmt.Sprintf("ws://%s/ws?name=bot+%d", b.addr, number)
	conn, _, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPClient: &b.client}) //nolint:bodyclose // Dial closes it
	<-b.dialing
	if err != nil {
		return err
	}
	defer func() { _ = conn.CloseNow() }()
	defer context.AfterFunc(ctx, func() { _ = conn.Close(websocket.StatusNormalClosure, "") })()

	var (
		welcome protocol.Welcome
		shot    protocol.Snapshot
		message bytes.Buffer
	)
	for seen := number; ; { // from number, so that the bots do not all answer at once
		_, reader, err := conn.Reader(context.Background())
		if err != nil {
			return err
		}
		message.Reset()
		if _, err := message.ReadFrom(reader); err != nil {
			return err
		}

		switch {
		case welcome.Type == "":
			err = json.Unmarshal(message.Bytes(), &welcome)
		case bytes.HasPrefix(message.Bytes(), []byte(`{"type":"snapshot"`)):
			b.snapshots.Add(1)
			if seen++; seen%(snapshotHz/botInputHz) == 0 {
				err = answer(conn, message.Bytes(), &shot, welcome)
			}
		}
		if err != nil {
			return err
		}
	}
}

func answer(conn *websocket.Conn, message []byte, shot *protocol.Snapshot, welcome protocol.Welcome) error {
	if err := json.Unmarshal(message, shot); err != nil {
		return err
	}
	in := decide(shot, welcome)
	in.SentMs = int64(shot.Step) + 1 // any time will do: it has the server send what a page would get
	input, err := json.Marshal(in)
	if err != nil {
		return err
	}
	return conn.Write(context.Background(), websocket.MessageText, input)
}

// decide heads for the nearest orb, or with none in sight for the middle, and dashes
// at a player who comes close.
func decide(shot *protocol.Snapshot, welcome protocol.Welcome) protocol.Input {
	const (
		id, kind, x, y = 0, 1, 2, 3 // the columns of a body
		ramRange       = 160
	)
	var me [6]int
	for _, body := range shot.Bodies {
		if body[id] == welcome.You {
			me = body
		}
	}
	goalX, goalY := welcome.Width/2-float64(me[x]), welcome.Height/2-float64(me[y])
	nearest, dash := math.Inf(1), false
	for _, body := range shot.Bodies {
		dx, dy := float64(body[x]-me[x]), float64(body[y]-me[y])
		distance := math.Hypot(dx, dy)
		rival := world.Kind(body[kind]) == world.Player && body != me && distance < ramRange && shot.Charge == 100
		if (rival || world.Kind(body[kind]) == world.Orb) && distance < nearest {
			goalX, goalY, nearest, dash = dx, dy, distance, rival
		}
	}
	const pace, lift = 0.6, 0.24 // slower than a person, and leaning against the default gravity
	length := max(math.Hypot(goalX, goalY), 1)
	return protocol.Input{X: pace * goalX / length, Y: pace*goalY/length - lift, Dash: dash}
}

// sleep ends early if ctx does.
func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
