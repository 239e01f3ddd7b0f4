package fixedstep_test

import (
	"context"
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus"
	"github.com/tactus/tactus/plugins/fixedstep"
)

// block adds a stepper that holds the worker until release, and runs a frame of
// no length to get it there.
func (r *rig) block() (release func()) {
	gate := make(chan struct{})
	r.add(fixedstep.Stepper{Name: "slow", Variable: true, Step: func(fixedstep.Step) { <-gate }})
	r.Time.Step(0)
	synctest.Wait()
	return func() { close(gate) }
}

func TestASlowWorkerDelaysNoFrameAndTakesAllThatGathered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, onWorker)
		rec := r.record(10)
		release := r.block()
		r.step(5, 100)
		r.Time.Step(300)
		release()
		r.wait()
		assert.Equal(t, []fixedstep.Batch{{}, {Steps: 7, Alpha: 0.5, Lost: 50 * ms}}, rec.batches)
	})
}

func TestAWorkerThatIsWaitedForStepsAsInline(t *testing.T) {
	inline, worker := start(t), start(t, onWorker)
	want, got := inline.record(60), worker.record(60)
	for _, delta := range []float64{5, 0, 16, 400, 17, 33} {
		for _, r := range []*rig{inline, worker} {
			r.Time.Step(delta)
			r.wait()
		}
	}
	assert.Equal(t, want, got)
}

func TestStopFinishesWhatHasGathered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, onWorker)
		rec := r.record(100)
		time.AfterFunc(time.Second, r.block())
		r.add(fixedstep.Stepper{Name: "bad", Variable: true, Step: panicStep})
		r.step(3, 10)
		require.NoError(t, r.Stop(t.Context()))
		assert.Equal(t, 3, rec.steps)
		assert.Equal(t, []string{"bad"}, r.failed())
	})
}

func TestWaitAndStopNameAHungStepper(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, onWorker)
		defer r.block()()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		for _, err := range []error{r.world.Wait(ctx), r.Stop(ctx)} {
			require.ErrorIs(t, err, context.DeadlineExceeded)
			assert.ErrorContains(t, err, `stepper "slow"`)
		}
	})
}

func TestWorkerFailuresReachTheOwnerByTheNextStep(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, onWorker)
		remove := r.add(fixedstep.Stepper{Name: "bad", Hz: 100, Step: panicStep})
		r.Time.Step(10)
		synctest.Wait()
		remove()
		r.Time.Skip(0)
		assert.Equal(t, []string{"bad"}, r.failed())
	})
}

func TestTheWorkerSurvivesGoexit(t *testing.T) {
	r := start(t, onWorker)
	rec := r.record(100)
	r.add(fixedstep.Stepper{Hz: 100, Step: func(fixedstep.Step) { runtime.Goexit() }})
	for range 2 {
		r.Time.Step(10)
		r.wait()
	}
	assert.Equal(t, 2, rec.steps)
	assert.Equal(t, []string{"world worker", "world worker"}, r.failed())
}

func TestSteppersComeAndGoWhileTheWorkerRuns(t *testing.T) {
	r := start(t, onWorker)
	steady := 0
	r.add(fixedstep.Stepper{Variable: true, Step: func(s fixedstep.Step) {
		steady += int(s.Delta / ms)
		remove, err := r.world.Add(fixedstep.Stepper{Variable: true, Step: panicStep})
		if assert.NoError(t, err) {
			remove()
		}
	}})
	for range 500 {
		remove := r.add(fixedstep.Stepper{Hz: 100, Step: idleStep})
		r.Time.Step(1)
		remove()
	}
	r.wait()
	assert.Equal(t, 500, steady)
}

func TestMeasurementsThatPileUpAreBoundedAndReported(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := start(t, onWorker)
		r.add(fixedstep.Stepper{Variable: true, Step: idleStep})
		gate, heard := make(chan struct{}), 0
		r.world.Measure(func(fixedstep.Measurement) { heard++ })
		r.world.Replace(func(span fixedstep.Span, steppers func(fixedstep.Span)) {
			<-gate
			for range 65536 + 5 {
				steppers(span)
			}
		})
		r.Time.Step(1)
		close(gate)
		r.wait()
		assert.Equal(t, 65536, heard)
		require.ErrorContains(t, r.errs[0], "missed 5 batches")
		assert.Equal(t, []string{"Measure"}, r.failed())
	})
}

func TestAWorkerAppThatNeverStartedStops(t *testing.T) {
	a, err := tactus.New(config(onWorker))
	require.NoError(t, err)
	assert.NoError(t, a.Stop(t.Context()))
}
