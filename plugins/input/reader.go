package input

import (
	"slices"
	"unicode/utf8"

	"github.com/tactus/tactus/internal/seam"
)

// Reader reads input at a pace of its own, as a fixed step must. Its [View]
// covers all that happened between its last two calls of Advance. It needs no
// closing.
type Reader struct {
	View
	stepDoor

	span span
	seen totals
}

// NewReader returns a reader that starts from now. Owner only.
func (v View) NewReader() *Reader {
	v.in.history.wanted = true
	r := &Reader{seen: v.in.history.total}
	r.View = View{in: v.in, span: &r.span}
	*seam.Of(r) = &stepper{reader: r, in: v.in}
	r.span.cursors = cursorsAt(v.in.bindings.actions)
	return r
}

// Advance takes in all that happened since its last call, so each edge, movement
// and character is seen exactly once. Of samples, gestures, keystrokes and pad
// events, it takes in the last 1,024. While the time scale is 0, input waits 250 ms for
// it at most, except for the release of what it last saw held. Owner only.
func (r *Reader) Advance() {
	h, s := &r.in.history, &r.span
	for i, a := range r.in.bindings.actions {
		if i == len(s.cursors) {
			s.cursors = append(s.cursors, cursor{})
		}
		s.cursors[i].advance(a)
	}
	if floor := r.in.expiry.floor; r.seen.frames < floor.frames {
		floor.padEvents = r.seen.padEvents // a pad that came or went is still news
		r.seen = floor
	}
	s.wheel, s.movement = h.total.wheel.minus(r.seen.wheel), h.total.movement.minus(r.seen.movement)
	s.samples = append(s.samples[:0], latest(h.samples, h.total.samples-r.seen.samples, maxSamples)...)
	s.gestures = append(s.gestures[:0], latest(h.gestures, h.total.gestures-r.seen.gestures, maxSamples)...)
	s.keystrokes = append(s.keystrokes[:0], latest(h.keystrokes, h.total.keystrokes-r.seen.keystrokes, maxSamples)...)
	s.padEvents = append(s.padEvents[:0], latest(h.padEvents, h.total.padEvents-r.seen.padEvents, maxSamples)...)
	text := latest(h.text, h.total.text-r.seen.text, MaxText)
	for len(text) > 0 && !utf8.RuneStart(text[0]) {
		text = text[1:]
	}
	s.text, r.seen = string(text), h.total
}

// span is what happened over a stretch of time.
type span struct {
	cursors         []cursor // a reader's, by the action's index; a frame's edges are in the actions
	wheel, movement Vector
	samples         []Sample
	gestures        []gesture
	keystrokes      []Keystroke
	padEvents       []Event
	text            string
}

// cursor is how far a reader has read an action's edges.
type cursor struct {
	action       *Action
	edges, total edges
	held         bool
	players      []cursor
}

// cursorsAt returns cursors that have read all of the actions' edges so far.
func cursorsAt(actions []*Action) (cursors []cursor) {
	for _, a := range actions {
		cursors = append(cursors, cursor{action: a, total: a.total, held: a.held, players: cursorsAt(a.players)})
	}
	return cursors
}

// cursorOf returns the zero cursor for an action that was bound since the last Advance.
func (s *span) cursorOf(a *Action) cursor {
	cursors, i := s.cursors, a.index
	if a.whole != nil {
		cursors, i = s.cursorOf(a.whole).players, a.player
	}
	if i < len(cursors) && cursors[i].action == a {
		return cursors[i]
	}
	return cursor{}
}

func (c *cursor) advance(a *Action) {
	if c.action != a {
		*c = cursor{action: a}
	}
	from := edges{max(c.total.presses, a.expired.presses), max(c.total.releases, a.expired.releases)}
	c.edges = edges{a.total.presses - from.presses, a.total.releases - from.releases}
	if c.held && from.releases > c.total.releases && (!a.held || c.edges.presses > 0) {
		c.edges.releases++ // it has expired, but it ends a press that the reader saw
	}
	c.total, c.held = a.total, a.held
	for i, part := range a.players {
		if i == len(c.players) {
			c.players = append(c.players, cursor{})
		}
		c.players[i].advance(part)
	}
}

// totals are running sums. A reader subtracts those that it last saw, so the plugin
// keeps no list of readers.
type totals struct {
	wheel, movement                                Vector
	frames                                         uint64
	samples, gestures, keystrokes, padEvents, text uint64
}

// history is the past frames, for readers.
type history struct {
	wanted     bool // there is a reader; until then the lists stay empty
	total      totals
	samples    []Sample
	gestures   []gesture
	keystrokes []Keystroke
	padEvents  []Event
	text       []byte
}

func (h *history) add(frame *span) {
	h.total.frames++
	h.total.wheel = h.total.wheel.plus(frame.wheel)
	h.total.movement = h.total.movement.plus(frame.movement)
	if !h.wanted {
		return
	}
	remember(&h.samples, &h.total.samples, frame.samples)
	remember(&h.gestures, &h.total.gestures, frame.gestures)
	remember(&h.keystrokes, &h.total.keystrokes, frame.keystrokes)
	remember(&h.padEvents, &h.total.padEvents, frame.padEvents)
	if len(h.text) > 2*MaxText {
		h.text = slices.Delete(h.text, 0, len(h.text)-MaxText)
	}
	h.text, h.total.text = append(h.text, frame.text...), h.total.text+uint64(len(frame.text))
}

// remember appends to a list that holds at least the last maxSamples values. It
// has its full size from the first value on, so it allocates once.
func remember[T any](past *[]T, total *uint64, more []T) {
	if len(more) == 0 {
		return
	}
	if *past == nil {
		*past = make([]T, 0, 2*maxSamples)
	}
	if len(*past)+len(more) > cap(*past) {
		*past = slices.Delete(*past, 0, len(*past)-maxSamples)
	}
	*past, *total = append(*past, more...), *total+uint64(len(more))
}

// latest returns the last n values, but no more than most.
func latest[T any](list []T, n, most uint64) []T { return list[len(list)-int(min(n, most)):] }
