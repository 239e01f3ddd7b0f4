package fixedstep

import (
	"math"
	"time"

	"github.com/tactus/tactus/internal/nanos"
)

// Span is game time on its way to the steppers: one frame's, or in worker mode
// that of all the frames since the worker last looked.
type Span struct {
	// Delta is the real time, clamped and then scaled.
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

func isScale(scale float64) bool { return scale >= 0 && !math.IsInf(scale, 1) }

// feed is what the steppers get from a frame.
type feed struct {
	Span
	allowance
	at time.Time // for Batch.Time
}

// scaler makes spans of frames.
type scaler struct {
	deltaCarry, lostCarry nanos.Carry
}

func (s *scaler) span(realDelta, clamp time.Duration, scale float64) Span {
	admitted := min(realDelta, clamp)
	return Span{
		Delta: min(s.deltaCarry.Scale(admitted, scale), longest),
		Lost:  min(s.lostCarry.Scale(realDelta-admitted, scale), longest),
		Scale: scale,
	}
}

// longest is where sums of time stop. It leaves room to add a tolerance.
const longest = nanos.Never - time.Second

// add returns a+b, or longest if that is less. b must not be negative.
func add(a, b time.Duration) time.Duration { return min(nanos.Add(a, b), longest) }
