package snapshot

import (
	"bytes"
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unsafe"
)

// Difference is one place in which two values differ, with what each has there.
type Difference struct {
	Path string // such as "Ships[2].Fuel"; empty for the value itself
	A, B string
}

// pair is one place in two values. An address is nil where a value lacks that place.
type pair struct {
	plan *plan
	a, b unsafe.Pointer
	path *step
	// A row is the elements from next on, of which a has lenA and b has lenB.
	isRow            bool
	next, lenA, lenB int
}

// step is the last part of a path. Paths share their beginnings, so a long chain stays cheap.
type step struct {
	parent *step
	name   string // with its dot or brackets; empty for an index
	index  int
}

func (s *step) String() string {
	var parts []string
	for ; s != nil; s = s.parent {
		parts = append(parts, cmp.Or(s.name, "["+strconv.Itoa(s.index)+"]"))
	}
	slices.Reverse(parts)
	return strings.TrimPrefix(strings.Join(parts, ""), ".")
}

// walk goes through two values side by side, depth first.
type walk struct {
	hasher *hasher
	most   int
	// checking looks for opaque values instead, with one value on both sides.
	checking bool
	waiting  []pair
	visited  map[pair]bool
	found    []Difference
}

func (w *walk) run(root pair) {
	w.hasher.begin()
	w.visited = map[pair]bool{}
	for w.waiting = append(w.waiting, root); len(w.waiting) > 0 && (w.most <= 0 || len(w.found) < w.most); {
		if p := pop(&w.waiting); p.isRow {
			w.nextOfRow(p)
		} else {
			w.compare(p)
		}
	}
}

func (w *walk) report(p pair) {
	plans := w.hasher.plans
	w.found = append(w.found, Difference{p.path.String(), plans.describe(p.plan, p.a), plans.describe(p.plan, p.b)})
}

// canSkip reports whether there is plainly nothing to find.
func (w *walk) canSkip(p *plan, a, b unsafe.Pointer) bool {
	if w.checking {
		return len(p.pointers) == 0
	}
	return a != nil && b != nil && bytes.Equal(bytesAt(a, p.size), bytesAt(b, p.size))
}

func (w *walk) nextOfRow(row pair) {
	element := func(first unsafe.Pointer, n int) unsafe.Pointer {
		if row.next >= n {
			return nil
		}
		return row.plan.index(first, row.next)
	}
	for ; row.next < max(row.lenA, row.lenB); row.next++ {
		if a, b := element(row.a, row.lenA), element(row.b, row.lenB); !w.canSkip(row.plan, a, b) {
			next := pair{plan: row.plan, a: a, b: b, path: &step{parent: row.path, index: row.next}}
			row.next++
			w.waiting = append(w.waiting, row, next)
			return
		}
	}
}

func (w *walk) compare(p pair) {
	switch k := p.plan.kind; {
	case w.canSkip(p.plan, p.a, p.b):
	case p.a == nil || p.b == nil:
		w.report(p)
	case k == kindOpaque && w.checking, k == kindShared && w.checking && p.path == nil:
		w.found = append(w.found, Difference{Path: p.path.String(), A: "a " + p.plan.typ.String()})
	case k == kindStruct:
		for _, f := range slices.Backward(p.plan.fields) {
			if a, b := unsafe.Add(p.a, f.offset), unsafe.Add(p.b, f.offset); !w.canSkip(f.plan, a, b) {
				w.waiting = append(w.waiting, pair{plan: f.plan, a: a, b: b, path: &step{parent: p.path, name: "." + f.name}})
			}
		}
	case p.plan.typ.Kind() == reflect.Array:
		n := p.plan.typ.Len()
		w.waiting = append(w.waiting, pair{plan: p.plan.elem, a: p.a, b: p.b, path: p.path, isRow: true, lenA: n, lenB: n})
	case k >= kindPointer:
		w.follow(p)
	case w.hasher.glance(seed, p.a, p.plan) != w.hasher.glance(seed, p.b, p.plan):
		w.report(p)
	}
}

