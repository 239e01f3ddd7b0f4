package config

import (
	"cmp"
	"os"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/words"
)

const envPrefix = "TACTUS_"

// Env returns a setting that reads the variables whose names start with TACTUS_,
// each time an app is built. The rest of a name is the path of a key, so
// TACTUS_TIME_ADAPTIVE_FLOOR=30 stands for time: {adaptive: {floor: 30}}. Text is
// taken as it is; a list is a,b or [a, b]; a map or a block is {a: 1}. A block's
// own variable applies after those of its keys, so TACTUS_TIME_ADAPTIVE=false
// always turns the adaptive rate off.
//
// A variable that names no key is a fault, except for those that Kubernetes
// makes for a Service whose name starts with "tactus". Safe from any goroutine.
func Env() app.Setting {
	return app.ConfigureAll(func(sections []*app.Section) error {
		return decodeEnv(os.Environ(), sections)
	})
}

// variable is an environment variable and the key that it sets.
type variable struct {
	name, value string
	keys        []string // the path as it was written, with any "Ms"
	path        string
	shape       *shape
}

func decodeEnv(environ []string, sections []*app.Section) error {
	d := newDecoder(sections)
	at := func(name string) { d.where = func(int) string { return plain(name) } }
	keysOf := func(name, value string) []variable {
		return match(d.root, words.Fold(name[len(envPrefix):]), variable{name: name, value: value})
	}

	ours := slices.DeleteFunc(slices.Sorted(slices.Values(environ)), func(pair string) bool {
		return !strings.HasPrefix(strings.ToUpper(pair), envPrefix)
	})
	var variables []variable
	setBy := make(map[string]string)
	for _, pair := range withoutServiceLinks(ours, func(name string) bool { return len(keysOf(name, "")) > 0 }) {
		name, value, _ := strings.Cut(pair, "=")
		at(name)
		switch found := keysOf(name, value); {
		case len(found) == 0:
			d.unknownVariable(name)
		case len(found) > 1:
			d.fault(0, "this could be %s or %s; set it in a file", found[0].path, found[1].path)
		case setBy[found[0].path] != "":
			d.fault(0, "%s is a duplicate, set already by %s; unset one of the two", found[0].path, setBy[found[0].path])
		default:
			setBy[found[0].path] = name
			variables = append(variables, found[0])
		}
	}

	slices.SortStableFunc(variables, func(a, b variable) int { return cmp.Compare(len(b.keys), len(a.keys)) })
	for _, v := range variables {
		at(v.name)
		if n, err := v.document(d.where); err != nil {
			d.faults = append(d.faults, err)
		} else {
			d.document(n)
		}
	}
	return d.err()
}

// match returns every way to read the folded name as a path under s. Words
// cannot tell it, because "_" both splits a key and joins two.
func match(s *shape, name string, outer variable) []variable {
	var found []variable
	inner := func(key string, f *field) variable {
		v := outer
		v.keys, v.path, v.shape = append(slices.Clone(outer.keys), key), joinPath(outer.path, f.key), f.shape.target()
		return v
	}
	if f, _ := s.find(name); f != nil {
		found = append(found, inner(name, f))
	}
	for _, f := range s.fields {
		rest, isPrefix := strings.CutPrefix(name, words.Fold(f.key))
		if isPrefix && rest != name && f.shape.target().isBlock() {
			found = append(found, match(f.shape.target(), rest, inner(f.key, &f))...)
		}
	}
	return found
}

func (d *decoder) unknownVariable(name string) {
	var known, inSection []string
	section, longest := "", 0
	for _, path := range d.root.paths() {
		if len(path) > 1 {
			known = append(known, variableName(path)[len(envPrefix):])
		} else if n := len(words.Fold(path[0])); n > longest && strings.HasPrefix(words.Fold(name), words.Fold(envPrefix+path[0])) {
			section, longest = path[0], n
		}
	}
	hint := nearest(name[len(envPrefix):], known)
	if hint != "" {
		hint = didYouMean(envPrefix + hint)
	}
	if f, _ := d.root.find(section); section != "" && f.shape.target().isBlock() {
		inSection = f.shape.target().keys()
	}
	if len(inSection) > 0 {
		d.fault(0, "unknown variable%s; the keys of %s are %s", hint, section, list(inSection, "and"))
		return
	}
	d.fault(0, "unknown variable%s; after %s come a plugin and its key, and the plugins in this app are %s", hint, envPrefix, list(d.root.keys(), "and"))
}

func variableName(path []string) string {
	return envPrefix + strings.ToUpper(strings.Join(splitWords(strings.Join(path, "_")), "_"))
}

// document returns the file that would mean the same as v.
func (v variable) document(where locator) (*yaml.Node, error) {
	n, err := v.node(where)
	if err != nil {
		return nil, err
	}
	for _, key := range slices.Backward(v.keys) {
		n = &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{textNode(key), n}}
	}
	return n, nil
}

func (v variable) node(where locator) (*yaml.Node, error) {
	switch s := v.shape; {
	case v.value == "":
		return nullNode(), nil
	case s == nil || s.scalar != nil:
		return textNode(v.value), nil
	case (s.kind == reflect.Slice || s.kind == reflect.Array) && !strings.HasPrefix(strings.TrimSpace(v.value), "["):
		n := &yaml.Node{Kind: yaml.SequenceNode}
		for item := range strings.SplitSeq(v.value, ",") {
			n.Content = append(n.Content, textNode(strings.TrimSpace(item)))
		}
		return n, nil
	default:
		n, err := parse([]byte(v.value), where)
		return cmp.Or(n, nullNode()), err
	}
}
