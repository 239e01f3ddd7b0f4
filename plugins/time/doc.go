// Package timeplugin is the frame loop: it decides when a frame runs and what
// runs in it. tactus.New adds it to every app, where it is App.Time. A plugin
// declares [Plugin] as a dependency, and gets the [Loop] from app.Require.
//
// # A frame
//
// A frame runs the posted functions, and then six phases:
//
//	Input    take in events; the scheduler's timers fire here
//	Animate  move the world on
//	Layout   work out sizes and positions
//	Sync     copy state to what shows it
//	Signals  tell observers
//	Render   draw
//
// Each callback gets the [Frame]. Its Delta is the game time since the last frame:
// the real gap, clamped so that a stall does not make things jump, and multiplied by
// the scale of [Loop.SetScale]. Move things by Delta, and the frame rate does not
// matter.
//
// A callback that panics is reported to the app's OnError, and the frame goes on.
//
// # Callbacks
//
// There are three kinds:
//
//	OnFrame   runs in every frame, until it is removed
//	Once      runs one time
//	OnDemand  runs each time that it has been requested
//
// [Loop.Once] and a request of [Loop.OnDemand] run in the present frame if their
// phase is still ahead, and otherwise ask for the next frame. So a change in Animate
// can have Layout redone before it is drawn, once, however often it asks. Within a
// phase, callbacks run by their [Order], and then in the order in which they were
// added, unless [RunAfter] or [RunBefore] moves them. [Loop.Phase] tells where the
// frame is, and [Loop.TimeLeft] how long it is until the next.
//
// # What drives the loop
//
// The loop is passive: something has to tell it the time.
//
//   - [Loop.Run] runs frames in real time. On Linux it starts them within
//     microseconds of when they are due.
//   - A host, such as a window or a browser page, has a loop of its own. It calls
//     [Loop.Attach], and then [Driver.Tick] on each refresh or timer. A tick decides
//     whether a frame is due, runs it, and says when to tick again. Run is such a host.
//   - A test calls [Loop.Step], which runs one frame of a given length.
//
// # The frame rate
//
// Frames run at [Config.MaxFPS], unless the display, a [Loop.Limit] or
// [Loop.SetRate] holds the rate lower. With [Config.Adaptive], a governor lowers it
// while frames are late or the device is hot, and raises it again when it can; see
// package adaptive. [Loop.Rate] tells the result and its cause, and [Loop.OnRate]
// each change. After a stall the loop goes on from the present, with no burst of
// frames to catch up.
//
// # Idle, sleep and pause
//
// The loop is in one of four states:
//
//	active  frames run at the full rate
//	idle    nothing has woken it for Config.IdleAfter: frames run at Config.IdleFPS
//	asleep  idle, with Config.SleepWhenIdle: no frames until something is due
//	paused  no frames, until the lifecycle plugin's last reason is popped
//
// Input, games and animations keep the loop active by themselves. Anything else that
// moves calls [Loop.Wake] when something happens, or [Loop.KeepAwake] for as long as
// it moves. [Loop.Why] lists what keeps it active. With the preset tactus.Server it
// never idles, and with tactus.OnDemand it runs frames only on demand.
//
// Game time stands still in a pause, and in a sleep unless a game timer waits.
// [Frame.Uptime] always goes on. [Loop.StepPaused] runs one frame in a pause, as a
// debugger would.
//
// # Goroutines
//
// The goroutine that calls Step, Tick or Run owns the app. Every callback runs on
// it, so the app's state needs no lock. Each method says whether it is for the owner
// only. Other goroutines have four ways in, none of which can grow without bound:
//
//	Post    runs a function at the start of the next frame
//	Call    does that, and waits for its result
//	Inbox   hands over values in order, without running a frame
//	Signal  runs a handler with no data, now or at a deadline; it cannot be refused
//
// All four work in a pause too. What they have accepted arrives, at the latest
// during Stop.
//
// # Measuring
//
// [Loop.Measure] reports each frame's lateness and its time per phase, and
// [Loop.MeasureCallbacks] each callback. They cost nothing while nobody listens. The
// profile and metrics plugins are built on them.
package timeplugin
