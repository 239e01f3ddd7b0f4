package schedule

import (
	"container/heap"
	"math/bits"
)

// turn is an item that is due, with the moment at which it fell due.
type turn struct {
	moment int64 // in real time, and relative to the frame's
	ref
}

func (t turn) before(other turn) bool {
	return t.moment < other.moment || t.moment == other.moment && t.id < other.id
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
	if len(b.joined) > 0 && (!more || b.joined[0].before(b.sorted[b.next])) {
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

func (b *batch) sort() { b.sortPart(b.sorted) }

// sortPart deals the turns into buckets by their moments or, where all tie, by their ids, and
// then sorts each bucket. Comparing them all would take a quarter of each timer's cost.
func (b *batch) sortPart(turns []turn) {
	if len(turns) <= fewTurns {
		insertionSort(turns)
		return
	}
	least, most := turns[0], turns[0]
	for _, t := range turns {
		least.moment, most.moment = min(least.moment, t.moment), max(most.moment, t.moment)
		least.id, most.id = min(least.id, t.id), max(most.id, t.id)
	}
	key := func(t turn) uint64 {
		if least.moment == most.moment {
			return t.id - least.id
		}
		return uint64(t.moment) - uint64(least.moment)
	}
	if key(most) == 0 { // all are one timer's, which gets a turn for each change of its rate
		return
	}
	var space [256]int32
	shift := max(0, bits.Len64(key(most))-min(8, bits.Len(uint(len(turns)))))
	ends := space[:key(most)>>shift+1]
	for _, t := range turns {
		ends[key(t)>>shift]++
	}
	var sum int32
	for i, count := range ends {
		ends[i], sum = sum, sum+count
	}
	b.scratch = append(b.scratch[:0], turns...)
	for _, t := range b.scratch {
		end := &ends[key(t)>>shift]
		turns[*end] = t
		*end++
	}
	var start int32
	for _, end := range ends {
		if end-start > fewTurns {
			b.sortPart(turns[start:end])
		}
		start = end
	}
	insertionSort(turns) // which moves turns only within the small buckets
}

const fewTurns = 16

func insertionSort(turns []turn) {
	for i := 1; i < len(turns); i++ {
		for j := i; j > 0 && turns[j].before(turns[j-1]); j-- {
			turns[j], turns[j-1] = turns[j-1], turns[j]
		}
	}
}

// turnHeap passes no value through Push and Pop, because that would be allocated.
type turnHeap []turn

func (h turnHeap) Len() int           { return len(h) }
func (h turnHeap) Less(i, j int) bool { return h[i].before(h[j]) }
func (h turnHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (*turnHeap) Push(any)            {}
func (h *turnHeap) Pop() any          { *h = (*h)[:len(*h)-1]; return nil }
