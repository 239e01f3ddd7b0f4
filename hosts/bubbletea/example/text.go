package main

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
)

// printable replaces whatever a terminal would act on, so that a log stays text. ESC
// becomes ␛, and invalid UTF-8 becomes �.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t':
			return ' '
		case r < ' ':
			return '␀' + r
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// head returns at most the first n bytes of text, and splits no character.
func head(text string, n int) string {
	if n >= len(text) {
		return text
	}
	for least := max(0, n-utf8.UTFMax+1); n > least && !utf8.RuneStart(text[n]); {
		n--
	}
	return text[:n]
}

// fit cuts or pads styled text to a width in cells.
func fit(text string, width int) string {
	text = ansi.Truncate(text, max(0, width), "")
	return text + strings.Repeat(" ", max(0, width-ansi.StringWidth(text)))
}

// spread puts left and right at the two ends of a row. If it is short, left gives way.
func spread(left, right string, width int) string {
	return fit(left, width-ansi.StringWidth(right)) + right
}

func commas(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// counted gives "1 line" or "2,000 lines".
func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return commas(n) + " " + many
}
