package schedule

// queue is a 4-ary min-heap of deadlines. It holds no pointers, and records each
// slot's index in places, so that any one can be removed without a search. The
// root has only three children, which puts all other siblings in one cache line.
type queue []deadline

type deadline struct {
	due  int64
	slot int32
}

const arity = 4

// first returns the earliest deadline, or never.
func (q queue) first() int64 {
	if len(q) == 0 {
		return never
	}
	return q[0].due
}

func (q queue) hasDue(now int64) bool { return len(q) > 0 && q[0].due <= now }

func (q *queue) push(d deadline, places []int32) {
	*q = append(*q, d)
	q.rise(len(*q)-1, d, places)
}

func (q *queue) pop(places []int32) deadline {
	first := (*q)[0]
	q.remove(first.slot, places)
	return first
}

func (q *queue) remove(slot int32, places []int32) {
	i, last := int(places[slot]), (*q)[len(*q)-1]
	places[slot] = nowhere
	*q = (*q)[:len(*q)-1]
	if i < len(*q) {
		// The last deadline most likely belongs near the bottom, so the hole goes
		// all the way down first.
		q.rise(q.sink(i, places), last, places)
	}
}

// rise puts d into the hole at i, or as far above it as it belongs.
func (q queue) rise(i int, d deadline, places []int32) {
	for i > 0 {
		parent := i / arity
		if q[parent].due <= d.due {
			break
		}
		q[i] = q[parent]
		places[q[i].slot] = int32(i)
		i = parent
	}
	q[i] = d
	places[d.slot] = int32(i)
}

// sink moves the hole at i down to a leaf, and returns its index.
func (q queue) sink(i int, places []int32) int {
	for first := max(i*arity, 1); first < len(q); first = i * arity {
		least := first + earliest(q[first:min((i+1)*arity, len(q))])
		q[i] = q[least]
		places[q[i].slot] = int32(i)
		i = least
	}
	return i
}

func earliest(siblings []deadline) (index int) {
	if len(siblings) == arity {
		// Arithmetic, because the processor would guess a branch wrong half the time.
		a, b, c, d := siblings[0].due, siblings[1].due, siblings[2].due, siblings[3].due
		left, right := oneIf(b < a), 2+oneIf(d < c)
		return left + (right-left)&-oneIf(min(c, d) < min(a, b))
	}
	for i := range siblings {
		if siblings[i].due < siblings[index].due {
			index = i
		}
	}
	return index
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
