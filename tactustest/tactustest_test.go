package tactustest_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

// verdicts stands in for a test, and collects what would have failed it.
type verdicts struct {
	testing.TB
	failures []string
	cleanups []func()
}

func (v *verdicts) Cleanup(fn func()) { v.cleanups = append(v.cleanups, fn) }

func (v *verdicts) Errorf(format string, args ...any) {
	v.failures = append(v.failures, fmt.Sprintf(format, args...))
}

func (v *verdicts) Fatalf(format string, args ...any) {
	v.Errorf(format, args...)
	runtime.Goexit()
}

func verdictsOf(t *testing.T, test func(testing.TB)) []string {
	t.Helper()
	v := &verdicts{TB: t}
	var running sync.WaitGroup
	running.Go(func() { test(v) })
	running.Wait()
	for _, cleanup := range v.cleanups {
		cleanup()
	}
	return v.failures
}

func TestFailuresOfTheAppFailTheTest(t *testing.T) {
	fail := func(context.Context) error { return errors.New("boom") }
	for want, wire := range map[string]func(*app.Context){
		"constructor": func(*app.Context) { panic("boom") },
		"start: boom": func(c *app.Context) { c.OnStart(fail) },
		"stop: boom":  func(c *app.Context) { c.OnStop(fail) },
		"callback": func(c *app.Context) {
			app.Require(c, timeplugin.Plugin).OnFrame(timeplugin.Animate, func(timeplugin.Frame) { panic("boom") })
		},
	} {
		plugin := app.Define("faulty", func(c *app.Context) (int, error) { wire(c); return 0, nil }, timeplugin.Plugin)
		failures := verdictsOf(t, func(tb testing.TB) { //nolint:thelper // a test's body
			tactustest.Start(tb, app.Config{Plugins: []app.Plugin{plugin}}).Frames(1)
		})
		require.Len(t, failures, 1)
		assert.Contains(t, failures[0], want)
	}
}

func TestFramesAndAdvanceMoveTheWallClockExactly(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	a := tactustest.Start(t, app.Config{})
	begin := a.Clock.Now()
	a.Frames(60)
	assert.Equal(t, time.Second, a.Clock.Now().Sub(begin))
	a.Advance(time.Hour)
	assert.Equal(t, uint64(60*3601), a.Time.Snapshot().Number)
	a.Advance(20 * time.Millisecond)
	assert.Equal(t, time.Hour+1020*time.Millisecond, a.Time.Snapshot().Elapsed)
	assert.Equal(t, a.Time.Snapshot().Elapsed, a.Clock.Now().Sub(begin))
}

func TestTheHelpersEndWhenTheAppQuits(t *testing.T) {
	a := tactustest.Start(t, app.Config{})
	a.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { a.Quit() })
	a.Frames(10)
	a.Advance(time.Second)
	a.Display(60).Run(time.Second)
	assert.Equal(t, uint64(1), a.Time.Snapshot().Number)
}

func TestADisplayShowsLateWorkAtTheNextRefresh(t *testing.T) {
	a := tactustest.Start(t, app.Config{})
	defer a.Time.KeepAwake()()
	display := a.Display(60)
	begin := a.Clock.Now()
	assert.Equal(t, 60, display.Run(time.Second))
	display.Work = 17 * time.Millisecond
	assert.Equal(t, 30, display.Run(time.Second))
	display.Work, display.GPU = 0, 34*time.Millisecond
	assert.Equal(t, 20, display.Run(time.Second))
	assert.Equal(t, 3*time.Second, a.Clock.Now().Sub(begin))
}

func TestADisplayRefusesBadValues(t *testing.T) {
	failures := verdictsOf(t, func(tb testing.TB) { //nolint:thelper // a test's body
		tactustest.Start(tb, app.Config{}).Display(-60).Run(time.Second)
	})
	require.Len(t, failures, 1)
	assert.Contains(t, failures[0], "it has Hz -60")
}

func TestADisplayTakesOverFromAnother(t *testing.T) {
	a := tactustest.Start(t, app.Config{})
	defer a.Time.KeepAwake()()
	first := a.Display(0)
	assert.InDelta(t, 60, first.Run(time.Second), 1)
	assert.InDelta(t, 30, a.Display(30).Run(time.Second), 1)
	first.Run(time.Second)
	assert.True(t, a.Time.IsRunning())
}
