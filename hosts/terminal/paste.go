package terminal

import (
	"strings"
	"time"
	"unicode"

	"github.com/gdamore/tcell/v2"

	"github.com/tactus/tactus/hosts/hostkit"
)

// maxPasteSilence ends a paste whose closing bracket was lost, which would
// otherwise swallow every key from then on.
const maxPasteSilence = 5 * time.Second

// pasted is a whole bracketed paste.
type pasted struct {
	tcell.EventTime

	text string
}

// paste joins the key events that tcell makes of a bracketed paste, so that they
// arrive as one text and press no key.
type paste struct {
	open  bool
	heard time.Time
	text  strings.Builder
}

// filter returns the event to pass on, or nil while it collects.
func (p *paste) filter(event tcell.Event) tcell.Event {
	switch event := event.(type) {
	case *tcell.EventPaste:
		text := p.text.String()
		if *p = (paste{open: event.Start(), heard: event.When()}); text == "" {
			return nil
		}
		return &pasted{text: text}
	case *tcell.EventKey:
		if p.open = p.open && event.When().Sub(p.heard) < maxPasteSilence; p.open && !isCtrlC(event) {
			p.heard = event.When()
			p.add(event)
			return nil
		}
		*p = paste{}
	}
	return event
}

// add keeps just enough of an oversized paste for the input plugin to refuse and count it.
func (p *paste) add(event *tcell.EventKey) {
	key := event.Key()
	switch {
	case p.text.Len() > hostkit.MaxPaste:
	case key == tcell.KeyRune && !unicode.IsControl(event.Rune()):
		p.text.WriteRune(event.Rune())
	case key == tcell.KeyTab:
		p.text.WriteByte('\t')
	case key == tcell.KeyEnter:
		p.text.WriteByte('\r')
	case key == tcell.KeyCtrlJ:
		p.text.WriteByte('\n')
	}
}
