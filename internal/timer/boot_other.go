//go:build !linux && !darwin

package timer

import "time"

// SinceBoot returns Go's monotonic clock, which is the best there is here.
func SinceBoot(start time.Time) func() time.Duration {
	return func() time.Duration { return time.Since(start) }
}
