package input

import "slices"

// Reader reads input at a pace of its own, as a fixed step must. Its [View]
// covers all that happened between its last two calls of Advance. It needs no
// closing.
type Reader struct {
	View

	span span
	seen totals
	// seenEdges is each action's total at the last Advance.
	seenEdges []edges
}

// NewReader returns a reader that starts from now. Owner only.
func (v View) NewReader() *Reader {
	r := new(Reader)
	r.View = View{in: v.in, span: &r.span}
	r.Advance()
	r.Advance()
	return r
}

// Advance takes in all that happened since its last call, so each edge and
// movement is seen exactly once. Of samples and gestures, it takes in the last
// 1,024. Owner only.
func (r *Reader) Advance() {
	actions, h, s := r.in.bindings.actions, &r.in.pointers.history, &r.span
	for len(s.edges) < len(actions) {
		s.edges, r.seenEdges = append(s.edges, edges{}), append(r.seenEdges, edges{})
	}
	for i, a := range actions {
		seen := &r.seenEdges[i]
		s.edges[i] = edges{a.total.presses - seen.presses, a.total.releases - seen.releases}
		*seen = a.total
	}
	s.wheel, s.movement = h.total.wheel.minus(r.seen.wheel), h.total.movement.minus(r.seen.movement)
	s.samples = append(s.samples[:0], latest(h.samples, h.total.samples-r.seen.samples)...)
	s.gestures = append(s.gestures[:0], latest(h.gestures, h.total.gestures-r.seen.gestures)...)
	r.seen = h.total
}

type edges struct{ presses, releases int }

// span is what happened over a stretch of time.
type span struct {
	edges           []edges // by the action's index
	touched         []int   // where a frame's edges are not zero
	wheel, movement Vector
	samples         []Sample
	gestures        []Gesture
}

func (s *span) reset() {
	for _, i := range s.touched {
		s.edges[i] = edges{}
	}
	*s = span{edges: s.edges, touched: s.touched[:0], samples: s.samples[:0], gestures: s.gestures[:0]}
}

func (s *span) count(a *Action, more edges) {
	e := &s.edges[a.index]
	if *e == (edges{}) {
		s.touched = append(s.touched, a.index)
	}
	*e = edges{e.presses + more.presses, e.releases + more.releases}
	a.total = edges{a.total.presses + more.presses, a.total.releases + more.releases}
}

// totals only grow, so a reader is a cursor that the plugin need not know of.
type totals struct {
	wheel, movement   Vector
	samples, gestures uint64
}

// history is the pointer's past frames, for readers.
type history struct {
	total    totals
	samples  []Sample
	gestures []Gesture
}

func (h *history) add(frame *span) {
	h.total.wheel = h.total.wheel.plus(frame.wheel)
	h.total.movement = h.total.movement.plus(frame.movement)
	h.total.samples += uint64(len(frame.samples))
	h.total.gestures += uint64(len(frame.gestures))
	h.samples = remember(h.samples, frame.samples)
	h.gestures = remember(h.gestures, frame.gestures)
}

// remember appends to a list that holds at least the last maxSamples values. It
// has its full size from the first value on, so it allocates once.
func remember[T any](past, more []T) []T {
	if len(more) == 0 {
		return past
	}
	if past == nil {
		past = make([]T, 0, 2*maxSamples)
	}
	if len(past)+len(more) > cap(past) {
		past = slices.Delete(past, 0, len(past)-maxSamples)
	}
	return append(past, more...)
}

func latest[T any](list []T, n uint64) []T { return list[len(list)-int(min(n, maxSamples)):] }
