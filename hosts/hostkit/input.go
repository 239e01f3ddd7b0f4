package hostkit

import (
	"math"
	"slices"
	"strings"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/plugins/input"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Modifiers are those that a toolkit reports along with a key.
type Modifiers struct{ Control, Shift, Alt, Meta bool }

// Chord returns key with the modifiers, less the one that key itself is. Safe from any
// goroutine.
func (m Modifiers) Chord(key input.Key) input.Key {
	chord := key
	add := func(held bool, modifier input.Key) {
		if held && key != "" && !strings.HasPrefix(string(key), string(modifier)) {
			chord = input.Chord(modifier, chord)
		}
	}
	add(m.Control, input.Control)
	add(m.Shift, input.Shift)
	add(m.Alt, input.Alt)
	add(m.Meta, input.Meta)
	return chord
}

// KeyToFeed returns the chord if it drives other actions than the bare key does, and
// otherwise the bare key, which is then what the input plugin's OnEvent hears. Safe from
// any goroutine.
func (m Modifiers) KeyToFeed(in *input.Input, key input.Key) input.Key {
	if chord := m.Chord(key); chord != key && !slices.Equal(in.ActionsOf(chord), in.ActionsOf(key)) {
		return chord
	}
	return key
}

// Pulses feeds keys whose release the host is never told of. Each is down for one frame.
type Pulses struct {
	input  *input.Input
	down   []input.Key
	remove func()
}

// NewPulses adds the frame callback that releases the keys. Owner only.
func NewPulses(a *tactus.App) *Pulses {
	p := &Pulses{input: a.Input}
	p.remove = a.Time.OnFrame(timeplugin.Input, p.release, timeplugin.Named("hostkit.pulses"))
	return p
}

// Press feeds a key or a chord. Each call is a press, also within one frame. Owner only.
func (p *Pulses) Press(key input.Key) {
	if !slices.Contains(p.down, key) {
		p.down = append(p.down, key)
	}
	p.input.KeyUp(key) // or a second press in one frame would count as auto-repeat
	p.input.KeyDown(key)
}

// Close removes the frame callback. Owner only.
func (p *Pulses) Close() { p.remove() }

// release runs after the input plugin has taken this frame's events in, so the releases
// are the next frame's.
func (p *Pulses) release(timeplugin.Frame) {
	for _, key := range p.down {
		p.input.KeyUp(key)
	}
	p.down = p.down[:0]
}

// MaxPaste is how many bytes of a paste a host need read. A paste that is cut there is
// still too long with its line ends halved, so [Paste] refuses it whole.
const MaxPaste = 2 * (input.MaxText + 1)

// Paste feeds pasted text, with each CRLF and CR as "\n". Its errors are those of
// [input.Input.Type]. Safe from any goroutine.
func Paste(in *input.Input, text string) error {
	return in.Type(strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"))
}

// StickMoved reports whether a polled axis or trigger is worth feeding, given the value
// that was fed last. It ignores the trembling of a stick at rest, which would keep the
// loop awake, but never the arrival at the centre or an end. Safe from any goroutine.
func StickMoved(fed, value float64) bool {
	const noise = 0.02
	return value != fed && (value == 0 || math.Abs(value) == 1 || math.Abs(value-fed) >= noise)
}
