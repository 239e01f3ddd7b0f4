//go:build unix

package main

import (
	"math"
	"syscall"
)

// maxOpenFiles returns the limit that ulimit -n sets.
func maxOpenFiles() int {
	var limit syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) != nil {
		return math.MaxInt32
	}
	return int(min(limit.Cur, math.MaxInt32))
}
