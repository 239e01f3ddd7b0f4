//go:build !unix

package cputime

import "time"

// Used is not measured on this system, so CPU rows show no ratio.
func Used() time.Duration { return 0 }
