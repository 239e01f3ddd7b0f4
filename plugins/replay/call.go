package replay

import (
	"fmt"

	"github.com/tactus/tactus/internal/guard"
)

// callType is one function whose calls are recorded.
type callType struct {
	decode decodeFunc
	// made counts the calls that the app has made by itself in playback, and whose
	// records have not been read yet. Those records are skipped.
	made int
}

// RecordCalls records the calls of a function that changes the app's state, and
// that a host, a tool or a test may call between frames. A game's SetState is one.
// Pass that function as redo, and have it begin by calling record with its argument.
//
// In playback, a call that came from the app's own code is left to that code. A
// call that came between frames is made again through redo, if its argument
// survives JSON and takes at most 1 MB. Any other call, such as one in a function
// that another goroutine posted, ends the playback with an error that names it.
//
// RecordCalls panics on a nil function, and on a name that [NewChannel] would
// refuse. Owner only, as is record.
func RecordCalls[T any](r *Replay, name string, redo func(T)) (record func(T)) {
	if redo == nil {
		panic("tactus: RecordCalls with a nil function; pass one")
	}
	mustBeNewName("recorded call", name, r.calls)
	t := &callType{decode: newDecoder("call of", name, redo)}
	r.calls[name] = t
	return func(v T) {
		switch {
		case r.IsPlaying() && r.isStarted():
			t.made++
		case r.recorder != nil:
			r.recorder.onCall(name, func() []byte {
				data, _ := exactJSON(new(v), maxMessage) // with no data, playback reports the call as lost
				return data
			})
		}
	}
}

// playCall makes a recorded call, unless the app has made it. If that cannot be
// done, lost says why.
func (r *Replay) playCall(c call) (lost string, err error) {
	t := r.calls[c.name]
	switch {
	case t == nil:
		return fmt.Sprintf("the recording holds a call of %.*q, which the app lacks; play with the plugins that recorded", maxName, c.name), nil
	case t.made > 0:
		t.made--
		return "", nil
	case c.inTurn:
		return c.name + " was called while recording, by a callback that playback does not run, such as a function that " +
			"another goroutine posted; make that call from a channel's handler", nil
	case c.data == "":
		return c.name + " was called while recording, with a value that does not come back from JSON unchanged in 1 MB; " +
			"export its fields, or make that call from a channel's handler", nil
	}
	redo, err := t.decode([]byte(c.data))
	if err == nil {
		// Live, this ran outside any callback. Under Guard, its timers would start differently.
		r.ctx.Report(c.name, guard.Run(redo))
		t.made = 0 // redo may have called record
	}
	return "", err
}
