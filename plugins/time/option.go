package timeplugin

import (
	"fmt"
	"slices"

	"github.com/tactus/tactus/internal/callbacks"
)

// Option is an option of [Loop.OnFrame], [Loop.Once] and [Loop.OnDemand]. Relations and
// conditions add up. Of two other options of one kind, the later wins.
type Option struct {
	name          string
	order         int
	isOrder       bool
	after, before []string
	condition     func() bool
	every         int
}

// Named names a callback in errors and profiles, and for [RunAfter] and [RunBefore].
// Without it, the function's own name serves in errors and profiles. Safe from any
// goroutine.
func Named(name string) Option { return Option{name: name} }

// Order places a callback within its phase: a lower n runs first, and the default
// is 0. Callbacks of one order run in the order in which they were added. Safe from
// any goroutine.
func Order(n int) Option { return Option{order: n, isOrder: true} }

// RunAfter has a callback run after all callbacks that are [Named] with one of the names,
// whenever either was added. Where [Order] disagrees, this callback moves, as little as
// it can. A name that is absent constrains nothing, but one that is nearly the name of
// another callback, or is only a plugin's, is logged as a warning.
//
// A cycle of relations, or a relation that the phases contradict, fails Start. After
// Start it goes to OnError, and that relation is ignored. Safe from any goroutine.
func RunAfter(names ...string) Option { return Option{after: slices.Clone(names)} }

// RunBefore is the reverse of [RunAfter]. Safe from any goroutine.
func RunBefore(names ...string) Option { return Option{before: slices.Clone(names)} }

// RunIf skips a callback while condition is false. The condition is asked at the
// callback's place in the frame. A Once or an OnDemand request waits for a frame in which
// it is true, and asks for no frames meanwhile. Safe from any goroutine.
func RunIf(condition func() bool) Option {
	if condition == nil {
		panic("tactus: RunIf with a nil condition; pass a function")
	}
	return Option{condition: condition}
}

// RunEvery runs a callback only in each nth frame. Its Delta and RealDelta are the time
// since its last run, or at first since it was added. Callbacks of one n are spread evenly
// over those frames. A Once or an OnDemand request waits for its frame. It panics unless
// frames is at least 1. Safe from any goroutine.
func RunEvery(frames int) Option {
	if frames < 1 {
		panic(fmt.Sprintf("tactus: RunEvery(%d); the number of frames must be at least 1", frames))
	}
	return Option{every: frames}
}

func (o *Option) apply(spec *callbacks.Spec) {
	switch {
	case o.name != "":
		spec.Name = o.name
	case o.isOrder:
		spec.Order = o.order
	case o.every > 0:
		spec.Every = o.every
	case o.condition != nil:
		spec.If = both(spec.If, o.condition)
	default:
		spec.After, spec.Before = joined(spec.After, o.after), joined(spec.Before, o.before)
	}
}

func both(first, second func() bool) func() bool {
	if first == nil {
		return second
	}
	return func() bool { return first() && second() }
}

// joined allocates only if both have names, and writes to neither.
func joined(first, second []string) []string {
	if first == nil {
		return second
	}
	return append(slices.Clip(first), second...)
}
