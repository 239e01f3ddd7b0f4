package replay

import (
	"math"
	"time"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
)

// entry is one closing record and the details before it.
type entry struct {
	kind     kind
	at       stamp
	turn     seam.Turn
	checksum checksum
	atLimit  bool // of an end
	hasHost  bool // carries over from entry to entry

	events   []input.Event
	changes  []change
	messages []message
	calls    []call
	readings []run
	hasFacts bool
	hasDue   bool          // the clock's moment fell due outside a frame
	dueAfter time.Duration // from at.wall to the reading that found it due
}

type change struct {
	pushed bool
	reason lifecycle.Reason
}

type message struct {
	channel, data string
	place         int // how many of the app's own posts ran before it
}

type call struct {
	name, data string // no data where the value could not be recorded
	inTurn     bool
}

// isCoherent reports whether the closing record is one that its details can belong to.
func (e *entry) isCoherent(version int) bool {
	isFrame, isTurn := e.kind == kindFrame, e.kind == kindTurn
	takesEvents, takesChanges, takesMessages := isFrame || e.kind == kindEnd, isTurn, isFrame || isTurn || e.kind == kindEnd
	if version > 1 {
		takesChanges = e.turn.Kind == seam.TurnSignals
		takesEvents, takesMessages = isFrame || takesChanges, isFrame || e.turn.Kind == seam.TurnPosts
	}
	return (len(e.events) == 0 || takesEvents) && (len(e.changes) == 0 || takesChanges) && (len(e.messages) == 0 || takesMessages) &&
		(len(e.calls) == 0 || e.kind != kindStart) && (!e.hasFacts || e.kind == kindStart) && (!e.hasDue || isTurn) &&
		(len(e.readings) == 0 || e.kind == kindReadings)
}

// decode adds a record to the entry.
func (r *reader) decode(k kind, f *fields) {
	e, isVersion1 := r.entry, r.header.Version == 1
	f.require(k <= kindEnd || k <= kindHost && !isVersion1 || r.header.Version >= 3)
	switch k {
	case kindZone:
		r.zone, r.location = zone{name: f.text(), abbreviation: f.text(), offset: int(f.int(math.MaxInt32))}, nil
	case kindEvent:
		e.events = append(e.events, f.event(r.header.Version))
	case kindChange:
		e.changes = append(e.changes, change{pushed: f.flag(), reason: lifecycle.Reason(f.text())})
	case kindMessage:
		m := message{channel: f.text(), data: f.text()}
		if !isVersion1 {
			m.place = int(f.uint(math.MaxInt32 - maxEntryRecords))
		}
		e.messages = append(e.messages, m)
	case kindFact:
		e.hasFacts = true
		if f.require(!r.started); !f.bad {
			r.header.add(f.text(), f.text(), f.text())
		}
	case kindCall:
		e.calls = append(e.calls, call{name: f.text(), data: f.text(), inTurn: f.flag()})
	case kindDue:
		e.hasDue, e.dueAfter = true, time.Duration(f.int(math.MaxInt64))
	case kindHost:
		e.hasHost = f.flag()
	case kindTiming:
		r.timing = f.timing()
	case kindReading:
		reading := seam.Reading{Source: seam.Source(f.uint(uint64(seam.Sources - 1))), Value: f.int(math.MaxInt64), Text: f.text()}
		e.readings = append(e.readings, run{reading, int(f.uint(math.MaxInt32))})
	case kindReadings:
		e.kind = k
	case kindFrame:
		r.close(k, f)
		f.frame(&e.turn, isVersion1)
	case kindTurn:
		if r.close(k, f); isVersion1 {
			e.hasDue = f.flag()
		} else {
			e.turn.Kind, e.turn.Stopping = seam.TurnKind(f.uint(uint64(seam.TurnRender))), f.flag()
		}
	case kindStart:
		r.close(k, f)
	case kindEnd:
		r.close(k, f)
		e.atLimit = r.header.Version >= 3 && len(f.rest) > 0 && f.flag()
	case kindChecksum:
		e.kind = k
		f.checksum(&e.checksum, &r.header)
	default:
		f.require(false)
	}
}

func (r *reader) close(k kind, f *fields) {
	at := f.stamp()
	if r.location == nil {
		r.location = r.zone.locate(at.wall)
	}
	at.wall = at.wall.In(r.location)
	r.entry.kind, r.entry.at, r.entry.turn.At, r.started = k, at, at.loop, true
	r.entry.turn.Timing = r.timing
}

func (b body) event(e input.Event) body {
	return b.uint(uint64(e.Kind)).text(string(e.Key)).int(int64(e.ID)).uint(uint64(e.Device)).uint(uint64(e.Buttons)).
		float(e.X).float(e.Y).float(e.Value).text(e.Text).flag(e.Repeat).uint(uint64(e.Erase)).int(int64(e.Time))
}

func (f *fields) event(version int) input.Event {
	e := input.Event{
		Kind: input.EventKind(f.uint(math.MaxUint8)), Key: input.Key(f.text()), ID: int(f.int(math.MaxInt)),
		Device: input.Device(f.uint(math.MaxUint8)), Buttons: input.Buttons(f.uint(math.MaxUint8)),
		X: f.float(), Y: f.float(), Value: f.float(),
	}
	if version >= 2 {
		e.Text = f.text()
	}
	if version >= 3 {
		e.Repeat, e.Erase, e.Time = f.flag(), int(f.uint(math.MaxInt32)), time.Duration(f.int(math.MaxInt64))
	}
	return e
}

func (b body) frame(t *seam.Turn) body {
	f := &t.Frame
	return b.duration(f.Delta).duration(f.RealDelta).float(f.Scale).flag(f.Idle).duration(t.At - f.Uptime).flag(t.Kind == seam.TurnUpdate)
}

func (f *fields) frame(t *seam.Turn, isVersion1 bool) {
	t.Kind = seam.TurnFrame
	t.Frame = seam.Frame{Uptime: t.At, Delta: f.duration(), RealDelta: f.duration(), Scale: f.float(), Idle: f.flag()}
	f.require(t.Frame.Scale >= 0 && t.Frame.Scale <= math.MaxFloat64)
	if isVersion1 {
		return
	}
	t.Frame.Uptime -= time.Duration(f.uint(uint64(t.At)))
	if f.flag() {
		t.Kind = seam.TurnUpdate
	}
}

func (b body) timing(t seam.Timing) body {
	return b.duration(t.Ahead).duration(t.Unseen).duration(t.Game).duration(t.Slept).duration(t.Cut).duration(t.Planned).flag(t.Slow)
}

func (f *fields) timing() seam.Timing {
	return seam.Timing{
		Ahead: f.duration(), Unseen: f.duration(), Game: f.duration(),
		Slept: f.duration(), Cut: f.duration(), Planned: f.duration(), Slow: f.flag(),
	}
}
