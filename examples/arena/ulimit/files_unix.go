//go:build unix

package ulimit

import (
	"math"
	"syscall"
)

// OpenFiles returns the limit that ulimit -n sets.
func OpenFiles() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return math.MaxInt32
	}
	return int(min(limit.Cur, math.MaxInt32))
}
