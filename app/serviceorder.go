//go:build !tactus_noservices

package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/samber/do/v2"

	"github.com/tactus/tactus/internal/guard"
	"github.com/tactus/tactus/internal/offloop"
)

// shutDownInOrder stops one service at a time, dependants first.
func (s *services) shutDownInOrder(ctx context.Context) error {
	var errs []error
	for _, service := range shutdownOrder(s.root, s.ages.snapshot()) {
		if err := service.shutdown(ctx); err != nil {
			errs = append(errs, fmt.Errorf("service %s: shutdown: %w", service.name, err))
		}
	}
	return errors.Join(errs...)
}

type scopedService struct {
	scope do.Injector
	name  string
}

func (s scopedService) id() serviceID { return serviceID{s.scope.ID(), s.name} }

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

// shutdownOrder puts each service after those that depend on it in do's graph, and
// otherwise the newest first, which covers a provider that bypasses the graph by
// using an injector other than its own.
func shutdownOrder(root do.Injector, built map[serviceID]int) []scopedService {
	all := listServices(root)
	slices.SortFunc(all, func(a, b scopedService) int {
		return cmp.Or(cmp.Compare(built[b.id()], built[a.id()]), cmp.Compare(a.name, b.name), cmp.Compare(a.scope.Name(), b.scope.Name()))
	})
	dependants := make(map[serviceID][]scopedService)
	for _, s := range all {
		for _, d := range s.dependencies() {
			id := serviceID{d.ScopeID, d.Service}
			dependants[id] = append(dependants[id], s)
		}
	}

	var order []scopedService
	seen := make(map[serviceID]bool)
	var visit func([]scopedService)
	visit = func(services []scopedService) {
		for _, s := range services {
			if !seen[s.id()] {
				seen[s.id()] = true
				visit(dependants[s.id()])
				order = append(order, s)
			}
		}
	}
	visit(all)
	return order
}

func listServices(scope do.Injector) []scopedService {
	var all []scopedService
	for _, service := range scope.ListProvidedServices() {
		if service.ScopeID == scope.ID() {
			all = append(all, scopedService{scope: scope, name: service.Service})
		}
	}
	for _, child := range scope.Children() {
		all = append(all, listServices(child)...)
	}
	return all
}

// dependencies returns the services that s invoked. It asks do about a dummy of
// the same name, because the service itself stays locked while its provider hangs.
func (s scopedService) dependencies() []do.ExplainServiceDependencyOutput {
	dummy := do.New()
	do.ProvideNamedValue(dummy, s.name, struct{}{})
	explained, _ := do.ExplainNamedService(&shallow{Injector: dummy, scope: s.scope}, s.name)
	return explained.Dependencies
}

func (s scopedService) isAlias() bool {
	explained, _ := do.ExplainNamedService(&shallow{Injector: s.scope, scope: s.scope}, s.name)
	return explained.ServiceType == do.ServiceTypeAlias
}

// shallow keeps ExplainNamedService, the only view of do's graph, to the direct
// dependencies of a service in scope. Left alone it follows every path, which takes
// exponential time and overflows the stack on a cycle. It asks RootScope for the
// graph at each step, and after the first gets an empty one.
type shallow struct {
	do.Injector // where the service is looked up

	scope do.Injector
	empty *do.RootScope
}

func (s *shallow) ID() string   { return s.scope.ID() }
func (s *shallow) Name() string { return s.scope.Name() }

func (s *shallow) RootScope() *do.RootScope {
	if s.empty != nil {
		return s.empty
	}
	s.empty = do.New()
	return s.scope.RootScope()
}
