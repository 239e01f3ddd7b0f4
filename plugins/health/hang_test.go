package health_test

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/plugins/health"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

type lockedLog struct {
	mu    sync.Mutex
	lines []string
}

func (l *lockedLog) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lines = append(l.lines, string(line))
	return len(line), nil
}

func (l *lockedLog) entries() []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.lines
}

// deadlock is a frame callback that waits for the end of the test.
type deadlock struct{ t *testing.T }

func (d deadlock) update(timeplugin.Frame) { waitForEnd(d.t) }

func waitForEnd(t *testing.T) {
	t.Helper()
	<-t.Context().Done()
}

// runLogged runs an app on a goroutine of its own, until interrupt or the test's end.
func (r *rig) runLogged(t *testing.T, wire func(*tactus.App)) (_ *health.Monitor, _ *lockedLog, interrupt func()) {
	t.Helper()
	log := new(lockedLog)
	r.Logger = slog.New(slog.NewTextHandler(log, nil))
	a, monitor := r.build(t)
	wire(a)
	ctx, interrupt := context.WithCancel(t.Context())
	var owner sync.WaitGroup
	owner.Go(func() { assert.NoError(t, a.Run(ctx)) })
	t.Cleanup(owner.Wait)
	return monitor, log, interrupt
}

func TestAHungCallbackMakesTheAppUnreadyAndIsLoggedOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		monitor, log, interrupt := newRig(nil).runLogged(t, func(a *tactus.App) {
			a.Time.OnFrame(timeplugin.Animate, deadlock{t}.update)
		})
		pass(5*time.Second - 1)
		require.NoError(t, monitor.Ready())
		pass(1)
		require.EqualError(t, monitor.Ready(), "tactus: not ready: callback health_test.deadlock.update has not returned after 5s")

		pass(time.Minute)
		interrupt()
		pass(time.Minute)
		require.Error(t, monitor.Ready())
		require.Len(t, log.entries(), 1)
		_, stack, named := strings.Cut(log.entries()[0], "callback=health_test.deadlock.update stack=")
		assert.True(t, named, log.entries()[0])
		assert.Contains(t, stack, "health_test.waitForEnd")
	})
}

func TestWithoutAHangTimeoutRunLogsTheHangAfterItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		monitor, log, interrupt := newRig(func(c *health.Config) { c.HangTimeout = 0 }).runLogged(t, func(a *tactus.App) {
			a.Time.OnFrame(timeplugin.Animate, deadlock{t}.update)
		})
		pass(time.Minute)
		require.NoError(t, monitor.Ready())
		interrupt()
		pass(29 * time.Second)
		assert.Empty(t, log.entries())
		pass(time.Second)
		require.Len(t, log.entries(), 1)
		assert.Contains(t, log.entries()[0], "callback=health_test.deadlock.update")
	})
}

func TestARunningOrSleepingAppIsNoHangAndIsNotWoken(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(nil)
		r.Settings = append(r.Settings, timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.SleepWhenIdle, c.IdleAfter = true, 12*time.Second }))
		var loop *timeplugin.Loop
		monitor, log, _ := r.runLogged(t, func(a *tactus.App) { loop = a.Time })
		pass(13 * time.Second)
		asleep := loop.Snapshot()
		pass(time.Minute)
		require.NoError(t, monitor.Ready())
		assert.Empty(t, log.entries())
		assert.Equal(t, asleep, loop.Snapshot())
	})
}

func TestANegativeHangTimeoutIsRefused(t *testing.T) {
	_, err := tactus.New(newRig(func(c *health.Config) { c.HangTimeout = -1 }).Config)
	assert.ErrorContains(t, err, "HangTimeout is -1ns")
}
