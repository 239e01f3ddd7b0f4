package config

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/tactus/tactus/app"
)

// File returns a setting that reads the YAML or JSON file at path, each time an
// app is built. The file may be UTF-8, or UTF-16 with a byte order mark, and may
// be empty. It must exist, or New fails with an error that wraps
// [io/fs.ErrNotExist]. It is refused if it is over 1 MiB, nests over 100 deep,
// or has aliases that expand past four times its size plus 256 KiB. The first
// 100 faults are listed and the rest counted. Safe from any goroutine.
func File(path string) app.Setting {
	return app.ConfigureAll(func(sections []*app.Section) error {
		text, err := read(path)
		if err != nil {
			return fmt.Errorf("cannot read the config file: %w", err)
		}
		return decodeFile(path, text, sections)
	})
}

func read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if len(text) > maxSize {
		return nil, fmt.Errorf("%s is too large; it must be at most 1 MiB", path)
	}
	return text, err
}

func decodeFile(path string, text []byte, sections []*app.Section) error {
	where := func(line int) string { return fmt.Sprintf("%s:%d", path, line) }
	err := decodeText(text, sections, where)
	if err == nil {
		return nil
	}
	// What looks like a slip may be part of a value. It is blamed only if the
	// faults change without it.
	if repaired, slips := findSlips(text, where); slips != nil {
		if rest := decodeText(repaired, sections, where); rest == nil || rest.Error() != err.Error() {
			return errors.Join(slips, rest)
		}
	}
	return err
}

func decodeText(text []byte, sections []*app.Section, where locator) error {
	content, err := parse(text, where)
	if content == nil {
		return err
	}
	d := newDecoder(sections)
	d.where = where
	d.document(content)
	return d.err()
}
