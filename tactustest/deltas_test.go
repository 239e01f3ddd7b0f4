package tactustest_test

import (
	"iter"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
	"github.com/tactus/tactus/tactustest"
)

func firstDeltas(deltas iter.Seq[time.Duration], n int) (first []time.Duration) {
	for delta := range deltas {
		if first = append(first, delta); len(first) == n {
			break
		}
	}
	return first
}

func TestConstantDeltasMakeWholeSeconds(t *testing.T) {
	for _, fps := range []int{30, 60, 144} {
		a := tactustest.Start(t, app.Config{})
		begin := a.Clock.Now()
		assert.Equal(t, 100*fps, a.Script(tactustest.Constant(float64(fps)), 100*time.Second))
		assert.Equal(t, 100*time.Second, a.Time.Snapshot().Elapsed)
		assert.Equal(t, 100*time.Second, a.Clock.Now().Sub(begin))
	}
}

func TestRepeatGoesRound(t *testing.T) {
	assert.Equal(t, []time.Duration{5, 0, 7, 5, 0}, firstDeltas(tactustest.Repeat(5, 0, 7), 5))
}

func TestJitterIsSeededAndNeverAddsUp(t *testing.T) {
	const interval = 10 * time.Millisecond
	for _, spread := range []time.Duration{time.Millisecond, 3 * interval} {
		jittery := tactustest.Jitter(tactustest.Repeat(interval), spread, 1)
		deltas := firstDeltas(jittery, 5000)
		assert.Equal(t, deltas, firstDeltas(jittery, 5000))
		assert.NotEqual(t, deltas, firstDeltas(tactustest.Jitter(tactustest.Repeat(interval), spread, 2), 5000))
		assert.GreaterOrEqual(t, slices.Min(deltas), time.Duration(0))
		assert.Greater(t, slices.Max(deltas), interval+spread)
		var off time.Duration
		for _, delta := range deltas {
			off += delta - interval
			require.LessOrEqual(t, off.Abs(), spread)
		}
	}
}

func TestScriptEndsWithItsSpanItsDeltasOrTheApp(t *testing.T) {
	a := tactustest.Start(t, app.Config{})
	assert.Equal(t, 3, a.Script(tactustest.Repeat(10), 25))
	assert.Equal(t, time.Duration(5), a.Time.Snapshot().Delta)
	assert.Zero(t, a.Script(tactustest.Repeat(10), 0))
	assert.Equal(t, 2, a.Script(slices.Values([]time.Duration{1, 2}), time.Hour))
	a.Time.OnFrame(timeplugin.Animate, func(timeplugin.Frame) { a.Quit() })
	assert.Equal(t, 1, a.Script(tactustest.Repeat(10), time.Hour))
}

func TestScriptsThatCouldNeverEndAreRefused(t *testing.T) {
	assert.Panics(t, func() { tactustest.Constant(0) })
	assert.Panics(t, func() { tactustest.Constant(math.NaN()) })
	assert.Panics(t, func() { tactustest.Repeat() })
	assert.Panics(t, func() { tactustest.Repeat(0, 0) })
	assert.Panics(t, func() { tactustest.Repeat(1, -1) })
	assert.Panics(t, func() { tactustest.Jitter(tactustest.Constant(60), -1, 0) })
}
