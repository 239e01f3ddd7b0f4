// Package health runs an app only while the services that it needs are healthy.
//
// # What is watched
//
// A service comes from app.Config.Services, and has one of samber/do's two
// HealthCheck methods. [Watch] names one. If none is named, every service is
// built at Start, and those with a check are watched.
//
// # What happens
//
// Start waits until every watched service is healthy, and fails after
// [Config.StartTimeout] with an error that names the others. From then on each
// is checked every [Config.Interval], off the loop. While any is unhealthy the
// loop is paused for the lifecycle reason [Unhealthy], and on recovery it goes
// on where it was. A check that hangs or panics counts as unhealthy.
//
// A callback that keeps the owner for [Config.HangTimeout] is logged once, with
// its stack, and the app is not ready until it returns.
//
// [Monitor.Ready] answers a readiness probe from any goroutine, and
// [Monitor.OnChange] tells the owner of each change.
//
// Checks wait for real things, so they run on real time, not on the app's clock.
// Under testing/synctest they take none.
package health
