// Package lifecycle pauses an app for reasons that may overlap.
//
// A game paused by its player and then sent to the background must stay paused
// when it comes back. So each party pushes and pops a [Reason] of its own, and
// the loop is paused while any is present.
package lifecycle

import (
	"slices"
	"sync"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/inbox"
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

// Change is one push or pop that changed the set of reasons.
type Change struct {
	Reason  Reason
	Pushed  bool     // false for a pop
	Reasons []Reason // all reasons after the change, oldest first
	Paused  bool     // Reasons is not empty
	Resumed bool     // this change emptied Reasons
}

// maxPendingChanges bounds the changes that wait for the owner.
const maxPendingChanges = 65536

// Lifecycle is an app's ordered set of pause reasons.
type Lifecycle struct {
	ctx     *app.Context
	loop    *timeplugin.Loop
	signal  *timeplugin.Signal
	changed *app.Event[Change]

	mu      sync.Mutex
	reasons []Reason
	pending inbox.Latest[Change]
}

func newLifecycle(c *app.Context, _ Config) (*Lifecycle, error) {
	l := &Lifecycle{ctx: c, loop: app.Require(c, timeplugin.Plugin), changed: app.NewEvent[Change](c, "change")}
	l.pending.Limit = maxPendingChanges
	l.signal = l.loop.NewSignal("lifecycle", l.deliver)
	return l, nil
}

// Push adds a reason and pauses the loop, which IsPaused shows as soon as Push
// returns. Pushing a present reason does nothing. Safe from any goroutine.
func (l *Lifecycle) Push(reason Reason) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if slices.Contains(l.reasons, reason) {
		return
	}
	l.reasons = append(l.reasons, reason)
	l.loop.Pause()
	l.announce(reason, true)
}

// Pop removes a reason, and resumes the loop if it was the last. Popping an
// absent reason does nothing. Safe from any goroutine.
func (l *Lifecycle) Pop(reason Reason) {
	l.mu.Lock()
	defer l.mu.Unlock()
	i := slices.Index(l.reasons, reason)
	if i < 0 {
		return
	}
	l.reasons = slices.Delete(l.reasons, i, i+1)
	// Announced first, so that listeners hear of it before the next frame.
	l.announce(reason, false)
	if len(l.reasons) == 0 {
		l.loop.Resume()
	}
}

// Reasons returns a copy of the reasons, oldest first. Safe from any goroutine.
func (l *Lifecycle) Reasons() []Reason {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.reasons)
}

// Has reports whether reason is present. Safe from any goroutine.
func (l *Lifecycle) Has(reason Reason) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Contains(l.reasons, reason)
}

// OnChange adds a listener. It runs on the owner, outside any frame and never
// inside Push or Pop. If more than 65,536 changes come between two ticks, the
// oldest are dropped and reported. Owner only, as is remove.
func (l *Lifecycle) OnChange(listener func(Change)) (remove func()) { return l.changed.On(listener) }

func (l *Lifecycle) announce(reason Reason, pushed bool) {
	paused := len(l.reasons) > 0
	l.pending.Put(Change{
		Reason: reason, Pushed: pushed, Reasons: append([]Reason(nil), l.reasons...), Paused: paused, Resumed: !paused,
	})
	l.signal.Raise()
}

func (l *Lifecycle) deliver() {
	changes, err := l.pending.Take()
	l.ctx.Report("OnChange", err)
	for _, change := range changes {
		l.changed.Emit(change)
	}
}
