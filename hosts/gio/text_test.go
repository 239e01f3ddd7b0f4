package gio

import (
	"io"
	"strings"
	"testing"

	"gioui.org/io/event"
	gioinput "gioui.org/io/input"
	"gioui.org/io/key"
	"gioui.org/io/transfer"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/input"
)

func TestTextComesInOrderAndEveryCharacterHasAKey(t *testing.T) {
	s := newStage(t, Options{}, func() {})
	assert.Equal(t, []string{"KeyA", "text a", "Backspace", "KeyW", "text ц", "é", "text é"},
		s.send(press("A", 0), typed("a"), letGo("A"), press(key.NameDeleteBackward, 0), typed("ц"), typed("é")))
	assert.Equal(t, []string{"KeyW", "text ц"}, s.send(press("W", 0), typed("ц"), letGo("W")), "as Windows sends it")
	assert.Equal(t, []string{"KeyW", "text ц"}, s.send(press("Ц", 0), typed("ц"), letGo("Ц")), "as a browser does")
}

func TestAModifierWhosePressNeverCameStillMakesAChord(t *testing.T) {
	s := newStage(t, Options{}, func() {})
	assert.Equal(t, []string{"ControlLeft+ShiftLeft+KeyS"}, s.send(press("S", key.ModCtrl|key.ModShift), letGo("S")))
	assert.Equal(t, []string{"ControlLeft", "KeyS"}, s.send(press(key.NameCtrl, key.ModCtrl), press("S", key.ModCtrl)))
}

func TestOnlyWhatAnInputMethodCommitsIsText(t *testing.T) {
	s := newStage(t, Options{}, func() {})
	done := key.CompositionEvent{Start: -1, End: -1}
	assert.Empty(t, s.send(typed("n"), key.CompositionEvent{End: 1}))
	assert.Empty(t, s.send(key.EditEvent{Range: key.Range{End: 1}, Text: "にほ"}, key.CompositionEvent{End: 2}))
	assert.Equal(t, []string{"text 日本"}, s.send(key.EditEvent{Range: key.Range{End: 2}, Text: "日本"}, done))

	s.send(typed("n"), key.CompositionEvent{End: 1})
	assert.Empty(t, s.send(key.EditEvent{Range: key.Range{End: 1}}, done), "it was cancelled")
}

func TestAPasteIsTextUpToTheLimit(t *testing.T) {
	s := newStage(t, Options{}, func() {})
	paste := func(text string) []string {
		s.send(press("V", key.ModShortcut), letGo("V"))
		require.True(t, s.router.ClipboardRequested())
		return s.send(transfer.DataEvent{Type: clipboardType, Open: func() io.ReadCloser { return io.NopCloser(strings.NewReader(text)) }})
	}
	assert.Equal(t, []string{"text é\n日\n"}, paste("é\r\n日\r"))
	assert.Empty(t, paste(strings.Repeat("a\r\n", input.MaxText)))
	assert.EqualValues(t, 1, s.app.Input.Dropped())
}

func TestTypingRaisesTheKeyboard(t *testing.T) {
	s := newStage(t, Options{}, func() {})
	s.app.Input.SetTyping(true)
	s.send()
	assert.Equal(t, gioinput.TextInputOpen, s.router.TextInputState())
	s.app.Input.SetTyping(false)
	s.send()
	assert.Equal(t, gioinput.TextInputClose, s.router.TextInputState())
}

func replace(start, end int, text string) key.EditEvent {
	return key.EditEvent{Range: key.Range{Start: start, End: end}, Text: text}
}

func TestAnInputMethodDeletesAndReplacesRanges(t *testing.T) {
	s := newStage(t, Options{}, func() {})
	for _, step := range []struct {
		events []event.Event
		want   string
	}{
		{[]event.Event{replace(0, 0, "tne"), replace(3, 3, " café")}, "tne café"},
		{[]event.Event{replace(7, 8, "")}, "tne caf"},
		{[]event.Event{replace(3, 0, "the")}, "the caf"},
		{[]event.Event{replace(7, 7, "e"), replace(7, 8, "è")}, "the cafè"},
		{[]event.Event{press(key.NameDeleteBackward, 0), letGo(key.NameDeleteBackward), replace(8, 8, "s")}, "the cafs"},
		{[]event.Event{replace(7, 9, "b")}, "the cab"},
	} {
		s.send(step.events...)
		assert.Equal(t, step.want, s.field)
	}
}

func TestGioIsToldOfTheTextThatIsBeingComposed(t *testing.T) {
	s := newStage(t, Options{}, func() {})
	s.send(replace(0, 0, "a"))
	s.send(replace(1, 1, "にほ"), key.CompositionEvent{Start: 1, End: 3}, key.SelectionEvent{Start: 2, End: 2})
	assert.Equal(t, []string{"a", "にほ"}, []string{s.field, s.app.Input.Composing()})
	state := s.router.EditorState()
	assert.Equal(t, key.Snippet{Range: key.Range{End: 3}, Text: "aにほ"}, state.Snippet, "or Gio would cancel it")
	assert.Equal(t, key.Range{Start: 2, End: 2}, state.Selection.Range)

	s.send(replace(1, 3, "日本"), key.CompositionEvent{Start: -1, End: -1})
	assert.Equal(t, []string{"a日本", ""}, []string{s.field, s.app.Input.Composing()})

	s.send(key.CompositionEvent{Start: 1, End: 3})
	assert.Equal(t, []string{"a", "日本"}, []string{s.field, s.app.Input.Composing()}, "a word is taken up again")
	s.send(key.CompositionEvent{Start: -1, End: -1}, replace(3, 3, strings.Repeat("x", maxDocument)))
	assert.Empty(t, s.router.EditorState().Snippet, "the document is bounded")
}
