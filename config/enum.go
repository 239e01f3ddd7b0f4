package config

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/tactus/tactus/internal/words"
)

// enumValues is how many values, from 0, are asked for their word. Every
// integer type holds that many.
const enumValues = 128

var enumWord = regexp.MustCompile(`^\pL[\pL\d_ -]*$`)

// enum is an integer type whose String method gives words.
type enum struct {
	words  []string
	values []int
	// open says that String has other forms too, as for a size or a set of flags,
	// so numbers are values as well.
	open bool
}

// withWords returns the scalar of t if that is an enum, or else number.
func withWords(t reflect.Type, number *scalar) *scalar {
	e := enumOf(t)
	if len(e.words) == 0 || len(e.words) == enumValues {
		return number
	}
	allowed := list(e.words, "or")
	if e.open {
		allowed = list(append(slices.Clone(e.words), number.allowed), "or")
	}
	return &scalar{
		allowed: allowed,
		parse: func(text string, v reflect.Value) error {
			if i := e.find(strings.TrimSpace(text)); i >= 0 {
				v.Set(reflect.ValueOf(e.values[i]).Convert(t))
				return nil
			}
			if e.open && number.parse(text, v) == nil {
				return nil
			}
			return mustBe("%s%s", allowed, didYouMean(nearest(text, e.words)))
		},
		format: func(v reflect.Value) (string, bool) {
			for i, value := range e.values {
				if v.Equal(reflect.ValueOf(value).Convert(t)) {
					return e.words[i], true
				}
			}
			return number.format(v)
		},
	}
}

func (e enum) find(word string) int {
	if i := slices.Index(e.words, word); i >= 0 {
		return i
	}
	word = words.Fold(word)
	return slices.IndexFunc(e.words, func(known string) bool { return words.Fold(known) == word })
}

func enumOf(t reflect.Type) (e enum) {
	v := reflect.New(t)
	stringer, ok := v.Interface().(fmt.Stringer)
	if !ok {
		return e
	}
	texts, uses := make([]string, enumValues), make(map[string]int)
	for value := range texts {
		v.Elem().Set(reflect.ValueOf(value).Convert(t))
		texts[value] = stringOf(stringer)
		uses[texts[value]]++
	}
	for value, text := range texts {
		switch {
		case text == "" || strings.Contains(text, "("): // "Pacing(3)"
		case !enumWord.MatchString(text):
			e.open = true
		case uses[text] == 1 || value == 0: // a word for many values is a catch-all
			e.words, e.values = append(e.words, text), append(e.values, value)
		}
	}
	return e
}

// stringOf gives "" where String panics, as one that indexes a table does.
func stringOf(value fmt.Stringer) string {
	defer func() { _ = recover() }()
	return value.String()
}
