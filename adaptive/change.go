package adaptive

import (
	"fmt"
	"time"
)

// Reason is why a rate or a render scale changed.
type Reason int

// The reasons for a change. Each prints as its lower-case word.
const (
	ReasonNone     Reason = iota // nothing has changed yet
	ReasonMissed                 // too many frames were late
	ReasonHeadroom               // work has been light for long enough
	ReasonThermal                // the device is hot
	ReasonDisplay                // the display's rate was learned, or changed
	ReasonForced                 // a rate was forced, or given back
	ReasonLimit                  // a limit was placed or lifted
)

func (r Reason) String() string {
	if r < ReasonNone || r > ReasonLimit {
		return fmt.Sprintf("Reason(%d)", int(r))
	}
	return [...]string{"none", "missed", "headroom", "thermal", "display", "forced", "limit"}[r]
}

// Sample is the interval between two frames, and the work of the first.
type Sample struct {
	At       time.Duration // when the interval ended
	Interval time.Duration
	Work     time.Duration // the frame's own work, without Excused
	Excused  time.Duration // time spent by tools, which must not cost a rung
	VSync    bool          // ticks come on display refreshes
	GPU      time.Duration // of this frame or a recent one; 0 if not known
}

// Decision says that the governor moved, and on what evidence. Read the new
// rate and scale from the [Governor].
type Decision struct {
	Reason Reason
	Counts Counts
}
