package schedule_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/schedule"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func answer(context.Context) (int, error) { return 42, nil }

func untilCancelled(ctx context.Context) (int, error) {
	<-ctx.Done()
	return 7, ctx.Err()
}

func (r *rig) noteResult(value int, err error) { r.note(fmt.Sprint(value, " ", err))() }

func TestAResultIsDeliveredOnTheOwnerOncePausedOrNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t)
		r.Lifecycle.Push("menu")
		job := must(schedule.Go(r.s, answer, r.noteResult))
		synctest.Wait()
		assert.Empty(t, r.log)
		assert.Zero(t, r.Display(0).Run(time.Second))
		assert.False(t, job.Cancel())
		require.NoError(t, r.Stop(t.Context()))
		assert.Equal(t, []string{"42 <nil>"}, r.log)
	})
}

func TestEveryWayOfFailingReachesDoneOrElseOnError(t *testing.T) {
	for cause, fn := range map[string]func(context.Context) (int, error){
		"not found":           func(context.Context) (int, error) { return 0, errors.New("not found") },
		"context canceled":    func(context.Context) (int, error) { return 0, context.Canceled },
		"panic: boom":         func(context.Context) (int, error) { explode(); return 0, nil },
		"ended its goroutine": func(context.Context) (int, error) { runtime.Goexit(); return 0, nil },
	} {
		r := start(t)
		must(schedule.Go(r.s, fn, r.noteResult))
		must(schedule.Go(r.s, fn, nil, schedule.Named("load")))
		r.settle()
		require.Len(t, r.log, 1)
		assert.Contains(t, r.log[0], cause)
		failure := r.takeFailure()
		assert.Equal(t, "load", failure.Callback)
		assert.ErrorContains(t, failure, cause)
	}
}

func TestADoneThatPanicsOrExitsLosesNoOtherResult(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, configure(func(c *schedule.Config) { c.MaxWorkers = 1 }))
		must(schedule.Go(r.s, answer, func(int, error) { explode() }))
		must(schedule.Go(r.s, answer, func(int, error) { runtime.Goexit() }))
		must(schedule.Go(r.s, answer, r.noteResult))
		synctest.Wait()
		aside(func() { r.Frame(ms) })
		assert.Equal(t, "schedule_test.answer", r.takeFailure().Callback)
		assert.Equal(t, []string{"42 <nil>"}, r.frame(ms))
	})
}

func TestWorkersAndJobsAreBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, configure(func(c *schedule.Config) { c.MaxWorkers, c.MaxJobs = 2, 5 }))
		var began atomic.Int32
		slow := func(context.Context) (int, error) {
			began.Add(1)
			time.Sleep(time.Second)
			return 1, nil
		}
		for range 5 {
			must(schedule.Go(r.s, slow, r.noteResult))
		}
		_, err := schedule.Go(r.s, slow, r.noteResult)
		require.ErrorIs(t, err, schedule.ErrTooManyJobs)
		synctest.Wait()
		assert.EqualValues(t, 2, began.Load())

		r.settle()
		assert.Len(t, r.log, 5)
		must(schedule.Go(r.s, slow, nil))
		_, err = schedule.Go[int](r.s, nil, nil)
		assert.EqualError(t, err, "tactus: Go with a nil function; pass one")
	})
}

func TestACancelledJobStillDeliversOnce(t *testing.T) {
	r := start(t, configure(func(c *schedule.Config) { c.MaxWorkers = 1 }))
	running, waiting := must(schedule.Go(r.s, untilCancelled, r.noteResult)), must(schedule.Go(r.s, answer, r.noteResult))
	assert.True(t, waiting.Cancel())
	assert.True(t, running.Cancel())
	assert.False(t, running.Cancel() || schedule.Job{}.Cancel())
	r.settle()
	assert.Equal(t, []string{"7 context canceled", "0 context canceled"}, r.log)
}

