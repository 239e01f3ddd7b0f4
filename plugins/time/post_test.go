package timeplugin_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func postForEver(t *testing.T, l *timeplugin.Loop) (runs *int) {
	t.Helper()
	runs = new(int)
	var again func()
	again = func() {
		*runs++
		_ = l.Post(again) // refused once Stop has begun
	}
	require.NoError(t, l.Post(again))
	return runs
}

func TestAFunctionThatPostsItselfRunsOnceAFrame(t *testing.T) {
	r := start(t)
	runs := postForEver(t, r.Time)
	r.Frames(10)
	assert.Equal(t, 10, *runs)
}

func TestPostsRunInAPauseAtMostOnceAnInterval(t *testing.T) {
	r := start(t, capAt(50)).attach(timeplugin.Host{})
	r.Time.Pause()
	runs := postForEver(t, r.Time)
	_, next := r.tick(0)
	assert.Equal(t, stamp(20*ms), next)
	assert.Empty(t, r.feed(refreshes(5000, 0, time.Second)))
	assert.Equal(t, 50, *runs)
}

func TestAFullQueueRefusesAndKeepsOrder(t *testing.T) {
	r := start(t, func(c *timeplugin.Config) { c.MaxPosts = 128 })
	var ran, accepted []int
	for i := range 200 {
		if err := r.Time.Post(func() { ran = append(ran, i) }); i < 128 {
			require.NoError(t, err)
			accepted = append(accepted, i)
		} else {
			require.ErrorIs(t, err, timeplugin.ErrQueueFull)
		}
	}
	queued, refused := r.Time.Posts()
	assert.Equal(t, 128, queued)
	assert.Equal(t, uint64(72), refused)
	r.Time.Step(16)
	assert.Equal(t, accepted, ran)
	assert.Error(t, r.Time.Post(nil))
}

func TestEveryAcceptedPostRunsBeforeThePluginsStop(t *testing.T) {
	for _, path := range []string{"started", "never started", "failed to start"} {
		t.Run(path, func(t *testing.T) {
			var log []string
			user := app.Define("user", func(c *app.Context) (int, error) {
				c.OnStart(func(context.Context) error {
					if path == "failed to start" {
						return errors.New("no")
					}
					return nil
				})
				c.OnStop(func(context.Context) error { log = append(log, "stop"); return nil })
				return 0, nil
			})
			a, err := tactus.New(app.Config{Plugins: []app.Plugin{user}})
			require.NoError(t, err)
			require.NoError(t, a.Time.Post(func() {
				log = append(log, "post")
				assert.ErrorIs(t, a.Time.Post(func() {}), timeplugin.ErrStopped)
			}))
			want := []string{"post"}
			if path != "never started" && a.Start(t.Context()) == nil {
				want = append(want, "stop")
			}
			require.NoError(t, a.Stop(t.Context()))
			assert.Equal(t, want, log)
		})
	}
}

func TestNeitherAPanicNorGoexitLosesTheRestOfABatch(t *testing.T) {
	r, errs := startCollecting(t)
	var ran []int
	exiting(func(exit func()) {
		for _, fn := range []func(){func() { panic("boom") }, func() { ran = append(ran, 1) }, exit, func() { ran = append(ran, 2) }} {
			assert.NoError(t, r.Time.Post(fn))
		}
		r.Time.Step(16)
	})
	require.NoError(t, r.Time.Post(func() { ran = append(ran, 3) }))
	r.Time.Step(16)
	assert.Equal(t, []int{1, 2, 3}, ran)
	assert.Len(t, *errs, 1)
}

func TestCall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t)
		call := func(ctx context.Context, fn func() (int, error), owner func()) (n int, err error) {
			go func() { n, err = timeplugin.Call(ctx, r.Time, fn) }()
			synctest.Wait()
			owner()
			synctest.Wait()
			return n, err
		}
		step := func() { r.Time.Step(16) }
		seven := func() (int, error) { return 7, nil }

		n, err := call(t.Context(), seven, step)
		require.NoError(t, err)
		assert.Equal(t, 7, n)

		_, err = call(t.Context(), func() (int, error) { panic("boom") }, step)
		var panicked *app.PanicError
		require.ErrorAs(t, err, &panicked)

		ctx, cancel := context.WithCancel(t.Context())
		_, err = call(ctx, seven, cancel)
		require.ErrorIs(t, err, context.Canceled)

		n, _ = call(t.Context(), seven, func() { assert.NoError(t, r.Stop(t.Context())) })
		assert.Equal(t, 7, n)
		_, err = call(t.Context(), seven, func() {})
		assert.ErrorIs(t, err, timeplugin.ErrStopped)
	})
}

func TestCallOnTheOwnerFailsAndNamesTheRule(t *testing.T) {
	for name, onOwner := range map[string]func(l *timeplugin.Loop, call func()){
		"between steps": func(_ *timeplugin.Loop, call func()) { call() },
		"in a callback": func(l *timeplugin.Loop, call func()) {
			l.Once(timeplugin.Animate, func(timeplugin.Frame) { call() })
			l.Step(16)
		},
		"under Run": func(l *timeplugin.Loop, call func()) {
			ctx, cancel := context.WithCancel(context.Background())
			defer cancel()
			l.Once(timeplugin.Animate, func(timeplugin.Frame) { call(); cancel() })
			assert.NoError(t, l.Run(ctx))
		},
	} {
		synctest.Test(t, func(t *testing.T) {
			a, err := tactus.New(app.Config{})
			require.NoError(t, err)
			require.NoError(t, a.Start(t.Context()))
			ran := false
			onOwner(a.Time, func() {
				began := time.Now()
				_, err = timeplugin.Call(t.Context(), a.Time, func() (int, error) { ran = true; return 0, nil })
				assert.Less(t, time.Since(began), time.Second, name)
			})
			require.ErrorContains(t, err, "Call on the goroutine that owns the app", name)
			require.NoError(t, a.Stop(t.Context()))
			assert.False(t, ran, name)
		})
	}
}

func TestAFormerOwnerMayCallHoweverLongTheNewOneTakes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t)
		r.Time.Step(16)
		stepped := make(chan struct{})
		go func() {
			defer close(stepped)
			time.Sleep(time.Millisecond)
			r.Time.Skip(0)
			time.Sleep(time.Minute)
			r.Time.Step(16)
		}()
		n, err := timeplugin.Call(t.Context(), r.Time, func() (int, error) { return 7, nil })
		<-stepped
		require.NoError(t, err)
		assert.Equal(t, 7, n)
	})
}
