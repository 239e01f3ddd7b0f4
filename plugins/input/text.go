package input

import (
	"strings"
	"unicode/utf8"
)

// MaxText is how many bytes of text can wait for a frame.
const MaxText = 256 << 10

// eraseMark stands in a span's text for the erasing of one character. No UTF-8
// holds this byte.
const eraseMark = "\xff"

// Type feeds text that was typed or pasted. It presses no key, so a host feeds
// both. Text that is not UTF-8, or that would take the frame's past [MaxText], is
// refused whole and counted in [Input.Dropped]. Safe from any goroutine.
func (in *Input) Type(text string) error { return in.Replace(0, text) }

// Replace is [Input.Type] for an input method that corrects what it has typed: text
// takes the place of the last erase runes. Safe from any goroutine.
func (in *Input) Replace(erase int, text string) error {
	if erase == 0 && text == "" {
		return nil
	}
	return in.feedOrCount(Event{Kind: EventText, Erase: erase, Text: text})
}

// Compose feeds all the text that an input method is still composing. An empty text
// ends the composition, and so does [Input.Type]. It refuses what Type does. Safe
// from any goroutine.
func (in *Input) Compose(text string) error {
	return in.feedOrCount(Event{Kind: EventCompose, Text: text})
}

// Text returns what was typed or pasted, in order. Editing keys such as Backspace
// and Enter are not in it, but a paste can hold any character, so escape it where
// it is shown. A reader that is far behind gets the last [MaxText] bytes. Owner
// only.
func (v View) Text() string { return strings.ReplaceAll(v.events("text").text, eraseMark, "") }

// Edit returns the text of a field whose caret is at its end, after the typing,
// Backspace and an input method's corrections, in the order in which they came.
// Owner only.
func (v View) Edit(field string) string {
	edits := v.events("text").text
	if edits == "" {
		return field
	}
	edited, _ := applyEdits([]byte(field), edits)
	return string(edited)
}

// Composing returns the text that an input method is still composing, for a field
// to show after its own. It reaches Text and Edit once the user accepts it. Owner
// only.
func (v View) Composing() string {
	if past := v.in.past; past != nil {
		return past.local("text").composing
	}
	return v.in.composing
}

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

func (in *Input) edit(e *Event) {
	in.edits, in.composing = appendEdit(in.edits, e), ""
}

// erase notes a press or repeat of Backspace.
func (in *Input) erase(e *Event) {
	if !strings.HasSuffix(string(e.Key), string(Backspace)) {
		return
	}
	if _, key := splitChord(e.Key); key == Backspace {
		in.edits = append(in.edits, eraseMark...)
	}
}

func appendEdit(edits []byte, e *Event) []byte {
	for range e.Erase {
		edits = append(edits, eraseMark...)
	}
	return append(edits, e.Text...)
}

// applyEdits also counts the erasures that found the field empty.
func applyEdits(field []byte, edits string) (_ []byte, beyond int) {
	for {
		typed, rest, erases := strings.Cut(edits, eraseMark)
		if field, edits = append(field, typed...), rest; !erases {
			return field, beyond
		}
		_, size := utf8.DecodeLastRune(field)
		if field = field[:len(field)-size]; size == 0 {
			beyond++
		}
	}
}

// joinText returns one event with the effect of all the text events given.
func joinText(events []Event) Event {
	var edits []byte
	for i := range events {
		edits = appendEdit(edits, &events[i])
	}
	text, erase := applyEdits(nil, string(edits))
	return Event{Kind: EventText, Erase: erase, Text: string(text)}
}
