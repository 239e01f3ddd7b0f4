package schedule

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestABatchSortsByMomentAndThenByID(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	spreads := map[string]func() int64{
		"all tie":    func() int64 { return -7 },
		"few values": func() int64 { return -random.Int64N(3) },
		"a frame":    func() int64 { return -random.Int64N(16e6) },
		"clustered":  func() int64 { return -random.Int64N(1 << random.IntN(63)) },
		"extremes":   func() int64 { return []int64{math.MinInt64, 0, math.MaxInt64}[random.IntN(3)] },
	}
	for name, moment := range spreads {
		for _, n := range []int{0, 1, fewTurns, fewTurns + 1, 100, 257, 5000} {
			for _, ids := range []uint64{1, 1 << 40} {
				var b batch
				for range n {
					b.sorted = append(b.sorted, turn{moment(), ref{id: random.Uint64N(ids)}})
				}
				want := slices.Clone(b.sorted)
				slices.SortFunc(want, func(x, y turn) int { return cmp.Or(cmp.Compare(x.moment, y.moment), cmp.Compare(x.id, y.id)) })
				b.sort()
				require.Equal(t, want, b.sorted, "%s, %d turns", name, n)
			}
		}
	}
}
