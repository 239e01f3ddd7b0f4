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
	"github.com/tactus/tactus/internal/seam"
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

	loopPause Reason = "Loop.Pause"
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
	door

	ctx     *app.Context
	loop    *seam.Loop
	signal  *timeplugin.Signal
	changed *app.Event[Change]

	mu      sync.Mutex
	present map[Reason]uint64 // each with the count of pushes that orders it
	pushes  uint64
	backlog backlog
	unheard bool // the backlog holds an edit from outside any callback
}

type door = seam.Door[seam.Lifecycle]

func newLifecycle(c *app.Context, _ Config) (*Lifecycle, error) {
	loop := app.Require(c, timeplugin.Plugin)
	l := &Lifecycle{
		ctx:     c,
		loop:    seam.Of(loop),
		changed: app.NewEvent[Change](c, "change"),
		present: make(map[Reason]uint64),
	}
	l.signal = loop.NewSignal("lifecycle", l.deliver)
	l.loop.OnPause, seam.Of(l).Pin = l.onLoopPause, l.pin
	loop.OnWhy(l.causes)
	return l, nil
}

// Push adds a reason and pauses the loop, which IsPaused shows as soon as Push
// returns. Pushing a present reason does nothing. Safe from any goroutine.
func (l *Lifecycle) Push(reason Reason) { l.edit(edit{reason: reason, pushed: true}) }

// Pop removes a reason, and resumes the loop if it was the last. Popping an
// absent reason does nothing. Safe from any goroutine.
func (l *Lifecycle) Pop(reason Reason) { l.edit(edit{reason: reason}) }

func (l *Lifecycle) onLoopPause(paused bool) {
	if l.loopPauseIsNoReason() {
		l.loop.SetPaused(paused)
	} else {
		l.edit(edit{reason: loopPause, pushed: paused})
	}
}

func (l *Lifecycle) edit(e edit) {
	if p := seam.Of(l.ctx).Playback; p.IsAudience() {
		p.Show.Hide(string(e.reason), e.pushed)
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.unheard = l.unheard || !seam.Of(l.ctx).InTurn()
	l.apply(e)
}

// noteRead is for a callback that reads what a host has changed before listeners have
// heard of it. Playback makes such a change only when they hear it.
func (l *Lifecycle) noteRead() {
	if hooks := seam.Of(l.ctx); l.unheard && len(l.backlog.edits) > 0 && hooks.InTurn() {
		hooks.Playback.Miss("pause reasons that were read before OnChange had heard of them")
	}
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
		l.loop.SetPaused(false)
	}
}

func (l *Lifecycle) add(reason Reason) {
	l.pushes++
	l.present[reason] = l.pushes
	l.loop.SetPaused(true)
}

func (l *Lifecycle) pin(edits []seam.PauseEdit) {
	l.mu.Lock()
	defer l.mu.Unlock()
	wasPaused := len(l.present) > 0
	l.backlog = backlog{heard: l.backlog.heard}
	clear(l.present)
	for _, reason := range l.backlog.heard {
		l.add(reason)
	}
	for _, e := range edits {
		l.apply(edit{reason: Reason(e.Reason), pushed: e.Pushed})
	}
	if wasPaused && len(l.present) == 0 {
		l.loop.SetPaused(false)
	}
}

// Reasons returns a copy of the reasons, oldest first. Safe from any goroutine.
func (l *Lifecycle) Reasons() []Reason {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.noteRead(); l.pushes == 0 {
		return nil
	}
	reasons := slices.AppendSeq(make([]Reason, 0, len(l.present)), maps.Keys(l.present))
	slices.SortFunc(reasons, func(a, b Reason) int { return cmp.Compare(l.present[a], l.present[b]) })
	return reasons
}

func (l *Lifecycle) causes() (causes []timeplugin.Cause) {
	for _, reason := range l.Reasons() {
		causes = append(causes, timeplugin.Cause{Kind: "pause", Name: string(reason)})
	}
	return causes
}

// Has reports whether reason is present. Safe from any goroutine.
func (l *Lifecycle) Has(reason Reason) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.noteRead()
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
	l.unheard = false
	l.mu.Unlock()
	l.ctx.Report("OnChange", err)
	for range count {
		l.mu.Lock()
		change, ok := l.backlog.take()
		l.mu.Unlock()
		if ok { // a playback may have pinned others meanwhile
			l.changed.Emit(change)
		}
	}
}
