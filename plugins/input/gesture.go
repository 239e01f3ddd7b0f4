package input

import (
	"math"
	"time"

	"github.com/tactus/tactus/internal/words"
)

// GestureKind is what a contact did with its primary button, or two fingers did
// together.
type GestureKind int

// The gestures. They are told apart by the thresholds in [Config], and one
// contact can make several: a swipe is a drag too.
const (
	Tap       GestureKind = iota // released near where it was pressed
	LongPress                    // rested there; its release is no tap
	DragStart                    // moved away
	Drag                         // moved on
	DragEnd                      // released after a DragStart
	Swipe                        // released far away, and soon
	Pinch                        // two fingers moved apart or together; neither is then a tap, long press or swipe
)

func (k GestureKind) String() string {
	return words.Enum("GestureKind", k, "tap", "long-press", "drag-start", "drag", "drag-end", "swipe", "pinch")
}

// Direction is the main way that a swipe went.
type Direction int

// The directions. Gestures other than a swipe have NoDirection.
const (
	NoDirection Direction = iota
	Left
	Right
	Up
	Down
)

func (d Direction) String() string {
	return words.Enum("Direction", d, "none", "left", "right", "up", "down")
}

// Gesture is one gesture, in logical coordinates. The positions of a Pinch are
// those of the centre between its fingers.
type Gesture struct {
	Kind           GestureKind
	ID             int // of the contact
	X, Y           float64
	StartX, StartY float64 // where it was pressed
	// Delta is the movement that a DragStart, Drag or Pinch adds, so that their
	// sum is the whole way. For a Swipe it is the whole way.
	Delta Vector
	// Velocity is the contact's over the last 100 ms, in logical units a second. It
	// is zero for a contact that has rested so long, and for a Pinch.
	Velocity  Vector
	Direction Direction
	Duration  time.Duration // since the frame of the press
	// Scale is how far apart a Pinch's fingers are, over how far they were when
	// the second came down.
	Scale float64
	// Count is 1 for a single Tap, 2 for a double tap, and so on: each tap must be
	// within 300 ms and TapDistance of the last. For a Pinch it is 1 at the start,
	// and rises with each movement.
	Count int
}

// multiTapTime is the longest gap between the taps of a double tap.
const multiTapTime = 300 * time.Millisecond

// lastTap is what the next tap's count depends on.
type lastTap struct {
	count  int
	window Vector
	uptime time.Duration
}

// press follows a contact from the press of its primary button.
type press struct {
	active         bool
	start          Vector // in the window
	startX, startY float64
	age            time.Duration
	strayed        bool // too far for a tap or long press
	spent          bool // it made a long press or a pinch, so its release is no tap or swipe
	paired         bool // with another finger, in pointers.pinch
}

func (p *contact) beginPress() {
	p.press = press{active: true, start: p.window, startX: p.X, startY: p.Y}
}

func (in *Input) follow(p *contact, moved Vector) {
	if !p.press.active || moved == (Vector{}) {
		return
	}
	way := p.window.minus(p.press.start)
	distance := way.length()
	if distance > in.cfg.TapDistance {
		p.press.strayed = true
	}
	if p.Dragging {
		in.emit(p, Gesture{Kind: Drag, Delta: moved})
	} else if distance >= in.cfg.DragDistance {
		p.Dragging = true
		in.emit(p, Gesture{Kind: DragStart, Delta: in.viewport.scaled(way)})
	}
}

func (in *Input) endPress(p *contact) {
	if p.Dragging {
		in.emit(p, Gesture{Kind: DragEnd})
	}
	switch way := p.window.minus(p.press.start); {
	case p.press.spent:
	case !p.press.strayed:
		in.emit(p, Gesture{Kind: Tap, Count: in.countTap(p.window)})
	case way.length() >= in.cfg.SwipeDistance && p.press.age <= in.cfg.SwipeTime:
		in.emit(p, Gesture{Kind: Swipe, Delta: in.viewport.scaled(way), Direction: directionOf(way)})
	}
	p.Dragging, p.press = false, press{}
}

func (in *Input) countTap(window Vector) int {
	last := &in.pointers.lastTap
	if in.uptime-last.uptime > multiTapTime || window.minus(last.window).length() > in.cfg.TapDistance {
		last.count = 0
	}
	*last = lastTap{count: last.count + 1, window: window, uptime: in.uptime}
	return last.count
}

// findLongPresses runs after a frame's events, so that a stall between a press
// and its release does not turn a tap into a long press.
func (in *Input) findLongPresses() {
	for i := range in.pointers.contacts {
		switch p := &in.pointers.contacts[i]; {
		case !p.press.active || p.press.strayed || p.press.spent:
		case p.press.age >= in.cfg.LongPress:
			p.press.spent = true
			in.emit(p, Gesture{Kind: LongPress})
		default:
			in.loop.RequestFrame() // a resting finger sends nothing to wake the loop
		}
	}
}

func (in *Input) emit(p *contact, g Gesture) {
	g.ID, g.X, g.Y, g.Velocity = p.ID, p.X, p.Y, p.Velocity
	g.StartX, g.StartY, g.Duration = p.press.startX, p.press.startY, p.press.age
	gestures := in.frame.gestures
	// One Drag a frame is enough, and leaves room for the DragEnd after a flood.
	for i := len(gestures) - 1; g.Kind == Drag && i >= 0; i-- {
		if last := &gestures[i]; last.ID == g.ID {
			if last.Kind != Drag {
				break
			}
			g.Delta = last.Delta.plus(g.Delta)
			*last = g
			return
		}
	}
	in.frame.gestures = appendBounded(in, gestures, g)
}

func directionOf(v Vector) Direction {
	switch sideways := math.Abs(v.X) >= math.Abs(v.Y); {
	case sideways && v.X < 0:
		return Left
	case sideways:
		return Right
	case v.Y < 0:
		return Up
	default:
		return Down
	}
}
