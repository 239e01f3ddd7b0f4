package fixedstep

import (
	"math"
	"time"
)

// Span is game time on its way to the steppers: one frame's, or in worker mode
// that of all the frames since the worker last looked.
type Span struct {
	// Delta is the real time, clamped to Config.MaxFrameDelta and then scaled.
	Delta time.Duration
	// Lost is what the clamp cut off, scaled alike.
	Lost time.Duration
	// Scale is the time scale, or the highest of several frames. Above 1 it
	// raises the cap on steps.
	Scale float64
}

func (s Span) plus(next Span) Span {
	return Span{Delta: add(s.Delta, next.Delta), Lost: add(s.Lost, next.Lost), Scale: max(s.Scale, next.Scale)}
}

// limit returns the cap on steps for this span.
func (s Span) limit(perFrame int) int64 {
	return int64(min(float64(perFrame)*max(1, math.Ceil(s.Scale)), math.MaxInt32))
}

func isScale(scale float64) bool { return scale >= 0 && !math.IsInf(scale, 1) }

// scaler makes spans of frames.
type scaler struct {
	clamp time.Duration
	// The nanosecond fractions that scaling has rounded away, so that they never add up.
	deltaCarry, lostCarry float64
}

func (s *scaler) span(realDelta time.Duration, scale float64) Span {
	admitted := min(realDelta, s.clamp)
	return Span{
		Delta: scaled(admitted, scale, &s.deltaCarry),
		Lost:  scaled(realDelta-admitted, scale, &s.lostCarry),
		Scale: scale,
	}
}

func scaled(d time.Duration, scale float64, carry *float64) time.Duration {
	// The conversion forbids a fused multiply-add, whose result differs between CPUs.
	ns := float64(float64(d) * scale)
	switch {
	case scale == 1 || d == 0:
		return d
	case ns >= float64(longest):
		return longest
	}
	whole := max(0, math.Floor(ns+*carry+0.5))
	*carry += ns - whole
	return time.Duration(whole)
}

// longest is where sums of time stop. It leaves room to add a tolerance.
const longest = math.MaxInt64 - time.Second

// add returns a+b, or longest if that is less. b must not be negative.
func add(a, b time.Duration) time.Duration {
	if a > longest-b {
		return longest
	}
	return a + b
}
