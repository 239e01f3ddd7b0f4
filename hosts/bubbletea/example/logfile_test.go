package main

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func TestAFileGivesTheSameLinesHoweverItWasSaved(t *testing.T) {
	want := []string{"Grüße", "", "日本 🚀"}
	for name, saved := range map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "UTF-8 with a mark": unicode.UTF8BOM,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, text := range []string{strings.Join(want, "\n"), strings.Join(want, "\r\n") + "\r\n"} {
			encoded, err := saved.NewEncoder().String(text)
			require.NoError(t, err)
			log, err := read("a.log", strings.NewReader(encoded))
			require.NoError(t, err)
			var got []string
			for i := range log.lines() {
				got = append(got, log.line(i))
			}
			assert.Equal(t, want, got, name)
		}
	}
}

type zeros struct{}

func (zeros) Read(p []byte) (int, error) { clear(p); return len(p), nil }

func TestWhatCannotBeShownIsRefusedWithItsCause(t *testing.T) {
	_, err := read("a.log", io.MultiReader(strings.NewReader("\ufeff"), zeros{}))
	assert.ErrorContains(t, err, "a.log is over 128 MiB")
	_, err = newLogFile("a.log", strings.Repeat("\n", maxLines+1))
	assert.ErrorContains(t, err, "a.log has over 5,000,000 lines")
	_, err = load(t.TempDir())
	assert.Error(t, err)
}

func matchesOf(t *testing.T, text, query string) []match {
	t.Helper()
	log, err := newLogFile("", text)
	require.NoError(t, err)
	s := newSearch(log, query)
	for done := false; !done; {
		done = s.step()
	}
	return s.matches
}

func TestAMatchIsFoundOnEitherSideOfAStepsEnd(t *testing.T) {
	for at := stepBytes - 24; at < stepBytes+8; at++ {
		line := strings.Repeat("x", at%3) + strings.Repeat("語", at/3) + "ÉCHEC Σ" + strings.Repeat("語", 20)
		assert.Equal(t, []match{{1, at}}, matchesOf(t, "first\n"+line, "échec ς"))
	}
}

func TestTheSearchAgreesWithAPlainOne(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	write := func(length int, alphabet string) string {
		letters, text := []rune(alphabet), make([]rune, length)
		for i := range text {
			text[i] = letters[random.IntN(len(letters))]
		}
		return string(text)
	}
	for range 20 {
		text, query := write(30_000, "aAbéÉжЖ語\n"), write(1+random.IntN(3), "aAbéÉжЖ語")
		var want []match
		for i, line := range strings.Split(text, "\n") {
			if at := strings.Index(strings.ToLower(line), strings.ToLower(query)); at >= 0 {
				want = append(want, match{i, at})
			}
		}
		assert.Equal(t, want, matchesOf(t, text, query))
	}
}
