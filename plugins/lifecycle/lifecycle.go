// Package lifecycle pauses an app for reasons that may overlap.
//
// A game paused by its player and then sent to the background must stay paused
// when it comes back. So each party pushes and pops a [Reason] of its own, and
// the loop is paused while any is present.
package lifecycle

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"github.com/tactus/tactus/app"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin keeps the pause reasons. tactus.New adds it to every app.
var Plugin = app.DefineWith("lifecycle", nil, newLifecycle, timeplugin.Plugin)

// Config is the plugin's config. It has no options.
type Config struct{}

// Reason is why an app is paused. Any string will do.
type Reason string

// The reasons that hosts and tools use.
const (
	Background   Reason = "background"
	Devtools     Reason = "devtools"
	SystemDialog Reason = "system-dialog"
	DeviceLost   Reason = "device-lost"
)

// Change is one push or pop that changed the set of reasons. Changes with over 64
// reasons share the memory of Reasons, so copy it before you modify it.
type Change struct {
	Reason  Reason
	Pushed  bool     // false for a pop
	Reasons []Reason // all reasons after the change, oldest first
	Paused  bool     // Reasons is not empty
	Resumed bool     // this change emptied Reasons
}

// Lifecycle is an app's ordered set of pause reasons.
type Lifecycle struct {
	ctx     *app.Context
	loop    *timeplugin.Loop
	signal  *timeplugin.Signal
	changed *app.Event[Change]

	mu      sync.Mutex
	present map[Reason]uint64 // each with the count of pushes that orders it
	pushes  uint64
	backlog backlog
}

func newLifecycle(c *app.Context, _ Config) (*Lifecycle, error) {
	l := &Lifecycle{
		ctx:     c,
		loop:    app.Require(c, timeplugin.Plugin),
		changed: app.NewEvent[Change](c, "change"),
		present: make(map[Reason]uint64),
	}
	l.signal = l.loop.NewSignal("lifecycle", l.deliver)
	return l, nil
}

// Push adds a reason and pauses the loop, which IsPaused shows as soon as Push
// returns. Pushing a present reason does nothing. Safe from any goroutine.
func (l *Lifecycle) Push(reason Reason) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.apply(edit{reason: reason, pushed: true})
}

// Pop removes a reason, and resumes the loop if it was the last. Popping an
// absent reason does nothing. Safe from any goroutine.
func (l *Lifecycle) Pop(reason Reason) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.apply(edit{reason: reason})
}

func (l *Lifecycle) apply(e edit) {
	if _, present := l.present[e.reason]; present == e.pushed {
		return
	}
	if e.pushed {
		l.add(e.reason)
	} else {
		delete(l.present, e.reason)
	}
	// Raised before the resume, so that listeners hear of it before the next frame.
	l.backlog.put(e)
	l.signal.Raise()
	if len(l.present) == 0 {
		l.loop.Resume()
	}
}

func (l *Lifecycle) add(reason Reason) {
	l.pushes++
	l.present[reason] = l.pushes
	l.loop.Pause()
}

// Pin undoes the changes that listeners have yet to hear, and makes these instead,
// of which it reads Reason and Pushed. It is how a recording is played back, whose
// changes include those that the game has just made again. Owner only.
func (l *Lifecycle) Pin(changes []Change) {
	l.mu.Lock()
	defer l.mu.Unlock()
	wasPaused := len(l.present) > 0
	l.backlog = backlog{heard: l.backlog.heard}
	clear(l.present)
	for _, reason := range l.backlog.heard {
		l.add(reason)
	}
	for _, change := range changes {
		l.apply(edit{reason: change.Reason, pushed: change.Pushed})
	}
	if wasPaused && len(l.present) == 0 {
		l.loop.Resume()
	}
}

// Reasons returns a copy of the reasons, oldest first. Safe from any goroutine.
func (l *Lifecycle) Reasons() []Reason {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.pushes == 0 {
		return nil
	}
	reasons := slices.AppendSeq(make([]Reason, 0, len(l.present)), maps.Keys(l.present))
	slices.SortFunc(reasons, func(a, b Reason) int { return cmp.Compare(l.present[a], l.present[b]) })
	return reasons
}

// Has reports whether reason is present. Safe from any goroutine.
func (l *Lifecycle) Has(reason Reason) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, present := l.present[reason]
	return present
}

// OnChange adds a listener. It runs on the owner, outside any frame and never
// inside Push or Pop, and hears of a resume before the next frame. If more than
// 65,536 changes come between two ticks, the oldest are dropped and reported.
// Owner only, as is remove.
func (l *Lifecycle) OnChange(listener func(Change)) (remove func()) { return l.changed.On(listener) }

// deliver leaves the changes that listeners make to the next call.
func (l *Lifecycle) deliver() {
	l.mu.Lock()
	count, err := len(l.backlog.edits), l.backlog.takeLoss()
	l.mu.Unlock()
	l.ctx.Report("OnChange", err)
	for range count {
		l.mu.Lock()
		change, ok := l.backlog.take()
		l.mu.Unlock()
		if ok { // a listener may have called Pin
			l.changed.Emit(change)
		}
	}
}
