package timer

import "golang.org/x/sys/unix"

// Here this clock counts a suspend, unlike CLOCK_UPTIME_RAW, which is Go's.
const bootClock = unix.CLOCK_MONOTONIC_RAW
