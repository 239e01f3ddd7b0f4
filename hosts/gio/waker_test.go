package gio

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

// countingWaker returns a waker, and a func that lets time pass and tells how
// often the window has been asked so far.
func countingWaker(t *testing.T) (w *waker, askedAfter func(time.Duration) int) {
	t.Helper()
	var asked atomic.Int64
	w = startWaker(func() { asked.Add(1) })
	t.Cleanup(w.stop)
	return w, func(d time.Duration) int {
		time.Sleep(d)
		synctest.Wait()
		return int(asked.Load())
	}
}

func TestAWakeIsRepeatedEverMoreSlowlyUntilItIsAnswered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, askedAfter := countingWaker(t)
		assert.Zero(t, askedAfter(2*time.Hour))
		w.wake()
		assert.Equal(t, 1, askedAfter(0))
		assert.Equal(t, 2, askedAfter(firstRetry))
		assert.Equal(t, 2, askedAfter(firstRetry))
		assert.Equal(t, 3, askedAfter(firstRetry))
		slow := askedAfter(time.Minute)
		assert.Equal(t, slow+10, askedAfter(10*lastRetry))
		w.answer()
		assert.Equal(t, slow+10, askedAfter(time.Hour))
	})
}

func TestADeadlineReplacesTheLast(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, askedAfter := countingWaker(t)
		w.wakeAfter(time.Second)
		w.wakeAfter(time.Minute)
		assert.Zero(t, askedAfter(time.Minute-ms))
		assert.Equal(t, 1, askedAfter(ms))
	})
}

func TestAWakeDoesNotWaitForTheWindow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		busy, asked := make(chan struct{}), 0
		w := startWaker(func() { asked++; <-busy })
		for range 100 {
			w.wake()
			synctest.Wait()
		}
		w.answer()
		close(busy)
		w.stop()
		w.wake()
		assert.Equal(t, 1, asked)
	})
}
