package config

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/tactus/tactus/internal/words"
)

// splitWords takes "MaxFPS" apart into "max" and "fps".
func splitWords(name string) []string {
	var words []string
	for part := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		runes, start := []rune(part), 0
		for i := 1; i <= len(runes); i++ {
			if i == len(runes) || startsWord(runes, i) {
				words = append(words, strings.ToLower(string(runes[start:i])))
				start = i
			}
		}
	}
	return words
}

func startsWord(name []rune, i int) bool {
	if !unicode.IsUpper(name[i]) {
		return false
	}
	if !unicode.IsUpper(name[i-1]) {
		return true
	}
	isPlural := string(name[i+1:]) == "s" // as in "URLs"
	return i+1 < len(name) && unicode.IsLower(name[i+1]) && !isPlural
}

// keyOf spells a field's name as a key: "maxFps".
func keyOf(goName string) string {
	words := splitWords(goName)
	for i := 1; i < len(words); i++ {
		runes := []rune(words[i])
		runes[0] = unicode.ToUpper(runes[0])
		words[i] = string(runes)
	}
	return strings.Join(words, "")
}

// nearest returns the known name that name is most likely a slip for, or "".
func nearest(name string, known []string) string {
	if best, isNear := words.Nearest(name, known); isNear {
		return best
	}
	return ""
}

// didYouMean is the part of a fault that offers a name, if there is one.
func didYouMean(name string) string {
	if name == "" {
		return ""
	}
	return " (did you mean " + name + "?)"
}

// list joins names as in "a, b or c".
func list(names []string, conjunction string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
}

// quote makes a user's text short and harmless enough for a terminal or a log.
func quote(text string) string {
	const longest = 60
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "…"
	}
	return strconv.Quote(text)
}

// plain is quote for text that reads better bare, and nearly always can be.
func plain(text string) string {
	const longest = 200
	if len(text) <= longest && !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) || r == unicode.ReplacementChar }) {
		return text
	}
	return quote(text)
}
