// Package profile is a flight recorder for frames. It always holds the last few
// hundred, so when one was slow the evidence is there already.
//
// Add [Plugin] to an app, and it records the time in each phase, with no
// allocation. With Config.Callbacks it also records all user code by name: frame
// callbacks, posts, timers, steppers, listeners and the rest. Code that was given no
// name has that of its function, and timeplugin.Loop.Zone names a part of a callback.
// Go's own tools then see the names too: runtime/trace as a task for each frame with
// a region for each name, and CPU profiles as the labels "phase" and "name".
//
//   - [Profiler.Summary] gives the mean, p95, p99 and maximum of each, and the
//     frames that went over budget or came late.
//   - [Profiler.OnSlow] tells of such a frame as it ends, and names the culprit.
//   - [Profiler.WriteTrace] writes the frames for https://ui.perfetto.dev.
//   - [Config.LogEvery] puts a summary in the log at intervals.
//
// Summary and WriteTrace work from any goroutine, such as an HTTP handler's, and
// after Stop. Times come from the app's clock, so under tactustest they are
// what callbacks spend through Wall.Advance.
package profile