func TestStopSettlesAllWorkBeforeAnyPluginStops(t *testing.T) {
	var r *rig
	last := app.Define("last", func(c *app.Context) (struct{}, error) {
		c.OnStop(func(context.Context) error { r.note("stopped")(); return nil })
		return struct{}{}, nil
	}, schedule.Plugin)
	r = startWith(t, app.Config{Plugins: []app.Plugin{last}, Settings: []app.Setting{configure(func(c *schedule.Config) { c.MaxWorkers = 2 })}})

	must(r.s.BackgroundCycle(schedule.EveryFrame(), func(ctx context.Context, _ schedule.Run) error {
		<-ctx.Done()
		_, err := timeplugin.Call(context.Background(), r.Time, func() (int, error) { return 0, nil })
		assert.ErrorIs(t, err, timeplugin.ErrStopped)
		return ctx.Err()
	}))
	r.Frame(ms)
	must(schedule.Go(r.s, untilCancelled, r.noteResult))
	must(schedule.Go(r.s, answer, r.noteResult))
	saves := 0
	for range 2 {
		require.NoError(t, r.s.SendBackground("save", func(ctx context.Context) error { saves++; return ctx.Err() }))
	}
	r.send("save", "task")
	r.s.After(0, r.note("timer"))

	require.NoError(t, r.Stop(t.Context()))
	assert.ElementsMatch(t, []string{"7 context canceled", "0 context canceled", "task", "stopped"}, r.log)
	assert.Equal(t, "stopped", r.log[3])
	assert.Equal(t, 2, saves)

	_, err := schedule.Go(r.s, answer, r.noteResult)
	assert.ErrorIs(t, err, timeplugin.ErrStopped)
	assert.ErrorIs(t, r.s.Send("key", explode), timeplugin.ErrStopped)
	_, err = r.s.Cron("@daily", func(schedule.CronRun) {})
	assert.ErrorIs(t, err, timeplugin.ErrStopped)
}

func TestStopWarnsOfWorkThatItCancelsAndWaitsForWorkThatGoesOn(t *testing.T) {
	var log strings.Builder
	r := startWith(t, app.Config{Logger: slog.New(slog.NewTextHandler(&log, nil))})
	saved := false
	require.NoError(t, r.s.SendBackground("lost", func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }))
	require.NoError(t, r.s.SendBackground("kept", func(ctx context.Context) error {
		<-ctx.Done()
		saved = context.WithoutCancel(ctx).Err() == nil
		return nil
	}))
	require.NoError(t, r.Stop(t.Context()))
	assert.True(t, saved)
	assert.Equal(t, 1, strings.Count(log.String(), "Stop cancelled background work"), log.String())
	assert.Contains(t, log.String(), "lost")
}

func TestStopNamesWorkThatHangsAndStillDeliversOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t)
		release := make(chan struct{})
		must(schedule.Go(r.s, func(context.Context) (int, error) { <-release; return 1, nil }, r.noteResult, schedule.Named("stuck")))
		require.NoError(t, r.s.SendBackground("key", func(context.Context) error { <-release; return nil }))
		r.send("key", "behind")
		r.send("other", "1", "2")

		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		require.ErrorContains(t, r.s.Settle(ctx), `["stuck"] still running`)
		err := r.Stop(ctx)
		assert.ErrorContains(t, err, `["key" "stuck"] still running`)
		assert.ErrorContains(t, err, "1 waiting tasks did not run")

		close(release)
		synctest.Wait()
		r.settle()
		require.Len(t, r.log, 3)
		assert.Equal(t, []string{"1", "2"}, r.log[:2])
		assert.Contains(t, r.log[2], "still running")
	})
}

func TestWorkWaitsForStartAndIsSettledByAStopWithoutOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := must(tactus.New(app.Config{Plugins: []app.Plugin{schedule.Plugin}}))
		var results []error
		must(schedule.Go(app.Require(a, schedule.Plugin), answer, func(_ int, err error) { results = append(results, err) }))
		synctest.Wait()
		require.NoError(t, a.Stop(t.Context()))
		assert.Equal(t, []error{context.Canceled}, results)
	})
}
