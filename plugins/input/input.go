package input

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin is actions, text, pointer and gestures. tactus.New adds it to every app.
var Plugin = app.DefineWith("input", defaults, newInput, timeplugin.Plugin, lifecycle.Plugin)

// Input is an app's input: hosts feed it, the app binds actions in it, and
// frames read it.
type Input struct {
	// View reads the current frame. Hand it to code that must not feed or bind.
	View
	door

	cfg     Config
	zone    deadZone
	ctx     *app.Context
	loop    *timeplugin.Loop
	wake    func()
	applied *app.Event[Event]
	old     oldRules
	epoch   time.Time // from which the app's clock stamps pointer events

	queue         queue
	pausedPresses pausedPresses
	batch         []queued // this frame's events
	typing        atomic.Bool
	edits         []byte // this frame's, until they become its text
	composing     string

	base     Layer // the app's own bindings
	bindings bindings
	players  players
	pointers pointers
	wheel    wheel
	pads     [maxPads]bool // which are connected
	window   window
	viewport Viewport

	spellChecked map[Key]bool

	live *stepper  // the game whose step is running, if any
	past *pastStep // what is read in place of the devices, if anything

	frame   span
	counted []*Action // those with edges in this frame
	history history
	expiry  expiry
	uptime  time.Duration // at the last update
	dirty   bool          // the next frame has work even if no event comes
}

func newInput(c *app.Context, cfg Config) (*Input, error) {
	in := &Input{cfg: cfg, ctx: c, loop: app.Require(c, timeplugin.Plugin), applied: app.NewEvent[Event](c, "event")}
	in.View, in.wake = View{in: in, span: &in.frame}, seam.Of(in.loop).Waker()
	in.base.in, in.bindings.layers = in, []*Layer{&in.base}
	in.old, in.epoch = oldRules{seam.Of(c).Playback}, c.Clock().Now()
	in.zone, in.queue.fed.deadZone = newDeadZone(cfg.DeadZone), cfg.DeadZone
	in.openDoor()
	in.fit()
	in.loop.OnFrame(timeplugin.Input, in.onFrame, timeplugin.Named("input"), timeplugin.RunBefore("clock", "schedule"))
	in.loop.OnWhy(in.heldActions)
	app.Require(c, lifecycle.Plugin).OnChange(func(change lifecycle.Change) {
		if change.Pushed && len(change.Reasons) == 1 {
			in.queue.notePause(in.loop.IsPaused())
		}
	})
	return in, nil
}

// OnEvent adds a listener for the raw events, which hears a frame's events in
// order once they have all taken effect. It is for recorders, and for an editor
// that needs the order of text and keys. A pause shows as an [EventReleaseAll],
// and its end as a Repeat of each key that is still down. Owner only, as is remove.
func (in *Input) OnEvent(listener func(Event)) (remove func()) { return in.applied.On(listener) }

// Dropped counts what was lost to a limit: events that were merged, thrown away
// or refused, layers that were not opened, and pointer samples and gestures past
// a frame's 1,024. Safe from any goroutine.
func (in *Input) Dropped() uint64 { return in.queue.dropped.Load() }

func (in *Input) onFrame(f timeplugin.Frame) {
	if in.dirty || len(in.bindings.stale) > 0 || in.queue.waiting.Load() {
		in.update(f)
	}
	if (f.Scale == 0 || in.expiry.frozen) && in.history.wanted && !in.old.pressesWaitForGood() {
		in.expire(f)
	}
}

func (in *Input) update(f timeplugin.Frame) {
	in.batch = in.queue.take(in.batch, in.loop)
	in.forgetLastFrame()
	in.updateActions() // what was rebound since the last frame
	passed := in.age(f)
	for i := range in.batch {
		in.apply(&in.batch[i].Event)
	}
	in.frame.text, in.edits = string(in.edits), in.edits[:0]
	in.updateActions()
	in.repeat(passed)
	in.keepAwakeWhileHeld()
	in.followPinch()
	in.findLongPresses()
	in.history.add(&in.frame)

	in.dirty = in.stopResting() || len(in.batch) > 0 || len(in.counted) > 0 || len(in.bindings.held) > 0 ||
		slices.ContainsFunc(in.pointers.contacts, func(c contact) bool { return c.Buttons != 0 })
	if in.applied.Listeners() > 0 {
		for i := range in.batch {
			in.applied.Emit(in.batch[i].Event)
		}
	}
}

// keepAwakeWhileHeld keeps the full rate, as a held key or stick sends no events to do so.
func (in *Input) keepAwakeWhileHeld() {
	if len(in.bindings.held) > 0 {
		in.wake()
	}
}

func (in *Input) heldActions() (causes []timeplugin.Cause) {
	for _, a := range in.bindings.held {
		if a.whole == nil { // a player's part has the name of its whole
			causes = append(causes, timeplugin.Cause{Kind: "held input", Name: a.name})
		}
	}
	return causes
}

func (in *Input) forgetLastFrame() {
	for _, a := range in.counted {
		a.inFrame = edges{}
	}
	in.counted = in.counted[:0]
	s := &in.frame
	*s = span{samples: s.samples[:0], gestures: s.gestures[:0], keystrokes: s.keystrokes[:0], padEvents: s.padEvents[:0]}
}

// age adds the time since the last frame to all that was held before this one.
// After a sleep RealDelta is only one interval, so it uses the uptime.
func (in *Input) age(f timeplugin.Frame) (passed time.Duration) {
	if passed = f.RealDelta; !in.old.durationsLeaveOutSleep() {
		passed = max(passed, f.Uptime-in.uptime)
	}
	in.uptime = f.Uptime
	for _, a := range in.bindings.held {
		a.heldFor += passed
	}
	for i := range in.pointers.contacts {
		if p := &in.pointers.contacts[i]; p.press.active {
			p.press.age += passed
		}
	}
	return passed
}

func (in *Input) apply(e *Event) {
	switch e.Kind {
	case EventKeyDown:
		in.erase(e)
		in.setAtOnce(e.Key, 1, e.Repeat)
	case EventKeyUp:
		in.setButton(e.Key, false)
	case EventAnalog:
		in.setAnalog(e.Key, min(max(e.Value, -1), 1), e.Repeat)
	case EventPointerDown, EventPointerMove, EventPointerUp:
		in.point(e)
	case EventPointerCancel:
		in.cancelContact(e.ID)
	case EventWheel:
		in.scroll(Vector{e.X, e.Y})
	case EventResize:
		in.window = window{width: e.X, height: e.Y, pixelRatio: e.Value}
		in.fit()
	case EventReleaseAll:
		in.composing = ""
		in.releasePointers()
		in.releaseKeys(func(Key) bool { return true })
	case EventPadConnect, EventPadDisconnect:
		in.setPad(e)
	case EventText:
		in.edit(e)
	case EventCompose:
		in.composing = e.Text
	}
}
