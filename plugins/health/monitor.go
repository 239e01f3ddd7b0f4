package health

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/offloop"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin watches the host's services. Its API is a [*Monitor].
var Plugin = app.DefineWith("health", defaults, newMonitor, timeplugin.Plugin, lifecycle.Plugin)

// Unhealthy is the lifecycle reason that is present while a service is.
const Unhealthy lifecycle.Reason = "unhealthy"

// maxWaiting bounds the changes, and the panics, that wait for the owner.
const maxWaiting = 1024

// Status is the result of a service's latest check.
type Status struct {
	Service string // samber/do's name for it
	Err     error  // nil if it is healthy
}

// Monitor is the health of an app's services.
type Monitor struct {
	ctx       *app.Context
	cfg       Config
	lifecycle *lifecycle.Lifecycle
	hung      func() error

	group  offloop.Group
	cancel context.CancelFunc

	changed         *app.Event[Status]
	changes, panics *timeplugin.Inbox[Status]

	mu       sync.Mutex
	statuses []Status
	answered bool       // Start has its answer
	answer   chan error // takes that one answer
}

func newMonitor(c *app.Context, cfg Config) (*Monitor, error) {
	m := &Monitor{
		ctx:       c,
		cfg:       cfg,
		lifecycle: app.Require(c, lifecycle.Plugin),
		hung:      func() error { return nil },
		cancel:    func() {},
		changed:   app.NewEvent[Status](c, "change"),
		answer:    make(chan error, 1),
	}
	m.panics = timeplugin.NewInbox(c, "HealthCheck", maxWaiting, func(s Status) { c.Report(s.Service, s.Err) })
	m.changes = timeplugin.NewInbox(c, "OnChange", maxWaiting, m.deliver)
	if cfg.HangTimeout > 0 {
		m.hung = c.DetectHangs(cfg.HangTimeout)
	}
	c.OnStart(m.start)
	c.OnStopping(m.stop) // which follows a failed start too
	return m, nil
}

// Ready returns nil if the app has started, has not quit, has no callback that
// hangs, and every watched service was healthy at its latest check. Otherwise the
// error says why. It runs no check, so it never waits for one. Safe from any
// goroutine.
func (m *Monitor) Ready() error {
	err := errors.Join(m.hung(), sickness(m.Statuses()))
	select {
	case <-m.ctx.Done():
		err = errors.New("the app has quit")
	default:
		if err == nil && m.ctx.State() < app.Started {
			err = errors.New("the app has not started")
		}
	}
	if err != nil {
		return fmt.Errorf("tactus: not ready: %w", err)
	}
	return nil
}

// Statuses returns a copy of the watched services' statuses, sorted by name. It
// is empty before Start. Safe from any goroutine.
func (m *Monitor) Statuses() []Status {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.statuses)
}

// OnChange adds a listener for each service that falls ill or recovers, once all
// have been healthy. It runs even in the pause. If more than 1,024 changes come
// between two ticks, the oldest are dropped and reported. Owner only, as is
// remove.
func (m *Monitor) OnChange(listener func(Status)) (remove func()) { return m.changed.On(listener) }

func sickness(statuses []Status) error {
	var errs []error
	for _, s := range statuses {
		if s.Err != nil {
			errs = append(errs, fmt.Errorf("service %s: %w", s.Service, s.Err))
		}
	}
	return errors.Join(errs...)
}

// record takes in a check's result, and reports whether the service is still to
// be watched.
func (m *Monitor) record(service string, err error) (watched bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	i := slices.IndexFunc(m.statuses, func(s Status) bool { return s.Service == service })
	flipped := (m.statuses[i].Err == nil) != (err == nil)
	m.statuses[i].Err = err

	switch {
	case errors.Is(err, errNoCheck) && len(m.cfg.Services) > 0:
		m.answerStart(sickness(m.statuses[i : i+1]))
		return false
	case errors.Is(err, errNoCheck):
		m.statuses = slices.Delete(m.statuses, i, i+1)
	case m.answered && flipped:
		m.announce(m.statuses[i])
	}
	if m.isHealthy() {
		m.answerStart(nil)
	}
	return !errors.Is(err, errNoCheck)
}

func (m *Monitor) isHealthy() bool {
	return !slices.ContainsFunc(m.statuses, func(s Status) bool { return s.Err != nil })
}

func (m *Monitor) answerStart(err error) {
	if !m.answered {
		m.answered = true
		m.answer <- err
	}
}

// announce pauses from the checking goroutine, so that no further frame begins,
// and resumes last, so that listeners hear of a recovery before the next frame.
func (m *Monitor) announce(change Status) {
	if change.Err != nil {
		m.lifecycle.Push(Unhealthy)
	}
	m.changes.Put(change)
	if m.isHealthy() {
		m.lifecycle.Pop(Unhealthy)
	}
}

func (m *Monitor) deliver(change Status) {
	if change.Err != nil {
		m.ctx.Logger().Warn("a service is unhealthy, so the loop is paused", "service", change.Service, "error", change.Err)
	} else {
		m.ctx.Logger().Info("a service has recovered", "service", change.Service)
	}
	m.changed.Emit(change)
}
