package config

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/words"
)

// shape is how a Go type is written in a file. A nil shape stands for a type
// that only code can set.
type shape struct {
	scalar *scalar // set if the type is written as one value
	kind   reflect.Kind
	fields []field // of a struct
	toggle *toggle // of a struct that may be written as true or false
	key    *scalar // of a map
	elem   *shape  // of a pointer, slice, array or map
}

// field is one key of a block: a struct's field, or a plugin's section.
type field struct {
	key    string
	goName string
	index  []int
	shape  *shape
}

// toggle is the field tagged "switch", whose zero value turns its block off.
type toggle struct {
	index                 int
	key, meaning, example string
}

// shapes remembers the types seen so far, which also ends a recursive one.
type shapes map[reflect.Type]*shape

// rootOf returns the shape of a whole file. Its fields index sections.
func rootOf(sections []*app.Section) *shape {
	known, root := shapes{}, &shape{kind: reflect.Struct}
	for i, section := range sections {
		t := section.Value().Type()
		s := known.of(t)
		if t.Kind() == reflect.Struct {
			s = known.block(t, &shape{kind: reflect.Struct}) // even if it has no keys
		}
		root.fields = append(root.fields, field{key: section.Name(), index: []int{i}, shape: s})
	}
	return root
}

func (known shapes) of(t reflect.Type) *shape {
	if s, seen := known[t]; seen {
		return s
	}
	s := &shape{kind: t.Kind(), scalar: scalarOf(t)}
	known[t] = s
	if s.scalar == nil && !known.fill(t, s) {
		known[t] = nil
	}
	return known[t]
}

func (known shapes) fill(t reflect.Type, s *shape) (settable bool) {
	switch t.Kind() {
	case reflect.Struct:
		return len(known.block(t, s).keys()) > 0 || t.NumField() == 0
	case reflect.Map:
		if s.key = scalarOf(t.Key()); s.key == nil {
			return false
		}
		fallthrough
	case reflect.Pointer, reflect.Slice, reflect.Array:
		s.elem = known.of(t.Elem())
		return s.elem != nil
	default:
		return false
	}
}

// block gives s the fields of the struct t.
func (known shapes) block(t reflect.Type, s *shape) *shape {
	var inlined [][]int
	for _, f := range reflect.VisibleFields(t) {
		parent := f.Index[:len(f.Index)-1]
		if len(parent) > 0 && !slices.ContainsFunc(inlined, func(index []int) bool { return slices.Equal(index, parent) }) {
			continue
		}
		name, _, _ := strings.Cut(f.Tag.Get("yaml"), ",")
		switch {
		case f.Anonymous && name == "" && f.Type.Kind() == reflect.Struct && scalarOf(f.Type) == nil:
			inlined = append(inlined, f.Index)
		case f.IsExported() && name != "-":
			key := cmp.Or(name, keyOf(f.Name))
			if slices.ContainsFunc(s.fields, func(other field) bool { return other.key == key }) {
				key = f.Name
			}
			s.fields = append(s.fields, field{key: key, goName: f.Name, index: f.Index, shape: known.of(f.Type)})
			if meaning, tagged := f.Tag.Lookup("switch"); tagged && len(parent) == 0 {
				s.toggle = &toggle{f.Index[0], key, meaning, "{" + key + ": " + cmp.Or(f.Tag.Get("example"), "…") + "}"}
			}
		}
	}
	return s
}

// keys lists what a file can set in a block.
func (s *shape) keys() []string {
	var keys []string
	for _, f := range s.fields {
		if f.shape != nil {
			keys = append(keys, f.key)
		}
	}
	return keys
}

// find returns the field that key names, and whether a bare number under that
// key counts milliseconds.
func (s *shape) find(key string) (f *field, millis bool) {
	folded := words.Fold(key)
	for _, matches := range []func(field) bool{
		func(f field) bool { return f.key == key },
		func(f field) bool { return words.Fold(f.key) == folded },
	} {
		if i := slices.IndexFunc(s.fields, matches); i >= 0 {
			parts := splitWords(s.fields[i].key)
			return &s.fields[i], len(parts) > 1 && parts[len(parts)-1] == "ms"
		}
	}
	for i, f := range s.fields {
		if f.shape.holdsDurations() && words.Fold(f.key)+"ms" == folded {
			return &s.fields[i], true
		}
	}
	return nil, false
}

func (s *shape) holdsDurations() bool {
	if s != nil && s.elem != nil {
		s = s.elem
	}
	return s != nil && s.scalar != nil && s.scalar.isDuration
}

// target is the shape of what s points to, or else s.
func (s *shape) target() *shape {
	if s != nil && s.scalar == nil && s.kind == reflect.Pointer {
		return s.elem
	}
	return s
}

func (s *shape) isBlock() bool { return s != nil && s.scalar == nil && s.kind == reflect.Struct }

// paths lists the keys that lead to every field under s, at any depth. It
// enters a recursive type once.
func (s *shape) paths(outer ...*shape) [][]string {
	if s = s.target(); !s.isBlock() || slices.Contains(outer, s) {
		return nil
	}
	var paths [][]string
	for _, f := range s.fields {
		if f.shape == nil {
			continue
		}
		paths = append(paths, []string{f.key})
		for _, rest := range f.shape.paths(append(outer, s)...) {
			paths = append(paths, append([]string{f.key}, rest...))
		}
	}
	return paths
}
