package terminal

import (
	"strconv"
	"unicode"

	"github.com/gdamore/tcell/v2"

	"github.com/tactus/tactus/hosts/hostkit"
	"github.com/tactus/tactus/plugins/input"
)

var namedKeys = map[tcell.Key]input.Key{
	tcell.KeyUp: input.ArrowUp, tcell.KeyDown: input.ArrowDown, tcell.KeyLeft: input.ArrowLeft, tcell.KeyRight: input.ArrowRight,
	tcell.KeyInsert: input.Insert, tcell.KeyDelete: input.Delete, tcell.KeyHome: input.Home, tcell.KeyEnd: input.End,
	tcell.KeyPgUp: input.PageUp, tcell.KeyPgDn: input.PageDown,
	tcell.KeyEnter: input.Enter, tcell.KeyEscape: input.Escape, tcell.KeyBackspace: input.Backspace,
	tcell.KeyTab: input.Tab, tcell.KeyBacktab: input.Tab, tcell.KeyCtrlSpace: input.Space,
	tcell.KeyPrint: input.PrintScreen, tcell.KeyPause: input.Pause, tcell.KeyMenu: input.ContextMenu,
}

// stroke is one key event. A terminal reports modifiers only along with a key.
type stroke struct {
	key  input.Key // "" if it has no code
	held hostkit.Modifiers
	text string
}

func strokeOf(event *tcell.EventKey) (s stroke) {
	held := event.Modifiers()
	switch key := event.Key(); {
	case key == tcell.KeyRune:
		s.key = input.KeyOf(event.Rune())
		if isAltGr(event) {
			held &^= tcell.ModCtrl | tcell.ModAlt
		}
		if held&^tcell.ModShift == 0 {
			s.text = printable(event.Rune())
		}
		if unicode.IsUpper(event.Rune()) {
			held |= tcell.ModShift
		}
	case tcell.KeyCtrlA <= key && key <= tcell.KeyCtrlZ:
		s.key, held = input.KeyOf('a'+rune(key-tcell.KeyCtrlA)), held|tcell.ModCtrl
	case tcell.KeyF1 <= key && key <= tcell.KeyF24:
		s.key = input.Key("F" + strconv.Itoa(1+int(key-tcell.KeyF1)))
	case key == tcell.KeyBacktab:
		s.key, held = input.Tab, held|tcell.ModShift
	default:
		s.key = namedKeys[key]
	}
	s.held = hostkit.Modifiers{
		Control: held&tcell.ModCtrl != 0, Shift: held&tcell.ModShift != 0, Alt: held&tcell.ModAlt != 0, Meta: held&tcell.ModMeta != 0,
	}
	return s
}

// isAltGr reports whether Control with Alt stands for AltGr, as it does on Windows. No layout
// types an ASCII letter, a digit or a space that way.
func isAltGr(event *tcell.EventKey) bool {
	r := event.Rune()
	isPlain := r <= unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == ' ')
	return event.Modifiers()&^tcell.ModShift == tcell.ModCtrl|tcell.ModAlt && !isPlain
}

// printable drops control characters, and the private codes that the kitty protocol
// gives to keys such as Caps Lock.
func printable(r rune) string {
	if unicode.IsControl(r) || unicode.Is(unicode.Co, r) {
		return ""
	}
	return string(r)
}

// isCtrlC goes by the key's place, so that it holds on a Russian or Greek layout too.
func isCtrlC(event *tcell.EventKey) bool {
	return event.Key() == tcell.KeyCtrlC || event.Key() == tcell.KeyETX ||
		event.Key() == tcell.KeyRune && event.Modifiers() == tcell.ModCtrl && input.KeyOf(event.Rune()) == input.KeyC
}
