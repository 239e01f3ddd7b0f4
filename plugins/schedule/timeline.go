package schedule

import (
	"math"
	"time"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/words"
)

// Timeline is a kind of time that work can wait for.
type Timeline int

const (
	// Game is the frames' Elapsed. It is scaled and clamped, and stands in a pause.
	// It is the default.
	Game Timeline = iota
	// Real is the loop's Uptime: unscaled, and going on in a pause. Under Step it
	// is the stepped time.
	Real
	// Frames is the frame number. AtFrame, AfterFrames and EveryFrames use it.
	Frames
	// Wall is the clock plugin's FrameTime, which also counts a suspend. At and
	// Cron use it.
	Wall
)

// visible is the real time that the user could see, which RealTime scopes follow.
// Users know it as Real.
const visible Timeline = seam.VisibleTimeline

// Manual is time that moves only by [Local.Advance]. Only a [Local] can follow it.
const Manual Timeline = -1

func (t Timeline) String() string {
	if t == Manual {
		return "manual"
	}
	return words.Enum("Timeline", t, "game", "real", "frames", "wall")
}

// Option is an option of the functions that schedule work. Where two disagree,
// the later one wins.
type Option struct {
	name        string
	timeline    Timeline
	hasTimeline bool
	ofCadence   func(*cycle) error
}

// Named names work in errors and in [Scheduler.List]. Without it, the
// function's own name serves. Safe from any goroutine.
func Named(name string) Option { return Option{name: name} }

// On says which timeline a call's durations and rates are on: [Game], [Real] or
// [Wall]. It panics for any other, and a call that has no duration ignores it.
// Safe from any goroutine.
func On(timeline Timeline) Option {
	if timeline != Game && timeline != Real && timeline != Wall {
		panic("tactus: On(" + timeline.String() + "); durations are on Game, Real or Wall, and AfterFrames and EveryFrames count frames")
	}
	return Option{timeline: timeline, hasTimeline: true}
}

// choices is what the options of one call come to.
type choices struct {
	name        string
	timeline    Timeline
	hasTimeline bool
}

func merge(options []Option) (all choices) {
	for i := range options {
		if o := &options[i]; o.hasTimeline {
			all.timeline, all.hasTimeline = o.timeline, true
		} else if o.name != "" {
			all.name = o.name
		}
	}
	return all
}

// A point on a timeline is an int64: a frame number, or else nanoseconds.
const never = math.MaxInt64

// later returns the point that is span after at, and stops at never. A negative
// span counts as 0.
func later(at, span int64) int64 {
	if sum := at + max(span, 0); sum >= at {
		return sum
	}
	return never
}

// until returns the time from now to due, or 0 if due has passed.
func until(due, now int64) time.Duration {
	if due <= now {
		return 0
	}
	return time.Duration(min(uint64(due-now), never))
}

// now returns where a source stands.
func (s *Scheduler) now(src *source) int64 {
	switch src.on {
	case Game:
		return int64(s.hooks.Now().Game)
	case Real:
		return int64(s.hooks.Now().Real)
	case visible:
		return int64(s.hooks.Now().Visible)
	case Frames:
		return int64(s.loop.Frame().Number)
	case Wall:
		return s.wallPoint(s.clock.FrameTime().Add(s.old.wallAhead(s)))
	default:
		return src.now
	}
}

func (s *Scheduler) nowOn(on Timeline) int64 { return s.now(&s.timetable.sources[on]) }

// wallPoint counts from the first reading, because a point spans only 292 years
// and a test's clock can stand anywhere.
func (s *Scheduler) wallPoint(t time.Time) int64 {
	if !s.hasWallOrigin {
		s.wallOrigin, s.hasWallOrigin = s.clock.FrameTime(), true
	}
	return int64(t.Sub(s.wallOrigin))
}
