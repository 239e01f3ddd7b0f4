package seam

import "time"

// Profiler is the hooks of a profile.Profiler, for the inspector. All are safe from
// any goroutine, and hold the loop up only to copy what they return.
type Profiler struct {
	// Frames returns the kept frames with a number above after, oldest first, but
	// no more than the latest most.
	Frames func(after uint64, most int) []KeptFrame
	// Slices returns what ran in and before a frame, or false if it is not kept.
	Slices func(number uint64) ([]Slice, bool)
	// Running returns the name of the innermost open zone, or "".
	Running func() string
}

// KeptFrame is a recorded frame. Its times are on the loop's MeasureClock.
type KeptFrame struct {
	Number                    uint64
	Start, Work, Budget, Late time.Duration
	// Culprit is empty unless the frame is slow. Verdict then says why, in a sentence.
	Culprit, Verdict string
	CameLate         bool // it is slow for that reason, and not for its work
}

// Slice is a stretch of time with a name. A slice comes before those within it.
type Slice struct {
	Name, Kind            string
	Start, Duration, Self time.Duration
	Depth                 int
	Track                 Track
	Steps                 int // of a stepper's batch
}

// Track says where a slice ran.
type Track int

// The tracks. A trace knows them as the threads of these numbers.
const (
	LoopTrack Track = 1 + iota
	WorkerTrack
	CollectorTrack
)
