// Package fixedstep runs simulation in steps of a fixed length, whatever the
// frame rate, so that the same input always gives the same world.
//
// # Steppers
//
// [World.Add] takes a [Stepper]. Each has its own rate and its own store of time
// not yet stepped. In the animate phase of every frame the steppers run in the
// order added, each as Before, the steps that are due, and After. [Batch.Alpha]
// is the part of a step left over, by which a renderer blends the last two
// states.
//
// # Falling behind
//
// A frame feeds the steppers at most [Config.MaxFrameDelta], and each takes at
// most [Config.MaxStepsPerFrame] steps, so that slow steps cannot cause ever
// longer frames. Under a host the loop clamps game time to the same, so timers and steps agree.
// [Config.Overrun] says what becomes of the rest, and [Batch.Lost] how much was
// thrown away.
//
// # Inline or worker
//
// [Inline] steps run on the owner, and depend only on the frames, so they
// replay. [Worker] steps run on a goroutine of their own and never delay a frame,
// but must not touch what the owner does. [World.SetClock] gives them the time of
// day through [Batch.Time].
//
// # Beyond the defaults
//
// [Pool.ForEach] spreads independent units, such as a server's rooms, over
// cores. [World.Replace] puts your own stepping in place of the built-in one,
// and a [Coordinator] is the built-in one without an app.
package fixedstep
