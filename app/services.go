//go:build !tactus_noservices

package app

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/samber/do/v2"
)

// Injector is samber/do's container. A program that has no services can be built with the
// tag tactus_noservices, which leaves out that package and all that it imports.
type Injector = do.Injector

// Service returns the host service of type T from [Config.Services], building
// it at first use. It allocates, so keep the result rather than calling it in a
// frame. Safe from any goroutine.
func Service[T any](c *Context) (T, error) {
	service, err := do.Invoke[T](c.Injector())
	if err != nil {
		return service, fmt.Errorf("service %s is unavailable; check its provider in Config.Services: %w", do.NameOf[T](), err)
	}
	return service, nil
}

// Injector returns the container of the host services, for what [Service] does
// not cover, such as named services and health checks. Safe from any goroutine.
func (c *Context) Injector() do.Injector { return c.app.services.injector().RootScope() }

// services wraps samber/do. Its own shutdown is the last resort, because there a
// panic kills the process and an ended context skips every service.
type services struct {
	mu      sync.Mutex
	root    *do.RootScope // made at first use: most apps have no services
	ages    ages
	inOrder atomic.Pointer[func(context.Context) error] // the shutdown, once there is use for it
}

// injector is the root scope, and notices when it is first used.
//
// Shutting down in order needs do's graph, and that links text/template, with which the
// linker keeps every exported method: 1.9 MB in all. Only the two methods below refer to
// that code. One of them is called for every service that is provided, and the linker
// drops both from a program that provides none.
type injector struct {
	do.Injector

	services *services
}

func (i injector) RootScope() *do.RootScope {
	i.services.inOrder.Store(new(i.services.shutDownInOrder))
	return i.services.root
}

func (i injector) Scope(name string, packages ...func(do.Injector)) *do.Scope {
	return i.RootScope().Scope(name, packages...)
}

func (s *services) injector() injector {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.root == nil {
		s.root = do.NewWithOpts(&do.InjectorOpts{
			HookAfterRegistration: []func(*do.Scope, string){s.ages.noteProvided},
			HookAfterInvocation:   []func(*do.Scope, string, error){s.ages.noteInvoked},
		})
	}
	return injector{s.root, s}
}

func (s *services) shutdown(ctx context.Context) error {
	if inOrder := s.inOrder.Load(); inOrder != nil {
		return (*inOrder)(ctx)
	}
	s.mu.Lock()
	root := s.root
	s.mu.Unlock()
	if root == nil {
		return nil
	}
	if report := root.ShutdownWithContext(ctx); !report.Succeed {
		return report
	}
	return nil
}
