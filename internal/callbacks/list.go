// Package callbacks holds the ordered listener list behind phases and events.
package callbacks

import "github.com/tactus/tactus/internal/guard"

// List is an ordered list of callbacks that may change while it is being
// called. Adding and removing take amortised constant time. The zero value is
// empty, and a List belongs to one goroutine.
type List[T any] struct {
	// funcs is dense so that Call is as tight as a bare loop. A removed slot
	// holds a function that does nothing until the list is compacted.
	funcs   []func(T)
	entries []*entry[T] // parallel to funcs
	removed int
	// visible is what Call runs while held: funcs as it was at Hold, which is
	// another array once Add has outgrown it.
	visible []func(T)
}

type entry[T any] struct {
	index int // -1 once removed
	name  string
	fn    func(T)
}

func (e *entry[T]) label() string {
	if e.name == "" {
		e.name = guard.FuncName(e.fn)
	}
	return e.name
}

// Add appends fn. An empty name stands for the function's own.
func (l *List[T]) Add(name string, fn func(T)) (remove func()) {
	e := &entry[T]{index: len(l.funcs), name: name, fn: fn}
	l.funcs = append(l.funcs, fn)
	l.entries = append(l.entries, e)
	return func() { l.remove(e) }
}

// Len counts the callbacks that have not been removed.
func (l *List[T]) Len() int { return len(l.funcs) - l.removed }

// Hold fixes which callbacks Call runs until Release: those added meanwhile
// wait, while removals still take effect at once.
func (l *List[T]) Hold() { l.visible = l.funcs }

// Release ends a Hold.
func (l *List[T]) Release() {
	l.visible = nil
	if l.removed > 0 {
		l.tidy()
	}
}

// ReleaseAll is Release on each list.
func ReleaseAll[T any](lists []List[T]) {
	for i := range lists {
		if l := &lists[i]; l.removed > 0 {
			l.Release()
		} else {
			l.visible = nil // all that Release would do, without a call
		}
	}
}

// Call runs the held callbacks in order. A panic goes to fail, and the rest
// still run.
func (l *List[T]) Call(v T, fail func(name string, err error)) {
	for next := 0; next < len(l.visible); {
		next = l.callFrom(next, v, fail)
	}
}

// callFrom shares one recover between all callbacks, because one each makes
// dispatch 2.5 times slower. It returns where to resume.
func (l *List[T]) callFrom(start int, v T, fail func(string, error)) (next int) {
	defer func() {
		if value := recover(); value != nil {
			fail(l.nameAt(next), guard.Recovered(value))
			next++
		}
	}()
	run(l.visible, start, &next, &v)
	return len(l.visible)
}

// CallAll is Call on each list in turn. It is for a frame, whose phases are
// often so short that a recover for each would cost more than they do.
func CallAll[T any](lists []List[T], v *T, fail func(name string, err error)) {
	for list, next := 0, 0; list < len(lists); {
		list, next = callAllFrom(lists, list, next, v, fail)
	}
}

func callAllFrom[T any](lists []List[T], first, start int, v *T, fail func(string, error)) (list, next int) {
	defer func() {
		if value := recover(); value != nil {
			fail(lists[list].nameAt(next), guard.Recovered(value))
			next++
		}
	}()
	for list = first; list < len(lists); list, start = list+1, 0 {
		run(lists[list].visible, start, &next, v)
	}
	return list, 0
}

// run keeps the index of the running callback in current. Inlined, it would
// reload its caller's variables after every call.
//
//go:noinline
func run[T any](funcs []func(T), start int, current *int, value *T) {
	v := *value
	for i := start; uint(i) < uint(len(funcs)); i++ {
		*current = i
		funcs[i](v)
	}
}

// CallEach is Call, and tells done the name of each callback as it ends.
func (l *List[T]) CallEach(v T, fail func(name string, err error), done func(name string)) {
	for i := range l.visible {
		if l.isLive(i) {
			if err := guard.Run(func() { l.funcs[i](v) }); err != nil {
				fail(l.nameAt(i), err)
			}
			done(l.nameAt(i))
		}
	}
}

func (l *List[T]) isLive(i int) bool { return l.entries[i].index >= 0 }

func (l *List[T]) nameAt(i int) string { return l.entries[i].label() }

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
	if l.removed*4 < len(l.funcs) {
		return
	}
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
