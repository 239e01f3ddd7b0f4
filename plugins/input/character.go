package input

import (
	"strings"
	"unicode"
)

// places lists each key with what it types: on the US layout, then on the
// Russian or Ukrainian one, then on the Greek one.
var places = [...]struct {
	key   Key
	types string
}{
	{Digit1, "1!"}, {Digit2, "2@"}, {Digit3, "3#"}, {Digit4, "4$"}, {Digit5, "5%"},
	{Digit6, "6^"}, {Digit7, "7&"}, {Digit8, "8*"}, {Digit9, "9("}, {Digit0, "0)"},
	{Backquote, "`~ё"}, {Minus, "-_"}, {Equal, "=+"}, {Backslash, `\|ґ`}, {Space, " "},

	{KeyQ, "qй"}, {KeyW, "wцς"}, {KeyE, "eуε"}, {KeyR, "rкρ"}, {KeyT, "tеτ"}, {KeyY, "yнυ"},
	{KeyU, "uгθ"}, {KeyI, "iшι"}, {KeyO, "oщο"}, {KeyP, "pзπ"}, {BracketLeft, "[{х"}, {BracketRight, "]}ъї"},

	{KeyA, "aфα"}, {KeyS, "sыіσ"}, {KeyD, "dвδ"}, {KeyF, "fаφ"}, {KeyG, "gпγ"}, {KeyH, "hрη"},
	{KeyJ, "jоξ"}, {KeyK, "kлκ"}, {KeyL, "lдλ"}, {Semicolon, ";:ж"}, {Quote, `'"эє`},

	{KeyZ, "zяζ"}, {KeyX, "xчχ"}, {KeyC, "cсψ"}, {KeyV, "vмω"}, {KeyB, "bиβ"}, {KeyN, "nтν"},
	{KeyM, "mьμ"}, {Comma, ",<б"}, {Period, ".>ю"}, {Slash, "/?"},
}

// KeyOf returns the key that types a character, for hosts that are told what was
// typed and not which key typed it. That is the character's place on the US,
// Russian, Ukrainian or Greek layout, so 'w', 'W' and 'ц' all give [KeyW]. Any
// other printable character is a key of its own, in lower case: 'É' gives "é".
// The rest give "". Safe from any goroutine.
func KeyOf(character rune) Key {
	lower := unicode.ToLower(character)
	for _, place := range places {
		if strings.ContainsRune(place.types, lower) {
			return place.key
		}
	}
	if !unicode.IsPrint(lower) || lower == unicode.ReplacementChar {
		return ""
	}
	return Key(lower)
}
