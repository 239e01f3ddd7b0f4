package app

import (
	"errors"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/tactus/tactus/internal/guard"
)

// Setting is an edit of plugin configs. Settings apply in the order of
// [Config.Settings], so a later one wins. The zero Setting does nothing.
type Setting struct {
	apply func([]*Section) error
}

// Configure returns a setting that calls edit on the plugin's config. The struct
// already holds the defaults, so a zero that edit writes is meant. Safe from any
// goroutine.
func (d *Def[A, C]) Configure(edit func(*C)) Setting {
	if edit == nil {
		return editSection(d.definition(), nil)
	}
	return editSection(d.definition(), func(s *Section) { edit(s.config.(*C)) })
}

// Replace returns a setting that swaps the plugin's constructor for one app, as a
// test does to put in a fake. The plugin keeps its name, its config, its dependencies
// and its dependants. Safe from any goroutine.
func (d *Def[A, C]) Replace(build func(*Context, C) (A, error)) Setting {
	if build == nil {
		return editSection(d.definition(), nil)
	}
	return editSection(d.definition(), func(s *Section) { s.build = eraseTypes(build) })
}

//go:noinline // or its closures would be compiled again for every Def, in every package that uses one
func editSection(def *definition, edit func(*Section)) Setting {
	return ConfigureAll(func(sections []*Section) error {
		if def == nil || edit == nil {
			return errors.New("a setting needs a plugin and a function, and one of them is nil")
		}
		for _, s := range sections {
			if s.def == def {
				return within(def.name, "setting", guard.Run(func() { edit(s) }))
			}
		}
		return fmt.Errorf("a setting is for plugin %q, which is not in the app; add it to Config.Plugins or drop the setting", def.name)
	})
}

// ConfigureAll returns a setting that sees every plugin's config, in start order.
// It is for sources that know plugins by name, such as a config file. Safe
// from any goroutine.
func ConfigureAll(edit func([]*Section) error) Setting { return Setting{apply: edit} }

// Section is one plugin's config while settings apply. It is valid only during
// the call that received it.
type Section struct {
	def     *definition
	build   constructor
	config  any // a pointer to the config
	origins map[string]origin
}

// origin is where a field's value was written down.
type origin struct {
	where string
	value any
}

// Name returns the plugin's name. Owner only.
func (s *Section) Name() string { return s.def.name }

// Value returns the config, which can be set. Owner only.
func (s *Section) Value() reflect.Value { return reflect.ValueOf(s.config).Elem() }

// SetOrigin notes where the present value of a field ("Adaptive.Floor",
// "Rooms[2].Size") came from ("app.yaml:12"). If that value, or a part of it, is
// later refused with a [FieldError], the error starts with where. Owner only.
func (s *Section) SetOrigin(field, where string) {
	if s.origins == nil {
		s.origins = make(map[string]origin)
	}
	s.origins[field] = origin{where: where, value: s.lookup(field)}
}

// originOf finds the origin of field, or else of the nearest value around it.
// One that a later setting has overwritten does not count.
func (s *Section) originOf(field string) (where string, known bool) {
	for end := len(field); end >= 0; end = strings.LastIndexAny(field, ".[") {
		field = field[:end]
		if from, noted := s.origins[field]; noted && sameValue(from.value, s.lookup(field)) {
			return from.where, true
		}
	}
	return "", false
}

// sameValue also compares printed forms because NaN, a likely fault, differs
// from itself.
func sameValue(a, b any) bool { return reflect.DeepEqual(a, b) || fmt.Sprint(a) == fmt.Sprint(b) }

// lookup returns the value of a field. For a path that leads into a slice or a
// map, it returns that whole.
func (s *Section) lookup(field string) any {
	field, _, _ = strings.Cut(field, "[")
	v := s.Value()
	for name := range strings.SplitSeq(field, ".") {
		if v.Kind() != reflect.Struct {
			return nil
		}
		if v = v.FieldByName(name); !v.IsValid() || !v.CanInterface() {
			return nil
		}
		if v = reflect.Indirect(v); !v.IsValid() {
			return nil
		}
	}
	return v.Interface()
}

// FieldError is one wrong value in a config. A Validate method returns one for
// each fault, through [errors.Join].
type FieldError struct {
	Field   string // the path of Go field names, such as "Adaptive.Floor" or "Rooms[2].Size"
	Value   string // the value that was refused
	Allowed string // completes "it must be ...", such as "from 1 to 1000"
}

// BadField returns a [*FieldError]. allowed completes "it must be ...". Safe from
// any goroutine.
func BadField[T any](field string, value T, allowed string) error {
	text := fmt.Sprint(value)
	if reflect.TypeFor[T]().Kind() == reflect.String {
		text = strconv.Quote(text) // it may be empty, or hold what a terminal would obey
	}
	return &FieldError{Field: field, Value: text, Allowed: allowed}
}

func (e *FieldError) Error() string {
	return fmt.Sprintf("%s is %s; it must be %s", e.Field, e.Value, e.Allowed)
}

// configure builds every plugin's config and reports all faults at once.
func configure(defs []*definition, settings []Setting) ([]*Section, error) {
	sections := make([]*Section, len(defs))
	for i, def := range defs {
		sections[i] = &Section{def: def, build: def.build}
		if err := guard.Run(func() { sections[i].config = def.newConfig() }); err != nil {
			return nil, within(def.name, "defaults", err)
		}
	}
	var faults []error
	for _, setting := range settings {
		if setting.apply != nil {
			faults = append(faults, guard.Try(func() error { return setting.apply(sections) }))
		}
	}
	for _, s := range sections {
		if config, ok := s.config.(interface{ Validate() error }); ok {
			faults = s.appendFaults(faults, guard.Try(config.Validate))
		}
	}
	return sections, errors.Join(faults...)
}

// appendFaults takes joined errors apart, so that each line names its plugin.
func (s *Section) appendFaults(faults []error, err error) []error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			faults = s.appendFaults(faults, part)
		}
		return faults
	}
	fault := within(s.def.name, "config", err)
	if field, ok := errors.AsType[*FieldError](err); ok {
		if where, known := s.originOf(field.Field); known {
			fault = fmt.Errorf("%s: %w", where, fault)
		}
	}
	return append(faults, fault)
}

// within names the plugin and the step in which err happened. It keeps nil.
func within(plugin, step string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("plugin %q: %s: %w", plugin, step, err)
}
