// Package motion is the arithmetic of movement, as plain values: an [Ease], a
// [Tween], a [Spring], a [Fling] and a [Decay]. It has no clock and no goroutine. The
// anim plugin plays these for you; use them directly where the movement is part of a
// game's state, so that it is copied, saved and checksummed with the rest.
//
// # Any frame rate
//
// Each value is worked out from the time that has passed, not integrated step by
// step. So one step of 100 ms and ten of 10 ms end in the same place, up to
// rounding, and a stiff spring cannot blow up.
//
// # The same bits everywhere
//
// The same calls give the same bits on amd64, 386, arm64 and wasm, so a recording
// made in a browser plays back on a server. That is not true of math.Exp, math.Pow
// or math.Sin, nor of x*y+z, which some processors round once and others twice.
// In your own state, use [Decay] in place of Exp and Pow, and write float64(x*y)+z.
//
// # Wrong values
//
// A NaN, an infinity or a negative duration panics with the field's name, before
// anything is changed.
package motion
