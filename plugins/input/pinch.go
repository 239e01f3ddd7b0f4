package input

import "math"

// pinch follows the two oldest fingers that are down.
type pinch struct {
	start, last spread
	count       int // the gestures so far
}

// spread is where two fingers are, in the window.
type spread struct {
	centre   Vector
	distance float64
}

func spreadOf(a, b *contact) spread {
	sum := a.window.plus(b.window)
	// At least a pixel, so that the scale is finite and never 0.
	return spread{Vector{sum.X / 2, sum.Y / 2}, max(a.window.minus(b.window).length(), 1)}
}

// followPinch runs after a frame's events, and around presses and releases, not
// after each move. A host reports fingers one at a time, so the distance between
// two that move together would seem to change.
func (in *Input) followPinch() {
	a, b := in.pointers.twoFingers()
	if b == nil || in.old.hasNoPinch() {
		return
	}
	p, now := &in.pointers.pinch, spreadOf(a, b)
	if !a.press.paired || !b.press.paired {
		a.press.paired, b.press.paired = true, true
		*p = pinch{start: now, last: now}
	}
	// Two thumbs that rest or tap are no pinch.
	if now == p.last || p.count == 0 && math.Abs(now.distance-p.start.distance) < in.cfg.DragDistance {
		return
	}
	p.count++
	g := Gesture{
		Kind: Pinch, ID: a.ID, Delta: in.viewport.scaled(now.centre.minus(p.last.centre)),
		Duration: min(a.press.age, b.press.age), Scale: now.distance / p.start.distance, Count: p.count,
	}
	g.X, g.Y = in.viewport.ToLogical(now.centre.X, now.centre.Y)
	g.StartX, g.StartY = in.viewport.ToLogical(p.start.centre.X, p.start.centre.Y)
	in.frame.gestures = appendBounded(in, in.frame.gestures, g)
	p.last, a.press.spent, b.press.spent = now, true, true
}

func (ps *pointers) twoFingers() (a, b *contact) {
	for i := range ps.contacts {
		switch c := &ps.contacts[i]; {
		case c.Device != Touch || !c.press.active:
		case a == nil:
			a = c
		default:
			return a, c
		}
	}
	return nil, nil
}
