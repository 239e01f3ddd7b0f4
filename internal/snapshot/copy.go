package snapshot

import "unsafe"

// copier makes a deep copy by making a shallow one of each block, and then turning
// the block's references to copies of their targets. Blocks wait in a list, so a long
// chain needs no deep stack.
//
// Most values have no blocks that overlap, and are copied in one pass. If that pass
// meets an overlap, it starts again after a survey.
type copier struct {
	plans   *planner
	memory  *Memory
	fresh   Memory
	size    int
	waiting []block   // copies whose references still lead to the original
	maps    []mapCopy // copies that are still to be filled

	copies  []copied // of the targets of pointers, and of maps
	seen    table    // the places in copies, counted from 1, of the first indexed
	indexed int
	covered coverage
	// overlaps is set once the first pass has failed, and until a survey finds no overlap.
	overlaps bool
	surveyed bool
	survey   survey
}

type copied struct {
	from uintptr
	tag  uint64
	to   unsafe.Pointer
}

type mapCopy struct {
	to, from unsafe.Pointer
	plan     *plan
}

func (c *copier) copy(to, from unsafe.Pointer, root *plan, memory *Memory) (size int) {
	c.memory = memory
	if !c.overlaps {
		c.begin(false)
		whole := block{from, root.unit, root.units}
		c.covered.claim(uintptr(from), root.size)
		c.copies = append(c.copies, copied{uintptr(from), uint64(root.id), to})
		c.fill(to, whole)
		c.finish()
	}
	if c.overlaps {
		c.begin(true)
		c.overlaps = c.survey.place(c, to, block{from, root.unit, root.units})
		c.finish()
		c.survey.release()
	}
	clear(c.copies)
	return c.size
}

func (c *copier) begin(surveyed bool) {
	c.memory.begin(c.plans)
	c.seen.reset()
	c.covered.reset()
	c.surveyed, c.size, c.copies, c.indexed = surveyed, 0, c.copies[:0], 0
}

func (c *copier) finish() {
	for len(c.waiting)+len(c.maps) > 0 {
		abandoned := c.overlaps && !c.surveyed
		if len(c.waiting) > 0 {
			if b := pop(&c.waiting); !abandoned {
				c.redirect(b, false)
			}
		} else if m := pop(&c.maps); !abandoned {
			c.fillMap(m)
		}
	}
}

// pop leaves nothing behind that would keep a value alive.
func pop[T any](list *[]T) (last T) {
	n := len(*list) - 1
	last, (*list)[n], *list = (*list)[n], last, (*list)[:n]
	return last
}

// recall returns the copy that has been made of something, or nil. The index is built
// only here, so a value that shares no pointer never pays for it.
func (c *copier) recall(from unsafe.Pointer, tag uint64) unsafe.Pointer {
	for _, made := range c.copies[c.indexed:] {
		c.indexed++
		*c.seen.find(made.from, made.tag) = uint64(c.indexed)
	}
	if place := *c.seen.find(uintptr(from), tag); place > 0 {
		return c.copies[place-1].to
	}
	return nil
}

func (c *copier) fill(to unsafe.Pointer, from block) {
	c.size += int(from.size()) + move(to, from.at, from.plan, from.count)
	if !from.plan.isFlat() {
		c.waiting = append(c.waiting, block{to, from.plan, from.count})
	}
}

// redirect turns the references in a shallow copy to copies of their targets.
func (c *copier) redirect(b block, isKey bool) {
	for i := range b.count {
		value := b.plan.index(b.at, i)
		for r := range b.plan.refs {
			ref := &b.plan.refs[r]
			at, p := unsafe.Add(value, ref.offset), ref.plan
			target := (*unsafe.Pointer)(at)
			if *target == nil {
				continue
			}
			switch p.kind {
			case kindPointer:
				*target = c.pointee(*target, p.elem)
			case kindMap:
				*target = c.mapOf(*target, p)
			case kindInterface:
				c.redirectInterface(at, p, isKey)
			default:
				*target = c.copyOf(*target, p.elem, (*sliceHeader)(at).cap)
			}
		}
	}
}

func (c *copier) redirectInterface(at unsafe.Pointer, p *plan, isKey bool) {
	held, value := c.plans.dynamic(p, at)
	switch header := (*interfaceHeader)(at); {
	case held.direct:
		c.redirect(block{value, held, 1}, isKey)
	case held.isFlat(): // Nothing can change a box, so it is shared.
		c.size += int(held.size) + held.textSize(value)
	case isKey: // A key must be final when it goes into its map.
		header.data = c.memory.allocate(held.unit, held.units)
		c.size += int(held.size) + move(header.data, value, held, 1)
		c.redirect(block{header.data, held, 1}, true)
	default:
		header.data = c.pointee(value, held)
	}
}

// pointee returns the one copy of a pointer's target.
func (c *copier) pointee(from unsafe.Pointer, p *plan) unsafe.Pointer {
	if c.surveyed || p.size == 0 {
		return c.copyOf(from, p, 1)
	}
	if c.covered.claim(uintptr(from), p.size) {
		to := c.memory.allocate(p.unit, p.units)
		c.copies = append(c.copies, copied{uintptr(from), uint64(p.id), to})
		c.fill(to, block{from, p.unit, p.units})
		return to
	}
	if to := c.recall(from, uint64(p.id)); to != nil {
		return to
	}
	c.overlaps = true
	return from
}

// copyOf returns the copy of n values in a row.
func (c *copier) copyOf(from unsafe.Pointer, p *plan, n int) unsafe.Pointer {
	b := block{from, p.unit, n * p.units}
	switch {
	case b.size() == 0:
		return from
	case c.surveyed:
		return c.survey.copyOf(b)
	case !c.covered.claim(uintptr(from), b.size()):
		c.overlaps = true
		return from
	}
	to := c.memory.allocate(b.plan, b.count)
	c.fill(to, b)
	return to
}

func (c *copier) mapOf(from unsafe.Pointer, p *plan) unsafe.Pointer {
	to := c.recall(from, mapTag)
	if to == nil {
		to = c.memory.allocateMap(p, p.entries.mapAt(from).Len())
		c.copies, c.maps = append(c.copies, copied{uintptr(from), mapTag, to}), append(c.maps, mapCopy{to, from, p})
	}
	return to
}

// mapTag stands for every type, since one map can be known under several.
const mapTag = ^uint64(0)

func (c *copier) fillMap(m mapCopy) {
	p, e := m.plan, m.plan.entries
	n := e.load(m.from)
	c.redirect(block{e.keys.at, p.key, n}, true)
	c.redirect(block{e.values.at, p.elem, n}, false)
	to := e.mapAt(m.to)
	to.Clear()
	for i := range n {
		to.SetMapIndex(e.keys.Index(i), e.values.Index(i))
		c.size += p.key.textSize(e.key(i)) + p.elem.textSize(e.value(i))
	}
	c.size += 48 + 2*n*int(p.key.size+p.elem.size+1) // A map is about half full.
}
