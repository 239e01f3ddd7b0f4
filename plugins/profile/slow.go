package profile

import (
	"fmt"
	"time"

	"github.com/tactus/tactus/internal/words"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// SlowFrame is a frame whose work went over its budget, or that came late.
type SlowFrame struct {
	Number uint64
	// Work takes in what was charged to tools and budgeted work only where that made the
	// frame overrun its interval.
	Work, Budget time.Duration
	// Cause says what sort of thing is to blame. Unless that is the frame's own work,
	// Late is how long after its due time the frame began.
	Cause Cause
	Late  time.Duration
	// Culprit is the name with most time of its own, where runs of one name add up.
	// While names are not recorded, work in a frame has only that of its phase, such
	// as "render", or "posts". A cause that is no code of the app's gives its own name.
	Culprit string
	// Phase is where the culprit ran, if that was in the frame, and Took is for how long.
	Phase timeplugin.Phase
	Took  time.Duration
}

// Cause is the sort of thing that made a frame slow.
type Cause int

// The causes of a slow frame.
const (
	OwnWork       Cause = iota // code that ran in the frame
	BetweenFrames              // code that ran before it, such as a signal's handler
	Collector                  // Go's garbage collector
	Host                       // the host ticked late, as it does when the GPU is behind
	Machine                    // none of those, so other goroutines, other processes or a CPU limit
)

const collectorName = "collector"

func (c Cause) String() string {
	return words.Enum("Cause", c, "own work", "work between frames", collectorName, "host and GPU", "machine")
}

func (s SlowFrame) String() string {
	switch s.Cause {
	case OwnWork:
		return fmt.Sprintf("frame %d took %v of %v; %q took %v", s.Number, rounded(s.Work), rounded(s.Budget), s.Culprit, rounded(s.Took))
	case BetweenFrames:
		return fmt.Sprintf("frame %d was held up; %q took %v between frames", s.Number, s.Culprit, rounded(s.Took))
	default:
		return fmt.Sprintf("frame %d came %v late, because of the %s", s.Number, rounded(s.Late), s.Culprit)
	}
}

// culprit is what a slow frame is blamed on.
type culprit struct {
	cause Cause
	name  string // empty if the frame is not slow
	phase timeplugin.Phase
	took  time.Duration
	extra time.Duration // charged time that counts as the frame's work
}

func (f *frame) isSlow() bool { return f.culprit.name != "" }

func (f *frame) slowFrame() SlowFrame {
	s := SlowFrame{Number: f.number, Work: f.work + f.culprit.extra, Budget: f.budget, Cause: f.culprit.cause, Culprit: f.culprit.name, Phase: f.culprit.phase, Took: f.culprit.took}
	if s.Cause != OwnWork {
		s.Late = f.late
	}
	return s
}

// judge decides whether frames are slow, and why.
type judge struct {
	collector collector
	// busy is the time that the last frame kept the owner, with its listeners and
	// any work that it was held up by. Its end is where the gap to the next begins.
	busy, lastEnd time.Duration
}

// blame returns the culprit of f, or the zero value if f is not slow.
func (j *judge) blame(f *frame, m *timeplugin.Measurement, spans []span, hosted bool) (c culprit) {
	interval, since := m.Interval, f.start-max(m.Frame.RealDelta, m.Interval)
	if interval == 0 { // a stepped frame has no plan, and comes after all that ran before it
		interval, since = f.budget, 0
	}
	// A frame that overruns makes the next one late, and is blamed only once.
	late := f.late
	if j.busy > interval {
		late -= j.busy
	}
	// On a display that is a little slower than the cap, lateness adds up with no long gap.
	if hosted {
		late = min(late, m.Frame.RealDelta-interval)
	}
	// A missed refresh is a whole interval. Under a cap that does not divide the refresh
	// rate, frames that come as planned are up to half of one late.
	cameLate := late > interval*3/4
	held, between := mostSelfTime(spans, func(s *span) bool { return s.name.place == betweenFrames && s.end() >= since })
	heldUp := between > max(interval, f.budget) || cameLate && between >= late/2

	gapStart := j.lastEnd
	j.busy, j.lastEnd = m.Work+m.Charged, f.end
	switch {
	case heldUp && (f.work <= f.budget || between > f.work):
		j.busy += between
		held.cause = BetweenFrames
		return held
	case f.work > f.budget && (!cameLate || f.work >= late):
		return blameWork(f, spans)
	case !cameLate && j.busy > max(interval, f.budget): // as when budgeted work overruns
		c = blameWork(f, spans)
		c.extra = m.Charged
		return c
	case !cameLate:
		return culprit{}
	}
	c = culprit{cause: Machine, took: late}
	if took := j.collector.took(gapStart, f.start); took >= late/2 {
		c = culprit{cause: Collector, took: took}
	} else if hosted {
		c.cause = Host
	}
	c.name = c.cause.String()
	return c
}

func blameWork(f *frame, spans []span) culprit {
	if worst, total := mostSelfTime(spans, func(s *span) bool { return s.name.place.inFrame() }); total > 0 {
		return worst
	}
	worst := culprit{name: postsName, phase: timeplugin.Input, took: f.posts}
	for i, took := range f.phases {
		if phase := timeplugin.Phase(i); took > worst.took {
			worst = culprit{name: phase.String(), phase: phase, took: took}
		}
	}
	return worst
}

// mostSelfTime returns the name with most time of its own among the spans that count,
// and the time of them all.
func mostSelfTime(spans []span, counts func(*span) bool) (worst culprit, total time.Duration) {
	for i := range spans {
		if s := &spans[i]; counts(s) {
			total += s.self
			if s.name.total += s.self; s.name.total > worst.took {
				worst = culprit{name: s.name.text, phase: s.name.place.phase(), took: s.name.total}
			}
		}
	}
	for i := 0; i < len(spans) && total > 0; i++ {
		spans[i].name.total = 0
	}
	return worst, total
}
