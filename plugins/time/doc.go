// Package timeplugin is the frame loop: it decides when a frame runs and what
// runs in it.
//
// # A frame
//
// A frame runs the posted functions, then six phases: [Input], [Animate],
// [Layout], [Sync], [Signals] and [Render]. [Loop.OnFrame] adds a callback to a
// phase. A callback that panics is reported, and the frame goes on.
//
// # Three ways to drive it
//
// The loop is passive. [Loop.Step] runs one frame of a given length, for tests.
// [Loop.Run] runs frames in real time. A host with a loop of its own calls
// [Loop.Attach] and then [Driver.Tick], which is the one implementation of the
// cap, idling, pausing and the clamp; Run is a timer around it.
//
// # The rate
//
// Frames run at [Config.MaxFPS], lowered by the display, by the adaptive
// governor, by [Loop.SetRate] and by [Loop.Limit]. [Loop.Rate] tells the result
// and [Loop.OnRate] each change. With no [Loop.Wake] for a while the loop idles
// at a lower rate, or sleeps.
//
// # Goroutines
//
// The goroutine that calls Step, Tick or Run owns the app, and every callback
// runs on it. Other goroutines reach it through [Loop.Post], [Call] and
// [Signal]. Each method says which side it is on.
package timeplugin
