package replay

import (
	"encoding/json"
	"fmt"

	"github.com/tactus/tactus/internal/guard"
)

// Channel brings an app's own messages to the owner, as Post does, and into the
// recording. It is how data from a network or from off-loop work plays back.
type Channel[T any] struct {
	replay *Replay
	name   string
	decode decodeFunc
}

// decodeFunc turns a message into the call of its handler.
type decodeFunc func(data []byte) (handle func(), err error)

const maxChannelName = 255

// NewChannel returns a channel whose messages go to handler, on the owner.
// Recordings know it by its name, which must be new to the app and have from 1
// to 255 bytes; it panics otherwise. Owner only.
func NewChannel[T any](r *Replay, name string, handler func(T)) *Channel[T] {
	switch {
	case handler == nil:
		panic("tactus: NewChannel with a nil handler; pass a function")
	case name == "" || len(name) > maxChannelName:
		panic(fmt.Sprintf("tactus: NewChannel with a name of %d bytes; it must have from 1 to %d", len(name), maxChannelName))
	case r.channels[name] != nil:
		panic(fmt.Sprintf("tactus: there is a channel named %q already; give each its own name", name))
	}
	r.channels[name] = func(data []byte) (func(), error) {
		var v T
		if err := guard.Try(func() error { return json.Unmarshal(data, &v) }); err != nil {
			return nil, fmt.Errorf("tactus: a message of channel %q does not decode from JSON: %w", name, err)
		}
		return func() { r.ctx.Report(name, guard.Run(func() { handler(v) })) }, nil
	}
	return &Channel[T]{replay: r, name: name, decode: r.channels[name]}
}

// Send has the handler called with v when a posted function would be. It gets v
// as decoded from JSON, recording or not, so that it sees the same in playback.
// There Send does nothing, and the recorded messages arrive instead. It fails as
// Post does, and if v does not go to JSON and back or takes over 1 MB as JSON.
// Safe from any goroutine.
func (c *Channel[T]) Send(v T) error {
	r := c.replay
	data, err := json.Marshal(v)
	if err != nil {
		return fmt.Errorf("tactus: a message of channel %q does not encode as JSON: %w", c.name, err)
	}
	if len(data) > maxMessage {
		return fmt.Errorf("tactus: a message of channel %q takes %d bytes as JSON; send parts of at most %d", c.name, len(data), maxMessage)
	}
	handle, err := c.decode(data)
	if err != nil || r.playing {
		return err
	}
	return r.loop.Post(func() {
		if r.recorder != nil {
			r.recorder.onMessage(c.name, data)
		}
		handle()
	})
}
