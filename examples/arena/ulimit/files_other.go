//go:build !unix

package ulimit

import "math"

// OpenFiles returns a number that stands for no limit, as this system tells none.
func OpenFiles() int { return math.MaxInt32 }
