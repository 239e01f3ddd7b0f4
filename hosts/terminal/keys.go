package terminal

import (
	"strconv"

	"github.com/gdamore/tcell/v2"

	"github.com/tactus/tactus/hosts/internal/keycode"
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

// keyOf returns the key that was struck, whatever the modifiers, or "" if it has no code.
func keyOf(event *tcell.EventKey) input.Key {
	switch key := event.Key(); {
	case key == tcell.KeyRune:
		return keycode.Of(event.Rune())
	case tcell.KeyCtrlA <= key && key <= tcell.KeyCtrlZ:
		return keycode.Of('a' + rune(key-tcell.KeyCtrlA))
	case tcell.KeyF1 <= key && key <= tcell.KeyF24:
		return input.Key("F" + strconv.Itoa(1+int(key-tcell.KeyF1)))
	default:
		return namedKeys[key]
	}
}
