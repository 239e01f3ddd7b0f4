// Package terminal runs an app full screen in a terminal, through tcell.
//
// [Run] is the whole host. It feeds keys, text, the mouse, focus and the size to
// the input plugin, and leaves the pacing to the loop.
//
// # Drawing
//
// Declare a [Canvas], name it in [Options], and draw on it in the render phase,
// or hand it to a game as its surface. Text written to it stays text. To the
// input plugin a cell is [CellWidth] by [CellHeight] window pixels, so a logical
// size keeps its shape and gestures keep their thresholds.
//
// # Keys
//
// Most terminals never say that a key was let go, and where one does, tcell v2 does
// not pass that on. A held key gives one event, a silence, and then repeats, which
// end as soon as another key is pressed.
// So each action has a [Hold] that says how to guess: a [Pulse], [Timed] or a [Latch].
//
// A terminal reports characters, which input.KeyOf maps to keys. Modifiers match
// bound chords, but are not keys of their own. A paste is text, and presses no key.
//
// # Ways out
//
// Ctrl-C, SIGINT, SIGTERM and the terminal's closing end the run cleanly. The
// terminal is given back at once, so a second Ctrl-C ends a program that hangs.
// What the program prints or logs meanwhile is held, and shown then.
//
// No Go code runs after os.Exit, SIGKILL or a panic on another goroutine. For
// those, on Unix, Run keeps a small sh process that restores the terminal and
// shows the held output, the panic's trace included.
package terminal
