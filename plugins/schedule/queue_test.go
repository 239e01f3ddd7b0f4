package schedule

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/tactus/tactus/internal/testkit"
)

func TestTakeDueTakesJustWhatIsDueAndLeavesAHeap(t *testing.T) {
	testkit.LongOnOneGoroutine(t)
	testkit.Check(t, func(t *rapid.T) {
		dues := rapid.SliceOfN(rapid.Int64Range(0, 100), 200, 600).Draw(t, "dues")
		places := make([]int32, len(dues))
		var q queue
		for slot, due := range dues {
			q.push(deadline{due, int32(slot)}, places)
		}
		for before := int64(-1); len(q) > 0; {
			now := before + rapid.Int64Range(1, 60).Draw(t, "step")
			var want []int32
			for slot, due := range dues {
				if due > before && due <= now {
					want = append(want, int32(slot))
				}
			}
			require.ElementsMatch(t, want, q.takeDue(nil, 0, now, places))
			for i, d := range q {
				if q[i/arity].due > d.due || places[d.slot] != int32(i) {
					t.Fatalf("the deadline at %d is out of place", i)
				}
			}
			before = now
		}
	})
}
