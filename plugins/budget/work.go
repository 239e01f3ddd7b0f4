package budget

import (
	"container/list"
	"fmt"
	"time"
)

// Priority says which work goes first.
type Priority int

// The priorities, from the highest down. Normal is the default.
const (
	Urgent Priority = iota - 1
	Normal
	Background
)

func (p Priority) String() string {
	if p < Urgent || p > Background {
		return fmt.Sprintf("Priority(%d)", p)
	}
	return [...]string{"urgent", "normal", "background"}[p-Urgent]
}

// Option is an option of [Budget.Add]. Where two disagree, the later one wins.
type Option struct {
	name        string
	priority    Priority
	hasPriority bool
	scope       deferrer
}

type deferrer = interface{ Defer(func()) (remove func()) }

// At sets the work's priority. It panics for one that is not [Urgent], [Normal] or
// [Background]. Safe from any goroutine.
func At(priority Priority) Option {
	if priority < Urgent || priority > Background {
		panic("tactus: At(" + priority.String() + "); use Urgent, Normal or Background")
	}
	return Option{priority: priority, hasPriority: true}
}

// Named names work in errors, in profiles and in the loop's Why. Without it, the
// function's own name serves. Safe from any goroutine.
func Named(name string) Option { return Option{name: name} }

// In gives the work to a scope of the scope plugin, which drops it as it closes. Safe
// from any goroutine.
func In(scope interface{ Defer(func()) (remove func()) }) Option { return Option{scope: scope} }

// Work is the handle of an item of work. The zero Work is one that has ended.
type Work struct{ item *item }

// Pending reports whether the work is still to be called. Owner only.
func (w Work) Pending() bool { return w.item != nil && w.item.place != nil }

// Cancel drops the work, and reports whether it was pending. Owner only.
func (w Work) Cancel() bool {
	pending := w.Pending()
	if pending {
		w.item.budget.remove(w.item)
	}
	return pending
}

type item struct {
	budget *Budget
	name   string
	step   func() (done bool)
	line   *line
	place  *list.Element // in line, or nil once it has ended
	forget func()        // takes it off its scope's list; nil without a scope

	recent [8]time.Duration // the lengths of its last calls
	calls  uint64
	cost   time.Duration // what the next call is expected to take
}

func (it *item) drop() {
	Work{it}.Cancel()
	it.step = nil
}

// learn notes the length of a call. The cost is the second longest of the recent
// ones, because the longest may only have been interrupted by the system.
func (it *item) learn(took time.Duration) {
	it.recent[it.calls%uint64(len(it.recent))] = took
	it.calls++
	var longest, second time.Duration
	for _, d := range &it.recent {
		longest, second = max(longest, d), max(second, min(longest, d))
	}
	if it.cost = second; it.calls == 1 {
		it.cost = took
	}
}

// line is the items of one priority, with the one that has waited longest first.
type line struct {
	items    list.List     // of *item
	patience time.Duration // how long the first may go without a call
	due      time.Duration // the uptime at which that runs out
	owed     bool          // the first gets a call in this frame, time or no time
}

func (l *line) first() *item { return l.items.Front().Value.(*item) }
