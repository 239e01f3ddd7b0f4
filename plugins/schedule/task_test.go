package schedule_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/schedule"
)

func (r *rig) send(key string, words ...string) {
	r.t.Helper()
	for _, word := range words {
		require.NoError(r.t, r.s.Send(key, r.note(word)))
	}
}

func TestAKeyStartsOneTaskAFrameInTheOrderSent(t *testing.T) {
	r := start(t)
	r.send("a", "a1", "a2", "a3")
	r.send("b", "b1")
	assert.Equal(t, []string{"a1", "b1"}, r.frame(ms))
	assert.Equal(t, []string{"a2"}, r.frame(ms))
	assert.Equal(t, []string{"a3"}, r.frame(ms))
	assert.Empty(t, r.frame(ms))
	assert.Empty(t, r.s.List(), "a key with no tasks is forgotten")
}

func TestKeysTakeTurnsAt128StartsAFrame(t *testing.T) {
	r := start(t)
	var firsts, seconds []string
	for i := range 200 {
		firsts, seconds = append(firsts, fmt.Sprint(i, "a")), append(seconds, fmt.Sprint(i, "b"))
		r.send(fmt.Sprint(i), firsts[i], seconds[i])
	}
	all := slices.Concat(firsts, seconds)
	assert.Equal(t, all[:128], r.frame(ms))
	assert.Equal(t, all[128:256], r.frame(ms))
}

func TestATaskThatSendsItselfRunsOnceAFrame(t *testing.T) {
	r := start(t)
	runs := 0
	var again func()
	again = func() {
		if runs++; runs < 100 {
			_ = r.s.Send("key", again) // refused during Stop
		}
	}
	require.NoError(t, r.s.Send("key", again))
	r.steps(10, ms)
	assert.Equal(t, 10, runs)
}

func TestEverySendFromAnyGoroutineRunsAndNoneOverlap(t *testing.T) {
	r := start(t)
	var runs [2]int // unguarded, so that the race detector sees an overlap
	var senders sync.WaitGroup
	for i := range 4 {
		senders.Go(func() {
			for range 100 {
				key := fmt.Sprint(i % 2)
				assert.NoError(t, r.s.Send(key, func() { runs[i%2]++ }))
				assert.NoError(t, r.s.SendBackground(key, func(context.Context) error { runs[i%2]++; return nil }))
			}
		})
	}
	r.steps(100, ms)
	senders.Wait()
	for range 400 {
		r.Frame(ms)
		r.settle()
	}
	assert.Equal(t, [2]int{400, 400}, runs)
}

func TestABackgroundTaskHoldsUpItsOwnKeyOnly(t *testing.T) {
	r := start(t)
	release := make(chan struct{})
	require.NoError(t, r.s.SendBackground("slow", func(context.Context) error { <-release; return nil }))
	r.send("slow", "behind")
	r.send("quick", "1", "2")
	r.steps(5, ms)
	assert.Equal(t, []string{"1", "2"}, r.log)
	close(release)
	r.settle()
	assert.Equal(t, []string{"behind"}, r.frame(ms))
}

func TestAFullBacklogIsAnErrorToTheSender(t *testing.T) {
	r := start(t, configure(func(c *schedule.Config) { c.MaxTasks = 2 }))
	r.send("key", "1", "2")
	require.ErrorIs(t, r.s.Send("other", r.note("refused")), schedule.ErrTooManyTasks)
	r.Frame(ms)
	r.send("key", "3")
	r.steps(5, ms)
	assert.Equal(t, []string{"1", "2", "3"}, r.log)
	assert.EqualError(t, r.s.Send("key", nil), `tactus: task "key" has a nil function; pass one`)
}

func TestCancelTasksDropsThoseThatHaveNotStarted(t *testing.T) {
	r := start(t, configure(func(c *schedule.Config) { c.MaxTasks = 4 }))
	require.NoError(t, r.s.SendBackground("busy", func(ctx context.Context) error { <-ctx.Done(); return nil }))
	r.send("busy", "dropped")
	r.send("key", "1", "dropped")
	r.Frame(ms)
	assert.Equal(t, []int{1, 1, 0}, []int{r.s.CancelTasks("busy"), r.s.CancelTasks("key"), r.s.CancelTasks("key")})
	r.send("key", "2", "3")
	r.send("busy", "still behind")
	r.steps(5, ms)
	assert.Equal(t, []string{"1", "2", "3"}, r.log)
}

func TestAFailedTaskIsReportedUnderItsKeyAndTheNextRuns(t *testing.T) {
	r := start(t)
	refused := errors.New("refused")
	require.NoError(t, r.s.Send("key", explode))
	require.NoError(t, r.s.SendBackground("key", func(context.Context) error { return refused }))
	r.send("key", "next")
	r.Frame(ms)
	assert.Equal(t, "key", r.takeFailure().Callback)
	r.Frame(ms)
	r.settle()
	require.ErrorIs(t, r.takeFailure(), refused)
	assert.Equal(t, []string{"next"}, r.frame(ms))
}
