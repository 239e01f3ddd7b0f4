// Package input turns a host's raw events into what an app asks about: is jump
// pressed, what was typed, where is the pointer, was that a pinch.
//
// # Feeding
//
// Hosts and tests call [Input.KeyDown], [Input.Type], [Input.PointerMove] and the
// like from any goroutine, which wakes the loop. The events take effect in
// order at the start of the next input phase, so all code in a frame sees one
// state. Losing focus or pausing releases everything that was held.
//
// # Actions
//
// [Input.Bind] names an [Action] and gives it keys, mouse buttons, gamepad
// buttons or shortcuts made by [Chord]. [Input.BindAxis] and [Input.BindStick] do
// so for values on one and two axes. Binding a name again replaces its keys, at
// any time. A dialog binds in a [Layer] of its own, which takes those keys from
// the rest of the app until it closes. [Bindings] holds the keys as plain data, for a
// settings screen or a file.
//
// # Reading
//
// An Action reports its own state. A [View] also reads the typed text, the pointer,
// the gestures and the gamepads, and can neither feed nor bind.
//
// An edge, which is a press or a release, lasts for one frame. That is wrong for a
// fixed step, since a frame may hold no step or several. A step reads through a
// [Reader], which sees each edge exactly once.
//
// No frame runs in a pause. To end one with a key, use [Input.OnPausedPress].
//
// Reading allocates nothing unless text was typed. Durations are real time, sleep
// included: Step drives them, and the time scale does not.
package input
