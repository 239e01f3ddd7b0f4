package timeplugin

import (
	"fmt"

	"github.com/tactus/tactus/internal/callbacks"
)

// OnFrame has fn called in the given phase of every frame. One added during a
// frame starts with the next, and a sleeping loop runs one frame for it. remove takes
// effect at once and may be called again. Both are for the owner only.
func (l *Loop) OnFrame(phase Phase, fn func(Frame), options ...Option) (remove func()) {
	spec := specify("OnFrame", phase, fn, options)
	if l.cfg.SleepWhenIdle {
		l.demand.added, l.frames.why.newest = true, newCallback{spec.Name, fn}
		l.mail.link.requestTick()
	}
	return callbacks.Add(&l.frames.phases[phase], spec, l.relations.coverSkipped(spec.Every, fn))
}

// Once has fn called one time: in this frame if its phase is still ahead, and
// otherwise in the next. That frame comes at the full rate, but does not end
// idleness. cancel may be called at any time. Once allocates nothing, unless cancel
// is stored. Both are for the owner only.
func (l *Loop) Once(phase Phase, fn func(Frame), options ...Option) (cancel func()) {
	// Kept this short to be inlined, so that cancel can stay on the caller's stack.
	return l.once(phase, fn, options).cancel
}

type onceTicket struct{ ticket callbacks.Ticket }

func (t onceTicket) cancel() { t.ticket.Remove() }

func (l *Loop) once(phase Phase, fn func(Frame), options []Option) onceTicket {
	spec := specify("Once", phase, fn, options)
	ticket := callbacks.Once(&l.frames.phases[phase], spec, fn)
	l.mail.link.requestTick()
	return onceTicket{ticket}
}

// OnDemand adds a callback that keeps its place in the phase, but runs only after
// request, at the time that [Loop.Once] would choose. Requests made before it runs
// count as one, and until then it costs nothing. request is safe from any goroutine;
// OnDemand and remove are for the owner only.
func (l *Loop) OnDemand(phase Phase, fn func(Frame), options ...Option) (request, remove func()) {
	spec := specify("OnDemand", phase, fn, options)
	ticket := callbacks.OnDemand(&l.frames.phases[phase], spec, l.relations.coverSkipped(spec.Every, fn))
	return func() {
		if ticket.Request() {
			l.mail.link.requestTick()
		}
	}, ticket.Remove
}

// specify checks a callback, and returns what its list needs to know.
func specify(call string, phase Phase, fn func(Frame), options []Option) callbacks.Spec {
	if phase < Input || phase > Render {
		panic(fmt.Sprintf("tactus: %s for %v; use Input, Animate, Layout, Sync, Signals or Render", call, phase))
	}
	if fn == nil {
		panic("tactus: " + call + " with a nil callback; pass a function")
	}
	spec := callbacks.Spec{Func: fn}
	for i := range options {
		options[i].apply(&spec)
	}
	return spec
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
