package terminal_test

import (
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/hosts/terminal"
)

func TestTextStaysText(t *testing.T) {
	for _, c := range []struct {
		name, text, shown string
		column, width     int
	}{
		{name: "an escape sequence", text: "\x1b[2Ja", shown: "\uFFFD[2Ja", width: 5},
		{name: "an 8-bit one", text: "\u009b2J\x9b", shown: "\uFFFD2J\uFFFD", width: 4},
		{name: "line ends", text: "a\r\n\u2028b", shown: "a\uFFFD\uFFFD\uFFFDb", width: 5},
		{name: "a change of direction", text: "a\u202eb", shown: "a\uFFFDb", width: 3},
		{name: "a combining mark", text: "e\u0301x", shown: "e\u0301x", width: 2},
		{name: "a wide character", text: "a世", shown: "a世", width: 3},
		{name: "off the left edge", text: "abcd", shown: "cd", column: -2, width: 4},
	} {
		t.Run(c.name, func(t *testing.T) {
			simulate(t, terminal.Options{}, func(s *session) {
				t := s.t
				width := 0
				s.do(func() {
					s.canvas.Clear(tcell.StyleDefault)
					width = s.canvas.Text(c.column, 1, c.text, tcell.StyleDefault)
				})
				assert.Equal(t, []string{"", c.shown, ""}, []string{s.row(0), s.row(1), s.row(2)})
				assert.Equal(t, c.width, width)
			})
		})
	}
}

func TestACanvasOutsideRunHasNoCells(t *testing.T) {
	isEmpty := func(t *testing.T, canvas *terminal.Canvas) {
		t.Helper()
		canvas.Clear(tcell.StyleDefault)
		columns, rows := canvas.Size()
		assert.Equal(t, []int{0, 0, 0}, []int{columns, rows, canvas.Text(0, 0, "text", tcell.StyleDefault)})
	}
	isEmpty(t, new(terminal.Canvas))
	simulate(t, terminal.Options{}, func(s *session) {
		t := s.t
		s.Quit()
		<-s.ended
		isEmpty(t, &s.canvas)
	})
}
