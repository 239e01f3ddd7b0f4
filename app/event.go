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
	ctx  *Context
	name string
	// The listeners read the value from current, so that events of all types share one
	// copy of the list's code.
	listeners  callbacks.List[struct{}]
	current    T
	report     func(string, error)
	queue      []T
	delivering bool
	zone       listenerZone
}

// NewEvent returns an event of the plugin that c belongs to. The name appears in
// errors. Owner only.
func NewEvent[T any](c *Context, name string) *Event[T] {
	return &Event[T]{ctx: c, name: name, report: c.Report, zone: listenerZone{zones: &c.app.zones}}
}

// On adds a listener. Listeners run in the order they were added, and one that
// panics is reported without stopping the rest. Owner only, as is remove, which
// takes effect at once and may be called again.
func (e *Event[T]) On(listener func(T)) (remove func()) {
	if listener == nil {
		panic(fmt.Sprintf("tactus: plugin %q: a listener of %q is nil; pass a function", e.ctx.def.name, e.name))
	}
	return e.listeners.Add(callbacks.Spec{Func: listener}, func(struct{}) { listener(e.current) })
}

// Listeners counts the listeners, so that a costly value need not be made for
// nobody. Owner only.
func (e *Event[T]) Listeners() int { return e.listeners.Len() }

// Emit calls the listeners with v, and allocates nothing. From inside one of
// them it queues v instead, so that all listeners see one order; a chain of
// more than 65,536 such events is cut and reported. Owner only.
func (e *Event[T]) Emit(v T) {
	if e.delivering {
		e.enqueue(v)
		return
	}
	if e.listeners.Len() == 0 {
		return
	}
	e.delivering = true
	e.ctx.app.owner.Enter()
	defer e.endDelivery()
	e.deliver(v)
	for i := 0; i < len(e.queue); i++ { //nolint:intrange // listeners add to the queue meanwhile
		e.deliver(e.queue[i])
	}
}

func (e *Event[T]) enqueue(v T) {
	if len(e.queue) == maxChainedEvents {
		e.report(e.name, fmt.Errorf("an event was dropped after listeners emitted %d in a chain; a listener must not emit for every event it hears", maxChainedEvents))
		return
	}
	e.queue = append(e.queue, v)
}

func (e *Event[T]) deliver(v T) {
	e.current = v
	e.listeners.Hold()
	if e.zone.zones.On() {
		e.listeners.CallEach(struct{}{}, e.report, &e.zone)
	} else {
		e.listeners.Call(struct{}{}, e.report)
	}
}

func (e *Event[T]) endDelivery() {
	e.listeners.Release()
	clear(e.queue)
	e.current = *new(T)
	e.queue, e.delivering = e.queue[:0], false
	e.ctx.app.owner.Leave()
}

// listenerZone names each listener for the profiler.
type listenerZone struct {
	zones *seam.Zones
	open  seam.Zone
}

func (z *listenerZone) Begin(name string) { z.open = z.zones.Begin("listener", name, nil) }

func (z *listenerZone) End() { z.open.End() }
