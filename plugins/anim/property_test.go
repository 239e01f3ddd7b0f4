package anim_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
	"github.com/tactus/tactus/plugins/scope"
)

// drawTrack makes a random track. variable gives the variable of each movement, and
// call the function of each call.
func drawTrack(t *rapid.T, depth int, variable func() *float64, call func() func()) anim.Track {
	length := time.Duration(rapid.IntRange(0, 120).Draw(t, "length")) * ms
	target := float64(rapid.IntRange(-9, 9).Draw(t, "target"))
	kinds := 7
	if depth == 0 {
		kinds = 4
	}
	inner := func() anim.Track { return drawTrack(t, depth-1, variable, call) }
	switch rapid.IntRange(0, kinds-1).Draw(t, "kind") {
	case 0:
		return anim.To(variable(), target, length, motion.EaseOut)
	case 1:
		return anim.SpringTo(variable(), target, anim.Stiffness(9000), anim.Damping(130))
	case 2:
		return anim.Wait(length)
	case 3:
		return anim.Call(call())
	case 4:
		return anim.Sequence(inner(), inner(), inner())
	case 5:
		return anim.Parallel(inner(), inner())
	default:
		return anim.Repeat(rapid.IntRange(0, 3).Draw(t, "times"), inner())
	}
}

func TestAnySplitOfTheTimeGivesTheSameValues(t *testing.T) {
	r := start(t)
	testkit.Check(t, func(t *rapid.T) {
		values := make([]float64, 0, 64) // one for each movement, and a count for each call
		fresh := func() *float64 { values = append(values, 0); return &values[len(values)-1] }
		count := func() func() { n := fresh(); return func() { *n++ } }
		track := anim.Sequence(drawTrack(t, 3, fresh, count), drawTrack(t, 3, fresh, count))
		play := func(steps ...int) []float64 {
			clear(values)
			s := r.root.New("screen")
			defer s.Close()
			r.animator.Play(s, track)
			for _, step := range steps {
				r.Time.Step(float64(step))
			}
			return append([]float64{}, values...)
		}
		steps, total := rapid.SliceOfN(rapid.IntRange(0, 50), 1, 30).Draw(t, "steps"), 0
		for _, step := range steps {
			total += step
		}
		require.InDeltaSlice(t, play(total), play(steps...), 1e-5)
	})
}

func TestOnEndComesExactlyOnceAndNothingRunsAfterIt(t *testing.T) {
	r := start(t)
	testkit.Check(t, func(t *rapid.T) {
		top := r.root.New("top")
		scopes := []*scope.Scope{top.New("a"), top.New("b", scope.RealTime()), top}
		var values [3]float64
		var played []*anim.Playback
		var ends []int // for each of played
		var act func(depth int)
		act = func(depth int) {
			switch action := rapid.IntRange(0, 11).Draw(t, "action"); {
			case action == 0:
				rapid.SampledFrom(scopes[:2]).Draw(t, "closed").Close()
			case action == 1 && played != nil:
				played[rapid.IntRange(0, len(played)-1).Draw(t, "cancelled")].Cancel()
			case action == 2 && played != nil:
				played[rapid.IntRange(0, len(played)-1).Draw(t, "finished")].Finish()
			case action == 3:
				r.animator.SetReducedMotion(!r.animator.ReducedMotion())
			case action == 4 && played != nil:
				played[rapid.IntRange(0, len(played)-1).Draw(t, "sought")].Seek(time.Duration(rapid.IntRange(0, 200).Draw(t, "to")) * ms)
			case action == 5 && played != nil:
				played[rapid.IntRange(0, len(played)-1).Draw(t, "sped")].SetSpeed(rapid.SampledFrom([]float64{-2, 0.5, 3}).Draw(t, "speed"))
			case depth > 0:
				var p *anim.Playback
				shared := func() *float64 { return &values[rapid.IntRange(0, 2).Draw(t, "variable")] }
				call := func() { require.False(t, p.Done()); act(depth - 1) }
				p = r.animator.Play(rapid.SampledFrom(scopes).Draw(t, "scope"), drawTrack(t, 2, shared, func() func() { return call }))
				i := len(played)
				played, ends = append(played, p), append(ends, 0)
				p.OnEnd(func(anim.Outcome) { ends[i]++; act(depth - 1) })
			}
		}
		for range 20 {
			act(2)
			r.Time.Step(float64(rapid.IntRange(0, 60).Draw(t, "delta")))
		}
		if rapid.Bool().Draw(t, "close") {
			top.Close()
		}
		before := values
		for range 5 {
			r.Time.Step(10_000)
		}
		require.True(t, !top.IsClosed() || values == before)
		for _, err := range r.failures {
			require.ErrorContains(t, err, "no fixed length")
		}
		r.failures = nil
		for _, told := range ends {
			require.Equal(t, 1, told)
		}
		top.Close()
	})
}
