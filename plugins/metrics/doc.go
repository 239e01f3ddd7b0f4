// Package metrics reports an app's frames, steppers and queues through
// OpenTelemetry.
//
// Add [Plugin] to an app and give its config a MeterProvider. The provider, its
// exporter and its shutdown stay yours, so this package links only
// OpenTelemetry's API. It allocates nothing in a frame.
//
// Histograms, in seconds:
//
//	tactus.frame.duration     a frame's work
//	tactus.frame.lateness     how long after its due time a frame began
//	tactus.phase.duration     by tactus.phase.name, which is a phase or "posts"
//	tactus.stepper.duration   one batch of steps, by tactus.stepper.name
//
// Counters:
//
//	tactus.stepper.steps      by tactus.stepper.name
//	tactus.stepper.overruns   batches that hit the cap, by tactus.stepper.name
//	tactus.stepper.lost_time  game time thrown away, by tactus.stepper.name
//
// Read at each collection from Start to Stop, even while the loop is paused,
// asleep or stuck:
//
//	tactus.frame.rate         the rate in force
//	tactus.thermal.level      0 (none) to 6 (shutdown), once it is known
//	tactus.thermal.headroom   1 is where severe begins, once it is known
//	tactus.post.queue.size    posted functions that wait
//	tactus.post.refusals      posts that were refused
//	tactus.callback.failures  panics and errors of callbacks
//
// Stepper names can come from data, so after the first 100 the others share the
// name "_OTHER".
package metrics
