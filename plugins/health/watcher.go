package health

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/samber/do/v2"

	"github.com/tactus/tactus/internal/guard"
)

// maxHung bounds one service's checks that have timed out and not returned. It
// is over 1 so that a check stuck on a dead connection cannot hide a recovery.
const maxHung = 4

var errNoCheck = errors.New("it has no HealthCheck method; give it one, or do not watch it")

// watcher checks one service again and again.
type watcher struct {
	monitor  *Monitor
	service  string
	inFlight atomic.Int32
	built    atomic.Pointer[any] // kept, or a transient service would be built for each check
}

func (w *watcher) run(life context.Context) {
	for {
		err := w.checkInTime(life)
		if life.Err() != nil || !w.monitor.record(w.service, err) {
			return
		}
		select {
		case <-life.Done():
			return
		case <-time.After(w.monitor.cfg.Interval):
		}
	}
}

func (w *watcher) checkInTime(life context.Context) error {
	m := w.monitor
	if w.inFlight.Load() == maxHung {
		return fmt.Errorf("%d of its checks have not returned, so no more start: %w", maxHung, context.DeadlineExceeded)
	}
	ctx, cancel := context.WithTimeout(life, m.cfg.Timeout)
	defer cancel()

	result := make(chan error, 1)
	w.inFlight.Add(1)
	m.group.Go(w.service, func() {
		var err error
		crash := guard.ErrExited
		defer func() {
			if crash != nil {
				err = crash
				m.panics.Put(Status{Service: w.service, Err: crash})
			}
			w.inFlight.Add(-1)
			result <- err
		}()
		crash = guard.Run(func() { err = w.check(ctx) })
	})
	select {
	case err := <-result:
		return err
	case <-ctx.Done():
		return fmt.Errorf("its check took more than %v: %w", m.cfg.Timeout, ctx.Err())
	}
}

// check does not go through do's own health check, which calls an unbuilt
// service healthy, runs the method on a goroutine where a panic kills the
// process, and holds a lock that a hung check would keep from Shutdown.
func (w *watcher) check(ctx context.Context) error {
	if w.built.Load() == nil {
		service, err := do.InvokeNamed[any](w.monitor.ctx.Injector(), w.service)
		if err != nil {
			return fmt.Errorf("it cannot be built: %w", err)
		}
		w.built.Store(&service)
	}
	switch service := (*w.built.Load()).(type) {
	case do.HealthcheckerWithContext:
		return service.HealthCheck(ctx)
	case do.Healthchecker:
		return service.HealthCheck()
	default:
		return errNoCheck
	}
}
