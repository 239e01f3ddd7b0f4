package hostkit

import (
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

// countingWaker returns a waker, and a func that lets time pass and tells how
// often the window has been asked so far.
func countingWaker(t *testing.T) (w *Waker, askedAfter func(time.Duration) int) {
	t.Helper()
	var asked atomic.Int64
	w = NewWaker()
	t.Cleanup(w.Pump(func() { asked.Add(1) }))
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
		w.Wake()
		assert.Equal(t, 1, askedAfter(0))
		assert.Equal(t, 2, askedAfter(firstRetry))
		assert.Equal(t, 2, askedAfter(firstRetry))
		assert.Equal(t, 3, askedAfter(firstRetry))
		slow := askedAfter(time.Minute)
		assert.Equal(t, slow+10, askedAfter(10*lastRetry))
		w.Answer()
		assert.Equal(t, slow+10, askedAfter(time.Hour))
	})
}

func TestADeadlineReplacesTheLast(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, askedAfter := countingWaker(t)
		w.WakeAt(time.Now().Add(time.Second))
		w.WakeAt(time.Now().Add(time.Minute))
		assert.Zero(t, askedAfter(time.Minute-time.Millisecond))
		assert.Equal(t, 1, askedAfter(time.Millisecond))
	})
}

func TestAWakeDoesNotWaitForTheWindow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		busy, asked := make(chan struct{}), 0
		w := NewWaker()
		stop := w.Pump(func() { asked++; <-busy })
		for range 100 {
			w.Wake()
			synctest.Wait()
		}
		w.Answer()
		close(busy)
		stop()
		w.Wake()
		assert.Equal(t, 1, asked)
	})
}
