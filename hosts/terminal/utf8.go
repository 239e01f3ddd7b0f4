package terminal

import (
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/runes"
)

// badByte stands for a byte that is not UTF-8 on its way through tcell, which
// would split U+FFFD into three Latin-1 characters. It is a Unicode noncharacter.
const badByte = '\uffff'

// tolerateBadBytes replaces tcell's UTF-8 decoder. With that one, the first invalid
// byte sends tcell 2.13 into an endless loop, and even Ctrl-C is never read. Only
// tcell's registry reaches a screen that the caller made.
func tolerateBadBytes() {
	for _, name := range []string{"utf-8", "utf8"} {
		tcell.RegisterEncoding(name, tolerantUTF8{encoding.Nop})
	}
}

type tolerantUTF8 struct{ encoding.Encoding }

func (tolerantUTF8) NewDecoder() *encoding.Decoder {
	return &encoding.Decoder{Transformer: runes.Map(func(r rune) rune {
		if r == utf8.RuneError {
			return badByte
		}
		return r
	})}
}
