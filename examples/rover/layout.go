package rover

import (
	"cmp"
	"strings"

	"github.com/tactus/tactus/plugins/input"
)

// letterWidth is that of a monospaced font, as a share of its size.
const letterWidth = 0.6

// layout is the sizes of what is read or pressed, which depend on how large the picture is.
type layout struct {
	zoom                   float64 // of the game's panels
	textSize, rowHeight    float64
	rowsTop                float64 // of the keys screen
	stripTop, buttonHeight float64 // of the viewer
}

var (
	// A terminal's lines are 16 units apart, so these rows are too.
	usual    = layout{zoom: 1, textSize: 13, rowHeight: 16, rowsTop: 112, stripTop: Height - 48, buttonHeight: 18}
	enlarged = layout{zoom: 1.35, textSize: 17, rowHeight: 20, rowsTop: 92, stripTop: Height - 76, buttonHeight: 40}
)

func layoutOf(view input.Viewport) layout {
	if view.Scale < 0.75*view.PixelRatio { // as on a phone held upright
		return enlarged
	}
	return usual
}

// columns is how many letters fit in a width.
func (l layout) columns(width float64) int { return int(width / (letterWidth * l.textSize)) }

// wrap breaks a message of any origin into no more than the given lines.
func (l layout) wrap(message string, most int) (lines []string) {
	columns := l.columns(rowsWidth)
	for text := plain(message); text != "" && len(lines) < most; {
		line := text
		if len(line) > columns && len(lines) < most-1 {
			line = line[:cmp.Or(strings.LastIndexByte(line[:columns], ' ')+1, columns)]
		}
		lines, text = append(lines, shortened(strings.TrimSpace(line), columns)), text[len(line):]
	}
	return lines
}

// plain returns text as a [Surface] takes it: one line of printable ASCII.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n':
			return ' '
		case r < ' ' || r > '~':
			return '?'
		}
		return r
	}, strings.ReplaceAll(text, "tactus: ", ""))
}

func shortened(text string, most int) string {
	if len(text) > most {
		return text[:most-3] + "..."
	}
	return text
}
