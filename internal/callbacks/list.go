// Package callbacks holds the ordered lists of callbacks behind phases and events.
package callbacks

import "slices"

// List is an ordered list of callbacks that may change while it is being
// called. Adding and removing take amortised constant time. The zero value is
// empty, and a List belongs to one goroutine.
//
// What depends on T is in functions, not methods: Go compiles a generic type's methods
// again in every package that can reach the type, and every user can reach this one.
type List[T any] struct {
	// visible is what Call runs while held: funcs as it was at Hold, which is
	// another array once Add has outgrown it.
	visible []func(T)
	table
	// funcs is dense so that Call is as tight as a bare loop. A removed slot
	// holds a function that does nothing until the list is compacted.
	funcs []func(T)
}

// table is the part of a List that does not depend on its type.
type table struct {
	requests *requestQueue // nil until it is needed
	removed  int32
	unsorted bool
	calling  bool
	resting  bitset // the callbacks whose turn it is not; empty if none takes turns

	entries  []*entry // parallel to funcs
	periodic bitset   // the callbacks that take turns
	added    uint64
	group    *Group // nil unless it has joined one
}

// fill makes e the entry of a new callback.
func (t *table) fill(e *entry, spec *Spec, fn any) {
	t.added++
	e.fn, e.named, e.name, e.isNamed = fn, spec.Func, spec.Name, spec.Name != ""
	if e.named == nil {
		e.named = fn
	}
	e.own = key{spec.Order, t.added}
	e.at = place{key: e.own}
	if t.group != nil {
		t.group.add(t, e, spec)
	}
}

// Add adds fn after every callback whose order is not higher, unless a relation says
// otherwise.
func Add[T any](l *List[T], spec Spec, fn func(T)) (remove func()) {
	if condition, inner := spec.If, fn; condition != nil {
		if spec.Func == nil {
			spec.Func = inner
		}
		fn = func(v T) {
			if condition() {
				inner(v)
			}
		}
	}
	e := l.append(&spec, fn)
	l.funcs = append(l.funcs, fn)
	return func() { removeEntry(l, e) }
}

func (t *table) append(spec *Spec, fn any) *entry {
	e := &entry{index: len(t.entries)}
	t.fill(e, spec, fn)
	if e.index > 0 && e.at.order < t.entries[e.index-1].at.order {
		t.unsorted = true
	}
	if e.takesTurns() {
		t.periodic.set(e.index)
	}
	t.entries = append(t.entries, e)
	return e
}

// Len counts the callbacks that have not been removed, or run for their one time.
func (t *table) Len() int {
	n := len(t.entries) - int(t.removed)
	if t.requests != nil {
		n += len(t.requests.live)
	}
	return n
}

// each visits the callbacks that Len counts, in no particular order.
func (t *table) each(visit func(e *entry, requested bool)) {
	for _, e := range t.entries {
		if e.index >= 0 {
			visit(e, false)
		}
	}
	if t.requests != nil {
		for _, s := range t.requests.live {
			visit(&s.entry, true)
		}
	}
}

// Each visits the callbacks in the order in which they run. Those that run only on
// request are among them.
func (t *table) Each(visit func(name string, requested bool)) {
	if t.group != nil && !t.group.isCalling() {
		t.group.resolve()
	}
	all, onRequest := make([]*entry, 0, t.Len()), make(map[*entry]bool)
	t.each(func(e *entry, requested bool) {
		if all = append(all, e); requested {
			onRequest[e] = true
		}
	})
	slices.SortFunc(all, byPlace)
	for _, e := range all {
		visit(e.label(), onRequest[e])
	}
}

// Hold fixes which callbacks Call runs until Release: those added meanwhile
// wait, while removals still take effect at once.
func Hold[T any](l *List[T]) {
	if l.unsorted {
		sortEntries(l)
	}
	l.visible = l.funcs
}

// Release ends a Hold.
func Release[T any](l *List[T]) {
	if l.calling && l.requests != nil { // runtime.Goexit cut a call short
		l.requests.putBack()
	}
	l.visible, l.calling = nil, false
	if l.removed > 0 {
		tidy(l)
	}
}

// HoldAll is Hold on each list of a [Group], and begins a frame.
func HoldAll[T any](lists []List[T]) {
	g := lists[0].group
	g.frame++
	if g.changed {
		g.resolve()
	}
	for i := range lists {
		Hold(&lists[i])
	}
	if len(g.cadences)+len(g.faults) > 0 {
		g.OnTurns()
		g.dealTurns()
		g.reportFaults()
	}
}

// ReleaseAll is Release on each list.
func ReleaseAll[T any](lists []List[T]) {
	for i := range lists {
		if l := &lists[i]; l.removed > 0 || l.calling {
			Release(l)
		} else {
			l.visible = nil // all that Release would do, without a call
		}
	}
}

func removeEntry[T any](l *List[T], e *entry) {
	if e.index < 0 {
		return
	}
	l.funcs[e.index] = skip[T]
	if e.index < len(l.visible) {
		l.visible[e.index] = skip[T]
	}
	e.index = -1
	l.removed++
	if e.extras != nil {
		l.group.remove(e)
	}
	if len(l.visible) == 0 {
		tidy(l)
	}
}

func skip[T any](T) {}

// tidy compacts once a quarter of the slots are dead, which spreads its cost
// evenly over the removals.
func tidy[T any](l *List[T]) {
	if int(l.removed)*4 >= len(l.funcs) {
		compact(l)
	}
}

func sortEntries[T any](l *List[T]) {
	slices.SortFunc(l.entries, byPlace)
	l.unsorted = false
	compact(l)
}

// sortHeld puts the held callbacks in order before they are called, for a request
// whose relations have moved some of them since Hold.
func sortHeld[T any](l *List[T]) {
	slices.SortFunc(l.entries[:len(l.visible)], byPlace)
	renumber(l)
	copy(l.visible, l.funcs)
	if l.group != nil {
		l.group.dealTurns()
	}
}

// compact drops the removed entries.
func compact[T any](l *List[T]) {
	l.entries = slices.DeleteFunc(l.entries, func(e *entry) bool { return e.index < 0 })
	clear(l.funcs[len(l.entries):])
	l.funcs, l.removed = l.funcs[:len(l.entries)], 0
	renumber(l)
}

// renumber brings all that goes by index in line with entries.
func renumber[T any](l *List[T]) {
	l.periodic = l.periodic[:0]
	for i, e := range l.entries {
		if e.index < 0 {
			l.funcs[i] = skip[T]
			continue
		}
		e.index, l.funcs[i] = i, e.fn.(func(T))
		if e.takesTurns() {
			l.periodic.set(i)
		}
	}
}
