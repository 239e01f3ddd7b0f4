package fixedstep_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tactus/tactus/plugins/fixedstep"
)

// stamps steps frames at fps whose stamps are each off by offset milliseconds.
func (r *rig) stamps(fps float64, frames int, offset func(frame int) float64) {
	last := 0.0
	for i := 1; i <= frames; i++ {
		stamp := float64(i)*1000/fps + offset(i)
		r.Time.Step(stamp - last)
		last = stamp
	}
}

func jitter(seed uint64, maxMs float64) func(int) float64 {
	random := rand.New(rand.NewPCG(seed, 1))
	return func(int) float64 { return (2*random.Float64() - 1) * maxMs }
}

func TestTwiceTheRateStepsEveryOtherFrame(t *testing.T) {
	r := start(t)
	fast, slow := r.record(60), r.record(25)
	r.step(120, 1000.0/120)
	assert.Equal(t, slices.Repeat([]int{0, 1}, 60), fast.counts)
	assert.Equal(t, 60, fast.steps)
	assert.Equal(t, 25, slow.steps)
}

func TestAlphaIsThePartOfAStepLeftOver(t *testing.T) {
	r := start(t)
	rec := r.record(60)
	r.step(12, 1000.0/144)
	assert.Equal(t, []int{0, 0, 1, 0, 1, 0, 0, 1, 0, 1, 0, 1}, rec.counts)
	for i, twelfths := range []float64{5, 10, 3, 8, 1, 6, 11, 4, 9, 2, 7, 0} {
		assert.InDelta(t, twelfths/12, rec.batches[i].Alpha, 1e-6)
	}
}

func TestEveryWholeSecondHasItsExactSteps(t *testing.T) {
	for _, fps := range []int{24, 30, 60, 75, 90, 144, 165, 240, 1000, 2000} {
		r := start(t)
		a, b := r.record(60), r.record(25)
		for second := 1; second <= 3; second++ {
			r.step(fps, 1000/float64(fps))
			assert.Equal(t, []int{60 * second, 25 * second}, []int{a.steps, b.steps}, "%d fps", fps)
		}
	}
}

func TestAlternatingJitterKeepsOneStepAFrame(t *testing.T) {
	for _, first := range []float64{-0.2, 0.2} {
		r := start(t)
		rec := r.record(60)
		r.stamps(60, 600, func(i int) float64 { return first * float64(i%2*2-1) })
		assert.Equal(t, slices.Repeat([]int{1}, 600), rec.counts)
	}
}

func TestDriftUnderJitterIsPaidBackWithoutFlutter(t *testing.T) {
	for seed := range uint64(6) {
		for _, off := range []float64{0.2, 0.45} {
			slow, fast := start(t), start(t)
			behind, ahead := slow.record(60), fast.record(60)
			slow.stamps(59.94, 3597, jitter(seed, off))
			fast.stamps(60.06, 3604, jitter(seed, off))
			assert.Equal(t, 3600, behind.steps)
			assert.NotContains(t, behind.counts, 0)
			assert.Equal(t, 3600, ahead.steps)
			assert.NotContains(t, ahead.counts, 2)
		}
	}
}

func TestJitterKeepsThePatternOfOtherFrameRates(t *testing.T) {
	for fps, pattern := range map[float64][]int{30: {2}, 40: {1, 2}, 90: {0, 1, 1}, 120: {0, 1}, 240: {0, 0, 0, 1}} {
		r := start(t)
		rec := r.record(60)
		r.stamps(fps, 600, jitter(7, 0.4))
		assert.Equal(t, slices.Repeat(pattern, 600/len(pattern)), rec.counts, "%v fps", fps)
	}
}

func TestAStepIsNeverEarlyByMoreThanAQuarterOfItself(t *testing.T) {
	for delta, want := range map[float64]int{0.74: 0, 0.76: 1} {
		r := start(t)
		rec := r.record(1000)
		r.Time.Step(delta)
		assert.Equal(t, want, rec.steps)
	}
}

func TestNothingIsLostOverDays(t *testing.T) {
	for hz, want := range map[float64]int{59.94: 51_788_160, 0.001: 864, 0.333: 287_712} {
		r := start(t, func(c *fixedstep.Config) { c.MaxFrameDelta, c.MaxStepsPerFrame = time.Hour, 1<<20 })
		var steps int
		var alpha float64
		r.add(fixedstep.Stepper{Hz: hz, After: func(b fixedstep.Batch) { steps, alpha = steps+b.Steps, b.Alpha }})
		r.step(30_000, 28_800) // ten days
		assert.Equal(t, want, steps, "%v Hz", hz)
		assert.Zero(t, alpha)
	}
}

