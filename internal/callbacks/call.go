package callbacks

import (
	"slices"

	"github.com/tactus/tactus/internal/guard"
)

// Call runs the held and the requested callbacks, in order. A panic goes to fail,
// and the rest still run.
func (l *List[T]) Call(v T, fail func(name string, err error)) { l.CallEach(v, fail, nil) }

// Watcher is told as each callback begins, and as it ends.
type Watcher interface {
	Begin(name string)
	End()
}

// CallEach is Call with a watcher, which may be nil.
func (l *List[T]) CallEach(v T, fail func(name string, err error), w Watcher) {
	l.calling = true
	next := 0
	if l.Requested() {
		l.requests.take()
		for e, ok := l.requests.peek(); ok; e, ok = l.requests.peek() {
			before, _ := slices.BinarySearchFunc(l.entries[:len(l.visible)], e, (*entry[T]).compare)
			if next < before {
				l.callRange(next, before, v, fail, w)
				next = before
				continue // those may have cancelled e
			}
			requested := l.requests.pop()
			callOne(&requested, v, fail, w)
		}
	}
	l.callRange(next, len(l.visible), v, fail, w)
	l.calling = false
}

// Calling reports whether one of the list's callbacks is running.
func (l *List[T]) Calling() bool { return l.calling }

func callOne[T any](e *entry[T], v T, fail func(string, error), w Watcher) {
	if w != nil {
		w.Begin(e.label())
	}
	if err := guard.Run(func() { e.fn(v) }); err != nil {
		fail(e.label(), err)
	}
	if w != nil {
		w.End()
	}
}

func (l *List[T]) callRange(from, to int, v T, fail func(string, error), w Watcher) {
	if w == nil {
		for from < to {
			from = l.callUntilPanic(from, to, v, fail)
		}
		return
	}
	for _, e := range l.entries[from:to] {
		if e.index >= 0 {
			callOne(e, v, fail, w)
		}
	}
}

// callUntilPanic shares one recover between all callbacks, because one each makes
// dispatch 2.5 times slower. It returns where to resume.
func (l *List[T]) callUntilPanic(from, to int, v T, fail func(string, error)) (next int) {
	defer func() {
		if value := recover(); value != nil {
			fail(l.entries[next].label(), guard.Recovered(value))
			next++
		}
	}()
	run(l.visible[:to], from, &next, &v)
	return to
}

// CallAll is Call on each list in turn. It is for a frame, whose phases are
// often so short that a recover for each would cost more than they do.
func CallAll[T any](lists []List[T], v *T, fail func(name string, err error)) {
	for list := 0; list < len(lists); list++ {
		var resume int
		if list, resume = callAllUntilPanic(lists, list, v, fail); list < len(lists) {
			l := &lists[list]
			l.callRange(resume, len(l.visible), *v, fail, nil)
			l.calling = false
		}
	}
}

// callAllUntilPanic returns the list in which a callback panicked, and where to resume.
func callAllUntilPanic[T any](lists []List[T], first int, v *T, fail func(string, error)) (list, next int) {
	defer func() {
		if value := recover(); value != nil {
			fail(lists[list].entries[next].label(), guard.Recovered(value))
			next++
		}
	}()
	for list = first; list < len(lists); list++ {
		if l := &lists[list]; l.Requested() {
			l.Call(*v, fail)
		} else if len(l.visible) > 0 {
			l.calling = true
			run(l.visible, 0, &next, v)
			l.calling = false
		}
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
