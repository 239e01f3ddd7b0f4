package app

import "fmt"

// Plugin is any plugin definition, whatever its types. [Define] and
// [DefineWith] make them.
type Plugin interface {
	// Name is the plugin's name in errors, logs and config files.
	Name() string

	definition() *definition
}

// Def defines a plugin whose API is A and whose config is C. It is immutable,
// so its methods are safe from any goroutine.
type Def[A, C any] struct{ def definition }

// definition is a Def without its type parameters.
type definition struct {
	name      string
	depends   []Plugin
	newConfig func() any // returns a *C
	build     constructor
}

type constructor func(c *Context, config any) (any, error)

// eraseTypes keeps nil.
func eraseTypes[A, C any](build func(*Context, C) (A, error)) constructor {
	if build == nil {
		return nil
	}
	return func(c *Context, config any) (any, error) { return build(c, *config.(*C)) }
}

// Define declares a plugin with no config. Each app calls build once, after
// building the plugins in depends. Safe from any goroutine.
func Define[A any](name string, build func(*Context) (A, error), depends ...Plugin) *Def[A, struct{}] {
	if build == nil {
		return DefineWith[A, struct{}](name, nil, nil, depends...)
	}
	return DefineWith(name, nil, func(c *Context, _ struct{}) (A, error) { return build(c) }, depends...)
}

// DefineWith declares a plugin with a config. Each app starts from a fresh result
// of defaults (the zero C if defaults is nil) and applies its settings. If C has a
// method Validate() error, [New] calls it before building anything. Safe from any
// goroutine.
func DefineWith[A, C any](name string, defaults func() C, build func(*Context, C) (A, error), depends ...Plugin) *Def[A, C] {
	d := &Def[A, C]{def: definition{name: name, depends: append([]Plugin(nil), depends...)}}
	d.def.newConfig = func() any {
		config := new(C)
		if defaults != nil {
			*config = defaults()
		}
		return config
	}
	d.def.build = eraseTypes(build)
	return d
}

// Name returns the name that the plugin was defined with. Safe from any goroutine.
func (d *Def[A, C]) Name() string { return d.def.name }

func (d *Def[A, C]) definition() *definition {
	if d == nil {
		return nil
	}
	return &d.def
}

// Optional marks a dependency in [Define] that is not added to the app. If the app
// has p anyway, p is built first and [Lookup] finds it. Safe from any goroutine.
func Optional(p Plugin) Plugin {
	if p == nil {
		return nil
	}
	return optional{p}
}

type optional struct{ Plugin }

// Resolver finds plugins for [Require]. A [*Context], an [*App] and the types
// that embed an App are resolvers.
type Resolver interface {
	has(*definition) bool
	resolve(call string, def *definition) (any, error)
}

// Require returns the API of plugin p. From a Context, p must be among the
// declared dependencies; from an App, it must be part of the app. Anything else
// is a wiring mistake and panics, which in a constructor makes [New] fail.
// Safe from any goroutine once p is built.
func Require[A, C any](r Resolver, p *Def[A, C]) A {
	if p == nil {
		panic(wiringError("Require of a nil plugin; pass the result of app.Define"))
	}
	return apiOf[A](r, "Require", &p.def)
}

func apiOf[A any](r Resolver, call string, def *definition) A {
	value, err := r.resolve(call, def)
	if err != nil {
		panic(err)
	}
	api, _ := value.(A) // a nil interface value is a valid API
	return api
}

// Lookup is [Require] for a plugin that may be missing: if the app lacks p, it returns
// false. A host uses it to serve a plugin only if the app has it, and a plugin for an
// [Optional] dependency. Like Require, it panics if the app has p and the calling plugin
// did not declare it. Safe from any goroutine once p is built.
func Lookup[A, C any](r Resolver, p *Def[A, C]) (api A, found bool) {
	if p == nil || !r.has(&p.def) {
		return api, false
	}
	return apiOf[A](r, "Lookup", &p.def), true
}

// wiringError is a mistake in how plugins are put together. Its message says
// all there is to say, so New reports it without a stack.
type wiringError string

func (e wiringError) Error() string { return string(e) }

func wiringErrorf(format string, args ...any) error { return wiringError(fmt.Sprintf(format, args...)) }
