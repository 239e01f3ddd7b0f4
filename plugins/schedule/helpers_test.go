package schedule_test

import (
	"flag"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func TestMain(m *testing.M) {
	// The same cases on every run, unless the command line picks a seed.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("runtime.handleEvent")) // the runtime's own, under js
}

const ms = time.Millisecond

var (
	inRealTime = schedule.On(schedule.Real)
	inWallTime = schedule.On(schedule.Wall)
	onDemand   = timeplugin.Plugin.Configure(func(c *timeplugin.Config) { c.SleepWhenIdle, c.IdleAfter = true, 0 })
)

// rig is a started app with a scheduler.
type rig struct {
	*tactustest.App
	s        *schedule.Scheduler
	t        *testing.T
	log      []string
	failures []error // those that the test has not taken fail it
}

func start(t *testing.T, settings ...app.Setting) *rig {
	t.Helper()
	return startWith(t, app.Config{Settings: settings})
}

func startWith(t *testing.T, cfg app.Config) *rig {
	t.Helper()
	r := &rig{t: t}
	t.Cleanup(func() { require.Empty(t, r.failures) })
	cfg.Plugins = append(cfg.Plugins, schedule.Plugin)
	cfg.OnError = func(err error) { r.failures = append(r.failures, err) }
	r.App = tactustest.Start(t, cfg)
	r.s = app.Require(r, schedule.Plugin)
	return r
}

func configure(edit func(*schedule.Config)) app.Setting { return schedule.Plugin.Configure(edit) }

// must is for calls that return a handle and an error.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// note returns a callback that adds word to the log.
func (r *rig) note(word string) func() { return func() { r.log = append(r.log, word) } }

// frame runs one frame, and returns what it logged.
func (r *rig) frame(delta time.Duration) []string {
	r.log = nil
	r.Frame(delta)
	return r.log
}

func (r *rig) number() uint64 { return r.Time.Snapshot().Number }

// stamp returns a callback that adds the frame's number to numbers.
func (r *rig) stamp(numbers *[]uint64) func() {
	return func() { *numbers = append(*numbers, r.number()) }
}

func (r *rig) steps(n int, delta time.Duration) {
	for range n {
		r.Frame(delta)
	}
}

func (r *rig) settle() {
	r.t.Helper()
	require.NoError(r.t, r.s.Settle(r.t.Context()))
}

// takeFailure returns the one failure that was reported.
func (r *rig) takeFailure() *app.CallbackError {
	r.t.Helper()
	require.Len(r.t, r.failures, 1)
	var failure *app.CallbackError
	require.ErrorAs(r.t, r.failures[0], &failure)
	r.failures = nil
	return failure
}

// aside runs fn on a goroutine that runtime.Goexit may end.
func aside(fn func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		fn()
	}()
	<-done
}

func utc(text string) time.Time { return must(time.Parse("2006-01-02 15:04:05", text)) }

func clockAt(text string) app.Config { return app.Config{Clock: tactustest.NewClock(utc(text))} }
