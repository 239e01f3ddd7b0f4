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
	start              time.Duration
	work, budget, late time.Duration
	posts              time.Duration
	phases             [phaseCount]time.Duration
	culprit            culprit // of a slow frame

	firstSpan uint64 // its place among all the spans ever recorded
	spanCount int
}

func (f *frame) isSlow() bool { return f.work > f.budget }

// source is what a span measures.
type source int

const (
	frameCallback source = iota
	inlineStepper        // within the callback that follows it among the spans
	workerStepper        // on the world's goroutine, and so no part of a frame
)

// span is one run of a callback, or one batch of a stepper.
type span struct {
	name            string
	start, duration time.Duration
	source          source
	phase           timeplugin.Phase
	steps           int
}

func (s span) end() time.Duration { return s.start + s.duration }

// ring keeps the latest values. Unlike a slice, it never copies as it fills.
type ring[T any] struct {
	slots []T
	next  int
	total uint64 // values ever added
}

func (r *ring[T]) add(v *T) {
	r.slots[r.next] = *v
	if r.next++; r.next == len(r.slots) {
		r.next = 0
	}
	r.total++
}

// appendTo appends the values, oldest first.
func (r *ring[T]) appendTo(values []T) []T {
	if r.total >= uint64(len(r.slots)) {
		values = append(values, r.slots[r.next:]...)
	}
	return append(values, r.slots[:r.next]...)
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
	h.frames.add(f)
	for i := range spans {
		h.spans.add(&spans[i])
	}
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
	r.frames, r.spans = h.frames.appendTo(r.frames), h.spans.appendTo(r.spans)
	r.firstSpan = h.spans.total - uint64(len(r.spans))
	return r
}

// spansOf returns all of a frame's spans, or none if some were overwritten.
func (r recording) spansOf(f *frame) []span {
	if f.firstSpan < r.firstSpan {
		return nil
	}
	return r.spans[f.firstSpan-r.firstSpan:][:f.spanCount]
}
