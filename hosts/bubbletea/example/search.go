package main

import (
	"bytes"
	"unicode"
	"unicode/utf8"
)

// stepBytes is how much text one step looks at, which takes about 0.1 ms.
const stepBytes = 32 << 10

// match is a line that holds the query, and the offset of its first occurrence there.
type match struct{ line, at int }

// search finds the lines that hold a query, ignoring case, a step at a time.
type search struct {
	log     *logFile
	query   []byte // folded
	matches []match

	line, at int // how far it has come; a long line takes many steps
	folded   []byte
}

func newSearch(log *logFile, query string) *search {
	s := &search{log: log, query: fold(nil, query)}
	if query == "" {
		s.line = log.lines()
	}
	return s
}

// step is the work that the budget plugin calls until it is done.
func (s *search) step() (done bool) {
	for spent := 0; spent < stepBytes && !s.done(); {
		rest := s.log.line(s.line)[s.at:]
		// The pieces of a long line overlap, so that no match falls between two.
		piece := head(rest, stepBytes+len(s.query))
		s.folded = fold(s.folded[:0], piece)
		spent += len(piece) + 1

		found := bytes.Index(s.folded, s.query)
		if found >= 0 {
			s.matches = append(s.matches, match{s.line, s.at + found})
		}
		if found >= 0 || len(piece) == len(rest) {
			s.line, s.at = s.line+1, 0
		} else {
			s.at += len(head(rest, stepBytes-utf8.UTFMax))
		}
	}
	return s.done()
}

func (s *search) done() bool { return s.line == s.log.lines() }

// progress runs from 0 to 1.
func (s *search) progress() float64 {
	if s.done() {
		return 1
	}
	return float64(s.log.start(s.line)+s.at) / float64(len(s.log.text))
}

// count returns the matches so far. The empty query matches every line.
func (s *search) count() int {
	if len(s.query) == 0 {
		return s.log.lines()
	}
	return len(s.matches)
}

func (s *search) match(i int) match {
	if len(s.query) == 0 {
		return match{line: i}
	}
	return s.matches[i]
}

// fold appends text in lower case. Unlike strings.ToLower it keeps every offset, so
// that a match can be found again in the original.
func fold(folded []byte, text string) []byte {
	start := len(folded)
	folded = append(folded, text...)
	for i, r := range text {
		if 'A' <= r && r <= 'Z' {
			folded[start+i] += 'a' - 'A'
		} else if r >= utf8.RuneSelf {
			if lower := unicode.ToLower(unicode.ToUpper(r)); lower != r && utf8.RuneLen(lower) == utf8.RuneLen(r) {
				utf8.EncodeRune(folded[start+i:], lower)
			}
		}
	}
	return folded
}
