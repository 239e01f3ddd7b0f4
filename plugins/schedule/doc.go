// Package schedule runs work at the right time, on the loop, so that it needs
// no locks.
//
//	once, later           [Scheduler.After], [Scheduler.At], [Scheduler.AtFrame]
//	again and again       [Scheduler.Cycle]
//	for a while           [Scheduler.Effect]
//	by the calendar       [Scheduler.Cron]
//	in turn, under a key  [Scheduler.Send]
//	beside the loop       [Go], and the Background forms of Cycle, Cron and Send
//
// Add [Plugin] to the app, or to your plugin's dependencies, and get the
// [Scheduler] from app.Require.
//
// # Timelines
//
// A duration is game time unless [On] picks another [Timeline]. Game time is
// scaled and stands in a pause, which suits a cooldown. Real time goes on
// regardless, which suits a timeout. Wall time also counts a suspend, which
// suits a crop that is ready at 14:00.
//
// A resting loop runs a frame when a timer or a cycle is due, and sleeps until then.
// Nothing scheduled runs in a pause: what fell due meanwhile runs in the first frame
// after it.
//
// A [Local] is a timeline of its own, with a rate and timers that end with it.
// The scope plugin gives one to each scope.
//
// # The order of a frame
//
// The scheduler runs in the input phase, after posts and the input plugin:
// first cycles, then tasks, then timers, effects and cron jobs. Within a group, they
// run in the order of the moments at which they fell due, on whatever timelines,
// and ties in the order added. So the frame rate does not change the order.
//
// # Failures and Stop
//
// A panic, or an error from the background, goes to the app's OnError. A timer
// or effect that panics is removed, while a cycle or cron job goes on. Before
// any plugin stops, the scheduler cancels the context of all work off the loop,
// waits for it, delivers its results, and runs the tasks that it has accepted.
// What Stop's context leaves no time for is named in Stop's error.
package schedule
