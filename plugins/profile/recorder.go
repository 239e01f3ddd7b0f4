package profile

import (
	"context"
	"runtime/pprof"
	"runtime/trace"
	"sync/atomic"
	"time"

	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

const (
	// maxDepth bounds the open zones. Deeper ones count as part of their parent.
	maxDepth = 256

	noZone    = 0
	frameZone = 1
)

// recorder is the app's seam.Recorder. It collects the spans since the last frame
// ended, and shows them to Go's own tools. Work between frames is rare, so it always
// has its names recorded.
type recorder struct {
	profiler *Profiler
	zones    *seam.Zones
	byName   bool // names are recorded within frames too
	inFrame  bool // a frame has begun and not ended, though its host may be between its halves
	place    place
	lastID   uint64
	open     []openZone
	running  atomic.Pointer[name]

	spans   []span // in the order in which they began
	partial bool   // spans lacks some of them
	starts  [phaseCount]time.Duration
	end     time.Duration
	cache   nameCache

	base    context.Context // with the owner's own labels
	task    *trace.Task     // of the frame, while Go's tracer runs
	taskCtx context.Context
}

type openZone struct {
	id     uint64
	name   *name
	span   int // its index, or -1 if it has none
	inner  time.Duration
	region *trace.Region
}

func (r *recorder) Begin(kind, text string, fn any, at time.Duration) (id uint64) {
	switch {
	case kind == seam.KindFrame:
		r.beginStretch(at)
		return frameZone
	case kind == seam.KindPhase:
		return r.beginPhase(text, at)
	case len(r.open) == maxDepth:
		return noZone
	case text == "":
		text = r.cache.ofFunction(fn)
	}
	if !r.inFrame && len(r.open) == 0 && len(r.spans) >= r.profiler.cfg.MaxSpans/2 {
		r.reset() // the loop rests, and no frame comes to take them
	}
	if len(r.spans) >= r.profiler.cfg.MaxSpans {
		r.partial = true
		return noZone
	}
	n := r.nameOf(identity{kind, text, r.place})
	r.spans = append(r.spans, span{name: n, start: at, depth: int16(len(r.open))})
	return r.push(n, len(r.spans)-1)
}

// nameOf tries the name that the last frame had at this point, which spares a lookup.
func (r *recorder) nameOf(id identity) *name {
	if i := len(r.spans); i < cap(r.spans) {
		if n := r.spans[:i+1][i].name; n != nil && n.place == id.place && n.text == id.text && n.kind == id.kind {
			return n
		}
	}
	return r.cache.find(id)
}

// beginStretch begins a frame, or its second half.
func (r *recorder) beginStretch(at time.Duration) {
	r.closeTo(0, at)
	if !r.inFrame {
		r.inFrame = true
		r.profiler.switchNames()
		if r.byName && trace.IsEnabled() {
			r.taskCtx, r.task = trace.NewTask(r.base, "frame")
		}
	}
	if !r.byName {
		r.zones.Recorder = nil
	}
}

func (r *recorder) beginPhase(text string, at time.Duration) (id uint64) {
	if r.place = placeNamed(text); r.place != inPosts {
		r.starts[r.place] = at
	}
	return r.push(r.cache.find(identity{seam.KindPhase, text, r.place}), -1)
}

func (r *recorder) push(n *name, span int) (id uint64) {
	r.lastID++
	id = frameZone + r.lastID
	r.open = append(r.open, openZone{id: id, name: n, span: span})
	r.announce(n)
	if r.byName && trace.IsEnabled() {
		ctx := r.base
		if r.task != nil {
			ctx = r.taskCtx
		}
		r.open[len(r.open)-1].region = trace.StartRegion(ctx, n.text)
	}
	return id
}

// announce tells other goroutines and CPU profiles what runs from here on.
func (r *recorder) announce(n *name) {
	r.running.Store(n)
	switch {
	case !r.byName:
	case n == nil:
		pprof.SetGoroutineLabels(r.base)
	default:
		if n.labels == nil {
			n.labels = pprof.WithLabels(r.base, pprof.Labels("phase", n.place.String(), "name", n.text))
		}
		pprof.SetGoroutineLabels(n.labels)
	}
}

func (r *recorder) End(id uint64, at time.Duration) {
	if id == frameZone {
		r.closeTo(0, at)
		r.zones.Recorder, r.place, r.end = r, betweenFrames, at
		return
	}
	for i := len(r.open) - 1; i >= 0 && r.open[i].id >= id; i-- {
		if r.open[i].id == id {
			r.closeTo(i, at)
			return
		}
	}
}

// closeTo closes zones until depth of them are open.
func (r *recorder) closeTo(depth int, at time.Duration) {
	if len(r.open) <= depth {
		return
	}
	outermost := r.open[depth].name
	for i := len(r.open) - 1; i >= depth; i-- {
		z := &r.open[i]
		if z.region != nil {
			z.region.End()
		}
		if z.span >= 0 {
			s := &r.spans[z.span]
			s.duration = max(0, at-s.start)
			s.self = max(0, s.duration-z.inner)
			if i > 0 {
				r.open[i-1].inner += s.duration
			}
		}
	}
	r.open = r.open[:depth]
	switch {
	case depth == 0:
		r.announce(nil)
	case outermost.kind != seam.KindCallback: // the next callback, or the phase's end, follows at once
		r.announce(r.open[depth-1].name)
	}
}

func (r *recorder) NoteSteps(id uint64, steps int) {
	for i := len(r.open) - 1; i >= 0 && r.open[i].id >= id; i-- {
		if r.open[i].id == id {
			r.spans[r.open[i].span].steps = int32(steps)
		}
	}
}

func (r *recorder) noteWorkersBatch(stepper string, start, duration time.Duration, steps int) {
	if len(r.spans) < r.profiler.cfg.MaxSpans {
		n := r.nameOf(identity{seam.KindStepper, stepper, onWorker})
		r.spans = append(r.spans, span{name: n, start: start, duration: duration, self: duration, steps: int32(steps)})
	}
}

// EndFrame is called by the loop, before any listener.
func (r *recorder) EndFrame(m *timeplugin.Measurement, hosted bool) {
	r.closeTo(0, r.end) // what a host left open between Update and the end
	if r.task != nil {
		r.task.End()
		r.task, r.taskCtx = nil, nil
	}
	r.inFrame = false
	r.profiler.endFrame(m, hosted)
}

// reset forgets the spans. No zone may be open.
func (r *recorder) reset() {
	r.spans, r.partial, r.starts = r.spans[:0], false, [phaseCount]time.Duration{}
	// Names can come from data, so those of the past must go some time.
	if len(r.cache.names) > r.profiler.cfg.MaxSpans+maxDepth {
		clear(r.cache.names)
		clear(r.spans[:cap(r.spans)])
	}
}
