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
