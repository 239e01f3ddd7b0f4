// Package game runs a whole game as three functions over a state of your type.
//
// # The three functions
//
// [Define] turns a [Game] into a plugin. Initialize makes the first state during
// Start. Update makes the next from the last, in the animate phase. Render shows
// it, in the render phase. Each is handed only what it may use: a [Setup], a
// [Frame] and a [View]. With [Game.Hz], Update runs at a fixed rate instead of
// once a frame, and still sees each press exactly once.
//
// # The surface
//
// The game chooses what it draws on, usually a small interface of its own, and
// each host's main supplies one: in [Config.Surface], or through
// [Session.SetSurface]. While that is nil Render is skipped, so the same
// definition runs in a test or a replay with no set-up.
//
// # From outside
//
// app.Require of the definition gives a [*Session], which reads, replaces, saves
// and restores the state. A recording holds those changes, and a hash of the state
// by which its playback is checked.
//
// A host's overlay cannot name a game's types, so it requires [Plugin] and gets
// [*Tools]: the diagnostics and commands, as text.
//
// # The state is a value
//
// Update gets a shallow copy, so if it panics the state stays as it was, but for what
// it wrote into a map, a slice or a pointer. [Session.Save], rewind and netplay take
// deep copies; see [Game.Clone].
//
// Keep tweens, timers and random numbers in the state, as plain values. They are
// then saved, checksummed and paused with it; see [Tempo] and the examples.
package game
