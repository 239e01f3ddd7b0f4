package replay

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tactus/tactus/plugins/input"
	"github.com/tactus/tactus/plugins/lifecycle"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

var errCutShort = errors.New("tactus: the recording is cut short before its start; there is nothing to play")

// step is one closing record and what came before it.
type step struct {
	kind     kind
	at       stamp
	frame    timeplugin.Frame
	due      bool
	checksum uint64
	events   []input.Event
	changes  []change
	messages []message
}

type change struct {
	pushed bool
	reason lifecycle.Reason
}

type message struct{ channel, data string }

// reader reads steps, in memory that does not grow with the file.
type reader struct {
	in       *bufio.Reader
	offset   int64 // of the record being read
	record   []byte
	step     step
	zone     zone
	location *time.Location // nil when zone is new
}

func newReader(r io.Reader) (*reader, error) {
	in := bufio.NewReaderSize(r, 64<<10)
	head, err := in.Peek(len(magic) + 10)
	if err != nil && !isEOF(err) {
		return nil, fmt.Errorf("tactus: cannot read the recording: %w", err)
	}
	line, _, whole := strings.Cut(string(head), "\n")
	number, isOurs := strings.CutPrefix(line, magic)
	v, badNumber := strconv.Atoi(number)
	switch {
	case !whole && err != nil && (isOurs || strings.HasPrefix(magic, line)):
		return nil, errCutShort
	case !whole || !isOurs || badNumber != nil || v < 1:
		return nil, fmt.Errorf("tactus: this is not a recording; one starts with %q and a version", magic)
	case v > version:
		return nil, fmt.Errorf("tactus: the recording has format version %d, and this build reads up to version %d; play it with a newer tactus", v, version)
	}
	n, _ := in.Discard(len(line) + 1) // cannot fail for what was peeked
	return &reader{in: in, offset: int64(n), location: time.UTC}, nil
}

func isEOF(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

// peek reports whether the next record is of kind k.
func (r *reader) peek(k kind) bool {
	next, err := r.in.Peek(1)
	return err == nil && kind(next[0]) == k
}

// next returns the next step, which is valid until the next call, or errCutShort.
func (r *reader) next() (*step, error) {
	s, start, before := &r.step, r.offset, r.step.at.uptime
	*s = step{at: s.at, events: s.events[:0], changes: s.changes[:0], messages: s.messages[:0]}
	for records := 1; ; records++ {
		k, f, err := r.readRecord()
		if err != nil {
			return nil, err
		}
		r.decode(k, &f)
		switch {
		case f.bad || len(f.rest) > 0:
			return nil, r.damaged("a record of kind %d is malformed", k)
		case s.at.uptime < before:
			return nil, r.damaged("time runs backwards")
		case records > maxStepRecords || r.offset-start > maxStepBytes:
			return nil, r.damaged("one frame takes in over %d bytes or %d records", maxStepBytes, maxStepRecords)
		case s.kind != 0 && !s.isCoherent():
			return nil, r.damaged("a record of kind %d follows records that do not belong to it", k)
		}
		r.offset += int64(len(r.record))
		if s.kind != 0 {
			return s, nil
		}
	}
}

func (s *step) isCoherent() bool {
	return (len(s.events) == 0 || s.kind == kindFrame || s.kind == kindEnd) &&
		(len(s.changes) == 0 || s.kind == kindTick) &&
		(len(s.messages) == 0 || s.kind != kindStart && s.kind != kindChecksum)
}

func (r *reader) readRecord() (kind, fields, error) {
	head, err := r.in.Peek(2)
	// A machine that loses power can leave zeros where it had not yet written.
	if len(head) > 0 && head[0] == 0 {
		return 0, fields{}, r.readZeros()
	}
	for err == nil && head[len(head)-1] >= 0x80 && len(head) <= binary.MaxVarintLen64 {
		head, err = r.in.Peek(len(head) + 1)
	}
	if err != nil {
		return 0, fields{}, readError(err)
	}
	size, n := binary.Uvarint(head[1:])
	if n <= 0 || size > maxRecord {
		return 0, fields{}, r.damaged("a record is oversized; the most is %d bytes", maxRecord)
	}
	end := len(head) + int(size)
	r.record = slices.Grow(r.record[:0], end+crc32.Size)[:end+crc32.Size]
	if _, err := io.ReadFull(r.in, r.record); err != nil {
		return 0, fields{}, readError(err)
	}
	if crc32.ChecksumIEEE(r.record[:end]) != binary.LittleEndian.Uint32(r.record[end:]) {
		if r.record[len(r.record)-1] == 0 {
			return 0, fields{}, r.readZeros()
		}
		return 0, fields{}, r.damaged("a record fails its CRC")
	}
	return kind(r.record[0]), fields{rest: r.record[len(head):end]}, nil
}

// readZeros returns errCutShort if only zeros are left.
func (r *reader) readZeros() error {
	for {
		b, err := r.in.ReadByte()
		if err != nil {
			return readError(err)
		}
		if b != 0 {
			return r.damaged("a record is overwritten with zeros")
		}
	}
}

func readError(err error) error {
	if isEOF(err) {
		return errCutShort
	}
	return fmt.Errorf("tactus: cannot read the recording: %w", err)
}

func (r *reader) damaged(format string, args ...any) error {
	return fmt.Errorf("tactus: the recording is damaged at byte %d: %s", r.offset, fmt.Sprintf(format, args...))
}

func (r *reader) decode(k kind, f *fields) {
	s := &r.step
	switch k {
	case kindZone:
		r.zone, r.location = zone{name: f.text(), abbreviation: f.text(), offset: int(f.int(math.MaxInt32))}, nil
	case kindEvent:
		s.events = append(s.events, input.Event{
			Kind: input.EventKind(f.uint(math.MaxUint8)), Key: input.Key(f.text()), ID: int(f.int(math.MaxInt)),
			Device: input.Device(f.uint(math.MaxUint8)), Buttons: input.Buttons(f.uint(math.MaxUint8)),
			X: f.float(), Y: f.float(), Value: f.float(),
		})
	case kindChange:
		s.changes = append(s.changes, change{pushed: f.flag(), reason: lifecycle.Reason(f.text())})
	case kindMessage:
		s.messages = append(s.messages, message{channel: f.text(), data: f.text()})
	case kindFrame:
		r.close(k, f)
		s.frame = timeplugin.Frame{Uptime: s.at.uptime, Delta: f.duration(), RealDelta: f.duration(), Scale: f.float(), Idle: f.flag()}
		f.require(s.frame.Scale >= 0 && s.frame.Scale <= math.MaxFloat64)
	case kindTick:
		r.close(k, f)
		s.due = f.flag()
	case kindStart, kindEnd:
		r.close(k, f)
	case kindChecksum:
		s.kind, s.checksum = k, f.uint(math.MaxUint64)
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
	r.step.kind, r.step.at = k, at
}
