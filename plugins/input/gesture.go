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
	Swipe                        // released far away and soon, or with a flick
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
	// sum is the whole way. For a Swipe it is the whole way, which a flick
	// at its end need not follow.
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
	// within 300 ms and TapDistance of the last, or three times that distance for a
	// finger. For a Pinch it is 1 at the start, and rises with each movement.
	Count int
}

// gesture is a Gesture and the layers that get it.
type gesture struct {
	Gesture
	audience
}

// audience is a range of layers, by depth.
type audience struct{ lowest, highest uint64 }

func (a audience) reaches(l *Layer) bool { return a.lowest <= l.depth && l.depth <= a.highest }

// audienceNow returns the open layers that no modal one covers.
func (in *Input) audienceNow() audience {
	b := &in.bindings
	if in.old.gesturesIgnoreLayers() {
		return audience{highest: math.MaxUint64}
	}
	return audience{b.floor(), b.layers[len(b.layers)-1].depth}
}

// audienceOf returns the layers that have had a press since it began. The end of a drag
// goes to all that had its start.
func (in *Input) audienceOf(p *press, kind GestureKind) audience {
	if kind == DragEnd {
		return p.dragAudience
	}
	return audience{max(p.audience.lowest, in.audienceNow().lowest), p.audience.highest}
}

const (
	// multiTapTime is the longest gap between the taps of a double tap.
	multiTapTime = 300 * time.Millisecond
	// fingerRoom is how many times farther apart a finger's taps may be than a mouse's.
	fingerRoom = 3
)

// lastTap is what the next tap's count depends on.
type lastTap struct {
	count  int
	window Vector
	uptime time.Duration
}

// press follows a contact from the press of its primary button.
type press struct {
	active                 bool
	start                  Vector // in the window
	startX, startY         float64
	age                    time.Duration
	startTime              time.Duration // the timestamp of the press
	travelled              float64       // the length of its path, in the window
	audience, dragAudience audience
	strayed                bool // too far for a tap or long press
	spent                  bool // it made a long press or a pinch, so its release is no tap or swipe
	paired                 bool // with another finger, in pointers.pinch
}

func (in *Input) beginPress(p *contact, at time.Duration) {
	p.press = press{active: true, start: p.window, startX: p.X, startY: p.Y, startTime: at, audience: in.audienceNow()}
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
		p.Dragging, p.press.dragAudience = true, in.audienceOf(&p.press, DragStart)
		in.emit(p, Gesture{Kind: DragStart, Delta: in.viewport.scaled(way)})
	}
}

func (in *Input) endPress(p *contact, at time.Duration) {
	if p.Dragging {
		in.emit(p, Gesture{Kind: DragEnd})
	}
	switch way := p.window.minus(p.press.start); {
	case p.press.spent:
	case !p.press.strayed:
		in.emit(p, Gesture{Kind: Tap, Count: in.countTap(p)})
	case way.length() >= in.cfg.SwipeDistance && p.press.age <= in.cfg.SwipeTime:
		in.emit(p, Gesture{Kind: Swipe, Delta: in.viewport.scaled(way), Direction: directionOf(way)})
	case in.endsInFlick(p, at):
		in.emit(p, Gesture{Kind: Swipe, Delta: in.viewport.scaled(way), Direction: directionOf(p.Velocity)})
	}
	p.Dragging, p.press = false, press{}
}

// endsInFlick reports whether a drag is let go at twice the speed of the slowest swipe,
// and half again as fast as it went on average. A steady drag is no flick.
func (in *Input) endsInFlick(p *contact, at time.Duration) bool {
	speed, way := p.track.velocity(at).length(), p.press.travelled
	return way >= in.cfg.SwipeDistance &&
		speed*seconds(in.cfg.SwipeTime) > 2*in.cfg.SwipeDistance && speed*seconds(at-p.press.startTime) > 1.5*way
}

func (in *Input) countTap(p *contact) int {
	last, window, room := &in.pointers.lastTap, p.window, in.cfg.TapDistance
	if p.Device == Touch && !in.old.fingersTapLikeMice() {
		room *= fingerRoom
	}
	if in.uptime-last.uptime > multiTapTime || window.minus(last.window).length() > room {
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
	gestures, to := in.frame.gestures, in.audienceOf(&p.press, g.Kind)
	// One Drag a frame is enough, and leaves room for the DragEnd after a flood.
	for i := len(gestures) - 1; g.Kind == Drag && i >= 0; i-- {
		if last := &gestures[i]; last.ID == g.ID {
			if last.Kind != Drag {
				break
			}
			g.Delta = last.Delta.plus(g.Delta)
			*last = gesture{g, to}
			return
		}
	}
	in.frame.gestures = appendBounded(in, gestures, gesture{g, to})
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
