package timeplugin

import (
	"fmt"

	"github.com/tactus/tactus/internal/callbacks"
)

// Option is an option of [Loop.OnFrame], [Loop.Once] and [Loop.OnDemand].
type Option struct {
	name    string
	order   int
	isOrder bool
}

// Named names a callback in errors and profiles. Without it, the function's own
// name serves. Safe from any goroutine.
func Named(name string) Option { return Option{name: name} }

// Order places a callback within its phase: a lower n runs first, and the default
// is 0. Callbacks of one order run in the order in which they were added. Safe from
// any goroutine.
func Order(n int) Option { return Option{order: n, isOrder: true} }

// OnFrame has fn called in the given phase of every frame. One added during a
// frame starts with the next, and a sleeping loop runs one frame for it. remove takes
// effect at once and may be called again. Both are for the owner only.
func (l *Loop) OnFrame(phase Phase, fn func(Frame), options ...Option) (remove func()) {
	order, name := checkCallback("OnFrame", phase, fn, options)
	if l.cfg.SleepWhenIdle {
		l.demand.added = true
		l.mail.link.requestTick()
	}
	return l.frames.phases[phase].AddOrdered(order, name, fn)
}

// Once has fn called one time: in this frame if its phase is still ahead, and
// otherwise in the next. That frame comes at the full rate, but does not end
// idleness. cancel may be called at any time. Once allocates nothing, unless cancel
// is stored. Both are for the owner only.
func (l *Loop) Once(phase Phase, fn func(Frame), options ...Option) (cancel func()) {
	// Kept this short to be inlined, so that cancel can stay on the caller's stack.
	return l.once(phase, fn, options).cancel
}

type onceTicket struct{ ticket callbacks.Ticket[Frame] }

func (t onceTicket) cancel() { t.ticket.Remove() }

func (l *Loop) once(phase Phase, fn func(Frame), options []Option) onceTicket {
	order, name := checkCallback("Once", phase, fn, options)
	ticket := l.frames.phases[phase].Once(order, name, fn)
	l.mail.link.requestTick()
	return onceTicket{ticket}
}

// OnDemand adds a callback that keeps its place in the phase, but runs only after
// request, at the time that [Loop.Once] would choose. Requests made before it runs
// count as one, and until then it costs nothing. request is safe from any goroutine;
// OnDemand and remove are for the owner only.
func (l *Loop) OnDemand(phase Phase, fn func(Frame), options ...Option) (request, remove func()) {
	order, name := checkCallback("OnDemand", phase, fn, options)
	ticket := l.frames.phases[phase].OnDemand(order, name, fn)
	return func() {
		if ticket.Request() {
			l.mail.link.requestTick()
		}
	}, ticket.Remove
}

func checkCallback(call string, phase Phase, fn func(Frame), options []Option) (order int, name string) {
	if phase < Input || phase > Render {
		panic(fmt.Sprintf("tactus: %s for %v; use Input, Animate, Layout, Sync, Signals or Render", call, phase))
	}
	if fn == nil {
		panic("tactus: " + call + " with a nil callback; pass a function")
	}
	for _, option := range options {
		if option.isOrder {
			order = option.order
		} else {
			name = option.name
		}
	}
	return order, name
}

// FrameListeners counts the callbacks of all phases. A count that keeps growing
// is a remover that nobody calls. Owner only.
func (l *Loop) FrameListeners() int {
	n := 0
	for i := range l.frames.phases {
		n += l.frames.phases[i].Len()
	}
	return n
}
