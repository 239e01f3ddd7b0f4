package snapshot

import "math/bits"

// table maps addresses to numbers. Unlike a Go map it is emptied at no cost, and a
// lookup takes a few instructions. The addresses are those of the heap, which stay put.
type table struct {
	slots []slot
	shift uint
	used  int
	age   uint32 // slots of another age are empty
}

type slot struct {
	address uintptr
	tag     uint64 // tells apart what has one address
	value   uint64
	age     uint32
}

func (t *table) reset() {
	if t.used, t.age = 0, t.age+1; t.age == 0 {
		t.slots, t.age = nil, 1
	}
}

// find returns the value for an address and a tag, which is 0 at first. The pointer is
// valid until the next call.
func (t *table) find(address uintptr, tag uint64) *uint64 {
	if 2*t.used >= len(t.slots) {
		t.grow()
	}
	for i := (uint64(address) + tag) * multiplier >> (t.shift & 63); ; i++ {
		s := &t.slots[i&uint64(len(t.slots)-1)]
		if s.age != t.age {
			*s = slot{address: address, tag: tag, age: t.age}
			t.used++
			return &s.value
		}
		if s.address == address && s.tag == tag {
			return &s.value
		}
	}
}

func (t *table) grow() {
	old := t.slots
	t.slots, t.used = make([]slot, max(16, 2*len(old))), 0
	t.shift = uint(64 - bits.TrailingZeros(uint(len(t.slots))))
	for _, s := range old {
		if s.age == t.age {
			*t.find(s.address, s.tag) = s.value
		}
	}
}

// coverage has a bit for each grain of the memory that a copy has read.
type coverage struct {
	pages table
	page  uintptr // the last one, which neighbouring blocks share
	bits  *uint64
}

const grain = 8 // bytes

func (c *coverage) reset() {
	c.pages.reset()
	c.page, c.bits = 0, nil
}

// claim marks a block's memory, and reports whether all of it was unmarked.
func (c *coverage) claim(start, size uintptr) bool {
	first, last := start/grain, (start+size-1)/grain
	for page := first / 64; page <= last/64; page++ {
		if page != c.page || c.bits == nil {
			c.page, c.bits = page, c.pages.find(page, 0)
		}
		mask := ^uint64(0)
		if page == first/64 {
			mask <<= first % 64
		}
		if page == last/64 {
			mask &= ^uint64(0) >> (63 - last%64)
		}
		if *c.bits&mask != 0 {
			return false
		}
		*c.bits |= mask
	}
	return true
}
