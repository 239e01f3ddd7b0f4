package snapshot

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"time"
	"unsafe"
)

// The hash is part of the recording format. It mixes one word of 64 bits for each
// number, whatever the number's size on this platform, and one for eight bytes of a
// string or of a row of bytes. What a reference leads to is mixed in later, breadth
// first, and a target that was met before counts as the number that it got then.
const (
	seed       = 0x243f6a8885a308d3
	multiplier = 0x9e3779b97f4a7c15
)

// mix is a bijection of either argument, so a change of one word always changes the hash.
func mix(sum, word uint64) uint64 {
	sum = (sum ^ word) * multiplier
	return sum ^ sum>>32
}

func mixFloat(sum uint64, f float64) uint64 {
	word := math.Float64bits(f)
	if math.IsNaN(f) { // Processors differ in which NaN they produce.
		word = 0x7ff8 << 48
	}
	return mix(sum, word)
}

func mixBytes(sum uint64, b []byte) uint64 {
	for ; len(b) >= 8; b = b[8:] {
		sum = mix(sum, binary.LittleEndian.Uint64(b))
	}
	if len(b) == 0 {
		return sum
	}
	var word uint64
	for _, c := range b {
		word = word<<8 | uint64(c)
	}
	return mix(sum, word)
}

func mixText(sum uint64, s string) uint64 {
	return mixBytes(mix(sum, uint64(len(s))), unsafe.Slice(unsafe.StringData(s), len(s)))
}

// mixBig mixes halves of 32 bits, without the leading zero that a wide word may add.
func mixBig(sum uint64, words []uint) uint64 {
	for i, word := range words {
		sum = mix(sum, uint64(uint32(word)))
		if high := uint64(word) >> 32; bits.UintSize == 64 && (high != 0 || i < len(words)-1) {
			sum = mix(sum, high)
		}
	}
	return mix(sum, 1<<32)
}

type hasher struct {
	plans   *planner
	seen    table // the numbers of targets
	targets uint64
	waiting []block // a map is a block with a count of -1
	// A glance is a hash that numbers nothing, and so does not depend on the glances
	// before it. It follows so many references; otherwise reach is -1.
	reach int
}

// sum hashes one value. If it is a field, its owner counts as met, so that a pointer
// back to the owner does not bring in every other field.
func (h *hasher) sum(p *plan, at unsafe.Pointer, owner *block) uint64 {
	h.begin()
	if owner != nil {
		h.meet(owner.at, uint64(owner.plan.id))
	} else if p.leadsOn {
		h.meet(at, uint64(p.id))
	}
	sum := h.row(seed, at, p, 1)
	for i := 0; i < len(h.waiting); i++ { //nolint:intrange // the list grows as it is walked
		if b := h.waiting[i]; b.count < 0 {
			sum = h.mapEntries(sum, b.at, b.plan)
		} else {
			sum = h.row(sum, b.at, b.plan, b.count)
		}
	}
	clear(h.waiting)
	h.waiting = h.waiting[:0]
	return mix(sum, 0)
}

func (h *hasher) begin() {
	h.seen.reset()
	h.targets, h.reach = 0, -1
}

// meet returns a target's number, or 0 if it is new.
func (h *hasher) meet(at unsafe.Pointer, tag uint64) uint64 {
	number := h.seen.find(uintptr(at), tag)
	if *number != 0 || h.reach >= 0 {
		return *number
	}
	h.targets++
	*number = h.targets
	return 0
}

// row mixes in n values that lie in a row.
func (h *hasher) row(sum uint64, at unsafe.Pointer, p *plan, n int) uint64 {
	p, n = p.unit, n*p.units
	switch {
	case len(p.ops) == 0:
		return sum
	case p.kind == kindUint8 || p.kind == kindInt8:
		return mixBytes(sum, bytesAt(at, uintptr(n)))
	}
	for i := range n {
		value := p.index(at, i)
		for j := range p.ops {
			o := &p.ops[j]
			at := unsafe.Add(value, o.offset)
			switch o.kind {
			case kindInt8:
				sum = mix(sum, uint64(*(*int8)(at)))
			case kindInt16:
				sum = mix(sum, uint64(*(*int16)(at)))
			case kindInt32:
				sum = mix(sum, uint64(*(*int32)(at)))
			case kindUint8:
				sum = mix(sum, uint64(*(*uint8)(at)))
			case kindUint16:
				sum = mix(sum, uint64(*(*uint16)(at)))
			case kindUint32:
				sum = mix(sum, uint64(*(*uint32)(at)))
			case kindWord:
				for k := range o.count {
					sum = mix(sum, *(*uint64)(unsafe.Add(at, 8*k)))
				}
			case kindFloat32:
				sum = mixFloat(sum, float64(*(*float32)(at)))
			case kindFloat64:
				for k := range o.count {
					sum = mixFloat(sum, *(*float64)(unsafe.Add(at, 8*k)))
				}
			case kindString:
				sum = mixText(sum, *(*string)(at))
			case kindTime:
				sum = mix(mix(sum, uint64((*time.Time)(at).Unix())), uint64((*time.Time)(at).Nanosecond()))
			case kindBigWords:
				sum = mixBig(sum, *(*[]uint)(at))
			case kindArray:
				sum = h.row(sum, at, o.plan, o.count)
			default:
				sum = h.reference(sum, at, o.plan)
			}
		}
	}
	return sum
}

