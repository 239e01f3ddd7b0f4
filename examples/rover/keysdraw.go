package rover

import (
	"cmp"
	"image/color"
	"math"
	"strings"

	"github.com/tactus/tactus/plugins/input"
)

const rowsLeft, rowsWidth = 48, Width - 96

// rowY is the middle of a row of the keys screen.
func (l layout) rowY(row int) float64 { return l.rowsTop + l.rowHeight*(float64(row)+0.5) }

func (l layout) rowAt(at Vec) (row int, ok bool) {
	row = int(math.Floor((at.Y - l.rowsTop) / l.rowHeight))
	return row, row >= 0 && row < rowCount && at.X >= rowsLeft && at.X < rowsLeft+rowsWidth
}

func (p *painter) keysScreen(k *keysScreen) {
	p.Rect(Vec{rowsLeft - 16, fieldTop + 8}, Vec{rowsWidth + 32, Height - fieldTop - 12}, faded(night, 0.97))
	p.Text("KEYS", Vec{Width / 2, (fieldTop + p.rowsTop) / 2}, 26, cyan)
	cell := func(row, column int, text string, fill color.NRGBA) {
		p.Text(shortened(text, p.columns(208)), Vec{[...]float64{120, 280, 488}[column], p.rowY(row)}, p.textSize, fill)
	}
	p.Rect(Vec{rowsLeft, p.rowY(k.row) - p.rowHeight/2}, Vec{rowsWidth, p.rowHeight}, faded(cyan, 0.25))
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
	p.Text("Back to the defaults", Vec{Width / 2, p.rowY(resetRow)}, p.textSize, cyan)
	p.Text("Done", Vec{Width / 2, p.rowY(doneRow)}, p.textSize, cyan)

	bottom := min(p.rowY(rowCount+3), Height-18)
	for i, line := range p.wrap(cmp.Or(k.note, k.fault), 2) {
		p.Text(line, Vec{Width / 2, bottom - p.rowHeight*float64(2-i)}, p.textSize, gold)
	}
	help := "UP and DOWN choose   ENTER changes   ESCAPE closes"
	if k.waiting {
		help = "Press the new key or button, or ESCAPE to cancel"
	}
	p.Text(help, Vec{Width / 2, bottom}, p.textSize, dim)
}

var keyPrefixes = strings.NewReplacer("Key", "", "Digit", "", "Arrow", "", "Gamepad", "", "Trigger", " Trigger", "Bumper", " Bumper")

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
