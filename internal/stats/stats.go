// Package stats summarises measurements.
package stats

import (
	"cmp"
	"math"
	"slices"
)

// Quantile sorts values and returns the one at rank q, from 0 to 1, by the
// nearest-rank rule. It returns zero for none.
func Quantile[T cmp.Ordered](values []T, q float64) (value T) {
	if len(values) == 0 {
		return value
	}
	slices.Sort(values)
	return values[max(0, int(math.Ceil(q*float64(len(values))))-1)]
}
