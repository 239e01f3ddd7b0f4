package app

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"

	"github.com/samber/do/v2"

	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/offloop"
)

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
func (c *Context) Injector() do.Injector { return c.app.services.injector() }

// services wraps samber/do. Its own shutdown is not used, because there a
// panic kills the process and an ended context skips every service.
type services struct {
	mu    sync.Mutex
	root  *do.RootScope     // made at first use: most apps have no services
	built map[serviceID]int // the order in which services became ready
}

func (s *services) injector() do.Injector {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.root == nil {
		s.built = make(map[serviceID]int)
		s.root = do.NewWithOpts(&do.InjectorOpts{
			HookAfterInvocation: []func(*do.Scope, string, error){s.noteBuilt},
		})
	}
	return s.root
}

func (s *services) noteBuilt(scope *do.Scope, name string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if id := (serviceID{scope.ID(), name}); err == nil && s.built[id] == 0 {
		s.built[id] = len(s.built) + 1
	}
}

// shutdown stops one service at a time, dependants first.
func (s *services) shutdown(ctx context.Context) error {
	s.mu.Lock()
	root, built := s.root, maps.Clone(s.built)
	s.mu.Unlock()
	if root == nil {
		return nil
	}
	var errs []error
	for _, service := range shutdownOrder(root, built) {
		if err := service.shutdown(ctx); err != nil {
			errs = append(errs, fmt.Errorf("service %s: shutdown: %w", service.name, err))
		}
	}
	return errors.Join(errs...)
}

func (s scopedService) shutdown(ctx context.Context) error {
	live, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		// An alias would shut its target down, ahead of the target's other dependants.
		if !s.isAlias() {
			err = guard.Try(func() error { return do.ShutdownNamedWithContext(live, s.scope, s.name) })
		}
	}()
	if !offloop.Await(ctx, done) {
		return fmt.Errorf("still running after the context ended: %w", ctx.Err())
	}
	return err
}
