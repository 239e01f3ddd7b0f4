// Package anim plays tweens and springs on the clock of a scope.
//
// A [Track] describes a movement, and holds no state, so it can be played again.
//
//	a variable  [To], [SpringTo], [Fling]
//	any type    [Over]
//	in between  [Wait], [Until], [Call]
//	together    [Sequence], [Parallel], [Stagger], [Repeat], [Yoyo]
//
// Add [Plugin] to the app, or to your plugin's dependencies, get the [Animator]
// from app.Require, and call [Animator.Play]. The [Playback] that it returns can be
// sought, reversed and ended. A [Presence] animates the items of a list in and out.
//
// # Time
//
// A playback takes no time from the frame in which it was started. It moves early in
// the animate phase, or in Advance under a manual scope, and ends exactly on its
// target. What is left of a frame when a track ends goes to the next track, so the
// frame rate does not matter. The loop is held awake only while something moves.
// In a paused scope nothing moves, and none of a track's functions is called.
//
// # One track for a variable
//
// The newest playback owns a variable. When one of its tracks starts on the variable,
// that track goes on from the present value, and a spring keeps the present velocity.
// Every older playback then loses the variable, even if it has not begun to move it.
//
// An older playback stops at its track on the lost variable, and skips whatever follows
// that track. Tracks that run in parallel with it play to their ends, after which the
// playback ends as [Replaced].
//
// # Failures
//
// A wrong argument, such as a nil pointer, a NaN or a negative duration, panics
// where the track is made. A panic in a track's function goes to the app's OnError
// under the scope's name, and ends that playback alone.
package anim
