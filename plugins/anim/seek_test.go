package anim_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/internal/testkit"
	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/anim"
)

func TestStaggerStartsEachTrackAGapLater(t *testing.T) {
	r := start(t)
	var x [3]float64
	p := r.play(anim.Stagger(50*ms, to(&x[0], 1, 100*ms), to(&x[1], 1, 100*ms), to(&x[2], 1, 100*ms)))
	r.steps(10)
	assert.Equal(t, [3]float64{1, 0.5, 0}, x)
	r.steps(9)
	assert.False(t, p.Done())
	r.steps(1)
	assert.True(t, p.Done())
}

func TestATweenIsSoughtAndPlayedBackwards(t *testing.T) {
	r := start(t)
	var x float64
	p := r.play(to(&x, 10, time.Second))
	p.Seek(800 * ms)
	assert.Equal(t, 8.0, x)
	p.SetSpeed(-2)
	r.steps(10)
	assert.Equal(t, 6.0, x)
	r.steps(30)
	assert.Zero(t, x)
	assert.Equal(t, []string{"finished"}, r.log)
}

func TestSeekingRunsNoCallAndDoesNotEndThePlayback(t *testing.T) {
	r := start(t)
	var x float64
	p := r.play(r.note("first"), to(&x, 10, 100*ms), r.note("middle"), to(&x, 30, 100*ms), r.note("last"))
	p.SetSpeed(0)
	for _, c := range []struct {
		at   time.Duration
		want float64
	}{{150 * ms, 20}, {time.Hour, 30}, {50 * ms, 5}, {-ms, 0}} {
		p.Seek(c.at)
		r.steps(2)
		assert.Equal(t, c.want, x)
	}
	assert.Empty(t, r.log)
	p.SetSpeed(1)
	r.steps(20)
	assert.Equal(t, []string{"first", "middle", "last", "finished"}, r.log)
}

func TestASetterIsTakenBackToItsStart(t *testing.T) {
	r := start(t)
	var a, b float64
	p := r.play(anim.Over(100*ms, motion.Linear, func(s float64) { a = s }), anim.Over(100*ms, motion.Linear, func(s float64) { b = s }))
	r.steps(15)
	p.Seek(20 * ms)
	assert.Equal(t, []float64{0.2, 0}, []float64{a, b})
	p.SetSpeed(-1)
	p.Finish()
	assert.Zero(t, a)
	assert.True(t, p.Done())
}

func TestSeekingAcrossATrackOfNoFixedLengthIsAnError(t *testing.T) {
	var x, y float64
	for _, open := range []anim.Track{anim.SpringTo(&y, 1), anim.Fling(&y, 1), anim.Until(func() bool { return false })} {
		r := start(t)
		x, y = 0, 0
		p := r.play(to(&x, 10, 100*ms), open)
		p.Seek(50 * ms)
		p.Seek(101 * ms)
		assert.Equal(t, 5.0, x)
		r.steps(10)
		p.Seek(0)
		p.SetSpeed(-1)
		p.SetSpeed(math.NaN())
		r.steps(1)
		assert.Equal(t, 10.0, x)
		require.Len(t, r.failures, 4)
		for _, err := range r.failures[:3] {
			require.ErrorContains(t, err, "starts at 100ms and has no fixed length")
		}
		r.failures = nil
	}
}

func TestAPlaybackCanSeekAndReverseItself(t *testing.T) {
	r := start(t)
	var x, y float64
	var looped, reversed *anim.Playback
	looped = r.play(to(&x, 10, 100*ms), anim.Call(func() { looped.Seek(50 * ms) }), r.note("never"))
	reversed = r.play(to(&y, 10, 100*ms), anim.Call(func() { reversed.SetSpeed(-1) }))
	r.steps(12)
	assert.Equal(t, []float64{7, 8}, []float64{x, y})
	r.steps(8)
	assert.Equal(t, []string{"finished"}, r.log)
}

func TestASpeedCountsFromTheMomentThatItIsSet(t *testing.T) {
	r := start(t)
	var x float64
	p := r.play(to(&x, 100, 100*ms))
	r.root.After(20*ms, func() { p.SetSpeed(1.0 / 3) })
	r.steps(5)
	assert.InDelta(t, 30, x, 1e-9)
}

func TestPlayingBackwardsLeavesAVariableThatWasLost(t *testing.T) {
	r := start(t)
	var x, y float64
	p := r.play(to(&x, 10, 100*ms), to(&y, 10, 100*ms))
	r.steps(15)
	r.animator.Play(r.root, to(&x, 50, 0))
	p.SetSpeed(-1)
	r.steps(3)
	assert.Equal(t, []float64{50, 2}, []float64{x, y})
	r.steps(3)
	assert.Equal(t, []float64{50, 0}, []float64{x, y})
	assert.Equal(t, []string{"replaced"}, r.log)
}

func TestAYoyoGoesThereAndBack(t *testing.T) {
	r := start(t)
	x, seen := 1.0, []float64{}
	r.play(anim.Yoyo(2, anim.Sequence(to(&x, 3, 20*ms), r.note("far"), to(&x, 9, 10*ms))))
	for range 12 {
		r.steps(1)
		seen = append(seen, x)
	}
	assert.Equal(t, slices.Repeat([]float64{2, 3, 9, 3, 2, 1}, 2), seen)
	assert.Equal(t, []string{"far", "far", "finished"}, r.log)
	assert.Panics(t, func() { anim.Yoyo(1, anim.SpringTo(&x, 1)) })
}

// drawFixedTrack makes a random track of fixed length. Only what is parallel has
// variables apart.
func drawFixedTrack(t *rapid.T, depth int, value *float64, fresh func() *float64) anim.Track {
	length := time.Duration(rapid.IntRange(0, 60).Draw(t, "length")) * ms
	inner := func(value *float64) anim.Track { return drawFixedTrack(t, depth-1, value, fresh) }
	switch rapid.IntRange(0, min(5, 1+4*depth)).Draw(t, "kind") {
	case 0:
		return anim.To(value, float64(rapid.IntRange(-9, 9).Draw(t, "target")), length, motion.EaseOut)
	case 1:
		return anim.Wait(length)
	case 2:
		return anim.Sequence(inner(value), inner(value))
	case 3:
		return anim.Stagger(length, inner(value), inner(fresh()))
	case 4:
		return anim.Repeat(rapid.IntRange(0, 5).Draw(t, "times"), inner(value))
	default:
		return anim.Yoyo(rapid.IntRange(1, 2).Draw(t, "times"), inner(fresh()))
	}
}

func TestASeekGivesTheValuesOfPlayingToThatTime(t *testing.T) {
	r := start(t)
	testkit.Check(t, func(t *rapid.T) {
		values := make([]float64, 0, 64)
		fresh := func() *float64 { values = append(values, 0); return &values[len(values)-1] }
		track := anim.Parallel(drawFixedTrack(t, 3, fresh(), fresh), anim.Wait(time.Hour))
		s := r.root.New("screen")
		defer s.Close()
		p, played := r.animator.Play(s, track), [][]float64{slices.Clone(values)}
		for range 60 {
			r.Time.Step(7)
			played = append(played, slices.Clone(values))
		}
		for _, frame := range rapid.SliceOfN(rapid.IntRange(0, 59), 1, 10).Draw(t, "frames") {
			p.Seek(time.Duration(frame) * 7 * ms)
			require.InDeltaSlice(t, played[frame], values, 1e-9)
			r.Time.Step(7)
			require.InDeltaSlice(t, played[frame+1], values, 1e-9)
		}
	})
}
