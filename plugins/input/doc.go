// Package input turns a host's raw events into what a game asks about: is jump
// pressed, where is the pointer, was that a swipe.
//
// # Feeding
//
// Hosts and tests call [Input.KeyDown], [Input.PointerMove], [Input.Resize] and
// the like from any goroutine. Each call wakes the loop. The events take effect
// in order at the start of the next input phase, so all code in a frame sees one
// state. Losing focus or pausing releases everything that was held.
//
// # Actions
//
// [Input.Bind] names an [Action] and gives it keys, mouse buttons or gamepad
// buttons. [Input.BindAxis] and [Input.BindStick] do so for values on one and
// two axes. Binding a name again replaces its keys, at any time.
//
// # Reading
//
// An Action tells its own state. A [View] tells that of the pointer, the wheel
// and the gestures too, and can neither feed nor bind. Edges last for one frame,
// which is wrong for a fixed step, since a frame may hold no step or several.
// A step reads through a [Reader], which sees each edge exactly once.
//
// Reading allocates nothing. Durations are sums of the frames' RealDelta, so
// Step drives them and the time scale does not.
package input
