package input

import "strings"

// MaxText is how many bytes of text can wait for a frame.
const MaxText = 256 << 10

// Type feeds text that was typed or pasted. It presses no key, so a host feeds
// both. Text that is not UTF-8, or that would take the frame's past [MaxText], is
// refused whole and counted in [Input.Dropped]. Safe from any goroutine.
func (in *Input) Type(text string) error {
	if text == "" {
		return nil
	}
	return in.feedOrCount(Event{Kind: EventText, Text: text})
}

// Text returns what was typed or pasted, in order. Editing keys such as Backspace
// and Enter are not in it, but a paste can hold any character, so escape it where
// it is shown. A reader that is far behind gets the last [MaxText] bytes. Owner
// only.
func (v View) Text() string { return v.span.text }

// SetTyping tells the host whether a text field of the app's has the focus. While
// one has, a host that can do so shows the on-screen keyboard and lets an input
// method compose accents and CJK. Plain typing and pasting reach [View.Text]
// either way. Safe from any goroutine.
func (in *Input) SetTyping(typing bool) {
	if in.typing.Swap(typing) != typing {
		in.loop.RequestFrame()
	}
}

// IsTyping returns what [Input.SetTyping] set. A host polls it after each tick. Safe
// from any goroutine.
func (in *Input) IsTyping() bool { return in.typing.Load() }

func textOf(events []queued) string {
	var text strings.Builder
	for i := range events {
		if e := &events[i]; e.Kind == EventText {
			text.WriteString(e.Text)
		}
	}
	return text.String()
}
