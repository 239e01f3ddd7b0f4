// Package keycode finds the key behind a character, for hosts that are told what
// was typed and not which key it was typed with.
package keycode

import (
	"strings"

	"github.com/tactus/tactus/plugins/input"
)

// symbols lists each key with its character and its shifted one.
var symbols = [...]struct {
	key   input.Key
	types string
}{
	{input.Digit1, "1!"}, {input.Digit2, "2@"}, {input.Digit3, "3#"}, {input.Digit4, "4$"}, {input.Digit5, "5%"},
	{input.Digit6, "6^"}, {input.Digit7, "7&"}, {input.Digit8, "8*"}, {input.Digit9, "9("}, {input.Digit0, "0)"},
	{input.Backquote, "`~"}, {input.Minus, "-_"}, {input.Equal, "=+"},
	{input.BracketLeft, "[{"}, {input.BracketRight, "]}"}, {input.Backslash, `\|`},
	{input.Semicolon, ";:"}, {input.Quote, `'"`},
	{input.Comma, ",<"}, {input.Period, ".>"}, {input.Slash, "/?"}, {input.Space, " "},
}

// Of returns the key that types r on a US keyboard, or "" if none does.
func Of(r rune) input.Key {
	switch {
	case 'a' <= r && r <= 'z':
		return Of(r - 'a' + 'A')
	case 'A' <= r && r <= 'Z':
		return input.Key("Key" + string(r))
	}
	for _, symbol := range symbols {
		if strings.ContainsRune(symbol.types, r) {
			return symbol.key
		}
	}
	return ""
}
