package terminal_test

import (
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/hosts/terminal"
	"github.com/tactus/tactus/plugins/input"
)

// text returns all that was typed or pasted.
func (s *session) text() string {
	var text strings.Builder
	for _, e := range s.events {
		text.WriteString(e.Text)
	}
	return text.String()
}

func (s *session) press(key tcell.Key, r rune, modifiers tcell.ModMask) {
	s.t.Helper()
	s.send(tcell.NewEventKey(key, r, modifiers))
}

func TestTypingGivesTextAndKeysOnAnyLayout(t *testing.T) {
	simulate(t, terminal.Options{}, func(s *session) {
		s.do(func() { s.Input.Bind("accent", "é") })
		for _, r := range "цÉ日" {
			s.strike(r, 3*frame)
		}
		s.press(tcell.KeyRune, 'x', tcell.ModAlt)
		s.press(tcell.KeyRune, '@', tcell.ModCtrl|tcell.ModAlt)
		s.press(tcell.KeyEnter, 0, tcell.ModNone)
		s.saw("+thrust", "-thrust", "+accent", "-accent")
		assert.Equal(t, "цÉ日@", s.text())
	})
}

func TestABoundChordFiresInPlaceOfItsKey(t *testing.T) {
	simulate(t, terminal.Options{}, func(s *session) {
		s.do(func() {
			s.Input.Bind("find", input.Chord(input.Control, input.KeyF))
			s.Input.Bind("back", input.Chord(input.Shift, input.Tab))
		})
		s.press(tcell.KeyRune, 'f', tcell.ModCtrl)
		s.press(tcell.KeyRune, 'а', tcell.ModCtrl)
		s.press(tcell.KeyRune, 'f', tcell.ModAlt)
		s.press(tcell.KeyTab, 0, tcell.ModShift)
		s.saw("+find", "-find", "+find", "-find", "+fire", "-fire", "+back", "-back")
	})
}

func TestAPasteIsTextAndPressesNoKey(t *testing.T) {
	simulate(t, terminal.Options{QuitKeys: []input.Key{input.KeyQ}}, func(s *session) {
		s.send(tcell.NewEventPaste(true))
		for _, key := range []tcell.Key{tcell.KeyEnter, tcell.KeyCtrlJ, tcell.KeyCtrlJ, tcell.KeyTab, tcell.KeyEscape} {
			s.strike('q', frame)
			s.press(key, 0, tcell.ModNone)
		}
		s.press(tcell.KeyEnter, 0, tcell.ModNone)
		s.press(tcell.KeyCtrlJ, 0, tcell.ModCtrl)
		s.strike('f', frame)
		s.send(tcell.NewEventPaste(false))
		s.saw()
		assert.Equal(t, "q\nq\nq\nq\tq\nf", s.text())
	})
}

func TestAPasteThatNeverEndsDoesNotKeepTheKeyboard(t *testing.T) {
	simulate(t, terminal.Options{}, func(s *session) {
		s.send(tcell.NewEventPaste(true))
		s.wait(time.Minute)
		s.strike('f', 3*frame)
		s.saw("+fire", "-fire")
	})
}

func TestAQuitKeyIsTextWhileTheAppIsTyping(t *testing.T) {
	simulate(t, terminal.Options{QuitKeys: []input.Key{input.KeyQ}}, func(s *session) {
		s.Input.SetTyping(true)
		s.strike('q', 3*frame)
		assert.Equal(t, "q", s.text())
		assert.Equal(t, app.Started, s.State())

		s.screen.InjectKey(tcell.KeyRune, 'с', tcell.ModCtrl) // Cyrillic
		<-s.ended
	})
}

func TestTheRepeatsOfAHeldActionAreTextOnlyWhileTyping(t *testing.T) {
	simulate(t, driving, func(s *session) {
		s.strike('a', 3*frame)
		s.strike('a', 3*frame)
		assert.Equal(t, "a", s.text())
		s.Input.SetTyping(true)
		s.strike('a', 3*frame)
		assert.Equal(t, "aa", s.text())
	})
}

func TestAltGrTypesAndFiresNoChord(t *testing.T) {
	simulate(t, terminal.Options{}, func(s *session) {
		s.do(func() {
			s.Input.Bind("chord", input.Chord(input.Control, input.Alt, input.Digit2), input.Chord(input.Control, input.Alt, "ś"))
		})
		s.press(tcell.KeyRune, '@', tcell.ModCtrl|tcell.ModAlt)
		s.press(tcell.KeyRune, 'ś', tcell.ModCtrl|tcell.ModAlt)
		s.saw()
		s.press(tcell.KeyRune, '2', tcell.ModCtrl|tcell.ModAlt)
		s.saw("+chord", "-chord")
		assert.Equal(t, "@ś", s.text())
	})
}

func TestACombiningMarkIsTyped(t *testing.T) {
	simulate(t, terminal.Options{}, func(s *session) {
		const typed = "e\u0301 \u0e01\u0e34 \u0915\u094d"
		for _, r := range typed {
			s.strike(r, frame)
		}
		assert.Equal(t, typed, s.text())
	})
}
