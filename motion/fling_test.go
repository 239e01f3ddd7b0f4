package motion_test

import (
	"encoding/json"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/motion"
)

func TestAFlingCoastsToRest(t *testing.T) {
	f := motion.Fling{Value: 10, Velocity: 1000, Friction: 0.25}
	f.Advance(time.Second)
	assert.InDelta(t, 250, f.Velocity, 1e-9)
	assert.InDelta(t, 10+750/math.Log(4), f.Value, 1e-9)
	f.Advance(5 * time.Second)
	assert.True(t, f.AtRest())
	assert.InDelta(t, 10+1000/math.Log(4), f.Value, 1e-9)
}

func TestAFlingPassesItsBoundAndSpringsBackToIt(t *testing.T) {
	for _, sign := range []float64{1, -1} {
		f, furthest := motion.Fling{Velocity: sign * 2000, Bounded: true, Min: -100, Max: 100}, 0.0
		for range 120 {
			f.Advance(10 * ms)
			furthest = max(furthest, sign*f.Value)
		}
		assert.InDelta(t, 141, furthest, 1)
		assert.Equal(t, sign*100, f.Value)
		assert.True(t, f.AtRest())
	}
}

func TestAFlingEndsInTheSamePlaceAtAnyFrameRate(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		number := func(name string, most int) float64 { return float64(rapid.IntRange(-most, most).Draw(t, name)) }
		whole := motion.Fling{
			Value: number("value", 300), Velocity: number("velocity", 9000),
			Bounded: rapid.Bool().Draw(t, "bounded"), Max: math.Abs(number("max", 200)),
		}
		split, total := whole, time.Duration(0)
		for _, step := range rapid.SliceOfN(rapid.IntRange(0, 200), 1, 40).Draw(t, "steps") {
			split.Advance(time.Duration(step) * ms)
			total += time.Duration(step) * ms
			saved, err := json.Marshal(split)
			require.NoError(t, err)
			split = motion.Fling{}
			require.NoError(t, json.Unmarshal(saved, &split))
		}
		whole.Advance(total)
		require.InDelta(t, whole.Value, split.Value, 1e-3)
		split.Advance(math.MaxInt64)
		require.True(t, split.AtRest())
	})
}

func TestATimedSpringOvershootsOnlyWithBounce(t *testing.T) {
	for bounce, peak := range map[float64]float64{-0.5: 1, 0: 1, 0.5: 1.163} {
		s, highest := motion.TimedSpring(400*ms, bounce), 0.0
		s.Target = 1
		for range 3000 {
			s.Advance(ms)
			highest = max(highest, s.Value)
		}
		assert.InDelta(t, peak, highest, 0.001)
	}
	s := motion.TimedSpring(400*ms, 0)
	s.Target = 1
	s.Advance(400 * ms)
	assert.InDelta(t, 0.986, s.Value, 0.001)
}

func TestStepsJumpAsInCSS(t *testing.T) {
	for share, want := range map[float64][2]float64{0: {0, 0}, 0.1: {0, 0.25}, 0.25: {0.25, 0.5}, 0.99: {0.75, 1}, 1: {1, 1}} {
		assert.Equal(t, want, [2]float64{motion.Steps(4).At(share), motion.StepsAtStart(4).At(share)}, share)
	}
	assert.Equal(t, 0.29, motion.Steps(100).At(0.29))

	for text, want := range map[string]motion.Ease{
		"steps(4)": motion.Steps(4), "Steps( 4 , jump-end )": motion.Steps(4),
		motion.StepsAtStart(1e6).String(): motion.StepsAtStart(1e6),
	} {
		var e motion.Ease
		require.NoError(t, e.UnmarshalText([]byte(text)))
		assert.Equal(t, want, e)
	}
	for text, want := range map[string]string{"steps(0)": "from 1 to", "steps(1.5)": "whole number", "steps(2, both)": "start or end"} {
		assert.ErrorContains(t, new(motion.Ease).UnmarshalText([]byte(text)), want)
	}
}

func TestTheInOutEasesKeepTheirPeaks(t *testing.T) {
	peak := 0.0
	for i := range 1000 {
		peak = max(peak, motion.BackInOut.At(float64(i)/1000))
	}
	assert.InDelta(t, 1.05, peak, 0.001)
}

func TestWrongFlingsAndStepsPanic(t *testing.T) {
	for _, f := range []motion.Fling{{Friction: 1}, {Friction: -1}, {Min: 1}, {Velocity: math.NaN()}, {Max: math.Inf(1)}} {
		assert.Panics(t, func() { f.Advance(ms) }, "%+v", f)
	}
	assert.Panics(t, func() { motion.Steps(0) })
	assert.Panics(t, func() { motion.TimedSpring(0, 0) })
	assert.Panics(t, func() { motion.TimedSpring(ms, 1) })
}
