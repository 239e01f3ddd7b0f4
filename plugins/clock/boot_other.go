//go:build !linux && !darwin

package clockplugin

import "time"

// systemSinceBoot returns Go's monotonic clock, which is the best there is here.
func systemSinceBoot(start time.Time) func() time.Duration {
	return func() time.Duration { return time.Since(start) }
}
