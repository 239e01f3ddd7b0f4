package profile

import (
	"sync"
	"time"

	timeplugin "github.com/tactus/tactus/plugins/time"
)

const phaseCount = len(timeplugin.Measurement{}.Phases)

// frame is one recorded frame. Its times are on the loop's MeasureClock.
type frame struct {
	number             uint64
	start, end         time.Duration
	work, budget, late time.Duration
	posts              time.Duration
	phases             [phaseCount]time.Duration
	starts             [phaseCount]time.Duration // 0 where it is not known
	culprit            culprit

	firstSpan uint64 // its place among all the spans ever recorded
	spanCount int
}

// span is one run of named code.
type span struct {
	name                  *name
	start, duration, self time.Duration
	steps                 int32 // of a stepper's batch
	depth                 int16 // counts the zones around it, its phase among them
}

func (s *span) end() time.Duration { return s.start + s.duration }

// ring keeps the latest values. Unlike a slice, it never copies as it fills.
type ring[T any] struct {
	slots []T
	next  int
	total uint64 // values ever added
}

func (r *ring[T]) add(values ...T) {
	r.total += uint64(len(values))
	for len(values) > 0 {
		n := copy(r.slots[r.next:], values)
		if values, r.next = values[n:], r.next+n; r.next == len(r.slots) {
			r.next = 0
		}
	}
}

// oldest returns the place of the oldest value among all that were ever added.
func (r *ring[T]) oldest() uint64 { return r.total - min(r.total, uint64(len(r.slots))) }

func (r *ring[T]) at(place uint64) *T { return &r.slots[place%uint64(len(r.slots))] }

// appendTo appends the values from one place up to another, which must both be kept.
func (r *ring[T]) appendTo(values []T, from, to uint64) []T {
	for from < to {
		run := r.slots[from%uint64(len(r.slots)):]
		run = run[:min(uint64(len(run)), to-from)]
		values, from = append(values, run...), from+uint64(len(run))
	}
	return values
}

// history is the part of a Profiler that other goroutines read.
type history struct {
	mu     sync.Mutex
	frames ring[frame]
	spans  ring[span]
}

func (h *history) reserveSpans(n int) {
	if h.spans.slots != nil {
		return
	}
	slots := make([]span, n)
	h.mu.Lock()
	defer h.mu.Unlock()
	h.spans.slots = slots
}

func (h *history) add(f *frame, spans []span) {
	h.mu.Lock()
	defer h.mu.Unlock()
	f.firstSpan, f.spanCount = h.spans.total, len(spans)
	h.frames.add(*f)
	h.spans.add(spans...)
}

// after returns the latest frames with a number above the given one, oldest first.
func (h *history) after(number uint64, most int) []frame {
	h.mu.Lock()
	defer h.mu.Unlock()
	first := h.frames.total
	for first > h.frames.oldest() && h.frames.total-first < uint64(most) && h.frames.at(first-1).number > number {
		first--
	}
	return h.frames.appendTo(nil, first, h.frames.total)
}

// find returns a frame with its spans, and when the frame before it ended.
func (h *history) find(number uint64) (f frame, spans []span, gapStart time.Duration, ok bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	oldest := h.frames.oldest()
	if oldest == h.frames.total || number < h.frames.at(oldest).number || number-h.frames.at(oldest).number >= h.frames.total-oldest {
		return f, nil, 0, false
	}
	place := oldest + number - h.frames.at(oldest).number
	f = *h.frames.at(place)
	if f.firstSpan >= h.spans.oldest() {
		spans = h.spans.appendTo(nil, f.firstSpan, f.firstSpan+uint64(f.spanCount))
	}
	if gapStart = f.start; place > oldest {
		gapStart = h.frames.at(place - 1).end
	}
	return f, spans, gapStart, true
}

// recording is a copy of a history.
type recording struct {
	frames    []frame
	spans     []span
	firstSpan uint64
}

func (h *history) copy() recording {
	h.mu.Lock()
	frames, spans := len(h.frames.slots), len(h.spans.slots)
	h.mu.Unlock()
	// Allocated outside the lock, for which a frame may be waiting.
	r := recording{frames: make([]frame, 0, frames), spans: make([]span, 0, spans)}

	h.mu.Lock()
	defer h.mu.Unlock()
	r.firstSpan = h.spans.oldest()
	r.frames = h.frames.appendTo(r.frames, h.frames.oldest(), h.frames.total)
	r.spans = h.spans.appendTo(r.spans, r.firstSpan, h.spans.total)
	return r
}

// spansOf returns all of a frame's spans, or none if some were overwritten.
func (r recording) spansOf(f *frame) []span {
	if f.firstSpan < r.firstSpan {
		return nil
	}
	return r.spans[f.firstSpan-r.firstSpan:][:f.spanCount]
}
