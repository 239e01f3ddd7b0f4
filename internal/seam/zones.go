package seam

import "time"

// Zones gives an app's user code names and times. Whatever calls user code on the
// owner puts a zone around it:
//
//	zone := zones.Begin("timer", t.name, t.fn)
//	err := guard.Run(t.fn)
//	zone.End()
//
// While nobody records, that is two comparisons. It belongs to the owner.
type Zones struct {
	// Recorder is nil while zones are not recorded.
	Recorder Recorder
	// Now reads the clock that zones are timed on.
	Now func() time.Duration
}

// Recorder keeps the zones of an app.
type Recorder interface {
	// Begin opens a zone within those that are open, and returns its id.
	Begin(kind, name string, fn any, at time.Duration) (id uint64)
	// End closes a zone, and any within it that a panic left open. It ignores a
	// zone that is closed already.
	End(id uint64, at time.Duration)
	// NoteSteps gives the open zone of a stepper its number of steps.
	NoteSteps(id uint64, steps int)
}

// The kinds of zone that tools tell apart. Any other kind is only shown.
const (
	KindFrame    = "frame"    // all of a frame, or each half where a host renders apart
	KindPhase    = "phase"    // a phase, or the posts before them
	KindCallback = "callback" // a frame callback
	KindStepper  = "stepper"
)

// On reports whether zones are recorded, for a loop that has a faster way without them.
func (z *Zones) On() bool { return z.Recorder != nil }

// Begin opens a zone. kind says what sort of code runs, such as "timer". If name
// is empty, the name of the function fn serves, and is looked up only when needed.
func (z *Zones) Begin(kind, name string, fn any) Zone {
	if z.Recorder == nil {
		return Zone{}
	}
	return z.begin(kind, name, fn)
}

func (z *Zones) begin(kind, name string, fn any) Zone {
	return Zone{z, z.Recorder.Begin(kind, name, fn, z.Now())}
}

// Zone is one run of named code. The zero Zone does nothing.
type Zone struct {
	zones *Zones
	id    uint64
}

// End closes the zone, and any within it that a panic left open.
func (z Zone) End() {
	if z.zones != nil {
		z.end()
	}
}

// EndSteps is End for a stepper's batch.
func (z Zone) EndSteps(steps int) {
	if z.zones != nil && z.zones.On() {
		z.zones.Recorder.NoteSteps(z.id, steps)
		z.end()
	}
}

func (z Zone) end() {
	if r := z.zones.Recorder; r != nil {
		r.End(z.id, z.zones.Now())
	}
}
