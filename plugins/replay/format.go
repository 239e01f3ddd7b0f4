package replay

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/bits"
	"time"
)

// docs/replay.md describes the format. Files of every version up to this one
// must play for good.
const (
	magic     = "tactus replay "
	version   = 3
	firstLine = magic + "3\n"

	maxUint = math.MaxUint64

	maxRecord  = 1 << 20 // bytes in one record's body
	maxMessage = 1_000_000
	// An entry is held in memory until its closing record.
	maxEntryBytes   = 16 << 20
	maxEntryRecords = 1 << 17
)

type kind byte

// Records are grouped into entries: any number of details, such as input events, and
// then a closing record, such as a frame. An entry that is not closed is not played.
const (
	kindStart kind = iota + 1
	kindZone
	kindEvent
	kindChange
	kindMessage
	kindFrame
	kindTurn // between frames
	kindChecksum
	kindEnd

	// From version 2 on:
	kindFact
	kindCall
	kindDue
	kindHost

	// From version 3 on:
	kindTiming
	kindReading
	kindReadings // closes those of the turn before
)

// stamp is when an entry happened.
type stamp struct {
	loop time.Duration // a turn's At; in version 1, the uptime
	wall time.Time
}

// body builds a record's fields.
type body []byte

func (b body) uint(v uint64) body { return binary.AppendUvarint(b, v) }

func (b body) int(v int64) body { return binary.AppendVarint(b, v) }

func (b body) duration(d time.Duration) body { return b.uint(uint64(d)) }

// float reverses the bytes, which makes round numbers short.
func (b body) float(v float64) body { return b.uint(bits.ReverseBytes64(math.Float64bits(v))) }

func (b body) text(s string) body { return append(b.uint(uint64(len(s))), s...) }

func (b body) flag(set bool) body {
	if set {
		return b.uint(1)
	}
	return b.uint(0)
}

func (b body) stamp(s stamp) body {
	return b.duration(s.loop).int(s.wall.Unix()).uint(uint64(s.wall.Nanosecond()))
}

// appendRecord leaves the record's CRC to [seal], which runs off the loop.
func appendRecord(out []byte, k kind, b body) []byte {
	out = append(body(append(out, byte(k))).uint(uint64(len(b))), b...)
	return append(out, 0, 0, 0, 0)
}

// seal fills in the CRCs of whole records, and returns them.
func seal(records []byte) []byte {
	for rest := records; len(rest) > 0; {
		size, n := binary.Uvarint(rest[1:])
		end := 1 + n + int(size)
		binary.LittleEndian.PutUint32(rest[end:], crc32.ChecksumIEEE(rest[:end]))
		rest = rest[end+crc32.Size:]
	}
	return records
}

// fields takes a record's body apart. After a fault every field reads as zero.
type fields struct {
	rest []byte
	bad  bool
}

func (f *fields) require(ok bool) {
	if !ok {
		f.rest, f.bad = nil, true
	}
}

func (f *fields) uint(most uint64) uint64 {
	v, n := binary.Uvarint(f.rest)
	if f.require(n > 0 && v <= most); f.bad {
		return 0
	}
	f.rest = f.rest[n:]
	return v
}

func (f *fields) int(most int64) int64 {
	v, n := binary.Varint(f.rest)
	if f.require(n > 0 && v <= most && v >= -most-1); f.bad {
		return 0
	}
	f.rest = f.rest[n:]
	return v
}

func (f *fields) duration() time.Duration { return time.Duration(f.uint(math.MaxInt64)) }

func (f *fields) float() float64 {
	return math.Float64frombits(bits.ReverseBytes64(f.uint(math.MaxUint64)))
}

func (f *fields) text() string {
	n := f.uint(maxRecord)
	if f.require(n <= uint64(len(f.rest))); f.bad {
		return ""
	}
	s := string(f.rest[:n])
	f.rest = f.rest[n:]
	return s
}

func (f *fields) flag() bool { return f.uint(1) == 1 }

func (f *fields) stamp() stamp {
	const maxSeconds = 1 << 55 // a billion years, and far from overflowing a time.Time
	return stamp{loop: f.duration(), wall: time.Unix(f.int(maxSeconds), int64(f.uint(1e9-1)))}
}