func (h *hasher) reference(sum uint64, at unsafe.Pointer, p *plan) uint64 {
	target := *(*unsafe.Pointer)(at)
	if target == nil {
		return mix(sum, 0)
	}
	next, tag := block{target, p.elem, 1}, mapTag
	switch p.kind {
	case kindInterface:
		held, value := h.plans.dynamic(p, at)
		if !held.isState() { // Which file or function it is may differ between runs.
			return mix(sum, 1)
		}
		// A program cannot tell whether two interfaces share a box, so boxes get no numbers.
		if sum = mix(sum, held.name); held.direct || !held.leadsOn || h.reach >= 0 {
			return h.row(sum, value, held, 1)
		}
		h.waiting = append(h.waiting, block{value, held, 1})
		return sum
	case kindMap:
		next = block{target, p, -1}
	case kindSlice:
		next.count = (*sliceHeader)(at).len
		if sum = mix(sum, uint64(next.count)+1); next.count == 0 || !p.elem.leadsOn && h.reach < 0 {
			return h.row(sum, target, p.elem, next.count)
		}
		tag = uint64(next.count)<<32 | uint64(p.elem.id)
	default:
		if p.elem.size == 0 { // Whether two such pointers are equal is up to the compiler.
			return mix(sum, 1)
		}
		tag = uint64(p.elem.id)
	}
	number := h.meet(target, tag)
	sum = mix(sum, number+1)
	if number == 0 && h.reach < 0 {
		h.waiting = append(h.waiting, next)
	} else if number == 0 && h.reach > 0 && next.count > 0 {
		h.reach--
		sum = h.row(sum, next.at, next.plan, next.count)
		h.reach++
	}
	return sum
}

func (h *hasher) glance(sum uint64, at unsafe.Pointer, p *plan) uint64 {
	h.reach = 1
	sum = h.row(sum, at, p, 1)
	h.reach = -1
	return sum
}

// ordered is a map's entry, and a glance at its key.
type ordered struct {
	glance uint64
	index  int
}

// sorted loads a map's entries, and returns them in an order that depends only on their keys.
func (h *hasher) sorted(e *entries, m unsafe.Pointer) []ordered {
	e.order = e.order[:0]
	for i := range e.load(m) {
		e.order = append(e.order, ordered{h.glance(seed, e.key(i), e.plan.key), i})
	}
	slices.SortFunc(e.order, func(a, b ordered) int { return cmp.Compare(a.glance, b.glance) })
	return e.order
}

// ties counts the entries at the start whose keys look alike, as NaNs or pointers to
// equal values do. They have no order.
func ties(order []ordered) (n int) {
	for n < len(order) && order[n].glance == order[0].glance {
		n++
	}
	return n
}

// unordered hashes entries in a way that their order does not change.
func (h *hasher) unordered(e *entries, order []ordered) (sum uint64) {
	for _, entry := range order {
		sum += mix(h.glance(entry.glance, e.value(entry.index), e.plan.elem), 0)
	}
	return sum
}

func (h *hasher) mapEntries(sum uint64, m unsafe.Pointer, p *plan) uint64 {
	e := p.entries
	if !p.key.leadsOn && !p.elem.leadsOn { // Nothing gets a number, so no order is needed.
		var all uint64
		for i := range e.load(m) {
			all += mix(h.row(h.row(seed, e.key(i), p.key, 1), e.value(i), p.elem, 1), 0)
		}
		return mix(sum, all)
	}
	order := h.sorted(e, m)
	sum = mix(sum, uint64(len(order)))
	for len(order) > 0 {
		n := ties(order)
		if i := order[0].index; n == 1 {
			sum = h.row(h.row(sum, e.key(i), p.key, 1), e.value(i), p.elem, 1)
		} else {
			sum = mix(sum, h.unordered(e, order[:n]))
		}
		order = order[n:]
	}
	return sum
}
