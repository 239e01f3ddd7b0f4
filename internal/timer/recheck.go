package timer

import "time"

// Recheck returns how long to wait before looking again at a deadline that is
// left away. The loop's timers stand still in a suspend, so a long wait is cut
// into parts, and a wall clock that stands still must not cause a spin.
func Recheck(left time.Duration) time.Duration {
	const shortest, longest = time.Millisecond, 30 * time.Second
	return min(max(left, shortest), longest)
}
