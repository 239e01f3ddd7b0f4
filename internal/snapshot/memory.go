package snapshot

import (
	"reflect"
	"unsafe"
)

// Memory is where a copy lives. Each copy into it overwrites the one before. The zero
// value is ready.
type Memory struct {
	plans *planner
	pools []pool // by plan
}

// pool hands out the values of one type from chunks, and the maps of that type.
type pool struct {
	free   unsafe.Pointer // the open chunk
	used   int            // of its values
	room   int
	chunks []block
	next   int // the first chunk that this copy has not opened

	maps    []unsafe.Pointer
	nextMap int
}

// block is count values of one type that lie in a row.
type block struct {
	at    unsafe.Pointer
	plan  *plan
	count int
}

func (b block) size() uintptr { return uintptr(b.count) * b.plan.size }

// begin starts a copy, and lets go of memory that the last copy mostly left unused.
func (m *Memory) begin(plans *planner) {
	if m.plans != plans {
		*m = Memory{plans: plans}
	}
	for i := range m.pools {
		p := &m.pools[i]
		if len(p.chunks) > p.next+1 {
			clear(p.chunks[p.next+1:])
			p.chunks = p.chunks[:p.next+1]
		}
		if keep := 2*p.nextMap + 8; len(p.maps) > keep {
			clear(p.maps[keep:])
			p.maps = p.maps[:keep]
		}
		p.free, p.used, p.room, p.next, p.nextMap = nil, 0, 0, 0, 0
	}
}

// forget leaves the memory to the copy that is in it.
func (m *Memory) forget() { clear(m.pools) }

func (m *Memory) pool(of *plan) *pool {
	if of.id >= len(m.pools) {
		m.pools = append(m.pools, make([]pool, len(m.plans.byType)-len(m.pools))...)
	}
	return &m.pools[of.id]
}

// allocate returns room for n values, which may hold old data.
func (m *Memory) allocate(of *plan, n int) unsafe.Pointer {
	// Blocks that shared a grain would look as if they overlapped when they are copied again.
	for uintptr(n)*of.size%grain != 0 {
		n++
	}
	p := m.pool(of)
	if n > p.room-p.used {
		p.open(of, n)
	}
	p.used += n
	return of.index(p.free, p.used-n)
}

// open moves on to the next chunk, and replaces it if its size is far from what is needed.
func (p *pool) open(of *plan, n int) {
	const smallest, largest = 64, 32 << 10 // bytes, unless one block needs more
	want := max(n, int(min(max(2*uintptr(p.room)*of.size, smallest), largest)/of.size))
	if p.next == len(p.chunks) {
		p.chunks = append(p.chunks, block{})
	}
	chunk := &p.chunks[p.next]
	if chunk.count < n || chunk.count > 4*want && uintptr(chunk.count)*of.size > largest {
		*chunk = block{at: reflect.MakeSlice(reflect.SliceOf(of.typ), want, want).UnsafePointer(), count: want}
	}
	p.free, p.used, p.room = chunk.at, 0, chunk.count
	p.next++
}

// allocateMap returns a map, which may hold old entries.
func (m *Memory) allocateMap(of *plan, size int) unsafe.Pointer {
	p := m.pool(of)
	if p.nextMap == len(p.maps) {
		p.maps = append(p.maps, reflect.MakeMapWithSize(of.typ, size).UnsafePointer())
	}
	p.nextMap++
	return p.maps[p.nextMap-1]
}

// move is a shallow copy of n values, and returns the size of their strings. It first
// assigns each pointer, so that the garbage collector sees it, and then copies the
// bytes, which leaves those pointers as they are.
func move(to, from unsafe.Pointer, p *plan, n int) (textSize int) {
	size := uintptr(n) * p.size
	if len(p.pointers)+len(p.texts) == 0 {
		copy(bytesAt(to, size), bytesAt(from, size))
		return 0
	}
	const batch = 64 // values, which stay in the cache between the passes
	for start, stride := uintptr(0), p.size; start < size; start += batch * stride {
		end := min(start+batch*stride, size)
		for _, offset := range p.pointers {
			for at := start + offset; at < end; at += stride {
				*(*unsafe.Pointer)(unsafe.Add(to, at)) = *(*unsafe.Pointer)(unsafe.Add(from, at))
			}
		}
		for _, offset := range p.texts {
			for at := start + offset; at < end; at += stride {
				text := *(*string)(unsafe.Add(from, at))
				*(*string)(unsafe.Add(to, at)) = text
				textSize += len(text)
			}
		}
		copy(bytesAt(unsafe.Add(to, start), end-start), bytesAt(unsafe.Add(from, start), end-start))
	}
	return textSize
}

func bytesAt(at unsafe.Pointer, size uintptr) []byte { return unsafe.Slice((*byte)(at), size) }