func TestOverrunPolicies(t *testing.T) {
	for o, want := range map[fixedstep.Overrun]struct {
		counts []int
		second fixedstep.Batch
	}{
		fixedstep.Drop:       {[]int{0, 8, 0, 1}, fixedstep.Batch{Steps: 8, Overrun: true, Lost: 55 * ms}},
		fixedstep.Carry:      {[]int{0, 8, 3, 0}, fixedstep.Batch{Steps: 8, Overrun: true, Alpha: 0.75}},
		fixedstep.SlowMotion: {[]int{0, 8, 0, 1}, fixedstep.Batch{Steps: 8, Overrun: true, Alpha: 0.25, Lost: 50 * ms}},
	} {
		r := start(t, policy(o))
		rec := r.record(50)
		for _, delta := range []float64{5, 210, 10, 12} {
			r.Time.Step(delta)
		}
		assert.Equal(t, want.counts, rec.counts, o)
		assert.Equal(t, want.second, rec.batches[1], o)
	}
}

func TestLostIncludesTheClampsShare(t *testing.T) {
	r := start(t)
	rec := r.record(60)
	r.Time.Step(1000)
	assert.Equal(t, []fixedstep.Batch{{Steps: 8, Overrun: true, Lost: 866_666_667}}, rec.batches)
}

func TestCarryKeepsNoMoreThanMaxFrameDelta(t *testing.T) {
	r := start(t, policy(fixedstep.Carry))
	rec := r.record(100)
	r.step(2, 250)
	r.step(5, 0)
	assert.Equal(t, []int{8, 8, 8, 8, 8, 1, 0}, rec.counts)
	assert.Equal(t, 90*ms, rec.batches[1].Lost)
}

func TestReachingTheCapIsNoOverrun(t *testing.T) {
	for o := fixedstep.Drop; o <= fixedstep.SlowMotion; o++ {
		for _, delta := range []float64{10, 1000.0 / 60} {
			r := start(t, policy(o), func(c *fixedstep.Config) { c.MaxStepsPerFrame = 1 })
			rec := r.record(60)
			r.step(int(math.Round(10_000/delta)), delta)
			assert.Equal(t, 600, rec.steps)
			assert.False(t, slices.ContainsFunc(rec.batches, func(b fixedstep.Batch) bool { return b.Overrun || b.Lost > 0 }))
		}
	}
}

func TestAStepThatCouldRunEarlyIsNoOverrun(t *testing.T) {
	r := start(t)
	rec := r.record(50)
	r.Time.Step(179.5)
	assert.Equal(t, []fixedstep.Batch{{Steps: 8, Alpha: 0.975}}, rec.batches)
}

func TestScaleMultipliesStepsAndTheCap(t *testing.T) {
	for scale, want := range map[float64]int{10: 600, 0.5: 30, 1.0 / 3: 20, 0: 0} {
		r := start(t)
		rec := r.record(60)
		r.Time.SetScale(scale)
		r.step(60, 1000.0/60)
		assert.Equal(t, want, rec.steps, "scale %v", scale)
		assert.Len(t, rec.batches, 60)
	}
}

func TestHugeTimesSaturate(t *testing.T) {
	for o := fixedstep.Drop; o <= fixedstep.SlowMotion; o++ {
		for _, hz := range []float64{0.001, 1e6} {
			t.Run(fmt.Sprint(o, hz), func(t *testing.T) {
				c, err := fixedstep.NewCoordinator(fixedstep.Config{MaxFrameDelta: math.MaxInt64, Overrun: o})
				require.NoError(t, err)
				rec := new(record)
				_, err = c.Add(rec.stepper(hz))
				require.NoError(t, err)
				for _, scale := range []float64{1, 1, 4} {
					require.NoError(t, c.Advance(math.MaxInt64, scale))
				}
				assert.Equal(t, []int{8, 8, 32}, rec.counts)
				for _, b := range rec.batches {
					assert.True(t, b.Overrun && b.Lost >= 0 && b.Alpha >= 0 && b.Alpha < 1, "%+v", b)
				}
			})
		}
	}
}
