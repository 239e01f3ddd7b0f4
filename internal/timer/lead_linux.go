package timer

import (
	"slices"
	"time"
)

// lead learns how long the system takes to wake a sleeper, so that the timer
// can be armed that much early. What is left over is spun, so a higher quantile
// buys punctuality with CPU.
type lead struct {
	quantile float64
	limit    time.Duration

	latencies [128]time.Duration // a ring
	seen      int
	current   time.Duration // a guess, until there are enough latencies
}

func newLead(spin bool) lead {
	if spin {
		return lead{quantile: 0.98, limit: 300 * time.Microsecond, current: 200 * time.Microsecond}
	}
	return lead{quantile: 0.9, limit: 200 * time.Microsecond, current: 100 * time.Microsecond}
}

// get returns the lead for a wait of the given length. At high rates it is cut
// short, so that spinning never takes more than a fifth of the time.
func (l *lead) get(wait time.Duration) time.Duration { return max(0, min(l.current, wait/5)) }

func (l *lead) observe(latency time.Duration) {
	l.latencies[l.seen%len(l.latencies)] = latency
	l.seen++
	const every = 16 // sorting is cheap, but it sits between the wake and the frame
	if l.seen%every != 0 {
		return
	}
	sorted := l.latencies
	known := sorted[:min(l.seen, len(sorted))]
	slices.Sort(known)
	l.current = min(known[int(l.quantile*float64(len(known)))], l.limit)
	if l.seen == 2*len(l.latencies) {
		l.seen = len(l.latencies) // so that it never overflows
	}
}
