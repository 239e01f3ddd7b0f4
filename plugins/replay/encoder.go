package replay

import (
	"fmt"
	"time"

	"github.com/tactus/tactus/internal/seam"
)

// encoder gathers the records of an entry, and hands each whole entry to the stream.
type encoder struct {
	stream  *stream // nil before the start
	begun   bool    // the header is written
	scratch body
	entry   []byte
	records int // in entry
	zone    zone
	hasHost bool
	last    stamp
	written int64 // bytes
	timing  seam.Timing
}

func (e *encoder) writeHeader(h Header, start stamp) {
	e.begun, e.entry = true, []byte(firstLine)
	h.eachFact(func(topic, name, value string) { e.add(kindFact, e.scratch[:0].text(topic).text(name).text(value)) })
	e.closeEntry(kindStart, e.stamped(start))
}

func (e *encoder) writeTurn(t *seam.Turn, wall time.Time) {
	if t.Timing != e.timing {
		e.timing = t.Timing
		e.add(kindTiming, e.scratch[:0].timing(t.Timing))
	}
	b := e.stamped(stamp{loop: t.At, wall: wall})
	if t.Kind == seam.TurnFrame || t.Kind == seam.TurnUpdate {
		e.closeEntry(kindFrame, b.frame(t))
	} else {
		e.closeEntry(kindTurn, b.uint(uint64(t.Kind)).flag(t.Stopping))
	}
}

// noteHost writes whether a host is attached, if that has changed.
func (e *encoder) noteHost(attached bool) {
	if attached != e.hasHost {
		e.hasHost = attached
		e.add(kindHost, e.scratch[:0].flag(attached))
	}
}

// stamped begins the body of a closing record.
func (e *encoder) stamped(at stamp) body {
	if z := zoneOf(at.wall); z != e.zone {
		e.zone = z
		e.add(kindZone, e.scratch[:0].text(z.name).text(z.abbreviation).int(int64(z.offset)))
	}
	e.last = at
	return e.scratch[:0].stamp(at)
}

func (e *encoder) add(k kind, b body) {
	if e.scratch = b; !e.begun {
		return
	}
	if len(b) > maxRecord {
		e.stream.fail(fmt.Errorf("a record takes %d bytes, and the most is %d; use a shorter pause reason or name", len(b), maxRecord))
		return
	}
	e.entry = appendRecord(e.entry, k, b)
	if e.records++; len(e.entry) > maxEntryBytes || e.records > maxEntryRecords {
		e.entry, e.records = nil, 0
		e.stream.fail(fmt.Errorf("one frame took in over %d bytes or %d records; send fewer messages a frame", maxEntryBytes, maxEntryRecords))
	}
}

func (e *encoder) closeEntry(k kind, b body) {
	if e.add(k, b); e.begun {
		e.written += int64(len(e.entry))
		e.stream.write(e.entry)
	}
	e.entry, e.records = e.entry[:0], 0
}
