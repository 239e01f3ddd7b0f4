package callbacks

import (
	"math/bits"
	"slices"

	"github.com/tactus/tactus/internal/guard"
)

// Watcher is told before and after each callback, even one that panics.
type Watcher interface {
	Begin(name string)
	End()
}

// Call runs the held and the requested callbacks, in order. A panic goes to fail,
// and the rest still run.
func Call[T any](l *List[T], v T, fail func(name string, err error)) { CallEach(l, v, fail, nil) }

// CallEach is Call, and tells w, unless that is nil, of each callback.
func CallEach[T any](l *List[T], v T, fail func(name string, err error), w Watcher) {
	l.calling = true
	next := 0
	if l.hasRequests() {
		next = callRequested(l, v, fail, w)
	}
	callRange(l, next, len(l.visible), v, fail, w)
	l.calling = false
}

// callRequested runs the requested callbacks, each after the held ones that precede
// it, and returns the index of the first held one that is left.
func callRequested[T any](l *List[T], v T, fail func(string, error), w Watcher) (next int) {
	if l.group != nil {
		l.group.resolve()
	}
	if l.unsorted {
		sortHeld(l)
	}
	l.requests.take()
	for s := l.requests.peek(); s != nil; s = l.requests.peek() {
		before, _ := slices.BinarySearchFunc(l.entries[:len(l.visible)], &s.entry, byPlace)
		if next < before {
			callRange(l, next, before, v, fail, w)
			next = before
			continue // those may have cancelled s
		}
		if w != nil {
			s.label() // so that it is cached in the slot, not in the copy
		}
		if requested, ok := l.requests.pop(fail); ok {
			callOne(&requested, v, fail, w)
		}
	}
	return next
}

// Calling reports whether one of the list's callbacks is running.
func (t *table) Calling() bool { return t.calling }

func callOne[T any](e *entry, v T, fail func(string, error), w Watcher) {
	if w != nil {
		w.Begin(e.label())
		defer w.End()
	}
	if err := guard.Run(func() { e.fn.(func(T))(v) }); err != nil {
		fail(e.label(), err)
	}
}

func callRange[T any](l *List[T], from, to int, v T, fail func(string, error), w Watcher) {
	if w == nil {
		for from < to {
			from = callUntilPanic(l, from, to, v, fail)
		}
		return
	}
	for i, e := range l.entries[from:to] {
		if e.index >= 0 && !l.resting.has(from+i) {
			callOne(e, v, fail, w)
		}
	}
}

// callUntilPanic shares one recover between all callbacks, because one each makes
// dispatch 2.5 times slower. It returns where to resume.
func callUntilPanic[T any](l *List[T], from, to int, v T, fail func(string, error)) (next int) {
	defer func() {
		if value := recover(); value != nil {
			fail(l.entries[next].label(), guard.Recovered(value))
			next++
		}
	}()
	funcs := l.visible[:to]
	if len(l.resting) > 0 {
		runAllBut(l.resting, funcs, from, &next, v)
		return to
	}
	for next = from; uint(next) < uint(len(funcs)); next++ {
		funcs[next](v)
	}
	return to
}

// CallAll is Call on each list in turn. It is for a frame, whose phases are
// often so short that a recover for each would cost more than they do.
func CallAll[T any](lists []List[T], v *T, fail func(name string, err error)) {
	for list := 0; list < len(lists); list++ {
		var resume int
		if list, resume = callAllUntilPanic(lists, list, v, fail); list < len(lists) {
			l := &lists[list]
			callRange(l, resume, len(l.visible), *v, fail, nil)
			l.calling = false
		}
	}
}

// longList is the length from which a list repays a recover of its own, whose loop is tighter.
const longList = 64

// callAllUntilPanic returns the list in which a callback panicked, and where to resume.
func callAllUntilPanic[T any](lists []List[T], first int, v *T, fail func(string, error)) (list, next int) {
	defer func() {
		if value := recover(); value != nil {
			fail(lists[list].entries[next].label(), guard.Recovered(value))
			next++
		}
	}()
	for list = first; list < len(lists); list++ {
		if l := &lists[list]; l.hasRequests() || len(l.resting) > 0 {
			Call(l, *v, fail)
		} else if n := len(l.visible); n > longList {
			l.calling = true
			callRange(l, 0, n, *v, fail, nil)
			l.calling = false
		} else if len(l.visible) > 0 {
			l.calling = true
			run(l.visible, &next, v)
			l.calling = false
		}
	}
	return list, 0
}

// run keeps the index of the running callback in current. Inlined, it would
// reload its caller's variables after every call.
//
//go:noinline
func run[T any](funcs []func(T), current *int, value *T) {
	v := *value
	for i, fn := range funcs {
		*current = i
		fn(v)
	}
}

// runAllBut is run without the resting callbacks, which it passes 64 at a time.
func runAllBut[T any](resting bitset, funcs []func(T), start int, current *int, v T) {
	for base := start &^ 63; base < len(funcs); base += 64 {
		due := ^resting.word(base) & (^uint64(0) << max(0, start-base))
		for ; due != 0; due &= due - 1 {
			i := base + bits.TrailingZeros64(due)
			if i >= len(funcs) {
				return
			}
			*current = i
			funcs[i](v)
		}
	}
}
