package health_test

import (
	"context"
	"errors"
	"log/slog"
	"runtime"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/samber/do/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/health"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func TestMain(m *testing.M) { testkit.Main(m) }

var errDown = errors.New("down")

// fake is a service whose check the test swaps. It begins healthy.
type fake struct {
	check    atomic.Pointer[func(context.Context) error]
	checks   atomic.Int32
	shutDown atomic.Bool
}

func (f *fake) HealthCheck(ctx context.Context) error {
	f.checks.Add(1)
	if check := f.check.Load(); check != nil {
		return (*check)(ctx)
	}
	return nil
}

func (f *fake) Shutdown() { f.shutDown.Store(true) }

func (f *fake) set(check func(context.Context) error) { f.check.Store(&check) }

func (f *fake) answer(err error) { f.set(func(context.Context) error { return err }) }

// hang makes checks ignore their context until the test ends.
func (f *fake) hang(t *testing.T) {
	t.Helper()
	f.set(func(context.Context) error {
		<-t.Context().Done()
		return nil
	})
}

// rig is a config with two lazy services, "cache" and "db".
type rig struct {
	app.Config

	cache, db fake
	errs      []error
}

func newRig(edit func(*health.Config)) *rig {
	r := new(rig)
	r.Plugins, r.Logger = []app.Plugin{health.Plugin}, slog.New(slog.DiscardHandler)
	r.OnError = func(err error) { r.errs = append(r.errs, err) }
	r.Services = func(i do.Injector) {
		do.ProvideNamed(i, "cache", func(do.Injector) (*fake, error) { return &r.cache, nil })
		do.ProvideNamed(i, "db", func(do.Injector) (*fake, error) { return &r.db, nil })
		do.ProvideNamedValue(i, "motto", "has no check")
	}
	if edit != nil {
		r.Settings = append(r.Settings, health.Plugin.Configure(edit))
	}
	return r
}

func (r *rig) build(t *testing.T) (*tactus.App, *health.Monitor) {
	t.Helper()
	a, err := tactus.New(r.Config)
	require.NoError(t, err)
	return a, app.Require(a, health.Plugin)
}

func (r *rig) start(t *testing.T) (*tactustest.App, *health.Monitor) {
	t.Helper()
	a := tactustest.Start(t, r.Config)
	return a, app.Require(a, health.Plugin)
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func TestTheFirstFrameWaitsForEveryService(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(nil)
		r.db.answer(errDown)
		a, monitor := r.build(t)
		require.ErrorContains(t, monitor.Ready(), "has not started")
		time.AfterFunc(4500*time.Millisecond, func() {
			assert.ErrorIs(t, monitor.Ready(), errDown)
			r.db.answer(nil)
		})
		begin, waited := time.Now(), time.Duration(0)
		monitor.OnChange(func(health.Status) { t.Error("the start is no change") })
		a.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) {
			waited = time.Since(begin)
			assert.NoError(t, monitor.Ready())
			a.Quit()
		})
		require.NoError(t, a.Run(t.Context()))
		assert.Equal(t, 5*time.Second, waited)
		assert.Equal(t, []health.Status{{Service: "cache"}, {Service: "db"}}, monitor.Statuses())
		assert.ErrorContains(t, monitor.Ready(), "has quit")
	})
}

func TestAFailedStartNamesTheSickServiceAlone(t *testing.T) {
	for want, interrupt := range map[string]func(*tactus.App, context.CancelFunc){
		"StartTimeout of 30s": func(*tactus.App, context.CancelFunc) {},
		"context canceled":    func(_ *tactus.App, cancel context.CancelFunc) { cancel() },
		"the app quit":        func(a *tactus.App, _ context.CancelFunc) { a.Quit() },
	} {
		synctest.Test(t, func(t *testing.T) {
			r := newRig(nil)
			r.db.answer(errDown)
			a, _ := r.build(t)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			time.AfterFunc(2500*time.Millisecond, func() { interrupt(a, cancel) })
			err := a.Start(ctx)
			require.ErrorIs(t, err, errDown)
			require.ErrorContains(t, err, want)
			require.ErrorContains(t, err, "service db: down")
			assert.NotContains(t, err.Error(), "cache")
			assert.True(t, r.db.shutDown.Load())
		})
	}
}

func TestNoStartTimeoutWaitsOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(func(c *health.Config) { c.StartTimeout = 0 })
		r.db.answer(errDown)
		time.AfterFunc(10*time.Minute, func() { r.db.answer(nil) })
		_, monitor := r.start(t)
		assert.NoError(t, monitor.Ready())
	})
}

type plainCheck struct{ err error }

func (p plainCheck) HealthCheck() error { return p.err }

func TestAProviderIsTriedUntilItBuildsAndOthersStayLazy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, tries := newRig(nil), 0
		r.Settings = []app.Setting{health.Watch[plainCheck](), health.Watch[plainCheck]()}
		r.Services = func(i do.Injector) {
			do.Provide(i, func(do.Injector) (plainCheck, error) {
				switch tries++; tries {
				case 1:
					return plainCheck{}, errDown
				case 2:
					panic("boom")
				}
				return plainCheck{}, nil
			})
			do.Provide(i, func(do.Injector) (*fake, error) {
				t.Error("a service that is not watched was built")
				return nil, errDown
			})
		}
		_, monitor := r.start(t)
		assert.Equal(t, 3, tries)
		assert.Equal(t, []health.Status{{Service: do.NameOf[plainCheck]()}}, monitor.Statuses())
	})
}

func TestATransientServiceIsBuiltOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, builds := newRig(nil), 0
		r.Services = func(i do.Injector) {
			do.ProvideTransient(i, func(do.Injector) (*fake, error) {
				builds++
				return &r.db, nil
			})
		}
		r.start(t)
		pass(5 * time.Second)
		assert.Equal(t, 1, builds)
		assert.EqualValues(t, 6, r.db.checks.Load())
	})
}

func TestWatchingTheWrongThingFailsAtOnce(t *testing.T) {
	for service, want := range map[string]string{
		"dv":    `service dv is watched but not provided; add it to app.Config.Services, which has ["cache" "db" "motto"]`,
		"motto": "service motto: it has no HealthCheck method",
	} {
		synctest.Test(t, func(t *testing.T) {
			a, _ := newRig(func(c *health.Config) { c.Services = []string{"db", service} }).build(t)
			begin := time.Now()
			require.ErrorContains(t, a.Start(t.Context()), want)
			assert.Zero(t, time.Since(begin))
		})
	}
}

func TestNothingToWatchIsReady(t *testing.T) {
	r := newRig(nil)
	r.Services = nil
	_, monitor := r.start(t)
	assert.NoError(t, monitor.Ready())
}

func TestTheLoopPausesUntilAllHaveRecoveredAndDoesNotBurst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(nil)
		a, monitor := r.start(t)
		var changes []health.Status
		monitor.OnChange(func(s health.Status) { changes = append(changes, s) })
		display := a.Display(60)
		display.Run(time.Second)
		before := a.Time.Snapshot()

		r.db.answer(errDown)
		pass(3 * time.Second)
		r.cache.answer(errDown)
		pass(time.Second)
		r.db.answer(nil)
		pass(time.Second)
		assert.Equal(t, []lifecycle.Reason{health.Unhealthy}, a.Lifecycle.Reasons())
		assert.Zero(t, display.Run(time.Minute))
		require.ErrorContains(t, monitor.Ready(), "service cache: down")
		assert.Equal(t, []health.Status{{"db", errDown}, {"cache", errDown}, {"db", nil}}, changes)

		r.cache.answer(nil)
		pass(time.Second)
		assert.InDelta(t, 60, display.Run(time.Second), 1)
		assert.InDelta(t, 1, (a.Time.Snapshot().Elapsed - before.Elapsed).Seconds(), 0.02)
		require.NoError(t, monitor.Ready())
		assert.Empty(t, r.errs)
	})
}

func TestRecoveryLeavesOtherReasonsAlone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(nil)
		a, _ := r.start(t)
		a.Lifecycle.Push(lifecycle.Background)
		for _, err := range []error{errDown, nil} {
			r.db.answer(err)
			pass(time.Second)
		}
		assert.Equal(t, []lifecycle.Reason{lifecycle.Background}, a.Lifecycle.Reasons())
	})
}

func TestACrashingCheckIsUnhealthyAndReported(t *testing.T) {
	for want, crash := range map[string]func(){"panic: boom": func() { panic("boom") }, "ended its goroutine": runtime.Goexit} {
		synctest.Test(t, func(t *testing.T) {
			r := newRig(nil)
			a, monitor := r.start(t)
			r.db.set(func(context.Context) error {
				crash()
				return nil
			})
			pass(time.Second)
			assert.True(t, a.Time.IsPaused())
			require.ErrorContains(t, monitor.Ready(), want)
			a.Time.Skip(0)
			require.Len(t, r.errs, 1)
			require.ErrorContains(t, r.errs[0], `callback "db"`)

			r.db.answer(nil)
			pass(time.Second)
			assert.False(t, a.Time.IsPaused())
		})
	}
}

func TestAHungCheckIsUnhealthyAndHidesNoRecovery(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(nil)
		a, monitor := r.start(t)
		r.db.hang(t)
		pass(2900 * time.Millisecond)
		require.NoError(t, monitor.Ready())
		pass(100 * time.Millisecond)
		require.ErrorIs(t, monitor.Ready(), context.DeadlineExceeded)
		assert.True(t, a.Time.IsPaused())
		assert.EqualValues(t, 4, r.cache.checks.Load(), "the others go on")

		r.db.answer(nil)
		pass(time.Second)
		assert.False(t, a.Time.IsPaused())
	})
}

func TestHungChecksAreBoundedAndStopNamesThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(nil)
		a, monitor := r.start(t)
		r.db.hang(t)
		pass(time.Minute)
		assert.EqualValues(t, 1+4, r.db.checks.Load())
		require.ErrorContains(t, monitor.Ready(), "4 of its checks have not returned")
		require.ErrorContains(t, a.Stop(t.Context()), `["db"] still running`)
		assert.True(t, r.db.shutDown.Load())
	})
}

func TestStopEndsACheckBeforeItsServiceAndIsNoChange(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(nil)
		a, monitor := r.start(t)
		monitor.OnChange(func(health.Status) { t.Error("a cancelled check is no sickness") })
		r.db.set(func(ctx context.Context) error {
			<-ctx.Done()
			time.Sleep(time.Millisecond)
			assert.False(t, r.db.shutDown.Load())
			return ctx.Err()
		})
		pass(time.Second)
		require.NoError(t, a.Stop(t.Context()))
		assert.EqualValues(t, 2, r.db.checks.Load())
	})
}

func TestABadConfigNamesEveryFault(t *testing.T) {
	_, err := tactus.New(newRig(func(c *health.Config) { *c = health.Config{Services: []string{""}, StartTimeout: -1} }).Config)
	for _, fault := range []string{"Services is blank at index 0", "Interval is 0s", "Timeout is 0s", "StartTimeout is -1ns"} {
		assert.ErrorContains(t, err, fault)
	}
}
