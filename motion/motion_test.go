package motion_test

import (
	"bytes"
	"encoding/gob"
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

const ms = time.Millisecond

var eases = []motion.Ease{
	motion.Linear, motion.Standard, motion.EaseIn, motion.EaseOut, motion.EaseInOut,
	motion.BackIn, motion.BackOut, motion.BackInOut,
	motion.ElasticIn, motion.ElasticOut, motion.ElasticInOut,
	motion.BounceIn, motion.BounceOut, motion.BounceInOut,
	motion.Bezier(0.1, -0.6, 1.0/3, 1.7), motion.Bezier(0.9, 0, 0.1, 1),
}

func TestEasesHaveTheirKnownValues(t *testing.T) {
	for _, c := range []struct {
		ease     motion.Ease
		at, want float64
	}{
		{motion.Bezier(0.25, 0.1, 0.25, 1), 0.5, 0.80240},
		{motion.Ease{}, 0.3, 0.3},
		{motion.EaseIn, 0.5, 0.31536},
		{motion.EaseOut, 0.5, 0.68464},
		{motion.EaseInOut, 0.5, 0.5},
		{motion.BackIn, 0.42, -0.1},
		{motion.BackOut, 0.58, 1.1},
		{motion.ElasticOut, 0.075, 1},
		{motion.BounceOut, 4.0 / 11, 1},
		{motion.BounceOut, 6.0 / 11, 0.75},
		{motion.BounceOut, 9.0 / 11, 0.9375},
		{motion.BounceOut, 10.5 / 11, 0.984375},
	} {
		assert.InDelta(t, c.want, c.ease.At(c.at), 5e-6, "%v at %v", c.ease, c.at)
	}
}

func TestEasesRunFrom0To1WithNoJump(t *testing.T) {
	for _, ease := range eases {
		assert.Equal(t, []float64{0, 0, 1, 1}, []float64{ease.At(-1), ease.At(0), ease.At(1), ease.At(math.Inf(1))})
		for i := range 2000 {
			require.InDelta(t, ease.At(float64(i)/2000), ease.At(float64(i+1)/2000), 0.01, "%v at %d", ease, i)
		}
	}
}

func TestABezierPassesThroughItsOwnPoints(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		unit := rapid.Float64Range(0, 1)
		x1, y1, x2, y2, s := unit.Draw(t, "x1"), unit.Draw(t, "y1"), unit.Draw(t, "x2"), unit.Draw(t, "y2"), unit.Draw(t, "s")
		point := func(p1, p2 float64) float64 { return 3*s*(1-s)*(1-s)*p1 + 3*s*s*(1-s)*p2 + s*s*s }
		// The margin is for where the curve stands upright.
		require.InDelta(t, point(y1, y2), motion.Bezier(x1, y1, x2, y2).At(point(x1, x2)), 0.005)
	})
}

func TestValuesSurviveASaveFile(t *testing.T) {
	type state struct {
		Tween  motion.Tween
		Spring motion.Spring
		Decay  motion.Decay
	}
	for _, ease := range eases {
		saved := state{motion.Tween{To: 1, Duration: ms, Ease: ease}, motion.Spring{Target: 3}, 0.3}
		saved.Spring.Advance(70 * ms)
		var fromJSON, fromGob state
		text, err := json.Marshal(saved)
		require.NoError(t, err)
		require.NoError(t, json.Unmarshal(text, &fromJSON))
		var file bytes.Buffer
		require.NoError(t, gob.NewEncoder(&file).Encode(saved))
		require.NoError(t, gob.NewDecoder(&file).Decode(&fromGob))
		assert.Equal(t, [2]state{saved, saved}, [2]state{fromJSON, fromGob})
	}
}

func TestAnEaseIsReadAsPeopleTypeIt(t *testing.T) {
	var ease motion.Ease
	for _, text := range []string{"ease", " Ease\r\n", "cubic-bezier(.25,.1,.25,1)", "CUBIC-BEZIER ( 0.25 , 0.1, 0.25, 1.0 )"} {
		ease = motion.Linear
		require.NoError(t, ease.UnmarshalText([]byte(text)))
		assert.Equal(t, motion.Standard, ease)
	}
	for text, want := range map[string]string{
		"easeOut":                    "one of linear, ease, ease-in, ease-out",
		"cubic-bezier(0, 0, 1)":      "use cubic-bezier(x1, y1, x2, y2)",
		"cubic-bezier(0, x, 1, 1)":   `"x" is not a number`,
		"cubic-bezier(2, 0, 1, 1)":   "x1 and x2 must be from 0 to 1",
		"cubic-bezier(0, nan, 1, 1)": "y1 and y2 finite",
	} {
		assert.ErrorContains(t, ease.UnmarshalText([]byte(text)), want)
		assert.Equal(t, motion.Standard, ease)
	}
}

func TestATweenStartsAndEndsExactly(t *testing.T) {
	tween := motion.Tween{From: 0.1, To: 0.3, Duration: 100 * ms, Ease: motion.ElasticOut}
	assert.Equal(t, 0.1, tween.Value())
	tween.Advance(99 * ms)
	assert.False(t, tween.Done())
	tween.Advance(math.MaxInt64)
	assert.True(t, tween.Done())
	assert.Equal(t, 0.3, tween.Value())
	assert.Equal(t, 100*ms, tween.Elapsed)
	assert.Equal(t, 7.0, motion.Tween{To: 7}.Value())
}

