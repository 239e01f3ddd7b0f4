// Package bubbletea runs an app inside a Bubble Tea program. It is a module of its
// own, so that other programs do not depend on Bubble Tea.
//
// Build the app from [AppConfig], and call [Run] in place of tea.NewProgram and
// Run. The model's Init, Update and View, and the components in it, work
// unchanged. They run on the goroutine that owns the app, between frames, so they
// may play animations, set timers and add budgeted work, with no locks.
//
// # Frames
//
// View is called after every frame, so whatever a frame changes is shown, and the
// model handles no tick message. While nothing moves, no frame runs and nothing
// wakes up.
//
// An animation changes a variable through a pointer. Bubble Tea copies a model
// that is a struct value in each Update, so keep such variables behind a pointer,
// or make the model one.
//
// # Commands
//
// A callback cannot return a tea.Cmd as Update does. It hands it to [Cmds.Send].
//
// # Input
//
// Keys, text, pastes, the mouse and the size go to the model as always, and to
// the input plugin too. A key is down for one frame, unless the View asks for
// KeyboardEnhancements.ReportEventTypes and the terminal reports releases.
//
// # Tests
//
// A [Headless] runs a model with no terminal, while the test steps the frames.
package bubbletea
