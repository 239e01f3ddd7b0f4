package app

import (
	"errors"
	"fmt"
)

// ordering sorts plugins so that a dependency comes before its dependant, and
// otherwise keeps list order. A definition can only name definitions that
// already exist, so there are no cycles to find.
type ordering struct {
	sorted []*definition
	wanted map[*definition]bool // listed, or needed by one that is
	seen   map[*definition]bool
	origin map[string]string // by plugin name, how it came into the app
	faults []error
}

func order(base, listed []Plugin) ([]*definition, error) {
	o := ordering{wanted: make(map[*definition]bool), seen: make(map[*definition]bool), origin: make(map[string]string)}
	o.want(base)
	o.want(listed)
	for _, p := range base {
		o.visit(p, "a default plugin")
	}
	for i, p := range listed {
		o.visit(p, fmt.Sprintf("Config.Plugins[%d]", i))
	}
	return o.sorted, errors.Join(o.faults...)
}

func (o *ordering) want(plugins []Plugin) {
	for _, p := range plugins {
		if _, isOptional := p.(optional); isOptional || p == nil {
			continue
		}
		if def := p.definition(); def != nil && !o.wanted[def] {
			o.wanted[def] = true
			o.want(def.depends)
		}
	}
}

func (o *ordering) visit(p Plugin, origin string) {
	if p == nil || p.definition() == nil {
		o.fault("%s is nil; give it the result of app.Define, assigned before this use", origin)
		return
	}
	def := p.definition()
	if o.seen[def] || !o.wanted[def] {
		return
	}
	o.seen[def] = true

	first, taken := o.origin[def.name]
	switch {
	case def.name == "":
		o.fault("%s has no name; pass one to app.Define", origin)
	case taken:
		o.fault("two different plugins are named %q (%s and %s); rename one, or share one definition", def.name, first, origin)
	case def.build == nil:
		o.fault("plugin %q has no constructor; pass one to app.Define", def.name)
	}
	o.origin[def.name] = origin

	for i, dependency := range def.depends {
		o.visit(dependency, fmt.Sprintf("dependency %d of plugin %q", i+1, def.name))
	}
	o.sorted = append(o.sorted, def)
}

func (o *ordering) fault(format string, args ...any) {
	o.faults = append(o.faults, fmt.Errorf(format, args...))
}
