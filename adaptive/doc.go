// Package adaptive chooses a frame rate that a device can hold evenly.
//
// A display shows a frame for a whole number of refreshes, so only the divisors
// of its rate look smooth. [Rungs] lists them, an [Estimator] learns the
// display's rate from tick timestamps, and a [Governor] moves between the rungs
// as frames run late, work gets light or the device heats up. Of its two
// policies, [Predictive] suits most programs, and [Stepwise] has thresholds to set.
//
// The package is pure: it reads no clock and starts no goroutine. Times are
// arguments, as durations since any fixed origin. The time plugin wires it all
// up, and any other loop can do the same. Plain values ([Ladder], [Thermal],
// [Config]) are safe from any goroutine; an Estimator or a Governor belongs to
// one goroutine at a time.
package adaptive
