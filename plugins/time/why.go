package timeplugin

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/tactus/tactus/internal/callbacks"
	"github.com/tactus/tactus/internal/guard"
)

// Cause is one thing that keeps the loop from sleeping, will wake it, or pauses it.
type Cause struct {
	// Kind says what it is, such as "hold", "wake", "request", "animation", "timer"
	// or "pause".
	Kind string
	// Name is the name that it was given, or else that of the function that made it.
	Name string
	// In is the real time until it wakes the loop. It is 0 if it is in force already.
	In time.Duration
	// Count says how many there are of this kind and name. In is that of the first.
	Count int
}

// String gives c as `hold "download"` or `3 × timer "blink" in 1.5s`.
func (c Cause) String() string {
	text := fmt.Sprintf("%s %q", c.Kind, c.Name)
	if c.Count > 1 {
		text = fmt.Sprintf("%d × %s", c.Count, text)
	}
	if c.In > 0 {
		text += " in " + max(c.In.Round(time.Millisecond), time.Millisecond).String()
	}
	return text
}

// Why lists all that keeps the loop from sleeping or will wake it, and the reasons
// for which it is paused. What is in force comes first, and then the rest, soonest
// first. A wake is listed for as long as it counts, which is Config.IdleAfter. Why
// allocates, so it is not for every frame. Owner only.
func (l *Loop) Why() []Cause {
	causes := l.waiting()
	explained := make(map[string]bool)
	w := &l.frames.why
	w.answer = func(plugin string, listed []Cause) {
		causes = append(causes, listed...)
		explained[plugin] = explained[plugin] || plugin != "" && len(listed) > 0
	}
	callbacks.Hold(&w.explainers)
	defer callbacks.Release(&w.explainers)
	callbacks.Call(&w.explainers, struct{}{}, l.ctx.Report)

	// A built-in plugin that has listed its causes need not be listed for the
	// calls that it made on their behalf.
	for _, c := range w.calls(l.now().Real - l.cfg.IdleAfter) {
		if name, builtIn := describeCaller(c.pc); c.Name != "" || !builtIn || !explained[name] {
			c.Name = cmp.Or(c.Name, name)
			causes = append(causes, c.Cause)
		}
	}
	return mergeCauses(append(causes, l.waitingSignals(explained)...))
}

// OnWhy adds a function that [Loop.Why] asks for more causes. It is for a plugin
// that runs frames on behalf of others, and knows their names. A Count of 0 means 1.
// Owner only, as is remove.
func (l *Loop) OnWhy(list func() []Cause) (remove func()) {
	if list == nil {
		panic("tactus: OnWhy with a nil function; pass one")
	}
	w, plugin := &l.frames.why, builtInPluginOf(list)
	return callbacks.Add(&w.explainers, callbacks.Spec{Func: list}, func(struct{}) { w.answer(plugin, list()) })
}

// NameOf returns the name that stands for a function that was given none, as
// "package.Function". It panics if fn is not a function. Safe from any goroutine.
func NameOf(fn any) string { return guard.FuncName(fn) }

// reasons is what Why is made from.
type reasons struct {
	wakes, requests recentCallers
	holds           holders
	explainers      callbacks.List[struct{}]
	answer          func(plugin string, causes []Cause) // takes an explainer's, with the built-in plugin that it is part of
	newest          newCallback                         // while demand.added is set
}

type newCallback struct {
	name string
	fn   func(Frame)
}

// call is a cause that may still need the name of the function at pc.
type call struct {
	Cause
	pc uintptr
}

// calls lists the holds, the requests that have had no frame, and the wakes that
// have had none or had it after since.
func (r *reasons) calls(since time.Duration) []call {
	calls := r.holds.list()
	calls = r.wakes.appendTo(calls, "wake", since)
	return r.requests.appendTo(calls, "request", undated-1)
}

func mergeCauses(causes []Cause) []Cause {
	type key struct{ kind, name string }
	var merged []Cause
	places := make(map[key]int)
	for _, c := range causes {
		c.In, c.Count = max(c.In, 0), max(c.Count, 1)
		if i, ok := places[key{c.Kind, c.Name}]; ok {
			merged[i].In = min(merged[i].In, c.In)
			merged[i].Count += c.Count
		} else {
			places[key{c.Kind, c.Name}] = len(merged)
			merged = append(merged, c)
		}
	}
	slices.SortFunc(merged, func(a, b Cause) int {
		return cmp.Or(cmp.Compare(a.In, b.In), cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
	return merged
}
