package input

import (
	"fmt"
	"slices"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin is actions, pointer and gestures. tactus.New adds it to every app.
var Plugin = app.DefineWith("input", defaults, newInput, timeplugin.Plugin, lifecycle.Plugin)

// Input is an app's input: hosts feed it, the app binds actions in it, and
// frames read it.
type Input struct {
	// View reads the current frame. Hand it to code that must not feed or bind.
	View

	cfg     Config
	loop    *timeplugin.Loop
	applied *app.Event[Event]
	queue   queue
	batch   []Event // this frame's events

	bindings bindings
	pointers pointers
	window   window
	viewport Viewport
	frame    span
	dirty    bool // the next frame has work even if no event comes
}

func newInput(c *app.Context, cfg Config) (*Input, error) {
	in := &Input{cfg: cfg, loop: app.Require(c, timeplugin.Plugin), applied: app.NewEvent[Event](c, "event")}
	in.View = View{in: in, span: &in.frame}
	in.fit()
	in.loop.OnFrame(timeplugin.Input, in.onFrame, timeplugin.Named("input"))
	app.Require(c, lifecycle.Plugin).OnChange(func(change lifecycle.Change) {
		if change.Pushed && len(change.Reasons) == 1 {
			in.queue.notePause(in.loop.IsPaused())
		}
	})
	return in, nil
}

// OnEvent adds a listener for the raw events, which hears a frame's events in
// order once they have all taken effect. It is for recorders, and for a settings
// screen that waits for any key. A pause shows as an [EventReleaseAll]. Owner
// only, as is remove.
func (in *Input) OnEvent(listener func(Event)) (remove func()) { return in.applied.On(listener) }

// Pin cuts the input off from feeding and from pauses for good: the next frame
// takes exactly these events, and later ones none until the next Pin. It is how
// a recording is played back. On an error nothing changes. Owner only.
func (in *Input) Pin(events []Event) error {
	for i := range events {
		if err := events[i].check(); err != nil {
			return err
		}
	}
	if len(events) > maxQueued+1 {
		return fmt.Errorf("tactus: Pin with %d events; a frame takes at most %d", len(events), maxQueued+1)
	}
	in.queue.pin(events)
	return nil
}

// Dropped counts what floods have cost: events that were merged or thrown away,
// and pointer samples and gestures past a frame's 1,024. Safe from any goroutine.
func (in *Input) Dropped() uint64 { return in.queue.dropped.Load() }

func (in *Input) onFrame(f timeplugin.Frame) {
	if in.dirty || in.queue.waiting.Load() {
		in.update(f)
	}
}

func (in *Input) update(f timeplugin.Frame) {
	in.batch = in.queue.take(in.batch)
	in.frame.reset()
	in.settle() // what was rebound since the last frame
	in.age(f.RealDelta)
	for i := range in.batch {
		in.apply(&in.batch[i])
	}
	in.settle()
	in.findLongPresses()
	in.pointers.history.add(&in.frame)

	in.dirty = len(in.batch) > 0 || len(in.frame.touched) > 0 || len(in.bindings.held) > 0 ||
		slices.ContainsFunc(in.pointers.contacts, func(c contact) bool { return c.Buttons != 0 })
	if in.applied.Listeners() > 0 {
		for _, e := range in.batch {
			in.applied.Emit(e)
		}
	}
}

func (in *Input) apply(e *Event) {
	switch e.Kind {
	case EventKeyDown:
		in.setButton(e.Key, true)
	case EventKeyUp:
		in.setButton(e.Key, false)
	case EventAnalog:
		in.setAnalog(e.Key, min(max(e.Value, -1), 1))
	case EventPointerDown, EventPointerMove, EventPointerUp:
		in.point(e)
	case EventPointerCancel:
		in.cancelContact(e.ID)
	case EventWheel:
		in.frame.wheel = in.frame.wheel.plus(Vector{e.X, e.Y})
	case EventResize:
		in.window = window{width: e.X, height: e.Y, pixelRatio: e.Value}
		in.fit()
	case EventReleaseAll:
		in.releasePointers()
		in.releaseKeys()
	}
}
