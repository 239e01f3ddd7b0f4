//go:build !windows

// Package stopwatch measures short spans of real time. Go's monotonic clock is
// fine enough for that everywhere but on Windows, where it moves in steps of up
// to 15.6 ms.
package stopwatch

import "time"

// Stopwatch counts from its Start. It is safe from any goroutine.
type Stopwatch struct{ start time.Time }

// Start returns a stopwatch at 0.
func Start() Stopwatch { return Stopwatch{start: time.Now()} }

// Elapsed returns the time since Start. In a synctest bubble it is the bubble's.
func (s Stopwatch) Elapsed() time.Duration { return time.Since(s.start) }
