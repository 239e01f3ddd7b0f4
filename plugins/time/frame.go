package timeplugin

import "time"

// Frame is what a callback knows about the frame it runs in.
type Frame struct {
	// Number counts frames from 1.
	Number uint64
	// Delta is the game time that this frame covers: the real gap, clamped,
	// then scaled.
	Delta time.Duration
	// RealDelta is the gap since the last frame, neither clamped nor scaled.
	// After a pause or a sleep it is one interval.
	RealDelta time.Duration
	// Elapsed is game time: the sum of all Deltas, this one included, and of the
	// sleeps in which a game timer waited.
	Elapsed time.Duration
	// Uptime is the host's time since the first frame, pauses and sleep
	// included. Under Step it is the stepped time.
	Uptime time.Duration
	// Scale is the time scale in force.
	Scale float64
	// Idle is set when nothing has woken the loop for Config.IdleAfter.
	Idle bool
}

// Frame returns the frame that is running, or else the last one. Owner only.
func (l *Loop) Frame() Frame { return l.frames.current }

// Snapshot is [Loop.Frame] behind a lock. Safe from any goroutine.
func (l *Loop) Snapshot() Frame { return l.frames.snapshot() }
