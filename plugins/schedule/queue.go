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

func (q queue) isDue(i int, now int64) bool { return i < len(q) && q[i].due <= now }

func (q *queue) push(d deadline, places []int32) {
	*q = append(*q, d)
	q.rise(len(*q)-1, 0, d, places)
}

// takeDue removes what is due at i and below it, and appends those slots in no
// order. Children go first, so that each hole has less far to sink than the root's.
func (q *queue) takeDue(slots []int32, i int, now int64, places []int32) []int32 {
	for child := max(i*arity, 1); child < (i+1)*arity; child++ {
		if q.isDue(child, now) {
			slots = q.takeDue(slots, child, now, places)
		}
	}
	for q.isDue(i, now) {
		slots = append(slots, (*q)[i].slot)
		q.removeAt(i, i, places) // all above i is about to go
	}
	return slots
}

func (q *queue) remove(slot int32, places []int32) { q.removeAt(int(places[slot]), 0, places) }

// removeAt removes the deadline at i, and restores the heap order below top.
func (q *queue) removeAt(i, top int, places []int32) {
	last := (*q)[len(*q)-1]
	places[(*q)[i].slot] = nowhere
	*q = (*q)[:len(*q)-1]
	if i == len(*q) {
		return
	}
	// The last deadline most likely belongs near the bottom, so the hole goes all
	// the way down first. Three in four are there already.
	if i*arity < len(*q) {
		i = q.sink(i, places)
	}
	q.rise(i, top, last, places)
}

// rise puts d into the hole at i, or as far above it as it belongs, up to top.
func (q queue) rise(i, top int, d deadline, places []int32) {
	for i > top {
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
	for i := range siblings {
		if siblings[i].due < siblings[index].due {
			index = i
		}
	}
	return index
}
