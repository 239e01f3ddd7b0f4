package lifecycle_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func start(t *testing.T) (*tactustest.App, *[]lifecycle.Change) {
	t.Helper()
	a, changes := tactustest.Start(t, app.Config{}), new([]lifecycle.Change)
	a.Lifecycle.OnChange(func(c lifecycle.Change) { *changes = append(*changes, c) })
	return a, changes
}

func TestReasonsOverlap(t *testing.T) {
	a, changes := start(t)
	a.Lifecycle.Push("user")
	assert.True(t, a.Time.IsPaused())
	a.Lifecycle.Push(lifecycle.Background)
	a.Lifecycle.Push("user")
	a.Lifecycle.Pop(lifecycle.Devtools)
	assert.Equal(t, []lifecycle.Reason{"user", "background"}, a.Lifecycle.Reasons())
	a.Lifecycle.Pop(lifecycle.Background)
	assert.True(t, a.Time.IsPaused())
	assert.True(t, a.Lifecycle.Has("user"))
	a.Lifecycle.Pop("user")
	assert.False(t, a.Time.IsPaused())
	assert.Empty(t, *changes, "listeners wait for the owner")

	a.Time.Step(16)
	assert.Equal(t, []lifecycle.Change{
		{Reason: "user", Pushed: true, Reasons: []lifecycle.Reason{"user"}, Paused: true},
		{Reason: "background", Pushed: true, Reasons: []lifecycle.Reason{"user", "background"}, Paused: true},
		{Reason: "background", Reasons: []lifecycle.Reason{"user"}, Paused: true},
		{Reason: "user", Resumed: true},
	}, *changes)
}

func TestAPauseWithStrayTicksIsInNoDelta(t *testing.T) {
	a, changes := start(t)
	driver, err := a.Time.Attach(timeplugin.Host{VSync: true})
	require.NoError(t, err)
	now := time.Unix(0, 0)
	driver.Tick(now)
	before := a.Time.Snapshot()

	a.Lifecycle.Push(lifecycle.Background)
	for range 7 {
		now = now.Add(time.Second)
		ran, next := driver.Tick(now)
		assert.False(t, ran)
		assert.Zero(t, next)
	}
	assert.Len(t, *changes, 1)
	assert.Equal(t, before, a.Time.Snapshot())

	a.Lifecycle.Pop(lifecycle.Background)
	driver.Tick(now.Add(time.Millisecond))
	after := a.Time.Snapshot()
	assert.InDelta(t, time.Second/60, after.Delta, 1)
	assert.Equal(t, after.Delta, after.RealDelta)
	assert.False(t, after.Idle)
}

func TestChangesFromManyGoroutinesArriveInOneOrderEvenWithPostsFull(t *testing.T) {
	a, changes := start(t)
	for a.Time.Post(func() {}) == nil { //nolint:revive // fills the queue
	}
	var pushers sync.WaitGroup
	for i := range 8 {
		pushers.Go(func() {
			for range 200 {
				a.Lifecycle.Push(lifecycle.Reason(fmt.Sprint(i)))
				a.Lifecycle.Pop(lifecycle.Reason(fmt.Sprint(i)))
			}
		})
	}
	pushers.Wait()
	require.NoError(t, a.Stop(t.Context()))

	require.Len(t, *changes, 8*200*2)
	present := 0
	for _, c := range *changes {
		if present--; c.Pushed {
			present += 2
		}
		require.Len(t, c.Reasons, present)
	}
	assert.False(t, a.Time.IsPaused())
}
