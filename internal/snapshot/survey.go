package snapshot

import (
	"cmp"
	"slices"
	"unsafe"
)

// survey finds all blocks of a value, and joins those that overlap into regions. A
// region is copied as a whole, so a pointer into a slice leads into the slice's copy.
type survey struct {
	plans *planner
	// ends finds a span by its end and its type. The slices of one array mostly end
	// together, so they are one span, and their elements are visited once.
	ends    table
	spans   []span
	sorted  []*span
	waiting []block
	maps    []mapCopy
}

// span is a block of the original, and where its copy is.
type span struct {
	block
	to unsafe.Pointer
}

func (b block) start() uintptr { return uintptr(b.at) }

func (b block) end() uintptr { return b.start() + b.size() }

// place makes a shallow copy of every region, and reports whether the first pass would fail.
func (s *survey) place(c *copier, to unsafe.Pointer, root block) (overlaps bool) {
	s.plans = c.plans
	s.ends.reset()
	overlaps = s.explore(root, &c.covered)
	for i := range s.spans {
		s.sorted = append(s.sorted, &s.spans[i])
	}
	// Of the spans that start together, the one that contains the others comes first.
	slices.SortFunc(s.sorted, func(a, b *span) int {
		if a.at != b.at {
			return cmp.Compare(a.start(), b.start())
		}
		return cmp.Or(cmp.Compare(b.size(), a.size()), cmp.Compare(b.plan.depth, a.plan.depth))
	})
	rootIsPlaced := false
	for rest := s.sorted; len(rest) > 0; {
		region, members := join(rest)
		copied := to
		if region == root {
			rootIsPlaced = true
		} else {
			copied = c.memory.allocate(region.plan, region.count)
		}
		c.fill(copied, region)
		for _, member := range rest[:members] {
			member.to = unsafe.Add(copied, member.start()-region.start())
		}
		rest = rest[members:]
	}
	if !rootIsPlaced { // It is a part of something that it refers to.
		c.fill(to, root)
	}
	return overlaps
}

// join returns the region that starts with the first span, and how many spans it has.
// A span lies within the region, or is a longer row of the same values.
func join(sorted []*span) (region block, members int) {
	region = sorted[0].block
	for _, next := range sorted {
		if next.start() >= region.end() {
			break
		}
		if next.end() > region.end() {
			if next.plan.size != region.plan.size || (next.start()-region.start())%region.plan.size != 0 {
				break // Only package unsafe makes such a pair.
			}
			region.count = int((next.end() - region.start()) / region.plan.size)
		}
		members++
	}
	return region, members
}

func (s *survey) explore(root block, covered *coverage) (overlaps bool) {
	e := explorer{survey: s, covered: covered}
	e.add(root.at, root.plan, root.count, true)
	for len(s.waiting)+len(s.maps) > 0 {
		if len(s.waiting) > 0 {
			e.visit(pop(&s.waiting))
			continue
		}
		m := pop(&s.maps)
		n := m.plan.entries.load(m.from)
		e.visit(block{m.plan.entries.keys.at, m.plan.key, n})
		e.visit(block{m.plan.entries.values.at, m.plan.elem, n})
	}
	return e.overlaps
}

// explorer follows the same references as [copier.redirect].
type explorer struct {
	*survey
	covered  *coverage
	overlaps bool
}

func (e *explorer) visit(b block) {
	for i := range b.count {
		for _, ref := range b.plan.refs {
			at, p := unsafe.Add(b.plan.index(b.at, i), ref.offset), ref.plan
			target := *(*unsafe.Pointer)(at)
			if target == nil {
				continue
			}
			switch p.kind {
			case kindPointer:
				e.add(target, p.elem, 1, true)
			case kindMap:
				if seen := e.ends.find(uintptr(target), mapTag); *seen == 0 {
					*seen, e.maps = 1, append(e.maps, mapCopy{from: target, plan: p})
				}
			case kindInterface:
				if held, value := e.plans.dynamic(p, at); held.direct {
					e.visit(block{value, held, 1})
				} else if !held.isFlat() {
					e.add(value, held, 1, true)
				}
			default:
				e.add(target, p.elem, (*sliceHeader)(at).cap, false)
			}
		}
	}
}

func (e *explorer) add(at unsafe.Pointer, p *plan, n int, isPointer bool) {
	b := block{at, p.unit, n * p.units}
	if b.size() == 0 {
		return
	}
	place := e.ends.find(b.end(), uint64(b.plan.id))
	if *place == 0 {
		e.spans = append(e.spans, span{block: block{plan: b.plan}})
		*place = uint64(len(e.spans))
	}
	known := &e.spans[*place-1]
	if !e.overlaps && (!isPointer || b.count != known.count) {
		e.overlaps = !e.covered.claim(b.start(), b.size())
	}
	if b.count > known.count {
		if !b.plan.isFlat() {
			e.waiting = append(e.waiting, block{at, b.plan, b.count - known.count})
		}
		known.block = b
	}
}

func (s *survey) copyOf(b block) unsafe.Pointer {
	known := &s.spans[*s.ends.find(b.end(), uint64(b.plan.id))-1]
	return unsafe.Add(known.to, b.start()-known.start())
}

func (s *survey) release() {
	clear(s.spans)
	s.spans, s.sorted = s.spans[:0], s.sorted[:0]
}
