package timer

import (
	"os"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func newWaiter(t *testing.T) Waiter {
	t.Helper()
	w, err := NewPrecise(false)
	require.NoError(t, err)
	t.Cleanup(w.Close)
	return w
}

func TestWaitingAllocatesNothing(t *testing.T) {
	w := newWaiter(t)
	assert.Zero(t, testing.AllocsPerRun(50, func() {
		w.Wait(time.Now().Add(200 * time.Microsecond))
		w.Interrupt()
		w.Wait(time.Now().Add(time.Hour))
	}))
}

// A lost interrupt hangs this test.
func TestAnInterruptIsNeverLostToArming(t *testing.T) {
	w := newWaiter(t)
	const rounds = 100_000
	var sent atomic.Int64
	next := make(chan struct{}, 1)
	defer close(next)
	go func() {
		for range next {
			sent.Add(1)
			w.Interrupt()
		}
	}()
	deadlines := []time.Time{{}, time.Now().Add(time.Hour)}
	for round := range int64(rounds) {
		next <- struct{}{}
		for sent.Load() == round {
			w.Wait(deadlines[round%2])
		}
	}
	assert.Equal(t, int64(rounds), sent.Load())
}

func TestCloseFreesTheDescriptor(t *testing.T) {
	descriptors := func() int {
		entries, err := os.ReadDir("/proc/self/fd")
		require.NoError(t, err)
		return len(entries)
	}
	newWaiter(t).Close() // the poller's own descriptors stay
	before := descriptors()
	w := newWaiter(t)
	assert.Equal(t, before+1, descriptors())
	w.Close()
	w.Interrupt()
	assert.Equal(t, before, descriptors())
}

func TestTheLeadFollowsTheLatencyWithinItsLimits(t *testing.T) {
	l := newLead(false)
	for latency, want := range map[time.Duration]time.Duration{40 * time.Microsecond: 40 * time.Microsecond, time.Second: l.limit} {
		for range 1000 {
			l.observe(latency)
		}
		assert.Equal(t, want, l.get(time.Second))
		assert.Equal(t, 20*time.Microsecond, l.get(100*time.Microsecond))
	}
}

func TestOneQuickWakeDoesNotUndoTheStartingLead(t *testing.T) {
	for _, spin := range []bool{false, true} {
		l := newLead(spin)
		start := l.get(time.Second)
		l.observe(time.Microsecond)
		assert.Positive(t, start)
		assert.Equal(t, start, l.get(time.Second))
	}
}
