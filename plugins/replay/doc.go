// Package replay records a live run and plays it back headless to the very same
// state, frame for frame, which turns a player's bug into a test.
//
// # Recording and playing
//
// [Record] adds recording to an app's config, and [PlayFile] plays the file on an
// app built from the same config. In a test, tactustest.Replay does that. A
// [Player] plays one frame at a time.
//
// A recording holds what came into the app from outside: each frame's deltas and
// scale, input, pauses, and the wall clock as Clock.FrameTime gave it. All else
// is computed again, fixed steps, timers and cron included. With
// [Replay.AddChecksum], playback names the first frame whose state differs.
//
// # What it cannot hold
//
// Functions posted from outside, the results of off-loop work and the fixed
// step's worker mode depend on other goroutines, and are not recorded. Send such
// data through a [Channel], which is. Nor does it hold the app's settings, its
// rate and heat, clock jumps, or any reading of time but FrameTime.
//
// # The file
//
// It is streamed off the loop, so memory does not grow with its length. If the
// writer fails or falls behind, recording ends with an error and the loop goes
// on. A file cut short by a crash plays up to its last whole frame.
package replay
