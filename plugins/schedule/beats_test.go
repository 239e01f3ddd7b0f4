package schedule_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tactus/tactus/plugins/schedule"
)

// framesOf returns the frames of 10 ms, out of so many, in which a new cycle runs.
func framesOf(t *testing.T, frames int, cadence schedule.Cadence, options ...schedule.Option) (numbers []uint64) {
	t.Helper()
	r := start(t)
	must(r.s.Cycle(cadence, func(run schedule.Run) {
		assert.Zero(t, run.Missed)
		numbers = append(numbers, r.number())
	}, options...))
	assert.Empty(t, numbers)
	r.steps(frames, 10*ms)
	return numbers
}

func TestACycleCanRunAtOnce(t *testing.T) {
	assert.Equal(t, []uint64{1, 5, 10}, framesOf(t, 10, schedule.Every(50*ms), schedule.AtOnce()))
	assert.Equal(t, []uint64{1, 4, 7, 10}, framesOf(t, 10, schedule.EveryFrames(3), schedule.AtOnce()))
	assert.Equal(t, []uint64{1, 2, 3}, framesOf(t, 3, schedule.EveryFrame(), schedule.AtOnce()))
	assert.Equal(t, []uint64{1}, framesOf(t, 3, schedule.Every(time.Hour), schedule.AtOnce(), schedule.Jitter(1, 1)))
}

func TestAtOnceWakesASleepingLoop(t *testing.T) {
	r := start(t, onDemand)
	display := r.Display(0)
	display.Run(time.Minute)
	must(r.s.Cycle(schedule.Every(time.Hour), func(schedule.Run) { r.note("poll")() }, schedule.AtOnce(), inRealTime))
	assert.Equal(t, 1, display.Run(time.Minute))
	assert.Equal(t, []string{"poll"}, r.log)
}

func TestJitterIsSeededBoundedAndDoesNotAddUp(t *testing.T) {
	jittered := func(share float64, seed uint64) []uint64 {
		return framesOf(t, 3010, schedule.Every(100*ms), schedule.Jitter(share, seed))
	}
	half := jittered(0.5, 7)
	assert.Len(t, half, 300)
	delays := map[uint64]bool{}
	for i, frame := range half {
		delays[frame-10*uint64(i+1)] = true
	}
	assert.Equal(t, map[uint64]bool{1: true, 2: true, 3: true, 4: true, 5: true}, delays)
	assert.Equal(t, half, jittered(0.5, 7))
	assert.NotEqual(t, half, jittered(0.5, 8))
	assert.Len(t, jittered(1, 7), 300, "two beats that fall into one frame both run")
}

func TestAWrongJitterIsAnError(t *testing.T) {
	r := start(t)
	for _, share := range []float64{-0.1, 1.1, math.NaN()} {
		_, err := r.s.Cycle(schedule.Hz(1), func(schedule.Run) {}, schedule.Jitter(share, 0))
		assert.ErrorContains(t, err, "from 0 to 1")
	}
}
