package app_test

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
)

func TestAFailedStartRollsBackOnALiveContext(t *testing.T) {
	for name, fail := range map[string]func(cancel func()) error{
		"error":            func(func()) error { return errors.New("no port") },
		"panic":            func(func()) error { panic("boom") },
		"past its context": func(cancel func()) error { cancel(); return nil }, //nolint:unparam // as a hook that succeeds
	} {
		t.Run(name, func(t *testing.T) {
			var j journal
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			b := define("B", func(c *app.Context) {
				c.OnStop(func(ctx context.Context) error {
					assert.NoError(t, ctx.Err())
					return j.hook("stop B")(ctx)
				})
			})
			failing := define("C", func(c *app.Context) {
				c.OnStop(j.hook("stop C, added first"))
				c.OnStart(func(context.Context) error { return fail(cancel) })
				c.OnStop(j.hook("stop C"))
			})
			a := build(t, j.plugin("A"), b, failing, j.plugin("D"))

			require.ErrorContains(t, a.Start(ctx), `plugin "C": start`)
			require.NoError(t, a.Stop(t.Context()))
			assert.Equal(t, journal{"start A", "stop B", "stop A"}, j)
			assert.Equal(t, app.Stopped, a.State())
		})
	}
}

func TestAPluginThatFailsHalfWayReleasesTheFirstHalf(t *testing.T) {
	var j journal
	a := build(t, define("two", func(c *app.Context) {
		c.OnStart(j.hook("open file"))
		c.OnStop(j.hook("close file"))
		c.OnStart(func(context.Context) error {
			c.OnStop(j.hook("unlock"))
			return errors.New("no port")
		})
		c.OnStop(j.hook("close port"))
	}))
	require.Error(t, a.Start(t.Context()))
	assert.Equal(t, journal{"open file", "unlock", "close file"}, j)
}

func TestGoexitInAStartHookRollsBack(t *testing.T) {
	var j journal
	a := build(t, j.plugin("A"), define("B", func(c *app.Context) {
		c.OnStart(func(context.Context) error { runtime.Goexit(); return nil })
	}))
	var owner sync.WaitGroup
	owner.Go(func() { _ = a.Start(t.Context()) })
	owner.Wait()
	assert.Equal(t, journal{"start A", "stop A"}, j)
}

func TestStopGoesOnPastFailuresAndJoinsThem(t *testing.T) {
	var j journal
	cause := errors.New("flush failed")
	a := build(t, j.plugin("A"),
		define("B", func(c *app.Context) {
			c.OnStopping(j.hook("stopping B"))
			c.OnStop(func(context.Context) error { return cause })
		}),
		define("C", func(c *app.Context) {
			c.OnStop(j.hook("stop C1"))
			c.OnStop(func(context.Context) error { panic("boom") })
			c.OnStop(j.hook("stop C2"))
			c.OnStopping(j.hook("stopping C"))
		}))
	require.NoError(t, a.Start(t.Context()))

	err := a.Stop(t.Context())
	require.ErrorIs(t, err, cause)
	assert.ErrorContains(t, err, `plugin "C": stop: panic: boom`)
	assert.Equal(t, journal{"start A", "stopping B", "stopping C", "stop C2", "stop C1", "stop A"}, j)
}

func TestAnAppStartsOnceAndStopsOnce(t *testing.T) {
	var j journal
	a := build(t, j.plugin("A"))
	require.NoError(t, a.Start(t.Context()))
	require.ErrorContains(t, a.Start(t.Context()), "an app starts once")
	require.NoError(t, a.Stop(t.Context()))
	require.NoError(t, a.Stop(t.Context()))
	require.ErrorContains(t, a.Start(t.Context()), "an app that is stopped")
	assert.Equal(t, journal{"start A", "stop A"}, j)
}

func TestStopBeforeStartRunsNoStopHook(t *testing.T) {
	var j journal
	require.NoError(t, build(t, j.plugin("A")).Stop(t.Context()))
	assert.Empty(t, j)
}

func TestStopInsideACallbackPointsToQuit(t *testing.T) {
	a, c := contextOf(t, app.Config{})
	var errs []error
	c.OnStart(func(ctx context.Context) error { errs = append(errs, a.Stop(ctx)); return nil })
	require.NoError(t, a.Start(t.Context()))
	event := app.NewEvent[int](c, "e")
	event.On(func(int) { errs = append(errs, a.Stop(t.Context())) })
	event.Emit(1)

	require.Len(t, errs, 2)
	for _, err := range errs {
		assert.ErrorContains(t, err, "call Quit")
	}
	assert.Equal(t, app.Started, a.State())
}

func TestAContextStaysValidAfterStart(t *testing.T) {
	var j journal
	a, c := contextOf(t, app.Config{})
	quits := 0
	seam.Of(c).OnQuit(func() { quits++ })
	require.NoError(t, a.Start(t.Context()))
	c.OnStop(j.hook("late"))
	assert.Panics(t, func() { c.OnStart(j.hook("too late")) })

	c.Quit()
	<-a.Done()
	require.NoError(t, a.Stop(t.Context()))
	assert.Equal(t, journal{"late"}, j)
	assert.Equal(t, 1, quits)
}

func TestRunWithStopsHoweverTheDriveEnds(t *testing.T) {
	var j journal
	cause := errors.New("window lost")
	require.ErrorIs(t, build(t, j.plugin("A")).RunWith(t.Context(), func(context.Context) error { return cause }), cause)
	assert.Panics(t, func() {
		_ = build(t, j.plugin("B")).RunWith(t.Context(), func(context.Context) error { panic("boom") })
	})
	assert.Equal(t, journal{"start A", "stop A", "start B", "stop B"}, j)
}
