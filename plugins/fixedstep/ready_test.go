package fixedstep_test

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/plugins/fixedstep"
	"github.com/tactus/tactus/tactustest"
)

func TestNoMoreStepsRunThanAreReadyAndAllTimeIsAccountedFor(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		const step = 20 * ms
		c, err := fixedstep.NewCoordinator(fixedstep.Config{Overrun: fixedstep.Overrun(rapid.IntRange(0, 2).Draw(t, "policy"))})
		require.NoError(t, err)
		ready, unaccounted := 0, time.Duration(0)
		_, err = c.Add(fixedstep.Stepper{Hz: 50, Ready: func() int { return ready }, After: func(b fixedstep.Batch) {
			assert.LessOrEqual(t, b.Steps, max(ready, 0))
			unaccounted -= time.Duration(b.Steps)*step + b.Lost
		}})
		require.NoError(t, err)
		for range 50 {
			ready = rapid.IntRange(-1, 10).Draw(t, "ready")
			delta := time.Duration(rapid.Int64Range(0, int64(300*ms)).Draw(t, "delta"))
			unaccounted += delta
			require.NoError(t, c.Advance(delta, 1))
		}
		for ready = 1000; ready > 990; ready-- { // enough frames to work any backlog off
			require.NoError(t, c.Advance(0, 1))
		}
		assert.InDelta(t, step/2, unaccounted, float64(step/2+ms), "what is left is under a step")
	})
}

func TestAWaitIsNoOverrunAndKeepsOnlySoMuchTime(t *testing.T) {
	r, rec, ready := start(t, policy(fixedstep.Carry)), new(record), 0
	stepper := rec.stepper(50)
	stepper.Ready = func() int { return ready }
	r.add(stepper)
	r.step(2, 200)
	assert.False(t, rec.batches[1].Overrun)
	assert.Equal(t, 150*ms, rec.batches[1].Lost)
	assert.InDelta(t, 1, rec.batches[1].Alpha, 1e-6)
	ready = 100
	r.step(2, 0)
	assert.Equal(t, []int{0, 0, 8, 4}, rec.counts)
}

func TestAReadyThatPanicsAllowsNoStep(t *testing.T) {
	r, rec := start(t), new(record)
	stepper := rec.stepper(50)
	stepper.Name, stepper.Ready = "match", func() int { panic("no peers") }
	r.add(stepper)
	r.step(1, 40)
	assert.Zero(t, rec.steps)
	assert.Equal(t, []string{"match"}, r.failed())

	stepper.Variable = true
	_, err := r.world.Add(stepper)
	assert.ErrorContains(t, err, "is Variable")
}

func TestAStepperThatAlwaysLosesTimeIsLoggedOnce(t *testing.T) {
	var log strings.Builder
	cfg := config()
	cfg.Logger = slog.New(slog.NewTextHandler(&log, nil))
	a := tactustest.Start(t, cfg)
	for _, s := range []fixedstep.Stepper{{Name: "fast", Hz: 120}, {Name: "slow", Hz: 20}, {Name: "waits", Hz: 20, Ready: func() int { return 0 }}} {
		s.Step = func(fixedstep.Step) {}
		_, err := app.Require(a, fixedstep.Plugin).Add(s)
		require.NoError(t, err)
	}
	a.Script(tactustest.Repeat(100*ms, 10*ms), time.Minute)
	assert.Empty(t, log.String(), "hiccups are no news")
	a.Script(tactustest.Constant(10), time.Minute)
	assert.Equal(t, 1, strings.Count(log.String(), "loses time in every frame"))
	assert.Contains(t, log.String(), "stepper=fast")
}
