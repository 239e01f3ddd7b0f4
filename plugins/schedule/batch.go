package schedule

import (
	"cmp"
	"math"
	"slices"
)

// batch is the items that are due. What a runtime.Goexit leaves of it runs in
// the next frame.
type batch struct {
	refs    []ref
	next    int
	scratch []ref
}

func (b *batch) left() int { return len(b.refs) - b.next }

// sort puts what is left into the order in which it was added.
func (b *batch) sort() {
	const radixFrom = 64
	if refs := b.refs[b.next:]; len(refs) < radixFrom {
		slices.SortFunc(refs, func(x, y ref) int { return cmp.Compare(x.id, y.id) })
	} else {
		b.radixSort(refs)
	}
}

// radixSort sorts by one byte of the ids after another. In a large batch,
// comparing would take a quarter of each timer's cost.
func (b *batch) radixSort(refs []ref) {
	oldest, newest := uint64(math.MaxUint64), uint64(0)
	for _, r := range refs {
		oldest, newest = min(oldest, r.id), max(newest, r.id)
	}
	for shift := 0; (newest-oldest)>>shift > 0; shift += 8 {
		var starts [256]int
		for _, r := range refs {
			starts[byte((r.id-oldest)>>shift)]++
		}
		sum := 0
		for digit, count := range &starts {
			starts[digit], sum = sum, sum+count
		}
		b.scratch = append(b.scratch[:0], refs...)
		for _, r := range b.scratch {
			start := &starts[byte((r.id-oldest)>>shift)]
			refs[*start] = r
			*start++
		}
	}
}
