// Package replay records a live run and plays it back to the very same state,
// which turns a player's bug into a test.
//
// # Recording and playing
//
// [Record] adds recording to an app's config, and [PlayFile] plays the file on an
// app built from the same config. In a test, tactustest.Replay does that. A
// [Player] plays one frame at a time, goes to a frame, and tells a recording's
// [Header] and [Length]. [Watch] shows a recording on any host, with pause, speed
// and going back.
//
// A recording holds what came into the app from outside: each frame's deltas and
// scale, input, pauses, and the wall clock as Clock.FrameTime gave it. It also
// holds when the loop ran posts and signals between frames, so every callback
// runs in the same order and at the same time. It holds each call of budgeted work,
// and the confirmed input of a match. All else is computed again, and
// comes out exactly the same: fixed steps, timers, cron, scopes, animations, and
// the app's own posts and signals.
//
// # When playback differs
//
// With a game or [Replay.AddChecksum], playback stops at the first frame whose checksum
// differs. Its [DivergedError] names a game's fields that differ, and what else does: the
// platform, plugins, bindings, and each [Replay.Label]. With no checksum, an app
// with other plugins, bindings or labels is refused, and the [Result] says that
// nothing was checked.
//
// # What is not recorded
//
// Functions posted from outside, the results of off-loop work and the fixed
// step's worker mode depend on other goroutines. Send such data through a [Channel],
// which is recorded. Pass a random seed through [Keep], and a tool's calls through
// [RecordCalls]. Nor does a recording hold the app's frame rate and heat, clock jumps,
// or any reading of time but FrameTime. [Result.Unrecorded] names those that occurred.
//
// # The file
//
// It is streamed off the loop, so memory does not grow with its length. If the
// writer fails or falls behind, or at [Config.MaxBytes], recording ends with an error and the loop goes
// on. A file cut short by a crash plays up to its last whole frame.
package replay