func advance(s *motion.Spring, span, step time.Duration) {
	for ; span > 0; span -= step {
		s.Advance(min(span, step))
	}
}

func TestASpringHasItsKnownValuesInStepsOfAnySize(t *testing.T) {
	for _, step := range []time.Duration{50 * time.Microsecond, ms, 16_666_667, time.Second} {
		for _, c := range []struct {
			damping float64
			at      time.Duration
			want    float64
		}{{0, 100 * ms, 34.030}, {0, 300 * ms, 112.435}, {0, 500 * ms, 107.459}, {20, 200 * ms, 59.399}, {40, 200 * ms, 36.964}} {
			s := motion.Spring{Target: 100, Damping: c.damping}
			advance(&s, c.at, step)
			assert.InDelta(t, c.want, s.Value, 0.0005, "%+v in steps of %v", c, step)
		}
		s := motion.Spring{Target: 100}
		advance(&s, 100*ms, step)
		s.Target = 0
		advance(&s, 100*ms, step)
		assert.InDelta(t, 50.913, s.Value, 0.0005)
		assert.InDelta(t, -114.228, s.Velocity, 0.0005)
	}
}

func TestAStiffSpringIsStable(t *testing.T) {
	s := motion.Spring{Target: 100, Stiffness: 1e6}
	s.Advance(10 * time.Second)
	assert.Equal(t, motion.Spring{Value: 100, Target: 100, Stiffness: 1e6}, s)
	assert.True(t, s.AtRest())
}

func TestASpringRestsAtTheSameTimeWhateverTheSizeOfItsMovement(t *testing.T) {
	framesToRest := func(s motion.Spring) (frames int) {
		for ; !s.AtRest() && frames < 1000; frames++ {
			s.Advance(10 * ms)
		}
		return frames
	}
	want := framesToRest(motion.Spring{Target: 100})
	assert.InDelta(t, 152, want, 10)
	for _, s := range []motion.Spring{{Target: 0.001}, {Target: 1e9}, {Value: 500, Target: 500.001}, {Target: 0.001, Swing: 100}} {
		assert.Equal(t, want, framesToRest(s), "%+v", s)
	}
	assert.Less(t, framesToRest(motion.Spring{Value: 1e15, Target: 1e15 + 1}), want, "rounding must not hold it still")
}

func TestAnySplitOfTheTimeGivesTheSameSpring(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		whole := motion.Spring{
			Target:    rapid.Float64Range(1, 1000).Draw(t, "target"),
			Velocity:  rapid.Float64Range(-1000, 1000).Draw(t, "velocity"),
			Stiffness: rapid.Float64Range(1, 1e4).Draw(t, "stiffness"),
			Damping:   rapid.Float64Range(0.1, 300).Draw(t, "damping"),
			Mass:      rapid.Float64Range(0.1, 10).Draw(t, "mass"),
		}
		split, total := whole, time.Duration(0)
		for _, step := range rapid.SliceOfN(rapid.Int64Range(0, 1e8), 1, 40).Draw(t, "steps") {
			split.Advance(time.Duration(step))
			total += time.Duration(step)
		}
		whole.Advance(total)
		require.InDelta(t, whole.Value, split.Value, 1e-7)
		require.InDelta(t, whole.Velocity, split.Velocity, 1e-6)
		require.Equal(t, whole.AtRest(), split.AtRest())
	})
}

func TestDecayIsAFactorPerSecond(t *testing.T) {
	for _, decay := range []motion.Decay{1e-6, 0.3, 1, 2} {
		for _, d := range []time.Duration{0, 1, 16 * ms, time.Second, 20 * time.Second} {
			assert.InEpsilon(t, math.Pow(float64(decay), d.Seconds()), decay.Over(d), 1e-13)
		}
	}
	assert.Equal(t, []float64{1, 0}, []float64{motion.Decay(0).Over(0), motion.Decay(0).Over(1)})
}

func TestWrongValuesPanicAndChangeNothing(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for _, s := range []motion.Spring{
		{Target: nan}, {Target: inf}, {Velocity: nan}, {Stiffness: nan}, {Stiffness: inf}, {Stiffness: -1}, {Damping: -1},
		{Damping: inf}, {Mass: inf}, {Mass: -1}, {Mass: -1, Stiffness: -1, Damping: -1}, {Swing: nan},
	} {
		s.Value = 5
		assert.Panics(t, func() { s.Advance(ms) }, "%+v", s)
		assert.Equal(t, 5.0, s.Value)
	}
	assert.PanicsWithError(t, "tactus: Advance(-1ms) of a Tween with Duration 0s; both must be 0 or more", func() { new(motion.Tween).Advance(-ms) })
	for i, misuse := range []func(){
		func() { new(motion.Spring).Advance(-1) },
		func() { (&motion.Tween{Duration: -1}).Advance(1) },
		func() { motion.Tween{To: nan}.Value() },
		func() { motion.Tween{From: inf, Duration: 2, Elapsed: 1}.Value() },
		func() { motion.Bezier(-0.1, 0, 1, 1) },
		func() { motion.Bezier(0, inf, 1, 1) },
		func() { motion.Linear.At(nan) },
		func() { motion.Decay(-1).Over(ms) },
		func() { motion.Decay(nan).Over(ms) },
		func() { motion.Decay(0.5).Over(-ms) },
	} {
		assert.Panics(t, misuse, i)
	}
}
