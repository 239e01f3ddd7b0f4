package replay

import (
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/tactus/tactus/internal/seam"
)

// Channel delivers an app's own messages to the owner, as Post does, and records
// them. It is how data from a network or from off-loop work plays back.
type Channel[T any] struct {
	replay *Replay
	name   string
	decode decodeFunc
	handle func(T)
	copy   copyFunc // nil unless values of T can be plain
}

// NewChannel returns a channel whose messages go to handler, on the owner.
// Recordings know it by its name, which must be new to the app and have from 1
// to 255 bytes. It panics otherwise, and if T has an unexported field, which JSON
// would drop. Owner only.
func NewChannel[T any](r *Replay, name string, handler func(T)) *Channel[T] {
	if handler == nil {
		panic("tactus: NewChannel with a nil handler; pass a function")
	}
	mustBeNewName("channel", name, r.channels)
	if field := unexportedField(reflect.TypeFor[T](), map[reflect.Type]bool{}); field != "" {
		panic(fmt.Sprintf("tactus: channel %q would lose the field %s; export it, or tag it `json:\"-\"`", name, field))
	}
	handle := func(v T) { r.ctx.Guard(name, func() { handler(v) }) }
	r.channels[name] = newDecoder("message of channel", name, handle)
	return &Channel[T]{
		replay: r, name: name, decode: r.channels[name], handle: handle,
		copy: plainCopier(reflect.TypeFor[T](), map[reflect.Type]bool{}),
	}
}

// Send posts a call of the handler with v. The handler always gets v as decoded
// from JSON, so that it sees the same value live and in playback; while nothing is
// recorded, plain data is only copied. In playback Send posts nothing, and the recorded
// messages arrive instead. It fails as Post does,
// and if v cannot be encoded and decoded or takes over 1 MB as JSON. Safe from any
// goroutine.
func (c *Channel[T]) Send(v T) error {
	r := c.replay
	if r.recorder == nil && !r.IsPlaying() && c.copy != nil {
		var copied T
		if room := maxMessage; c.copy(reflect.ValueOf(&copied).Elem(), reflect.ValueOf(&v).Elem(), &room) && room >= 0 {
			return seam.Of(r.loop).PostFromOutside(func(int) { c.handle(copied) })
		}
	}
	data, err := json.Marshal(v)
	if err != nil {
		return fmt.Errorf("tactus: a message of channel %q does not encode as JSON: %w", c.name, err)
	}
	if len(data) > maxMessage {
		return fmt.Errorf("tactus: a message of channel %q takes %d bytes as JSON; send parts of at most %d", c.name, len(data), maxMessage)
	}
	handle, err := c.decode(data)
	if err != nil {
		return err
	}
	if r.IsPlaying() {
		return seam.Of(r.loop).TakeSend()
	}
	return seam.Of(r.loop).PostFromOutside(func(place int) {
		if r.recorder != nil {
			r.recorder.onMessage(c.name, data, place)
		}
		handle()
	})
}
