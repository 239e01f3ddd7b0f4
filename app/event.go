package app

import (
	"fmt"

	"github.com/tactus/tactus/internal/callbacks"
	"github.com/tactus/tactus/internal/seam"
)

// maxChainedEvents ends a listener that answers every event with another.
const maxChainedEvents = 65536

// Event is a typed event. The plugin that emits it keeps it private and offers
// On through a method of its own, so nobody else can emit it. Owner only.
type Event[T any] struct {
	dispatcher dispatcher
	current    T // the listeners read the value from here
	queue      []T
}

// NewEvent returns an event of the plugin that c belongs to. The name appears in
// errors. Owner only.
func NewEvent[T any](c *Context, name string) *Event[T] {
	return &Event[T]{dispatcher: dispatcher{ctx: c, name: name, report: c.Report}}
}

// On adds a listener. Listeners run in the order they were added, and one that
// panics is reported without stopping the rest. Owner only, as is remove, which
// takes effect at once and may be called again.
func (e *Event[T]) On(listener func(T)) (remove func()) {
	return e.dispatcher.add(listener, listener == nil, func(struct{}) { listener(e.current) })
}

// Listeners counts the listeners, so that a costly value need not be made for
// nobody. Owner only.
func (e *Event[T]) Listeners() int { return e.dispatcher.listeners.Len() }

// Emit calls the listeners with v, and allocates nothing. From inside one of
// them it queues v instead, so that all listeners see one order; a chain of
// more than 65,536 such events is cut and reported. Owner only.
func (e *Event[T]) Emit(v T) {
	d := &e.dispatcher
	if d.delivering {
		if d.hasRoom(len(e.queue)) {
			e.queue = append(e.queue, v)
		}
		return
	}
	if d.listeners.Len() == 0 {
		return
	}
	d.begin()
	defer func() {
		clear(e.queue)
		e.current, e.queue = *new(T), e.queue[:0]
		d.end()
	}()
	e.current = v
	for i := 0; ; i++ {
		if d.call(); i == len(e.queue) {
			return
		}
		e.current = e.queue[i]
	}
}

// dispatcher is the part of an Event that does not depend on its type. The rest is compiled
// again for each type, in every package that can reach an event.
type dispatcher struct {
	ctx        *Context
	name       string
	listeners  callbacks.List[struct{}]
	report     func(string, error)
	delivering bool
	zone       seam.Zone // of the running listener
}

func (d *dispatcher) add(listener any, isNil bool, call func(struct{})) (remove func()) {
	if isNil {
		panic(fmt.Sprintf("tactus: plugin %q: a listener of %q is nil; pass a function", d.ctx.def.name, d.name))
	}
	return callbacks.Add(&d.listeners, callbacks.Spec{Func: listener}, call)
}

func (d *dispatcher) hasRoom(queued int) bool {
	if queued == maxChainedEvents {
		d.report(d.name, fmt.Errorf("an event was dropped after listeners emitted %d in a chain; a listener must not emit for every event it hears", maxChainedEvents))
	}
	return queued < maxChainedEvents
}

func (d *dispatcher) begin() {
	d.delivering = true
	d.ctx.app.owner.Enter()
}

func (d *dispatcher) call() {
	callbacks.Hold(&d.listeners)
	if d.ctx.app.zones.On() {
		callbacks.CallEach(&d.listeners, struct{}{}, d.report, d)
	} else {
		callbacks.Call(&d.listeners, struct{}{}, d.report)
	}
}

func (d *dispatcher) end() {
	callbacks.Release(&d.listeners)
	d.delivering = false
	d.ctx.app.owner.Leave()
}

// Begin and End name each listener for the profiler.
func (d *dispatcher) Begin(name string) { d.zone = d.ctx.app.zones.Begin("listener", name, nil) }
func (d *dispatcher) End()              { d.zone.End() }
