package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v4"

	"github.com/tactus/tactus/app"
)

// Print returns a setting that changes nothing, and writes every plugin's config
// to w as YAML that [File] reads back to the same values. Placed last, it shows
// the settings in force, secrets included. It writes before they are validated.
// Values that no file could hold are left out, and named in a comment. Safe from
// any goroutine.
func Print(w io.Writer) app.Setting {
	return app.ConfigureAll(func(sections []*app.Section) error {
		if w == nil {
			return errors.New("config.Print has a nil writer; pass one, such as os.Stdout")
		}
		text, err := encode(sections)
		if err == nil {
			_, err = w.Write(text)
		}
		if err != nil {
			return fmt.Errorf("cannot print the config: %w", err)
		}
		return nil
	})
}

// encoder turns configs into YAML nodes. A nil node is a value that would not
// read back.
type encoder struct {
	leftOut []string
	depth   int
	// inItem is set within a slice or a map. Reading replaces those whole, so
	// leaving out a part of an item would lose that part.
	inItem bool
}

func encode(sections []*app.Section) ([]byte, error) {
	var e encoder
	root := &yaml.Node{Kind: yaml.MappingNode}
	for _, f := range rootOf(sections).fields {
		v := sections[f.index[0]].Value()
		if n := e.value(v, f.shape, f.key); n == nil {
			e.leaveOut(v, f.key)
		} else if len(n.Content) > 0 || !f.shape.isBlock() {
			root.Content = append(root.Content, stringNode(f.key), n)
		}
	}
	text, err := yaml.Dump(root, yaml.WithLineWidth(-1), yaml.WithCompactSeqIndent(false))
	for _, key := range e.leftOut {
		text = fmt.Appendf(text, "# %s is set in code\n", plain(key))
	}
	return text, err
}

func (e *encoder) leaveOut(v reflect.Value, key string) {
	if !v.IsZero() {
		e.leftOut = append(e.leftOut, key)
	}
}

func (e *encoder) value(v reflect.Value, s *shape, key string) *yaml.Node {
	e.depth++
	defer func() { e.depth-- }()
	switch {
	case s == nil || e.depth >= maxDepth: // which a cycle reaches
		return nil
	case (s.kind == reflect.Pointer || s.kind == reflect.Slice || s.kind == reflect.Map) && v.IsNil():
		return nullNode()
	case s.scalar != nil:
		return scalarNode(v, s.scalar)
	case s.kind == reflect.Struct:
		return e.block(v, s, key)
	}
	// Like an item, what a pointer leads to may not exist before the file is read.
	defer func(was bool) { e.inItem = was }(e.inItem)
	e.inItem = true
	switch s.kind {
	case reflect.Pointer:
		return e.value(v.Elem(), s.elem, key)
	case reflect.Map:
		return e.mapping(v, s, key)
	default:
		return e.sequence(v, s, key)
	}
}

func (e *encoder) block(v reflect.Value, s *shape, key string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.MappingNode}
	rest := reflect.New(v.Type()).Elem() // what is not written
	rest.Set(v)
	for _, f := range s.fields {
		value, inner := v.FieldByIndex(f.index), joinPath(key, f.key)
		switch child := e.value(value, f.shape, inner); {
		case child != nil:
			n.Content = append(n.Content, stringNode(f.key), child)
			rest.FieldByIndex(f.index).SetZero()
		case !e.inItem:
			e.leaveOut(value, inner)
		case !value.IsZero():
			return nil
		}
	}
	if e.inItem && !rest.IsZero() {
		return nil
	}
	return n
}

func (e *encoder) sequence(v reflect.Value, s *shape, key string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.SequenceNode}
	if s.elem.scalar != nil {
		n.Style = yaml.FlowStyle
	}
	for i := range v.Len() {
		item := e.value(v.Index(i), s.elem, key)
		if item == nil {
			return nil
		}
		n.Content = append(n.Content, item)
	}
	return n
}

func (e *encoder) mapping(v reflect.Value, s *shape, key string) *yaml.Node {
	var entries []entry
	for name, value := range v.Seq2() {
		item := entry{key: scalarNode(name, s.key), value: e.value(value, s.elem, key)}
		if item.key == nil || item.value == nil {
			return nil
		}
		entries = append(entries, item)
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.key.Value, b.key.Value) })
	n := &yaml.Node{Kind: yaml.MappingNode}
	for _, item := range entries {
		n.Content = append(n.Content, item.key, item.value)
	}
	return n
}

func scalarNode(v reflect.Value, s *scalar) *yaml.Node {
	text, ok := s.format(v)
	switch {
	case !ok || s.parse(text, reflect.New(v.Type()).Elem()) != nil:
		return nil
	case s.isText || strings.EqualFold(text, "null"):
		return stringNode(text)
	default:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: text}
	}
}

// stringNode is textNode for writing. Double quotes are the one style that keeps
// every character as it is.
func stringNode(text string) *yaml.Node {
	n := textNode(text)
	_, isBool := parseBool(text) // as "no" is to a reader of YAML 1.1
	if isBool || text == "" || text == "<<" || strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		n.Style = yaml.DoubleQuotedStyle
	}
	return n
}
