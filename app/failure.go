package app

import (
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/internal/guard"
)

// PanicError is a panic recovered from user code. Its field Value is what was
// passed to panic, and Stack is the stack at that point.
type PanicError = guard.PanicError

// CallbackError is a failure of user code that the app survived.
type CallbackError struct {
	Plugin   string // the plugin that made the call, or "host"
	Callback string // the name it was given, or else its function's
	Err      error  // a [*PanicError], or the error that it returned
}

func (e *CallbackError) Error() string {
	return fmt.Sprintf("tactus: plugin %q: callback %q: %v", e.Plugin, e.Callback, e.Err)
}

// Unwrap returns Err.
func (e *CallbackError) Unwrap() error { return e.Err }

// Report hands a failure of the named callback to [Config.OnError], or logs it.
// A nil err is ignored. Owner only.
func (c *Context) Report(callback string, err error) { c.app.report(c.def.name, callback, err) }

// Report is [Context.Report] for a host, which is not a plugin. The failure's
// Plugin is "host". Owner only.
func (a *App) Report(callback string, err error) { a.report("host", callback, err) }

func (a *App) report(plugin, callback string, err error) {
	if err == nil {
		return
	}
	a.owner.Enter()
	defer a.owner.Leave()
	a.failures.report(&CallbackError{Plugin: plugin, Callback: callback, Err: err})
}

// Guard calls fn, which is user code, and reports whether it returned. A panic
// goes to [Context.Report] under the name callback, with its stack, and the
// profiler times fn under that name. Guard allocates nothing unless fn panics.
// Owner only.
func (c *Context) Guard(callback string, fn func()) (ok bool) {
	c.app.owner.Enter()
	defer c.app.owner.Leave()
	zone := c.app.zones.Begin(c.def.name, callback, nil)
	err := guard.Run(fn)
	zone.End()
	c.Report(callback, err)
	return err == nil
}

// Failures counts the failures reported by all of the app's plugins. Safe from
// any goroutine.
func (c *Context) Failures() uint64 { return c.app.failures.total.Load() }

const (
	// A callback that fails in every frame would otherwise fill the log.
	summaryInterval = 10 * time.Second
	// Names can come from data, so past this many, new ones share one count.
	maxTrackedCallbacks = 1024
)

type failures struct {
	onError   func(error)
	logger    *slog.Logger
	clock     Clock
	total     atomic.Uint64
	repeats   map[callbackID]*repeats
	logged    []callbackID // the keys of repeats, in the order of their first failures
	inOnError bool
}

type callbackID struct{ plugin, callback string }

// repeats are the failures of one callback since it was last logged.
type repeats struct {
	count    int
	last     error
	loggedAt time.Time
}

func (f *failures) report(failure *CallbackError) {
	f.total.Add(1)
	// A failure caused by OnError itself is logged, or the two could recurse.
	if f.onError == nil || f.inOnError {
		f.log(callbackID{failure.Plugin, failure.Callback}, failure.Err)
		return
	}
	f.inOnError = true
	defer func() { f.inOnError = false }()
	if err := guard.Run(func() { f.onError(failure) }); err != nil {
		f.log(callbackID{failure.Plugin, failure.Callback}, failure.Err)
		f.log(callbackID{callback: "Config.OnError"}, err)
	}
}

func (f *failures) log(id callbackID, err error) {
	if f.repeats == nil {
		f.repeats = make(map[callbackID]*repeats)
	}
	if f.repeats[id] == nil && len(f.repeats) >= maxTrackedCallbacks {
		id = callbackID{callback: "(others)"}
	}
	now := f.clock.Now()
	r := f.repeats[id]
	if r == nil {
		f.repeats[id], f.logged = &repeats{loggedAt: now}, append(f.logged, id)
		f.logger.Error("callback failed", "plugin", id.plugin, "callback", id.callback, "error", err)
		return
	}
	r.count++
	r.last = err
	if now.Sub(r.loggedAt).Abs() >= summaryInterval {
		f.summarise(id, r)
		r.loggedAt = now
	}
}

func (f *failures) summarise(id callbackID, r *repeats) {
	if r.count > 0 {
		f.logger.Error("callback failed again", "plugin", id.plugin, "callback", id.callback, "count", r.count, "error", r.last)
		r.count, r.last = 0, nil
	}
}

func (f *failures) flush() {
	for _, id := range f.logged {
		f.summarise(id, f.repeats[id])
	}
}
