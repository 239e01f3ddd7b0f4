//go:build tactus_noservices

package app

import "context"

// Injector is empty in a build without services, so code that provides or asks for one does
// not compile. The linker cannot drop samber/do by itself, because the packages that it
// imports (html/template, regexp, crypto) set up their tables as the program starts.
type Injector struct{}

type services struct{}

func (services) injector() Injector { return Injector{} }

func (services) shutdown(context.Context) error { return nil }
