package input

import (
	"math"
	"time"
)

// landingGap is how soon a second finger follows the first if they land together.
const landingGap = 100 * time.Millisecond

// pinch follows the two oldest fingers that are down.
type pinch struct {
	start, last spread
	count       int       // the gestures so far
	together    bool      // the fingers landed together
	origins     [2]Vector // where they were when the second landed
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
		*p = pinch{start: now, last: now, origins: [2]Vector{a.window, b.window}}
		p.together = (a.press.age-b.press.age).Abs() <= landingGap && !a.Dragging && !b.Dragging
	}
	if now == p.last || p.count == 0 && !in.beginsPinch(a, b, now) {
		return
	}
	p.count++
	g := Gesture{
		Kind: Pinch, ID: a.ID, Delta: in.viewport.scaled(now.centre.minus(p.last.centre)),
		Duration: min(a.press.age, b.press.age), Scale: now.distance / p.start.distance, Count: p.count,
	}
	g.X, g.Y = in.viewport.ToLogical(now.centre.X, now.centre.Y)
	g.StartX, g.StartY = in.viewport.ToLogical(p.start.centre.X, p.start.centre.Y)
	in.frame.gestures = appendBounded(in, in.frame.gestures, gesture{g, in.audienceOf(&a.press, Pinch)})
	p.last, a.press.spent, b.press.spent = now, true, true
}

// beginsPinch tells a pinch from a thumb that rests or taps while the other one drags.
func (in *Input) beginsPinch(a, b *contact, now spread) bool {
	p := &in.pointers.pinch
	moved := min(a.window.minus(p.origins[0]).length(), b.window.minus(p.origins[1]).length())
	return math.Abs(now.distance-p.start.distance) >= in.cfg.DragDistance &&
		(p.together || moved > in.cfg.TapDistance || in.old.anyTwoFingersPinch())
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
