package schedule

import (
	"errors"
	"fmt"
	"math/bits"
	"strings"
	"time"

	cron "github.com/netresearch/go-cron"
)

// Cron is a parsed cron expression. It is immutable, and the zero Cron names no time.
type Cron struct {
	expr string
	zone *time.Location
	// fields matches readings: local times in the zone, written as if they were UTC.
	// In UTC no hour is skipped or repeated, so the library's search is reliable.
	fields    *cron.SpecSchedule
	everyHour bool
	perDay    int // occurrences on a day that has any
}

const (
	// The longest wait is for 29 February, across a year such as 2100.
	searchYears = 9
	hourBits    = 1<<24 - 1
	minuteBits  = 1<<60 - 1
)

// ParseCron parses five fields (minute, hour, day of month, month, weekday), or
// one of @hourly, @daily, @midnight, @weekly, @monthly, @yearly and @annually.
// Fields take lists, ranges, steps and names. Sunday is 0 or 7, and if both day
// fields are restricted, either may match. Times are UTC, unless expr starts
// with a zone, as in "CRON_TZ=Europe/Berlin 0 9 * * MON-FRI". An expression that
// can never match is an error. Safe from any goroutine.
func ParseCron(expr string) (Cron, error) {
	c, err := parseCron(expr)
	if err != nil {
		return Cron{}, fmt.Errorf("tactus: %w", err)
	}
	return c, nil
}

func parseCron(expr string) (Cron, error) {
	if len(expr) > cron.MaxSpecLength {
		return Cron{}, fmt.Errorf("the cron expression has %d bytes; it may have at most %d", len(expr), cron.MaxSpecLength)
	}
	c := Cron{expr: strings.Join(strings.Fields(expr), " "), zone: time.UTC}
	if err := c.parse(); err != nil {
		return Cron{}, fmt.Errorf("cron expression %q: %w", expr, err)
	}
	return c, nil
}

func (c *Cron) parse() error {
	// The library's errors repeat parts of the expression unquoted.
	if strings.ContainsFunc(c.expr, func(r rune) bool { return r < ' ' || r > '~' }) {
		return errors.New("it has a character that is not printable ASCII; remove it")
	}
	if strings.Contains(c.expr, "@every") {
		return errors.New("@every names no time of day; use a cycle with Every")
	}
	parser := cron.MustNewParser(cron.Minute | cron.Hour | cron.Dom | cron.Month | cron.Dow | cron.Descriptor | cron.DowOrDom)
	parsed, err := parser.WithMaxSearchYears(searchYears).Parse(c.expr)
	fields, ok := parsed.(*cron.SpecSchedule)
	if err == nil && !ok {
		err = errors.New("it names no time of day")
	}
	if err != nil && strings.HasPrefix(err.Error(), "unknown time zone") {
		return fmt.Errorf(`%w; check the zone's name, and if this machine has no zone database, import _ "time/tzdata"`, err)
	}
	if err != nil {
		return fmt.Errorf(`%w; write "[CRON_TZ=Area/City] minute hour day month weekday"`, err)
	}
	if strings.HasPrefix(c.expr, "CRON_TZ=") || strings.HasPrefix(c.expr, "TZ=") {
		c.zone = fields.Location
	}
	fields.Location = time.UTC
	if weekdays := c.expr[strings.LastIndexByte(c.expr, ' ')+1:]; strings.Contains(weekdays, "/") {
		fields.Dow = weekdayBits(parser, weekdays)
	}
	c.fields, c.everyHour = fields, fields.Hour&hourBits == hourBits
	c.perDay = bits.OnesCount64(fields.Hour&hourBits) * bits.OnesCount64(fields.Minute&minuteBits)
	if c.perDay == 0 || fields.Dom == 0 || fields.Month == 0 || fields.Dow == 0 {
		return errors.New("one of its fields is an empty list; give it a value, or *")
	}
	if c.match(0) == never {
		return errors.New("it never matches, because none of its months has such a day; change the day or the month")
	}
	return nil
}

// String returns the expression.
func (c Cron) String() string { return c.expr }

// Next returns the first occurrence later than after, in after's location. Where
// the clocks go forward, a job with fixed hours that falls into the gap runs once
// at its end. Where they go back, it runs the first time only. A job for every
// hour follows real time through both. Safe from any goroutine.
func (c Cron) Next(after time.Time) time.Time {
	if c.fields == nil {
		return time.Time{}
	}
	for from := after.Unix() + 1; ; {
		st := c.stretchFrom(from)
		reading := c.match(st.firstReading)
		if reading == never { // only at the far end of what a Time can hold
			return time.Time{}
		}
		if at := max(from, reading-st.offset); at < st.end {
			return time.Unix(at, 0).In(after.Location())
		}
		from = st.end
	}
}

// match returns the first reading at or after from that the fields match.
func (c Cron) match(from int64) int64 {
	next := c.fields.Next(time.Unix(from-1, 0).UTC())
	if next.IsZero() {
		return never
	}
	return next.Unix()
}

const day = 24 * 60 * 60

// stretch is a span of Unix seconds in which the zone's offset does not change.
type stretch struct {
	end    int64
	offset int64
	// firstReading is where the search begins. For fixed hours it is the local time
	// just before the clocks changed, which includes a skipped hour and excludes a
	// repeated one.
	firstReading int64
}

func (c Cron) stretchFrom(from int64) stretch {
	t := time.Unix(from, 0).In(c.zone)
	start, end := t.ZoneBounds()
	st := stretch{end: end.Unix(), offset: offsetAt(t), firstReading: from + offsetAt(t)}
	switch {
	case end.IsZero():
		st.end = never
	case st.end <= from:
		// Where a zone goes on by rule, ZoneBounds ends a leap year a day early.
		st.end += day
	}
	if !c.everyHour && !start.IsZero() {
		reached := start.Unix() + offsetAt(start.Add(-time.Second))
		if from == start.Unix() || reached > st.firstReading {
			st.firstReading = reached
		}
	}
	return st
}

func offsetAt(t time.Time) int64 {
	_, offset := t.Zone()
	return int64(offset)
}

// count returns how many occurrences are later than after, up to and including
// last. It takes whole days at once, because a clock that is set from 1970 to
// today leaves millions.
func (c Cron) count(after, last time.Time) (n int) {
	for from := after.Unix() + 1; from <= last.Unix(); {
		st := c.stretchFrom(from)
		end := min(st.end, last.Unix()+1)
		reading := c.match(st.firstReading)
		if reading <= from+st.offset { // all of a gap is one occurrence
			n++
			reading = c.match(from + st.offset + 1)
		}
		for reading < end+st.offset {
			midnight := time.Unix(reading, 0).Truncate(day * time.Second).Unix()
			if midnight+day <= end+st.offset && c.match(midnight) == reading {
				n += c.perDay
				reading = c.match(midnight + day)
			} else {
				n++
				reading = c.match(reading + 1)
			}
		}
		from = end
	}
	return n
}
