package config

import (
	"errors"
	"fmt"
	"regexp"
)

// slip is a mistake that YAML takes for something else, so that the fault shows
// up on another line, or under another cause.
type slip struct {
	line   *regexp.Regexp
	repair string // what a match is replaced with
	cause  string
}

const (
	// longestLine bounds the work, since each repair reads the line again.
	longestLine = 400

	oddSpace = `[^\P{Zs} ]`
	// unquoted is the start of a line, up to a point outside quotes and comments.
	unquoted = `^((?:"(?:\\.|[^"\\])*"|'[^']*'|[^"'#])*?`
)

var (
	slips = []slip{
		{
			regexp.MustCompile(`^\x{FEFF}?\s*//.*|` + unquoted + `[\s,{\[])//.*`), "$1",
			"// starts no comment in YAML or JSON; write # in its place, or remove the comment",
		},
		{
			regexp.MustCompile(`^\x{FEFF}?/\*.*?\*/|` + unquoted + `[\s,{\[])/\*.*?\*/`), "$1",
			"/* starts no comment in YAML or JSON; write # in its place, or remove the comment",
		},
		{
			regexp.MustCompile(`^( *-?)` + oddSpace + `|` + unquoted + `:)` + oddSpace), "$1$2 ",
			"this line has a no-break or other special space, as text copied from a page does; type a plain space in its place",
		},
		{regexp.MustCompile(`^( *[\w-]+:)([^\s/:])`), "$1 $2", "a colon needs a space after it"},
	}
	lineBreak = regexp.MustCompile(`\r\n?|\n`)
)

// findSlips returns a fault for each slip in text, and the text without them.
func findSlips(text []byte, where locator) (repaired []byte, err error) {
	var faults []error
	for i, line := range lineBreak.Split(string(text), -1) {
		for _, s := range slips {
			if len(line) > longestLine || len(faults) == maxFaults || !s.line.MatchString(line) {
				continue
			}
			faults = append(faults, fmt.Errorf("%s: %s", where(i+1), s.cause))
			for s.line.MatchString(line) { // each space of an indentation is a match of its own
				line = s.line.ReplaceAllString(line, s.repair)
			}
		}
		repaired = append(append(repaired, line...), '\n')
	}
	return repaired, errors.Join(faults...)
}
