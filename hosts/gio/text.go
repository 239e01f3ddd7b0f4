package gio

import (
	"io"
	"unicode"
	"unicode/utf8"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/transfer"
	"gioui.org/layout"

	"github.com/tactus/tactus/hosts/hostkit"
	"github.com/tactus/tactus/plugins/input"
)

const clipboardType = "application/text"

// textInput feeds what is typed or pasted. Gio tells of typing as edits to a
// document, which an input method goes on to replace while it composes. Owner only.
type textInput struct {
	input     *input.Input
	keyboard  *keyboard
	draft     string // the last edit, which the next may replace
	composing bool
	typing    bool // the on-screen keyboard has been asked for
}

func (t *textInput) feed(e event.Event) {
	switch e := e.(type) {
	case key.EditEvent:
		if e.Range.Start == e.Range.End {
			t.commit()
		}
		t.draft = e.Text
	case key.CompositionEvent:
		t.composing = e.Start != e.End
	case key.FocusEvent:
		if t.composing {
			t.draft, t.composing = "", false
		}
	case transfer.DataEvent:
		t.commit()
		t.paste(e.Open())
	}
}

func (t *textInput) paste(data io.ReadCloser) {
	defer data.Close()
	if pasted, err := io.ReadAll(io.LimitReader(data, hostkit.MaxPaste)); err == nil {
		_ = hostkit.Paste(t.input, string(pasted))
	}
}

// commit feeds the draft, unless it is still being composed.
func (t *textInput) commit() {
	if t.composing || t.draft == "" {
		return
	}
	if character, size := utf8.DecodeRuneInString(t.draft); size == len(t.draft) && character > unicode.MaxASCII {
		t.keyboard.tap(input.KeyOf(character)) // on X11 and Wayland, Gio has no key event for it
	}
	_ = t.input.Type(t.draft)
	t.draft = ""
}

// showKeyboard follows the input plugin's IsTyping, while no widget has the focus.
func (t *textInput) showKeyboard(gtx layout.Context, focused bool) {
	typing := focused && t.input.IsTyping()
	if focused && typing != t.typing {
		gtx.Execute(key.SoftKeyboardCmd{Show: typing})
	}
	t.typing = typing
}
