package config

import (
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/tactus/tactus/internal/words"
)

// entry is one key of a YAML mapping.
type entry struct {
	key, value *yaml.Node
	in         *yaml.Node // the mapping in which it is written
	position   int        // within in
}

// entries lists a mapping's own keys, then those that "<<" merges into it.
func (d *decoder) entries(n *yaml.Node) []entry {
	var own, merged []entry
	for i := 0; i+1 < len(n.Content); i += 2 {
		key, value := resolve(n.Content[i]), resolve(n.Content[i+1])
		switch {
		case key.Kind != yaml.ScalarNode:
			d.fault(key.Line, "a key is %s; it must be a name", describe(key))
		case key.Tag != "!!merge":
			own = append(own, entry{key: key, value: value, in: n, position: i})
		case value.Kind == yaml.SequenceNode:
			for _, source := range value.Content {
				merged = append(merged, d.merge(resolve(source))...)
			}
		default:
			merged = append(merged, d.merge(value)...)
		}
	}
	return append(own, merged...)
}

func (d *decoder) merge(source *yaml.Node) []entry {
	if source.Kind != yaml.MappingNode {
		d.wrong(source, place{key: "<<"}, "the alias of a block of keys")
		return nil
	}
	return d.entries(source)
}

// claim reports whether e is the first entry to set id. A later one is a fault,
// unless it was merged in, and so is meant to be overridden.
func claim[K comparable](d *decoder, seen map[K]entry, id K, e entry, at place) bool {
	first, taken := seen[id]
	if !taken {
		seen[id] = e
	} else if first.in == e.in && first.position != e.position {
		d.fault(e.key.Line, "%s is a duplicate, set already on line %d; remove one of the two", at.key, first.key.Line)
	}
	return !taken
}

// eachField calls decode for each key of the mapping n that is a field of s.
func (d *decoder) eachField(n *yaml.Node, s *shape, at place, decode func(*field, *yaml.Node, place)) {
	seen := make(map[*field]entry)
	for _, e := range d.entries(n) {
		f, millis := s.find(e.key.Value)
		if f == nil {
			if s != d.root || !isExtension(e.key.Value) {
				d.unknown(e.key, s, at)
			}
			continue
		}
		inner := at.child(f, millis)
		if f.shape == nil {
			d.fault(e.key.Line, "%s can only be set in code; remove it here", inner.key)
		} else if claim(d, seen, f, e, inner) || seen[f].in == e.in {
			decode(f, e.value, inner) // a duplicate too, for the faults within it
		}
	}
}

// isExtension finds a section such as "x-common", which by Docker Compose's
// convention is there to hold anchors.
func isExtension(section string) bool { return strings.HasPrefix(strings.ToLower(section), "x-") }

func (d *decoder) unknown(key *yaml.Node, s *shape, at place) {
	if d.isFull() {
		return
	}
	name, hint, known := quote(key.Value), didYouMean(d.suggest(key.Value, s)), list(s.keys(), "and")
	if strings.Contains(key.Value, ":") {
		hint = " (a colon needs a space after it)"
	}
	switch {
	case s == d.root:
		d.fault(key.Line, "unknown section %s%s; the plugins in this app are %s", name, hint, known)
	case known == "":
		d.fault(key.Line, "unknown key %s in %s%s, which has no keys; remove it", name, at.key, hint)
	default:
		d.fault(key.Line, "unknown key %s in %s%s; the keys are %s", name, at.key, hint, known)
	}
}

// suggest finds the name that an unknown key of the block s most likely meant.
// A key that is spelled right but indented wrong comes first.
func (d *decoder) suggest(key string, s *shape) string {
	folded := words.Fold(key)
	var elsewhere []string
	for _, path := range d.root.paths() {
		if words.Fold(path[len(path)-1]) == folded || words.Fold(strings.Join(path, ".")) == folded {
			elsewhere = append(elsewhere, strings.Join(path, ": {")+": …"+strings.Repeat("}", len(path)-1))
		}
	}
	near := nearest(key, s.keys())
	if len(elsewhere) == 0 || (near != "" && words.Distance(folded, words.Fold(near)) == 1) {
		return near
	}
	return list(elsewhere, "or")
}
