//go:build linux || darwin

package timer

import (
	"time"

	"golang.org/x/sys/unix"
)

// SinceBoot returns a clock that goes on while the machine is suspended. Where the system
// refuses one, it counts from start on Go's monotonic clock.
func SinceBoot(start time.Time) func() time.Duration {
	var probe unix.Timespec
	if unix.ClockGettime(bootClock, &probe) != nil {
		return func() time.Duration { return time.Since(start) }
	}
	return func() time.Duration {
		var now unix.Timespec
		_ = unix.ClockGettime(bootClock, &now) // it worked above
		return time.Duration(now.Nano())
	}
}
