package ebitenhost

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

	"github.com/tactus/tactus/hosts/ebiten/internal/feed"
)

// caretHeight is in pixels of the screen.
const caretHeight = 16

// inputMethod runs the system's input method, or a phone's keyboard, while the app
// is typing.
type inputMethod struct {
	composer  textinput.Composer
	state     feed.InputMethod
	typing    bool        // as the last poll found the app
	inSession bool        // a browser begins one only at the user's next click or key
	dismissed bool        // the user has put the keyboard away, until the next press
	caret     image.Point // the place of the last press, which is the best guess
}

func newInputMethod() *inputMethod {
	m := new(inputMethod)
	m.composer = textinput.Composer{
		OnNewSession: func() *textinput.SessionOptions {
			return &textinput.SessionOptions{CaretBounds: image.Rectangle{Min: m.caret, Max: m.caret.Add(image.Pt(1, caretHeight))}}
		},
		OnComposition: func(c *textinput.Composition) { m.state.Composing, m.inSession = c.Text(), true },
		OnCommit:      func(c *textinput.Commit) { m.state.Committed += c.Text() },
		OnEndByUser:   func() { m.dismissed = true },
	}
	return m
}

func (m *inputMethod) notePress(x, y float64) {
	m.caret, m.dismissed = image.Pt(int(x), int(y)), false
}

// poll is for Update only.
func (m *inputMethod) poll(typing bool) (feed.InputMethod, error) {
	m.typing, m.dismissed = typing, m.dismissed && typing
	if !typing || m.dismissed {
		m.composer.Cancel()
		m.inSession = false
		return feed.InputMethod{}, nil
	}
	m.state, m.inSession = feed.InputMethod{Active: m.inSession}, false
	_, err := m.composer.Update()
	m.state.Active = m.state.Active || m.state.Committed != ""
	m.dismissed = m.dismissed || err != nil // or it would fail again in each Update
	return m.state, err
}
