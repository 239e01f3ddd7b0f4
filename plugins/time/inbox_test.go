package timeplugin_test

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

func collectingInbox(r *rig, limit int) (*timeplugin.Inbox[int], *[]int) {
	got := new([]int)
	return timeplugin.NewInbox(r, "numbers", limit, func(n int) { *got = append(*got, n) }), got
}

func TestAnInboxDeliversInOrderWithoutAFrame(t *testing.T) {
	r := start(t, onDemand).attach(timeplugin.Host{})
	r.tick(0)
	inbox, got := collectingInbox(r, 2)
	require.NoError(t, inbox.Send(1))
	require.NoError(t, inbox.Send(2))
	require.ErrorIs(t, inbox.Send(3), timeplugin.ErrInboxFull)
	assert.Equal(t, int64(1), r.wakes.Load())

	ran, next := r.tick(time.Second)
	assert.Equal(t, []int{1, 2}, *got)
	assert.False(t, ran)
	assert.Zero(t, next)
}

func TestPutDropsTheOldestAndReportsHowMany(t *testing.T) {
	r, errs := startCollecting(t)
	inbox, got := collectingInbox(r, 2)
	for n := range 5 {
		inbox.Put(n)
	}
	inbox.Deliver()
	assert.Equal(t, []int{3, 4}, *got)
	require.Len(t, *errs, 1)
	assert.ErrorContains(t, (*errs)[0], "oldest 3")
}

func TestNeitherAPanicNorGoexitLosesTheRestOfAnInbox(t *testing.T) {
	r, errs := startCollecting(t)
	var got []int
	exiting(func(exit func()) {
		inbox := timeplugin.NewInbox(r, "numbers", 8, func(n int) {
			switch got = append(got, n); n {
			case 0:
				panic("boom")
			case 1:
				exit()
			}
		})
		for n := range 3 {
			inbox.Put(n)
		}
		r.Time.Skip(0)
	})
	r.Time.Skip(0)
	assert.Equal(t, []int{0, 1, 2}, got)
	require.Len(t, *errs, 1)
	var failure *app.CallbackError
	require.ErrorAs(t, (*errs)[0], &failure)
	assert.Equal(t, "numbers", failure.Callback)
}

func TestEveryValueThatAnInboxAcceptsArrivesThoughStopRacesIt(t *testing.T) {
	for range 50 {
		r := start(t)
		inbox, got := collectingInbox(r, 1000)
		var accepted atomic.Int64
		var sender sync.WaitGroup
		sender.Go(func() {
			for inbox.Send(1) == nil {
				accepted.Add(1)
			}
		})
		r.Time.Skip(0)
		require.NoError(t, r.Stop(t.Context()))
		sender.Wait()
		assert.Len(t, *got, int(accepted.Load()))
		assert.ErrorIs(t, inbox.Send(1), timeplugin.ErrStopped)
	}
}

func TestAClosedInboxDeliversNothingMore(t *testing.T) {
	r := start(t)
	var got []int
	var inbox *timeplugin.Inbox[int]
	inbox = timeplugin.NewInbox(r, "numbers", 8, func(n int) {
		got = append(got, n)
		inbox.Close()
	})
	inbox.Put(1)
	inbox.Put(2)
	r.Time.Skip(0)
	inbox.Put(3)
	require.ErrorIs(t, inbox.Send(4), timeplugin.ErrStopped)
	r.Time.Skip(0)
	assert.Equal(t, []int{1}, got)
}

func TestAWarmInboxAllocatesNothing(t *testing.T) {
	r := start(t)
	sum := 0
	inbox := timeplugin.NewInbox(r, "numbers", 8, func(n int) { sum += n })
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		inbox.Put(1)
		r.Time.Skip(0)
	}))
	assert.Equal(t, 101, sum)
}

func TestAnInboxNeedsAReceiverAndRoom(t *testing.T) {
	r := start(t)
	assert.PanicsWithValue(t, `tactus: NewInbox("a") needs a function that receives, and a limit of at least 1`, func() {
		timeplugin.NewInbox[int](r, "a", 1, nil)
	})
	assert.Panics(t, func() { collectingInbox(r, 0) })
}
