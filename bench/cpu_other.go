//go:build !unix

package main

import "time"

// cpuTime is not measured on this system, so CPU rows show no ratio.
func cpuTime() time.Duration { return 0 }
