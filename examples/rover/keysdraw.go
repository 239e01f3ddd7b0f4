package rover

import (
	"cmp"
	"image/color"
	"math"
	"strings"

	"github.com/tactus/tactus/plugins/input"
)

// The rows of the keys screen. A terminal's lines are 16 units apart, so these are too.
const (
	rowsLeft, rowsWidth = 48, Width - 96
	rowsTop, rowHeight  = 112, 16
	rowSize             = 13 // of the text
	letterWidth         = 0.6
)

func rowAt(at Vec) (row int, ok bool) {
	row = int(math.Floor((at.Y - rowsTop) / rowHeight))
	return row, row >= 0 && row < rowCount && at.X >= rowsLeft && at.X < rowsLeft+rowsWidth
}

func (p *painter) keysScreen(k *keysScreen) {
	p.Rect(Vec{rowsLeft - 16, fieldTop + 8}, Vec{rowsWidth + 32, Height - fieldTop - 16}, faded(night, 0.97))
	p.Text("KEYS", Vec{Width / 2, 72}, 26, cyan)
	cell := func(row, column int, text string, fill color.NRGBA) {
		at := Vec{[...]float64{128, 296, 488}[column], rowsTop + rowHeight*(float64(row)+0.5)}
		p.Text(shortened(text, 24), at, rowSize, fill)
	}
	p.Rect(Vec{rowsLeft, rowsTop + rowHeight*float64(k.row)}, Vec{rowsWidth, rowHeight}, faded(cyan, 0.25))
	cell(-1, 1, "Keyboard", dim)
	cell(-1, 2, "Gamepad", dim)
	for i, row := range keyRows {
		keys := k.bindings[row.action]
		cell(i, 0, row.label, white)
		switch names := keyNames(keys, false); {
		case k.waiting && i == k.row:
			cell(i, 1, "press a key", gold)
		case names == "":
			cell(i, 1, "none", orange)
		default:
			cell(i, 1, names, white)
		}
		cell(i, 2, keyNames(keys, true), dim)
	}
	cell(resetRow, 1, "Back to the defaults", cyan)
	cell(doneRow, 1, "Done", cyan)

	p.paragraph(cmp.Or(k.note, k.fault), rowsTop+rowHeight*(float64(rowCount)+1.5), 2, gold)
	help := "UP and DOWN choose   ENTER changes   ESCAPE closes"
	if k.waiting {
		help = "Press the new key or button, or ESCAPE to keep the old"
	}
	p.Text(help, Vec{Width / 2, Height - 28}, rowSize, dim)
}

// paragraph writes text of any origin, centred, in no more than the given lines.
func (p *painter) paragraph(text string, y float64, lines int, fill color.NRGBA) {
	const columns = 68
	for text = plain(text); text != "" && lines > 0; lines-- {
		line := text
		if len(line) > columns && lines > 1 {
			line = line[:cmp.Or(strings.LastIndexByte(line[:columns], ' ')+1, columns)]
		}
		p.Text(shortened(strings.TrimSpace(line), columns), Vec{Width / 2, y}, rowSize, fill)
		text, y = text[len(line):], y+rowHeight
	}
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

var keyPrefixes = strings.NewReplacer("Key", "", "Digit", "", "Arrow", "", "Gamepad", "")

func keyName(key input.Key) string { return plain(strings.ToUpper(keyPrefixes.Replace(string(key)))) }

// keyNames lists the keys that are a gamepad's, or those that are not.
func keyNames(keys []input.Key, ofPad bool) string {
	var names []string
	for _, key := range keys {
		if isPad(key) == ofPad {
			names = append(names, keyName(key))
		}
	}
	return strings.Join(names, ", ")
}

// hints are the keys that the panels name: each action's first on the keyboard.
type hints struct {
	thrust, pause, start string
	driving, others      string
	hasFault             bool // the stored keys have a mistake
}

var defaultHints = hintsOf(defaultKeys())

func hintsOf(b input.Bindings) hints {
	first := func(action string) string {
		name, _, _ := strings.Cut(keyNames(b[action], false), ", ")
		return shortened(cmp.Or(name, "(no key)"), 12)
	}
	h := hints{thrust: first(Thrust), pause: first("pause"), start: first("start")}
	h.driving = h.thrust + " thrusts  " + first(Left) + " and " + first(Right) + " steer"
	h.others = h.pause + " pauses  " + first("mute") + " mutes"
	if _, ok := b[Rewind]; ok {
		h.others = first(Rewind) + " rewinds  " + h.others + "  K keys"
	}
	return h
}
