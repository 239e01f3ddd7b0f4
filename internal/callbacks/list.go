// Package callbacks holds the ordered list of callbacks behind phases and events.
package callbacks

import (
	"cmp"
	"slices"

	"github.com/tactus/tactus/internal/guard"
)

// List is an ordered list of callbacks that may change while it is being
// called. Adding and removing take amortised constant time. The zero value is
// empty, and a List belongs to one goroutine.
type List[T any] struct {
	// visible is what Call runs while held: funcs as it was at Hold, which is
	// another array once Add has outgrown it.
	visible []func(T)
	// funcs is dense so that Call is as tight as a bare loop. A removed slot
	// holds a function that does nothing until the list is compacted.
	funcs    []func(T)
	requests *requestQueue[T] // nil until it is needed
	removed  int32
	unsorted bool
	calling  bool

	entries []*entry[T] // parallel to funcs
	added   uint64
}

type entry[T any] struct {
	index  int // -1 once removed
	order  int
	serial uint64 // breaks ties of order
	name   string
	fn     func(T)
}

func (e *entry[T]) label() string {
	if e.name == "" {
		e.name = guard.FuncName(e.fn)
	}
	return e.name
}

func (e *entry[T]) compare(other *entry[T]) int {
	return cmp.Or(cmp.Compare(e.order, other.order), cmp.Compare(e.serial, other.serial))
}

func (l *List[T]) newEntry(order int, name string, fn func(T)) entry[T] {
	l.added++
	return entry[T]{index: len(l.funcs), order: order, serial: l.added, name: name, fn: fn}
}

// Add is AddOrdered with an order of 0.
func (l *List[T]) Add(name string, fn func(T)) (remove func()) { return l.AddOrdered(0, name, fn) }

// AddOrdered adds fn after every callback whose order is not higher. An empty name
// stands for the function's own.
func (l *List[T]) AddOrdered(order int, name string, fn func(T)) (remove func()) {
	e := new(l.newEntry(order, name, fn))
	if e.index > 0 && order < l.entries[e.index-1].order {
		l.unsorted = true
	}
	l.funcs = append(l.funcs, fn)
	l.entries = append(l.entries, e)
	return func() { l.remove(e) }
}

// Len counts the callbacks that have not been removed, or run for their one time.
func (l *List[T]) Len() int {
	n := len(l.funcs) - int(l.removed)
	if l.requests != nil {
		n += l.requests.live
	}
	return n
}

// Hold fixes which callbacks Call runs until Release: those added meanwhile
// wait, while removals still take effect at once.
func (l *List[T]) Hold() {
	if l.unsorted {
		l.sort()
	}
	l.visible = l.funcs
}

// Release ends a Hold.
func (l *List[T]) Release() {
	if l.calling && l.requests != nil { // runtime.Goexit cut a call short
		l.requests.putBack()
	}
	l.visible, l.calling = nil, false
	if l.removed > 0 {
		l.tidy()
	}
}

// HoldAll is Hold on each list.
func HoldAll[T any](lists []List[T]) {
	for i := range lists {
		lists[i].Hold()
	}
}

// ReleaseAll is Release on each list.
func ReleaseAll[T any](lists []List[T]) {
	for i := range lists {
		if l := &lists[i]; l.removed > 0 || l.calling {
			l.Release()
		} else {
			l.visible = nil // all that Release would do, without a call
		}
	}
}

func (l *List[T]) remove(e *entry[T]) {
	if e.index < 0 {
		return
	}
	l.funcs[e.index] = skip[T]
	if e.index < len(l.visible) {
		l.visible[e.index] = skip[T]
	}
	e.index = -1
	l.removed++
	if len(l.visible) == 0 {
		l.tidy()
	}
}

func skip[T any](T) {}

// tidy compacts once a quarter of the slots are dead, which spreads its cost
// evenly over the removals.
func (l *List[T]) tidy() {
	if int(l.removed)*4 >= len(l.funcs) {
		l.compact()
	}
}

func (l *List[T]) sort() {
	slices.SortFunc(l.entries, (*entry[T]).compare)
	l.unsorted = false
	l.compact()
}

// compact drops the removed entries, and brings funcs in line with the rest.
func (l *List[T]) compact() {
	live := 0
	for _, e := range l.entries {
		if e.index >= 0 {
			e.index = live
			l.funcs[live], l.entries[live] = e.fn, e
			live++
		}
	}
	clear(l.funcs[live:])
	clear(l.entries[live:])
	l.funcs, l.entries, l.removed = l.funcs[:live], l.entries[:live], 0
}
