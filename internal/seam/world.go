package seam

import "time"

// World is the hooks of a fixedstep.World. S is fixedstep.Stepper.
type World[S any] struct {
	// AddCounter is Add for a stepper that only counts steps, which its plugin then runs
	// on the owner. It does not hold the loop awake.
	AddCounter func(S) (Counter, error)
	// WatchWorker has watch told, on the owner, of each batch that the worker has run.
	// nil ends that. Owner only.
	WatchWorker func(watch func(stepper string, start, duration time.Duration, steps int))
}

// Counter is a stepper that only counts steps. It is for the owner.
type Counter interface {
	// Begin and End go around the steps of a frame, which World.Measure then takes for the batch.
	Begin() (start time.Duration)
	End(start time.Duration)
	Remove()
}
