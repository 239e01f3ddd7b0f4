package input

import (
	"strings"

	"github.com/tactus/tactus/internal/words"
)

// maxSpellChecked is how many codes of its own an app has checked for typos.
const maxSpellChecked = 64

// warnOfTypo logs, once, a bound code that no host feeds and that is nearly the name of a
// key. It cannot be an error, since a program may feed codes of its own.
func (in *Input) warnOfTypo(key Key) {
	code := string(key)
	if code == "" || strings.ContainsAny(code, "+#") || len(in.spellChecked) == maxSpellChecked || in.spellChecked[key] {
		return
	}
	for known := range strings.FieldsSeq(knownKeys) {
		if known == code {
			return
		}
	}
	if in.spellChecked == nil {
		in.spellChecked = make(map[Key]bool)
	}
	in.spellChecked[key] = true
	nearest, isShortForm := shortKeyNamed(code)
	if nearest != key && (isShortForm || words.IsTypoOf(code, string(nearest))) {
		in.ctx.Logger().Warn("a bound key is no key's name; is it misspelt?", "key", code, "nearest", nearest)
	}
}
