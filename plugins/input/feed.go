package input

import (
	"time"

	"github.com/tactus/tactus/internal/seam"
)

// Contact is a mouse, pen or finger at a place in the window. With only X and Y
// set, it is the mouse.
type Contact struct {
	ID     int // tells apart those that are present at once
	Device Device
	X, Y   float64 // in window pixels, from the top left
	// Time is the host's timestamp of the event, from any origin. Velocities are
	// worked out from it. Unset, it is the app's clock as the event is fed.
	Time time.Duration
}

// KeyDown feeds the press of a key or button. If that is down already, it counts
// as [Input.KeyRepeat], except while Meta is held: macOS sends no key-up then. A
// host that is told of modifiers only along with a key feeds a [Chord]. An empty
// code, or one over 255 bytes, only counts in [Input.Dropped]. Safe from any
// goroutine.
func (in *Input) KeyDown(key Key) { in.feedKey(EventKeyDown, key, false) }

// KeyRepeat feeds the keyboard's auto-repeat, which is never a press. It is ignored
// unless the key is down. Safe from any goroutine.
func (in *Input) KeyRepeat(key Key) { in.feedKey(EventKeyDown, key, true) }

// KeyUp feeds the release of a key or button. If that is not down, nothing
// happens. Safe from any goroutine.
func (in *Input) KeyUp(key Key) { in.feedKey(EventKeyUp, key, false) }

// Analog feeds the position of an axis, from -1 to 1, or of a trigger, from 0 to
// 1. A value beyond is clamped, and one that is not finite is refused. Safe from
// any goroutine.
func (in *Input) Analog(key Key, value float64) error {
	return in.feed(Event{Kind: EventAnalog, Key: key, Value: value})
}

// PointerDown feeds the press of buttons; a finger or a pen's tip is [Primary].
// A mouse's buttons also drive the keys [MouseLeft] to [MouseForward]. A position
// that is not finite is refused. Safe from any goroutine.
func (in *Input) PointerDown(c Contact, buttons Buttons) error {
	return in.feed(in.pointerEvent(EventPointerDown, c, buttons))
}

// PointerMove feeds a contact's new position. One that is not finite is refused.
// Safe from any goroutine.
func (in *Input) PointerMove(c Contact) error {
	return in.feed(in.pointerEvent(EventPointerMove, c, 0))
}

// PointerUp feeds the release of buttons, which ends a touch. A position that is
// not finite is refused. Safe from any goroutine.
func (in *Input) PointerUp(c Contact, buttons Buttons) error {
	return in.feed(in.pointerEvent(EventPointerUp, c, buttons))
}

// PointerCancel ends a contact with no gesture: the system took the touch over,
// or the mouse or pen has left. Safe from any goroutine.
func (in *Input) PointerCancel(id int) { _ = in.feedOrCount(Event{Kind: EventPointerCancel, ID: id}) }

// Scroll feeds a wheel's movement in window pixels, positive to the right and
// down; a notch is about 100. It also drives the keys [WheelUp] to [WheelRight].
// A movement that is not finite is refused. Safe from any goroutine.
func (in *Input) Scroll(dx, dy float64) error { return in.feed(Event{Kind: EventWheel, X: dx, Y: dy}) }

// Resize feeds the window's size in window pixels, and how many device pixels
// make one of those. All three must be positive and finite. Safe from any
// goroutine.
func (in *Input) Resize(width, height, pixelRatio float64) error {
	return in.feed(Event{Kind: EventResize, X: width, Y: height, Value: pixelRatio})
}

// ReleaseAll releases every key and cancels every pressed contact. A host calls
// it on losing focus, after which no release would reach it. Safe from any
// goroutine.
func (in *Input) ReleaseAll() { _ = in.feedOrCount(Event{Kind: EventReleaseAll}) }

func (in *Input) pointerEvent(kind EventKind, c Contact, buttons Buttons) Event {
	if c.Time == 0 {
		c.Time = in.ctx.Clock().Now().Sub(in.epoch)
	}
	return Event{Kind: kind, ID: c.ID, Device: c.Device, Buttons: buttons, X: c.X, Y: c.Y, Time: c.Time}
}

// feedKey is feedOrCount for the commonest events, of which only the key can be wrong.
func (in *Input) feedKey(kind EventKind, key Key, repeat bool) {
	if key == "" || len(key) > maxKeyBytes || in.enqueue(&Event{Kind: kind, Key: key, Repeat: repeat}) != nil {
		in.queue.dropped.Add(1)
	}
}

func (in *Input) feed(e Event) error {
	if err := e.check(); err != nil {
		return err
	}
	return in.enqueue(&e)
}

func (in *Input) enqueue(e *Event) error {
	if hear := seam.Of(in).Audience; hear != nil && !in.old.playback.Playing.Load() {
		hear(*e)
		return nil
	}
	paused := in.loop.IsPaused()
	isPress, isFirst, err := in.queue.put(e, paused)
	if isPress && paused {
		in.notePausedPress(*e)
	}
	if isFirst || paused { // the frame that takes the first event takes the rest too
		in.wake()
	}
	return err
}

// feedOrCount is feed that counts what it refuses.
func (in *Input) feedOrCount(e Event) error {
	err := in.feed(e)
	if err != nil {
		in.queue.dropped.Add(1)
	}
	return err
}
