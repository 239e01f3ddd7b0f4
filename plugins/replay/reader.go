package replay

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tactus/tactus/internal/seam"
)

var errCutShort = errors.New("tactus: the recording is cut short before its start; there is nothing to play")

// reader reads entries, in memory that does not grow with the file.
type reader struct {
	in       *bufio.Reader
	offset   int64 // of the record being read
	record   []byte
	entry    *entry // the latest
	before   *entry
	header   Header
	started  bool        // the header is complete
	timing   seam.Timing // of the turns from here on
	zone     zone
	location *time.Location // nil when zone is new
}

// newReader reads the header and the start record, which it leaves in entry.
func newReader(file io.Reader) (*reader, error) {
	in := bufio.NewReaderSize(file, 64<<10)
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
	r := &reader{in: in, offset: int64(n), header: newHeader(v), location: time.UTC, entry: new(entry), before: new(entry)}
	if first, err := r.next(); err != nil {
		return nil, err
	} else if first.kind != kindStart {
		return nil, r.damaged("it lacks its start")
	}
	return r, nil
}

func isEOF(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }

// next returns the next entry, or errCutShort. The one before it stays valid, so that a
// player can look ahead.
func (r *reader) next() (*entry, error) {
	r.entry, r.before = r.before, r.entry
	e, start, before := r.entry, r.offset, r.before.at.loop
	*e = entry{
		at: r.before.at, hasHost: r.before.hasHost, checksum: checksum{fields: e.checksum.fields[:0]},
		events: e.events[:0], changes: e.changes[:0], messages: e.messages[:0], calls: e.calls[:0], readings: e.readings[:0],
	}
	for records := 1; ; records++ {
		k, f, err := r.readRecord()
		if err != nil {
			return nil, err
		}
		r.decode(k, &f)
		switch {
		case f.bad || len(f.rest) > 0:
			return nil, r.damaged("a record of kind %d is malformed", k)
		case e.at.loop < before:
			return nil, r.damaged("time runs backwards")
		case records > maxEntryRecords || r.offset-start > maxEntryBytes:
			return nil, r.damaged("one frame takes in over %d bytes or %d records", maxEntryBytes, maxEntryRecords)
		case e.kind != 0 && !e.isCoherent(r.header.Version):
			return nil, r.damaged("a record of kind %d follows records that do not belong to it", k)
		}
		r.offset += int64(len(r.record))
		if e.kind != 0 {
			return e, nil
		}
	}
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
	if got, err := io.ReadFull(r.in, r.record); isEOF(err) && hasEnd(r.record[:got]) {
		return 0, fields{}, r.damaged("a record's length reaches past the end of the file")
	} else if err != nil {
		return 0, fields{}, readError(err)
	}
	if sum := crc32.ChecksumIEEE(r.record[:end]); sum != binary.LittleEndian.Uint32(r.record[end:]) {
		// If zeros begin inside this record, any CRC bytes before them are still right.
		left := bytes.TrimRight(r.record[end:], "\x00")
		if bytes.HasPrefix(binary.LittleEndian.AppendUint32(nil, sum), left) {
			return 0, fields{}, r.readZeros()
		}
		return 0, fields{}, r.damaged("a record fails its CRC")
	}
	return kind(r.record[0]), fields{rest: r.record[len(head):end]}, nil
}

// hasEnd reports whether the last bytes of a file are its end record, which shows
// that it was not cut. That record's length is ignored, as it may be the damage.
func hasEnd(tail []byte) bool {
	const head, longest = 2, 3 + 3*binary.MaxVarintLen64 + crc32.Size
	for size := head + crc32.Size; size <= min(len(tail), longest); size++ {
		record := tail[len(tail)-size:]
		if bytes.Equal(seal(appendRecord(nil, kindEnd, record[head:size-crc32.Size]))[head:], record[head:]) {
			return true
		}
	}
	return false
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
