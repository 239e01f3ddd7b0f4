package tactustest

import (
	"time"

	"github.com/tactus/tactus/plugins/input"
)

// Press presses the keys together for one frame, and releases them in a second.
// Owner only.
func (a *App) Press(keys ...input.Key) {
	a.withKeys(keys, func() { a.Frames(1) })
}

// Hold holds the keys down through frames that add up to exactly d, and releases
// them in one more. Owner only.
func (a *App) Hold(d time.Duration, keys ...input.Key) {
	a.tb.Helper()
	a.withKeys(keys, func() { a.Advance(d) })
}

func (a *App) withKeys(keys []input.Key, meanwhile func()) {
	for _, key := range keys {
		a.Input.KeyDown(key)
	}
	meanwhile()
	for _, key := range keys {
		a.Input.KeyUp(key)
	}
	a.Frames(1)
}

// Type types or pastes text, in one frame. It presses no key. Owner only.
func (a *App) Type(text string) {
	a.tb.Helper()
	a.mustFeed(a.Input.Type(text))
	a.Frames(1)
}

// Tap presses the mouse's left button at a logical position for one frame, and
// releases it in a second. Owner only.
func (a *App) Tap(x, y float64) {
	a.tb.Helper()
	a.Drag(x, y, x, y, 0)
}

// Drag presses the mouse's left button at a logical position in one frame, moves
// it in a straight line through frames that add up to exactly d, and releases it
// in one more, at that speed. A quick one is a swipe, and a slow one that goes nowhere
// is a long press. Owner only.
func (a *App) Drag(fromX, fromY, toX, toY float64, d time.Duration) {
	a.tb.Helper()
	if d < 0 {
		a.tb.Fatalf("tactustest: Drag over %v; time cannot run backwards, so pass 0 or more", d)
	}
	// The moves are stamped, so that the velocity is exact whatever the app's clock is.
	start := a.Time.Uptime() + 1
	at := func(share float64, after time.Duration) (c input.Contact) {
		c.Time = start + after
		c.X, c.Y = a.Input.Viewport().ToWindow(fromX*(1-share)+toX*share, fromY*(1-share)+toY*share)
		return c
	}
	a.mustFeed(a.Input.PointerDown(at(0, 0), input.Primary))
	a.Frames(1)
	for left := d; left > 0 && !a.hasQuit(); {
		delta := a.nextInterval()
		if delta > left-time.Microsecond {
			delta = left
		}
		left -= delta
		a.mustFeed(a.Input.PointerMove(at(1-float64(left)/float64(d), d-left)))
		a.Frame(delta)
	}
	a.mustFeed(a.Input.PointerUp(at(1, d), input.Primary))
	a.Frames(1)
}

// Pinch puts two fingers down around a logical position in one frame, takes them
// from one distance apart to another in a second, and lifts them in a third.
// Owner only.
func (a *App) Pinch(x, y, fromDistance, toDistance float64) {
	a.tb.Helper()
	frame := func(distance float64, feed func(input.Contact) error) {
		a.tb.Helper()
		for i, offset := range [...]float64{-distance / 2, distance / 2} {
			finger := input.Contact{ID: i + 1, Device: input.Touch}
			finger.X, finger.Y = a.Input.Viewport().ToWindow(x+offset, y)
			a.mustFeed(feed(finger))
		}
		a.Frames(1)
	}
	frame(fromDistance, func(c input.Contact) error { return a.Input.PointerDown(c, input.Primary) })
	frame(toDistance, a.Input.PointerMove)
	frame(toDistance, func(c input.Contact) error { return a.Input.PointerUp(c, input.Primary) })
}

func (a *App) mustFeed(err error) {
	a.tb.Helper()
	if err != nil {
		a.tb.Fatalf("%v", err)
	}
}
