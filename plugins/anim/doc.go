// Package anim plays tweens and springs on the clock of a scope.
//
// A [Track] describes a movement, and holds no state, so it can be played again.
//
//	a variable  [To], [SpringTo]
//	any type    [Over]
//	in between  [Wait], [Until], [Call]
//	together    [Sequence], [Parallel], [Repeat]
//
// Add [Plugin] to the app, or to your plugin's dependencies, get the [Animator]
// from app.Require, and call [Animator.Play].
//
// # Time
//
// A playback takes no time from the frame in which it was started. It moves early in
// the animate phase, or in Advance under a manual scope, and ends exactly on its
// target. What is left of a frame when a track ends goes to the next track, so the
// frame rate does not matter. The loop is held awake only while something moves.
//
// # One track for a variable
//
// A track that starts on a variable takes over from the playback that moved it
// last, from where it stands, and from older playbacks that have yet to move it.
// A spring keeps the velocity of the spring before it. In an old playback, no track
// on that variable moves again, nor does anything that comes after such a track.
// What runs in parallel with it goes on to its end.
//
// # Failures
//
// A wrong argument, such as a nil pointer, a NaN or a negative duration, panics
// where the track is made. A panic in a track's function goes to the app's OnError
// under the scope's name, and ends that playback alone.
package anim