func (w *walk) follow(p pair) {
	next := pair{plan: p.plan.elem, a: *(*unsafe.Pointer)(p.a), b: *(*unsafe.Pointer)(p.b)}
	if p.plan.kind == kindSlice {
		next.isRow, next.lenA, next.lenB = true, (*sliceHeader)(p.a).len, (*sliceHeader)(p.b).len
	}
	switch {
	case next.a == nil && next.b == nil, w.checking && p.plan.kind == kindConstant:
		return
	case (next.a == nil || next.b == nil) && next.lenA+next.lenB == 0:
		w.report(p)
		return
	case p.plan.kind == kindInterface:
		var other *plan
		next.plan, next.a = w.hasher.plans.dynamic(p.plan, p.a)
		if other, next.b = w.hasher.plans.dynamic(p.plan, p.b); other != next.plan && (other.isState() || next.plan.isState()) {
			w.report(p)
		}
		if other != next.plan {
			return
		}
	case p.plan.kind == kindMap:
		next.plan = p.plan
	}
	if p.plan.kind != kindInterface { // Every cycle has a pointer, a slice or a map in it.
		if w.visited[next] {
			return
		}
		w.visited[next] = true
	}
	if next.path = p.path; p.plan.kind == kindMap {
		w.compareMaps(next)
	} else {
		w.waiting = append(w.waiting, next)
	}
}

// compareMaps pairs entries as the hash orders them, so that pointers and NaNs work as keys.
func (w *walk) compareMaps(p pair) {
	type entry struct {
		name        string
		keys, value pair
	}
	var found []entry
	inA, inB := newEntries(p.plan), newEntries(p.plan)
	a, b := w.hasher.sorted(inA, p.a), w.hasher.sorted(inB, p.b)
	unlike := false
	for len(a)+len(b) > 0 {
		na, nb := ties(a), ties(b)
		if na > 0 && nb > 0 && a[0].glance < b[0].glance {
			nb = 0
		} else if na > 0 && nb > 0 && a[0].glance > b[0].glance {
			na = 0
		}
		e := entry{keys: pair{plan: p.plan.key}, value: pair{plan: p.plan.elem}}
		if na > 0 {
			e.keys.a, e.value.a = inA.key(a[0].index), inA.value(a[0].index)
		}
		if nb > 0 {
			e.keys.b, e.value.b = inB.key(b[0].index), inB.value(b[0].index)
		}
		if max(na, nb) > 1 && !w.checking {
			unlike = unlike || w.hasher.unordered(inA, a[:na]) != w.hasher.unordered(inB, b[:nb])
		} else if !w.canSkip(p.plan.key, e.keys.a, e.keys.b) || !w.canSkip(p.plan.elem, e.value.a, e.value.b) {
			e.name = w.hasher.plans.describe(p.plan.key, cmp.Or(e.keys.a, e.keys.b))
			found = append(found, e)
		}
		a, b = a[na:], b[nb:]
	}
	if unlike {
		w.found = append(w.found, Difference{p.path.String(), "some entries whose keys look alike", "others"})
	}
	// The last is compared first. Going by length puts 9 before 10.
	slices.SortStableFunc(found, func(x, y entry) int {
		if p.plan.key.kind != kindString && len(x.name) != len(y.name) {
			return len(y.name) - len(x.name)
		}
		return strings.Compare(y.name, x.name)
	})
	for _, e := range found {
		e.value.path = &step{parent: p.path, name: "[" + e.name + "]"}
		if w.waiting = append(w.waiting, e.value); e.keys.a != nil && e.keys.b != nil {
			e.keys.path = e.value.path
			w.waiting = append(w.waiting, e.keys)
		}
	}
}

// describe prints a value briefly. It follows no reference far, since there may be a cycle.
func (c *planner) describe(p *plan, at unsafe.Pointer) string {
	if at == nil {
		return "nothing"
	}
	v := p.value(at)
	switch {
	case p.kind >= kindPointer && v.IsNil():
		return "nil"
	case p.kind == kindInterface:
		held, value := c.dynamic(p, at)
		if held.leadsOn || !held.isState() {
			return "a " + held.typ.String()
		}
		return held.typ.String() + "(" + c.describe(held, value) + ")"
	case p.kind == kindSlice || p.kind == kindMap:
		return fmt.Sprintf("%v of length %d", p.typ, v.Len())
	case p.kind == kindString:
		return fmt.Sprintf("%.200q", v.String())
	case p.kind == kindTime:
		return (*time.Time)(at).Format(time.RFC3339Nano)
	case p.kind == kindPointer && p.elem.kind == kindStruct && len(p.elem.pointers) == 0:
		return "&" + c.describe(p.elem, v.UnsafePointer())
	case len(p.pointers) > 0 && p.kind != kindBigWords:
		return "a " + p.typ.String()
	default:
		return fmt.Sprintf("%.200s", fmt.Sprintf("%+v", v.Interface()))
	}
}
