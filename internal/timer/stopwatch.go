//go:build !windows

package timer

import "time"

// Stopwatch measures short spans of real time. It is safe from any goroutine.
type Stopwatch struct{ start time.Time }

// StartStopwatch returns a stopwatch at 0.
func StartStopwatch() Stopwatch { return Stopwatch{start: time.Now()} }

// Elapsed returns the time since Start. In a synctest bubble it is the bubble's.
func (s Stopwatch) Elapsed() time.Duration { return time.Since(s.start) }
