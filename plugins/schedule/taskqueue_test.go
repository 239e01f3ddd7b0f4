package schedule_test

import (
	"context"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	timeplugin "github.com/tactus/tactus/plugins/time"
)

func TestABacklogRunsAtTheFullRateOnDemand(t *testing.T) {
	r := start(t, onDemand)
	for range 120 {
		r.send("key", "task")
	}
	display := r.Display(60)
	display.Run(time.Second)
	assert.InDelta(t, 60, len(r.log), 1)
	display.Run(1100 * ms)
	assert.Len(t, r.log, 120)
	assert.Zero(t, display.Run(time.Minute), "then it sleeps")
}

func TestABackgroundBacklogRunsAtTheFullRateOnDemand(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, runs := start(t, onDemand), 0
		for range 120 {
			require.NoError(t, r.s.SendBackground("key", func(context.Context) error { runs++; return nil }))
		}
		r.Time.OnFrame(timeplugin.Render, func(timeplugin.Frame) { synctest.Wait() })
		r.Display(60).Run(time.Second)
		assert.InDelta(t, 60, runs, 1)
	})
}

func TestCancellingKeysLeavesTheTurnsOfTheRest(t *testing.T) {
	r := start(t)
	for _, key := range []string{"a", "b", "c", "d", "e"} {
		r.send(key, key)
	}
	for _, key := range []string{"c", "a", "e"} {
		assert.Equal(t, 1, r.s.CancelTasks(key))
	}
	r.send("a", "a again")
	assert.Equal(t, []string{"b", "d", "a again"}, r.frame(ms))
}

// The cost followed the number of keys, which would give a ratio near 100 here.
func TestCancellingAKeyCostsTheSameAmongMany(t *testing.T) {
	costAmong := func(keys int) time.Duration {
		r := start(t)
		for i := range keys {
			require.NoError(t, r.s.Send(strconv.Itoa(i), func() {}))
		}
		least := time.Hour
		for range 10 {
			begin := time.Now()
			for range 500 {
				_ = r.s.Send("0", func() {})
				r.s.CancelTasks("0")
			}
			least = min(least, time.Since(begin))
		}
		return least
	}
	assert.Less(t, costAmong(30_000), 5*costAmong(300)+ms)
}
