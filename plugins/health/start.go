package health

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

var errUnchecked = errors.New("its first check has not finished")

func (m *Monitor) start(ctx context.Context) error {
	services, err := m.chooseServices()
	if err != nil {
		return err
	}
	m.mu.Lock()
	for _, service := range services {
		m.statuses = append(m.statuses, Status{Service: service, Err: errUnchecked})
	}
	if m.isHealthy() {
		m.answerStart(nil)
	}
	m.mu.Unlock()

	var life context.Context
	life, m.cancel = context.WithCancel(context.WithoutCancel(ctx))
	for _, service := range services {
		w := &watcher{monitor: m, service: service}
		m.group.Go(service, func() { w.run(life) })
	}
	if err := m.awaitHealth(ctx); err != nil {
		return err
	}
	if len(m.Statuses()) == 0 {
		m.ctx.Logger().Warn("no service has a HealthCheck method, so none is watched")
	}
	return nil
}

// chooseServices runs at Start, because plugins may provide services in New.
func (m *Monitor) chooseServices() ([]string, error) {
	var provided []string
	for _, service := range m.ctx.Injector().ListProvidedServices() {
		provided = append(provided, service.Service)
	}
	slices.Sort(provided)
	if len(m.cfg.Services) == 0 {
		return provided, nil
	}
	named := slices.Compact(slices.Sorted(slices.Values(m.cfg.Services)))
	var errs []error
	for _, service := range named {
		if !slices.Contains(provided, service) {
			errs = append(errs, fmt.Errorf("service %s is watched but not provided; add it to app.Config.Services, which has %q", service, provided))
		}
	}
	return named, errors.Join(errs...)
}

func (m *Monitor) awaitHealth(ctx context.Context) error {
	if limit := m.cfg.StartTimeout; limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, limit, fmt.Errorf("the StartTimeout of %v passed: %w", limit, context.DeadlineExceeded))
		defer cancel()
	}
	var cause error
	select {
	case err := <-m.answer:
		return err
	case <-ctx.Done():
		cause = context.Cause(ctx)
	case <-m.ctx.Done():
		cause = errors.New("the app quit")
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	// If the last service became healthy just in time, that answer stands.
	m.answerStart(errors.Join(fmt.Errorf("not every service became healthy: %w", cause), sickness(m.statuses)))
	return <-m.answer
}

// stop ends the checks before any service is shut down. It waits at most one
// Timeout for them, so that a hung check does not use up Stop's time.
func (m *Monitor) stop(ctx context.Context) error {
	m.cancel()
	ctx, cancel := context.WithTimeout(ctx, m.cfg.Timeout)
	defer cancel()
	err := m.group.Wait(ctx)
	m.panics.Deliver()
	m.changes.Deliver()
	return err
}
