package config

import (
	"errors"
	"fmt"
	"reflect"

	"go.yaml.in/yaml/v4"

	"github.com/tactus/tactus/app"
)

// maxFaults keeps the error for a file of another kind readable.
const maxFaults = 100

// decoder writes YAML values into plugins' configs, and goes on past faults.
type decoder struct {
	sections []*app.Section
	root     *shape
	where    locator

	origins []origin // in the section being decoded
	faults  []error
	unshown int // faults past maxFaults
}

// origin is the line on which a field was set.
type origin struct {
	field string
	line  int
}

// place names the value being decoded.
type place struct {
	key    string // as in a file: "time.adaptive.floor"
	field  string // as in an app.FieldError: "Adaptive.Floor"
	millis bool   // a bare number counts milliseconds
}

func (p place) child(f *field, millis bool) place {
	return place{key: joinPath(p.key, f.key), field: joinPath(p.field, f.goName), millis: millis}
}

func (p place) item(index string) place {
	return place{key: p.key + "[" + plain(index) + "]", field: p.field + "[" + index + "]", millis: p.millis}
}

func joinPath(outer, name string) string {
	if outer == "" {
		return name
	}
	return outer + "." + name
}

func newDecoder(sections []*app.Section) *decoder {
	return &decoder{sections: sections, root: rootOf(sections)}
}

// isFull reports that a further fault is only counted, and counts it.
func (d *decoder) isFull() bool {
	if len(d.faults) < maxFaults {
		return false
	}
	d.unshown++
	return true
}

func (d *decoder) fault(line int, format string, args ...any) {
	if !d.isFull() {
		d.faults = append(d.faults, fmt.Errorf("%s: %s", d.where(line), fmt.Sprintf(format, args...)))
	}
}

func (d *decoder) wrong(n *yaml.Node, at place, allowed string) {
	d.fault(n.Line, "%s is %s; it must be %s", at.key, describe(n), allowed)
}

func (d *decoder) err() error {
	if d.unshown > 0 {
		return errors.Join(append(d.faults, fmt.Errorf("and %d more faults", d.unshown))...)
	}
	return errors.Join(d.faults...)
}

// document decodes a block of sections.
func (d *decoder) document(n *yaml.Node) {
	if n.Kind != yaml.MappingNode {
		d.wrong(n, place{key: "the content"}, `sections under the plugins' names, such as "time:"`)
		return
	}
	d.eachField(n, d.root, place{}, func(f *field, value *yaml.Node, at place) {
		section := d.sections[f.index[0]]
		d.value(value, section.Value(), f.shape, at)
		for _, o := range d.origins {
			section.SetOrigin(o.field, d.where(o.line))
		}
		d.origins = d.origins[:0]
	})
}

func (d *decoder) value(n *yaml.Node, v reflect.Value, s *shape, at place) {
	n = resolve(n)
	if hasForeignTag(n) {
		d.fault(n.Line, "%s has the tag %s, which means nothing here; write the value itself, in quotes if it starts with !", at.key, quote(n.Tag))
		return
	}
	faults := len(d.faults)
	switch {
	case isNull(n) && (s.kind == reflect.Pointer || s.kind == reflect.Slice || s.kind == reflect.Map):
		v.SetZero()
	case s.scalar != nil:
		if !d.scalar(n, v, s.scalar, at) {
			return
		}
	case s.kind == reflect.Struct:
		d.block(n, v, s, at)
		return // the fields that it leaves out have other origins
	case s.kind == reflect.Pointer:
		d.pointer(n, v, s, at)
		return
	case s.kind == reflect.Map:
		d.mapping(n, v, s, at)
	default:
		d.sequence(n, v, s, at)
	}
	if len(d.faults) == faults {
		d.origins = append(d.origins, origin{at.field, n.Line})
	}
}

