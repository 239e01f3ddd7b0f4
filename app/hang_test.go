package app_test

import (
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
)

type hangEntry struct{ Callback, Stack string }

// hangLog collects an app's log.
type hangLog struct {
	mu      sync.Mutex
	entries []hangEntry
}

func (l *hangLog) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.entries = append(l.entries, hangEntry{})
	return len(line), json.Unmarshal(line, &l.entries[len(l.entries)-1])
}

func (l *hangLog) config() app.Config {
	return app.Config{Logger: slog.New(slog.NewJSONHandler(l, nil)), StopTimeout: 10 * time.Second}
}

// after lets d pass, and returns the callbacks that have been logged.
func (l *hangLog) after(d time.Duration) (callbacks []string) {
	time.Sleep(d)
	synctest.Wait()
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, entry := range l.entries {
		callbacks = append(callbacks, entry.Callback)
	}
	return callbacks
}

func sleepAnHour() { time.Sleep(time.Hour) }

func napAnHour() { sleepAnHour() }

func hookForAnHour(context.Context) error { sleepAnHour(); return nil }

func TestDoneClosesWhenTheContextOfRunWithEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := build(t)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		begin := time.Now()
		require.NoError(t, a.RunWith(ctx, func(context.Context) error { <-a.Done(); return nil }))
		assert.Equal(t, time.Second, time.Since(begin))
	})
}

func TestRunWithLogsAHangOnceTheStopTimeoutHasPassed(t *testing.T) {
	for name, end := range map[string]func(*app.App, context.CancelFunc){
		"context": func(_ *app.App, cancel context.CancelFunc) { cancel() },
		"Quit":    func(a *app.App, _ context.CancelFunc) { a.Quit() },
	} {
		synctest.Test(t, func(t *testing.T) {
			var log hangLog
			a, c := contextOf(t, log.config())
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			go func() {
				assert.NoError(t, a.RunWith(ctx, func(context.Context) error {
					var host sync.WaitGroup // as an engine runs frames on a goroutine of its own
					host.Go(func() { c.Guard("frame", napAnHour) })
					host.Wait()
					return nil
				}))
			}()
			assert.Empty(t, log.after(time.Minute), name)
			end(a, cancel)
			assert.Empty(t, log.after(10*time.Second-1), name)
			require.Equal(t, []string{"app_test.napAnHour"}, log.after(1), name)
			assert.Contains(t, log.entries[0].Stack, "app_test.sleepAnHour")
			assert.Len(t, log.after(time.Hour), 1, name)
		})
	}
}

func TestAHookThatIgnoresItsContextIsLogged(t *testing.T) {
	for _, add := range []func(*app.Context, func(context.Context) error){(*app.Context).OnStart, (*app.Context).OnStop} {
		synctest.Test(t, func(t *testing.T) {
			var log hangLog
			a, c := contextOf(t, log.config())
			add(c, hookForAnHour)
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			defer cancel()
			go func() { _ = a.RunWith(ctx, func(context.Context) error { return nil }) }()
			assert.Equal(t, []string{"app_test.hookForAnHour"}, log.after(15*time.Second))
			assert.Len(t, log.after(time.Hour), 1)
		})
	}
}

func startWatched(t *testing.T, log *hangLog) (a *app.App, c *app.Context, hung func() error) {
	t.Helper()
	a, c = contextOf(t, log.config())
	hung = c.DetectHangs(5 * time.Second)
	require.NoError(t, a.Start(t.Context()))
	return a, c, hung
}

func TestEachHangIsDetectedAtTheLimitAndEndsWithItsCallback(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log hangLog
		_, c, hung := startWatched(t, &log)
		for hangs := range 2 {
			go func() {
				c.Guard("quick", func() {})
				time.Sleep(2 * time.Second)
				c.Guard("outer", func() { c.Guard("inner", napAnHour) })
			}()
			assert.Len(t, log.after(7*time.Second-1), hangs)
			require.NoError(t, hung())
			assert.Len(t, log.after(1), hangs+1)
			require.EqualError(t, hung(), "callback app_test.napAnHour has not returned after 5s")
			assert.Len(t, log.after(time.Hour), hangs+1)
			require.NoError(t, hung())
		}
	})
}

func TestNeitherABusyOwnerNorAHeldAppIsAHang(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log hangLog
		a, c, hung := startWatched(t, &log)
		release := seam.Of(c).Hold(t.Context())
		for range 10 {
			c.Guard("slow", func() { time.Sleep(4 * time.Second) })
		}
		assert.Empty(t, log.after(time.Hour))
		require.NoError(t, hung())
		require.ErrorContains(t, a.Stop(t.Context()), "call Quit")
		assert.False(t, seam.Of(c).Enter())
		seam.Of(c).Leave()

		release()
		release()
		require.NoError(t, a.Stop(t.Context()))
	})
}

func TestAHangAfterAChangeOfOwnerStillShowsItsStack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log hangLog
		_, c, _ := startWatched(t, &log)
		c.Guard("here", func() {})
		go c.Guard("there", napAnHour)
		require.Len(t, log.after(2*time.Hour), 1)
		assert.Contains(t, log.entries[0].Stack, "app_test.napAnHour")
	})
}

func TestEachOfManyHungAppsNamesItsOwnCallback(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		logs := make([]hangLog, 1000)
		for i := range logs {
			_, c, _ := startWatched(t, &logs[i])
			go c.Guard("frame", []func(){napAnHour, sleepAnHour}[i%2])
		}
		time.Sleep(2 * time.Hour)
		for i := range logs {
			require.Equal(t, []string{"app_test.napAnHour", "app_test.sleepAnHour"}[i%2:][:1], logs[i].after(0))
		}
	})
}

func TestWatchingAllocatesNothingAndNeedsALimit(t *testing.T) {
	a, c, _ := startWatched(t, new(hangLog))
	assert.Zero(t, testing.AllocsPerRun(100, func() { c.Guard("quick", func() {}) }))
	assert.Panics(t, func() { c.DetectHangs(0) })
	require.NoError(t, a.Stop(t.Context()))
}

func TestAHoldLogsAHangOnceItsContextHasEnded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log hangLog
		_, c := contextOf(t, log.config())
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		go func() {
			defer seam.Of(c).Hold(ctx)()
			c.Guard("frame", napAnHour)
		}()
		assert.Empty(t, log.after(69*time.Second))
		assert.Equal(t, []string{"app_test.napAnHour"}, log.after(time.Hour))
	})
}
