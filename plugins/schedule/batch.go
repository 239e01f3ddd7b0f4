package schedule

import (
	"cmp"
	"container/heap"
	"math"
	"slices"
)

// turn is an item that is due, with the moment at which it fell due.
type turn struct {
	moment int64 // in real time, and relative to the frame's
	ref
}

func (t turn) compare(other turn) int {
	return cmp.Or(cmp.Compare(t.moment, other.moment), cmp.Compare(t.id, other.id))
}

// batch is the turns of one group, which run by moment and then as they were added.
type batch struct {
	sorted  []turn
	next    int
	joined  turnHeap // since the sort
	scratch []turn
}

func (b *batch) join(t turn) {
	b.joined = append(b.joined, t)
	heap.Push(&b.joined, nil)
}

// take returns the next turn, if there is one.
func (b *batch) take() (_ turn, ok bool) {
	more := b.next < len(b.sorted)
	if len(b.joined) > 0 && (!more || b.joined[0].compare(b.sorted[b.next]) < 0) {
		first := b.joined[0]
		heap.Pop(&b.joined)
		return first, true
	}
	if !more {
		b.sorted, b.next = b.sorted[:0], 0
		return turn{}, false
	}
	b.next++
	return b.sorted[b.next-1], true
}

// radixFrom is the size from which comparing would take a quarter of each timer's cost.
const radixFrom = 64

func (b *batch) sort() {
	if len(b.sorted) < radixFrom {
		slices.SortFunc(b.sorted, turn.compare)
		return
	}
	b.radixSort(b.sorted, false)
	for rest := b.sorted; len(rest) > 1; {
		tied := 1
		for tied < len(rest) && rest[tied].moment == rest[0].moment {
			tied++
		}
		if tied >= radixFrom {
			b.radixSort(rest[:tied], true)
		} else if tied > 1 {
			slices.SortFunc(rest[:tied], turn.compare)
		}
		rest = rest[tied:]
	}
}

// radixSort sorts by one byte after another of the moments, or of the ids.
func (b *batch) radixSort(turns []turn, byID bool) {
	key := func(t *turn) uint64 {
		if byID {
			return t.id
		}
		return uint64(t.moment) ^ 1<<63
	}
	least, most := uint64(math.MaxUint64), uint64(0)
	for i := range turns {
		least, most = min(least, key(&turns[i])), max(most, key(&turns[i]))
	}
	for shift := 0; (most-least)>>shift > 0; shift += 8 {
		var starts [256]int
		for i := range turns {
			starts[byte((key(&turns[i])-least)>>shift)]++
		}
		sum := 0
		for digit, count := range &starts {
			starts[digit], sum = sum, sum+count
		}
		b.scratch = append(b.scratch[:0], turns...)
		for i := range b.scratch {
			start := &starts[byte((key(&b.scratch[i])-least)>>shift)]
			turns[*start] = b.scratch[i]
			*start++
		}
	}
}

// turnHeap passes no value through Push and Pop, because that would be allocated.
type turnHeap []turn

func (h turnHeap) Len() int           { return len(h) }
func (h turnHeap) Less(i, j int) bool { return h[i].compare(h[j]) < 0 }
func (h turnHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (*turnHeap) Push(any)            {}
func (h *turnHeap) Pop() any          { *h = (*h)[:len(*h)-1]; return nil }
