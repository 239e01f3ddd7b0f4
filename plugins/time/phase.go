package timeplugin

import "github.com/tactus/tactus/internal/words"

// Phase is one of the six parts of a frame.
type Phase int

// The phases, in the order in which they run.
const (
	Input   Phase = iota // take in events, run timers
	Animate              // move the world on
	Layout               // work out sizes and positions
	Sync                 // copy state to what shows it
	Signals              // tell observers what changed
	Render               // draw
)

const phaseCount = 6

func (p Phase) String() string {
	return words.Enum("Phase", p, "input", "animate", "layout", "sync", "signals", "render")
}

// Phase returns the phase that is running. Posted functions count as part of
// Input. Between [Driver.Update] and [Driver.Render] no frame is running. Owner only.
func (l *Loop) Phase() (phase Phase, inFrame bool) { return l.frames.phase() }
