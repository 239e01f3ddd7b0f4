package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The whole log is kept in memory.
const (
	maxBytes = 128 << 20
	maxLines = 5_000_000
)

// logFile is a text and where its lines end. Offsets, unlike a string for each line,
// give the garbage collector nothing to scan.
type logFile struct {
	name string
	text string
	ends []int // each is past the line's newline
}

// load reads the file at path, or generates a log if path is empty.
func load(path string) (*logFile, error) {
	if path == "" {
		return newLogFile("generated.log", generate(200_000))
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return read(filepath.Base(path), file)
}

// read takes UTF-8, or UTF-16 with a byte order mark.
func read(name string, r io.Reader) (*logFile, error) {
	limited := &io.LimitedReader{R: r, N: maxBytes + 1}
	var text strings.Builder
	if _, err := io.Copy(&text, transform.NewReader(limited, unicode.BOMOverride(unicode.UTF8.NewDecoder()))); err != nil {
		return nil, err
	}
	if limited.N == 0 {
		return nil, fmt.Errorf("%s is over %d MiB; cut it down, as with tail -c 100M", name, maxBytes>>20)
	}
	return newLogFile(name, text.String())
}

func newLogFile(name, text string) (*logFile, error) {
	log, end := &logFile{name: name, text: text}, 0
	for line := range strings.Lines(text) {
		if log.lines() == maxLines {
			return nil, fmt.Errorf("%s has over %s lines; cut it down, as with tail -n %d", name, commas(maxLines), maxLines)
		}
		end += len(line)
		log.ends = append(log.ends, end)
	}
	return log, nil
}

func (l *logFile) lines() int { return len(l.ends) }

// start returns the offset of line i, which may be one past the last.
func (l *logFile) start(i int) int {
	if i == 0 {
		return 0
	}
	return l.ends[i-1]
}

// line returns line i, counted from 0, without its LF or CRLF.
func (l *logFile) line(i int) string {
	return strings.TrimSuffix(strings.TrimSuffix(l.text[l.start(i):l.ends[i]], "\n"), "\r")
}
