package timer

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAStopwatchMovesInFineStepsAndAllocatesNothing(t *testing.T) {
	watch, finest := StartStopwatch(), time.Hour
	for range 20 {
		before := watch.Elapsed()
		after := before
		for after == before {
			after = watch.Elapsed()
		}
		finest = min(finest, after-before)
	}
	assert.Positive(t, finest)
	assert.Less(t, finest, 400*time.Microsecond)
	assert.Zero(t, testing.AllocsPerRun(10, func() { watch.Elapsed() }))
}

func TestAStopwatchFollowsABubblesTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		watch := StartStopwatch()
		time.Sleep(time.Hour)
		assert.Equal(t, time.Hour, watch.Elapsed())
	})
}

func TestAYearOfCountsDoesNotOverflow(t *testing.T) {
	const hz, year = 10_000_000, 365 * 24 * 60 * 60
	assert.Equal(t, year*time.Second+300*time.Nanosecond, duration(year*hz+3, hz))
}
