package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"github.com/tactus/tactus/plugins/input"
)

// SaveBindings writes bindings to path, one entry a line: as JSON if the name ends in
// .json, and else as YAML. It makes the folder, and replaces the file in one step,
// so a crash leaves the old one whole. Safe from any goroutine.
func SaveBindings(path string, bindings input.Bindings) error {
	format := bindingsAsYAML
	if strings.EqualFold(filepath.Ext(path), ".json") {
		format = bindingsAsJSON
	}
	text, err := format(bindings)
	if err == nil {
		err = replaceFile(path, text)
	}
	if err != nil {
		return fmt.Errorf("tactus: cannot save the bindings: %w", err)
	}
	return nil
}

func bindingsAsYAML(bindings input.Bindings) ([]byte, error) {
	file := &yaml.Node{Kind: yaml.MappingNode}
	for _, name := range slices.Sorted(maps.Keys(bindings)) {
		keys := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
		for _, key := range bindings[name] {
			keys.Content = append(keys.Content, textNode(string(key)))
		}
		file.Content = append(file.Content, textNode(name), keys)
	}
	return yaml.Marshal(file)
}

func bindingsAsJSON(bindings input.Bindings) ([]byte, error) {
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(bindings)) {
		quoted, nameErr := json.Marshal(name)
		keys, keysErr := json.Marshal(append([]input.Key{}, bindings[name]...))
		if err := errors.Join(nameErr, keysErr); err != nil {
			return nil, err
		}
		lines = append(lines, fmt.Sprintf("\n  %s: %s", quoted, keys))
	}
	return []byte("{" + strings.Join(lines, ",") + "\n}\n"), nil
}

func replaceFile(path string, text []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	_, err = file.Write(text)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return nil
}

// LoadBindings reads a YAML or JSON file of [input.Bindings], and hands each entry to
// set, which is the SetBindings of an Input or a Layer. A file that does not exist
// changes nothing. An entry's keys are a list, or plain text such as "W, Up".
//
// The error gives the line of each mistake, and the other entries are loaded all
// the same, even past a missing quote or bracket. Reading ends at the 100th mistake.
// The encodings and limits are those of [File]. Owner only.
func LoadBindings(path string, set func(input.Bindings) error) error {
	text, err := read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return fmt.Errorf("tactus: cannot read the bindings: %w", err)
	}
	f := bindingsFile{path: path, set: set, lines: make(map[string]int)}
	content, syntax := parse(text, f.where)
	repaired, slipped := findSlips(text, f.where)
	isSound := syntax == nil && slipped == nil && (content == nil || content.Kind == yaml.MappingNode)
	if !isSound && utf8.Valid(text) {
		f.note(slipped)
		if f.salvage(repaired); f.faults == nil {
			f.note(syntax) // the mistake lies between two entries
		}
	} else {
		f.note(syntax)
		f.load(content)
	}
	return errors.Join(f.faults...)
}

type bindingsFile struct {
	path   string
	set    func(input.Bindings) error
	lines  map[string]int // of the entries so far, by name
	above  int            // the lines before the text that is being parsed
	faults []error
}

func (f *bindingsFile) where(line int) string { return fmt.Sprintf("%s:%d", f.path, f.above+line) }

func (f *bindingsFile) note(err error) {
	if err != nil {
		f.faults = append(f.faults, err)
	}
}

func (f *bindingsFile) fault(n *yaml.Node, format string, args ...any) {
	f.note(fmt.Errorf("%s: %s", f.where(n.Line), fmt.Sprintf(format, args...)))
}

func (f *bindingsFile) load(content *yaml.Node) {
	if content == nil {
		return
	}
	if content.Kind != yaml.MappingNode {
		f.fault(content, "this is %s; write an action, a colon and its keys, as in jump: [Space, KeyW]", describe(content))
		return
	}
	for pair := range slices.Chunk(content.Content, 2) {
		if len(f.faults) < maxFaults {
			f.loadEntry(resolve(pair[0]), resolve(pair[1]))
		}
	}
}

func (f *bindingsFile) loadEntry(name, value *yaml.Node) {
	if first, taken := f.lines[name.Value]; taken {
		f.fault(name, "%s is a duplicate, set already on line %d; remove one of the two", quote(name.Value), first)
		return
	}
	f.lines[name.Value] = f.above + name.Line
	keys, ok := keysIn(value)
	if !ok {
		f.fault(value, "%s must have a list of keys, as in jump: [Space, KeyW] or move.left: [KeyA]", quote(name.Value))
		return
	}
	if err := f.set(input.Bindings{name.Value: keys}); err != nil {
		for fault := range strings.SplitSeq(err.Error(), "\n") {
			f.fault(name, "%s", strings.TrimPrefix(fault, "tactus: "))
		}
	}
}

// keyInText matches one key of "W, Up". A comma that starts a key, or follows a plus,
// is the key.
var keyInText = regexp.MustCompile(`^,$|(?:\+\s*,|[^,])+`)

func keysIn(value *yaml.Node) (keys []input.Key, ok bool) {
	switch {
	case isNull(value):
	case value.Kind == yaml.ScalarNode:
		for _, key := range keyInText.FindAllString(value.Value, -1) {
			keys = append(keys, keyNamed(key))
		}
	case value.Kind == yaml.SequenceNode:
		for _, item := range value.Content {
			if item = resolve(item); item.Kind != yaml.ScalarNode {
				return nil, false
			}
			keys = append(keys, keyNamed(item.Value))
		}
	default:
		return nil, false
	}
	return keys, true
}

// keyNamed joins a letter and an accent that were saved apart, and narrows the wide
// letters of an input method. One character alone is a key as it is.
func keyNamed(name string) input.Key {
	if utf8.RuneCountInString(name) > 1 {
		name = width.Fold.String(norm.NFC.String(name))
	}
	return input.Key(name)
}

var startsEntry = regexp.MustCompile(`^["']?\pL[^\[\]{},:]*:`)

// salvage loads a file that does not parse as a whole, an entry at a time. A parser
// notices a missing bracket only lines later, so this also finds the true place.
func (f *bindingsFile) salvage(text []byte) {
	var (
		entry  []string
		inList bool
	)
	load := func() {
		content, err := parse([]byte(strings.TrimRight(strings.Join(entry, "\n "), "}, \n")), f.where)
		if err != nil {
			f.note(fmt.Errorf("%s: this is not valid YAML or JSON; look for a missing quote, bracket or comma", f.where(1)))
		}
		f.load(content)
		f.above, entry = f.above+len(entry), nil
	}
	for line := range strings.SplitSeq(string(text), "\n") {
		if line = strings.TrimSpace(strings.TrimLeft(line, "\ufeff{ \t")); line == "---" {
			line = ""
		}
		goesOn := line == "" || line[0] == '-' || line[0] == '#' || inList && !startsEntry.MatchString(line)
		if !goesOn {
			if load(); len(f.faults) >= maxFaults {
				return
			}
			inList = false
		}
		entry = append(entry, line)
		inList = (inList || strings.Contains(line, "[")) && !strings.Contains(line, "]")
	}
	load()
}
