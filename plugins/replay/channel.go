package replay

import (
	"bytes"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"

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
// to 255 bytes. It panics otherwise, and if T has an unexported field, which JSON
// would drop. Owner only.
func NewChannel[T any](r *Replay, name string, handler func(T)) *Channel[T] {
	switch {
	case handler == nil:
		panic("tactus: NewChannel with a nil handler; pass a function")
	case name == "" || len(name) > maxChannelName:
		panic(fmt.Sprintf("tactus: NewChannel with a name of %d bytes; it must have from 1 to %d", len(name), maxChannelName))
	case r.channels[name] != nil:
		panic(fmt.Sprintf("tactus: there is a channel named %q already; give each its own name", name))
	}
	if field := unexportedField(reflect.TypeFor[T](), map[reflect.Type]bool{}); field != "" {
		panic(fmt.Sprintf("tactus: channel %q would lose the field %s; export it, or tag it `json:\"-\"`", name, field))
	}
	r.channels[name] = func(data []byte) (func(), error) {
		var v T
		decoder := json.NewDecoder(bytes.NewReader(data))
		decoder.DisallowUnknownFields() // or a field renamed since the recording would play as zero
		if err := guard.Try(func() error { return decoder.Decode(&v) }); err != nil {
			return nil, fmt.Errorf("tactus: a message of channel %q does not decode from JSON: %w", name, err)
		}
		return func() { r.ctx.Report(name, guard.Run(func() { handler(v) })) }, nil
	}
	return &Channel[T]{replay: r, name: name, decode: r.channels[name]}
}

// unexportedField names a field that JSON would silently leave out of a t.
func unexportedField(t reflect.Type, seen map[reflect.Type]bool) string {
	methods := reflect.PointerTo(t)
	if seen[t] || methods.Implements(reflect.TypeFor[json.Marshaler]()) || methods.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return ""
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return unexportedField(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if field.Name == "_" || field.Tag.Get("json") == "-" {
				continue
			}
			if !field.IsExported() && (!field.Anonymous || field.Type.Kind() != reflect.Struct) {
				return field.Name
			}
			if inner := unexportedField(field.Type, seen); inner != "" {
				return field.Name + "." + inner
			}
		}
	}
	return ""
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
