package timer

import "time"

// duration converts a count of a counter that runs at hz. Whole seconds are taken
// out first: at 10 MHz, count times a billion overflows after 15 minutes.
func duration(count, hz int64) time.Duration {
	return time.Duration(count/hz)*time.Second + time.Duration(count%hz)*time.Second/time.Duration(hz)
}
