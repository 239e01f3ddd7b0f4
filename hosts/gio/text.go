package gio

import (
	"io"
	"slices"
	"unicode"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/transfer"
	"gioui.org/layout"

	"github.com/tactus/tactus/hosts/hostkit"
	"github.com/tactus/tactus/plugins/input"
)

const clipboardType = "application/text"

// maxDocument is how many runes of what was typed an input method can go back to.
const maxDocument = 1024

// textInput feeds what is typed or pasted. Gio tells of typing as edits to a document,
// and cancels a composition unless the document is reported back to it. So this keeps
// the latest run of typing as that document. Owner only.
type textInput struct {
	input    *input.Input
	keyboard *keyboard

	document         []rune
	start            int       // Gio's position of the document's first rune
	selection, draft key.Range // in Gio's positions; draft is what is being composed
	edited           bool      // since the last flush
	changed          bool      // since Gio was last told

	fed      []rune // the document less the draft, as the input plugin has it
	fedDraft string
	typing   bool // the on-screen keyboard has been asked for
}

func (t *textInput) feed(e event.Event) {
	switch e := e.(type) {
	case key.EditEvent:
		t.edit(ordered(e.Range), []rune(e.Text))
	case key.SelectionEvent:
		t.selection, t.changed = key.Range(e), true
	case key.CompositionEvent:
		t.draft, t.edited = ordered(key.Range(e)), true
	case key.FocusEvent:
		t.forget()
	case transfer.DataEvent:
		t.forget()
		t.paste(e.Open())
	}
}

func ordered(r key.Range) key.Range {
	return key.Range{Start: min(r.Start, r.End), End: max(r.Start, r.End)}
}

func (t *textInput) isComposing() bool { return t.draft.Start != t.draft.End }

func (t *textInput) edit(r key.Range, text []rune) {
	if r.Start == r.End && !t.isComposing() {
		t.flush()                               // so that each character has its key
		if r.End == 0 && t.selection.End != 0 { // Gio has begun a new document
			t.forget()
			t.start = 0
		}
	}
	// What is erased of the text before the document is erased in the app's field too.
	if before := min(t.start-max(r.Start, 0), maxDocument); before > 0 && r.End >= t.start {
		unknown := slices.Repeat([]rune{-1}, before)
		t.document, t.fed, t.start = slices.Concat(unknown, t.document), slices.Concat(unknown, t.fed), t.start-before
	}
	from, to := t.within(r)
	t.document = slices.Replace(t.document, from, to, text...)
	if grown := len(text) - (to - from); t.isComposing() && r.End <= t.draft.End {
		if t.draft.End += grown; r.End <= t.draft.Start && r.Start < t.draft.Start {
			t.draft.Start += grown
		}
	}
	caret := t.start + from + len(text)
	t.selection, t.edited, t.changed = key.Range{Start: caret, End: caret}, true, true
}

// within returns the part of the document that a range of Gio's covers.
func (t *textInput) within(r key.Range) (from, to int) {
	from = max(0, min(r.Start-t.start, len(t.document)))
	return from, max(from, min(r.End-t.start, len(t.document)))
}

// flush feeds what the edits have changed. The app's caret is at the end of its text, so
// a change in the middle erases back to there, and types the rest again.
func (t *textInput) flush() {
	if !t.edited {
		return
	}
	t.edited = false
	from, to := t.within(t.draft)
	text, same := slices.Concat(t.document[:from], t.document[to:]), 0
	for same < min(len(text), len(t.fed)) && text[same] == t.fed[same] {
		same++
	}
	if erased, typed := len(t.fed)-same, text[same:]; erased > 0 || len(typed) > 0 {
		if erased == 0 && len(typed) == 1 && typed[0] > unicode.MaxASCII {
			t.keyboard.tap(input.KeyOf(typed[0])) // on X11 and Wayland, Gio has no key event for it
		}
		_ = t.input.Replace(erased, string(typed))
		t.fed, t.fedDraft = text, ""
	}
	t.compose(string(t.document[from:to]))
}

func (t *textInput) compose(draft string) {
	if draft != t.fedDraft {
		t.fedDraft = draft
		_ = t.input.Compose(draft)
	}
}

// forget drops the draft and empties the document, once the app's text may have changed in
// another way. Gio's positions stay valid until it is told.
func (t *textInput) forget() {
	t.flush()
	t.compose("")
	t.start += len(t.document)
	t.document, t.fed, t.draft, t.changed = t.document[:0], nil, key.Range{}, true
}

func (t *textInput) paste(data io.ReadCloser) {
	defer data.Close()
	if pasted, err := io.ReadAll(io.LimitReader(data, hostkit.MaxPaste)); err == nil {
		_ = hostkit.Paste(t.input, string(pasted))
	}
}

// report tells Gio of the document, and has the on-screen keyboard follow the input
// plugin's IsTyping. It does neither while a widget has the focus.
func (t *textInput) report(gtx layout.Context, tag event.Tag) {
	focused := gtx.Focused(tag)
	if typing := focused && t.input.IsTyping(); typing != t.typing {
		t.typing = typing
		t.forget() // it was another field's
		if focused {
			gtx.Execute(key.SoftKeyboardCmd{Show: typing})
		}
	}
	if !focused || !t.changed {
		return
	}
	if len(t.document) > maxDocument && !t.isComposing() {
		t.forget()
	}
	if len(t.document) == 0 {
		t.start, t.selection = 0, key.Range{}
	}
	t.changed = false
	whole := key.Range{Start: t.start, End: t.start + len(t.document)}
	gtx.Execute(key.SnippetCmd{Tag: tag, Snippet: key.Snippet{Range: whole, Text: string(t.document)}})
	gtx.Execute(key.SelectionCmd{Tag: tag, Range: t.selection})
}
