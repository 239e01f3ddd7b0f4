package schedule_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/schedule"
)

func (r *rig) stopWithin(timeout time.Duration) (took time.Duration, err error) {
	ctx, cancel := context.WithTimeout(r.t.Context(), timeout)
	defer cancel()
	begin := time.Now()
	err = r.Stop(ctx)
	return time.Since(begin), err
}

func TestStopEndsOnTimeAndCountsTheTasksThatDidNotRun(t *testing.T) {
	work := func() { time.Sleep(400 * ms) }
	for took, send := range map[time.Duration]func(*schedule.Scheduler) error{
		1500 * ms: func(s *schedule.Scheduler) error {
			return s.SendBackground("save", func(context.Context) error { work(); return nil })
		},
		1600 * ms: func(s *schedule.Scheduler) error { return s.Send("save", work) },
	} {
		synctest.Test(t, func(t *testing.T) {
			r := start(t)
			for range 600 {
				require.NoError(t, send(r.s))
			}
			spent, err := r.stopWithin(time.Second)
			assert.Equal(t, took, spent)
			require.ErrorIs(t, err, context.DeadlineExceeded)
			require.ErrorContains(t, err, "596 waiting tasks did not run")
			work() // the last background task ends meanwhile
		})
	}
}

func TestAHungJobKeepsNoOtherWorkFromFinishingInStop(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t)
		must(schedule.Go(r.s, func(context.Context) (int, error) { <-t.Context().Done(); return 0, nil }, func(int, error) {}, schedule.Named("stuck")))
		begin, saves := time.Now(), 0
		for range 5 {
			require.NoError(t, r.s.SendBackground("save", func(context.Context) error { saves++; return nil }))
		}
		require.NoError(t, r.s.Send("save", func() { assert.Zero(t, time.Since(begin)); saves++ }))

		took, err := r.stopWithin(30 * time.Second)
		assert.Equal(t, 6, saves)
		assert.Equal(t, 30500*ms, took)
		require.ErrorContains(t, err, `["stuck"] still running`)
		assert.NotContains(t, err.Error(), "did not run")
	})
}

func TestStopOnAnEndedContextStillRunsQuickTasks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, runs := start(t), 0
		for range 300 {
			require.NoError(t, r.s.SendBackground("key", func(context.Context) error { runs++; return nil }))
			require.NoError(t, r.s.Send("key", func() { runs++ }))
		}
		_, err := r.stopWithin(0)
		require.NoError(t, err)
		assert.Equal(t, 600, runs)
	})
}