func (d *decoder) scalar(n *yaml.Node, v reflect.Value, s *scalar, at place) (ok bool) {
	text, allowed := n.Value, s.allowed
	if isNull(n) {
		text = ""
	}
	if s.isDuration && at.millis {
		text, allowed = asMillis(text), "a number of milliseconds"
	}
	err := errWrong
	if n.Kind == yaml.ScalarNode && (text != "" || s.isText) {
		err = s.parse(text, v)
	}
	if errors.Is(err, errWrong) {
		d.wrong(n, at, allowed)
	} else if err != nil {
		d.fault(n.Line, "%s is %s; %v", at.key, describe(n), err)
	}
	return err == nil
}

func (d *decoder) block(n *yaml.Node, v reflect.Value, s *shape, at place) {
	switch {
	case n.Kind == yaml.MappingNode:
		d.eachField(n, s, at, func(f *field, value *yaml.Node, at place) {
			d.value(value, v.FieldByIndex(f.index), f.shape, at)
		})
	case isNull(n): // all its keys are commented out
	case s.toggle != nil:
		d.toggle(n, v, s.toggle, at)
	case len(s.keys()) == 0:
		d.wrong(n, at, "empty, as it has no keys")
	default:
		d.wrong(n, at, `a block of "key: value" lines; the keys are `+list(s.keys(), "and"))
	}
}

// toggle decodes true or false in place of a block. True changes nothing, since
// no value could be guessed for the field.
func (d *decoder) toggle(n *yaml.Node, v reflect.Value, t *toggle, at place) {
	on, isBool := parseBool(n.Value)
	switch value := v.Field(t.index); {
	case !isBool:
		d.wrong(n, at, "false, or a block of keys such as "+t.example)
	case !on:
		value.SetZero()
	case value.IsZero():
		d.fault(n.Line, "%s is %s, but has no %s; give %s, as in %s", at.key, describe(n), t.key, t.meaning, t.example)
	}
}

// pointer decodes into a copy, because other apps may share what v points to.
func (d *decoder) pointer(n *yaml.Node, v reflect.Value, s *shape, at place) {
	on, isSwitch := parseBool(n.Value)
	if isSwitch && !on && s.elem.isBlock() {
		v.SetZero()
		return
	}
	fresh := reflect.New(v.Type().Elem())
	if !v.IsNil() {
		fresh.Elem().Set(v.Elem())
	}
	faults := len(d.faults)
	d.value(n, fresh.Elem(), s.elem, at)
	if len(d.faults) == faults || n.Kind == yaml.MappingNode {
		v.Set(fresh)
	}
}

func (d *decoder) sequence(n *yaml.Node, v reflect.Value, s *shape, at place) {
	switch {
	case n.Kind != yaml.SequenceNode:
		d.wrong(n, at, "a list, such as [a, b]")
		return
	case s.kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), len(n.Content), len(n.Content)))
	case len(n.Content) != v.Len():
		d.fault(n.Line, "%s is a list of %d; it must be a list of %d", at.key, len(n.Content), v.Len())
		return
	default:
		v.SetZero()
	}
	for i, item := range n.Content {
		d.item(item, v.Index(i), s.elem, at.item(fmt.Sprint(i)))
	}
}

// item decodes a part of a slice or a map. All of it comes from the file, even
// the fields that are left out.
func (d *decoder) item(n *yaml.Node, v reflect.Value, s *shape, at place) {
	d.origins = append(d.origins, origin{at.field, n.Line})
	d.value(n, v, s, at)
}

func (d *decoder) mapping(n *yaml.Node, v reflect.Value, s *shape, at place) {
	if n.Kind != yaml.MappingNode {
		d.wrong(n, at, `a block of "name: value" lines`)
		return
	}
	t := v.Type()
	v.Set(reflect.MakeMap(t))
	seen := make(map[any]entry)
	for _, e := range d.entries(n) {
		key := reflect.New(t.Key()).Elem()
		if !d.scalar(e.key, key, s.key, place{key: "a name in " + at.key}) || !claim(d, seen, key.Interface(), e, at.item(e.key.Value)) {
			continue
		}
		value := reflect.New(t.Elem()).Elem()
		d.item(e.value, value, s.elem, at.item(e.key.Value))
		v.SetMapIndex(key, value)
	}
}
