package timeplugin

import (
	"reflect"
	"time"

	"github.com/benbjohnson/clock"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/nanos"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/internal/timer"
)

// appClock reads the app's clock as the time since the app was built.
type appClock struct {
	isSystem bool
	// The mark is a reading at the start of the latest tick or step. Frames that
	// nobody times go without, so that they read no clock.
	marked, markAlways bool
	markedAt           time.Duration
	tickedAt           time.Duration // what steady read at the latest tick, or Never

	watch  timer.Stopwatch // the system clock, but cheaper, and on Windows finer
	origin time.Time
	source app.Clock
	test   *seam.SteadyClock // nil unless source is a test's, which can be set
}

func newAppClock(source app.Clock) appClock {
	return appClock{
		isSystem: reflect.TypeOf(source) == reflect.TypeOf(clock.New()),
		watch:    timer.StartStopwatch(), origin: source.Now(), source: source,
		test: seam.Find[seam.SteadyClock](source),
	}
}

func (c *appClock) read() time.Duration {
	if c.isSystem {
		return c.watch.Elapsed()
	}
	return c.source.Now().Sub(c.origin)
}

func (c *appClock) now() time.Time {
	if c.isSystem {
		return c.origin.Add(c.watch.Elapsed())
	}
	return c.source.Now()
}

// mark takes the mark if it is wanted, and otherwise forgets the last one.
func (c *appClock) mark(wanted bool) {
	if c.marked = wanted || c.markAlways; c.marked {
		c.markedAt = c.read()
	}
}

// steady reads the time that a host's stamps follow. It is safe from any goroutine.
func (c *appClock) steady() time.Duration {
	if c.test != nil {
		return c.test.Read()
	}
	return c.read()
}

// markAt takes a result of now as the mark.
func (c *appClock) markAt(stamp time.Time) { c.marked, c.markedAt = true, stamp.Sub(c.origin) }

// noteTick takes the mark, if there is one, as the time of the latest tick.
func (c *appClock) noteTick() {
	switch {
	case c.test != nil:
		c.tickedAt = c.test.Read()
	case c.marked:
		c.tickedAt = c.markedAt
	default:
		c.tickedAt = nanos.Never
	}
}

// needTickTime has now stand for the latest tick, if that read no clock.
func (c *appClock) needTickTime() {
	if c.tickedAt == nanos.Never {
		c.tickedAt = c.steady()
	}
}

func (c *appClock) sinceTick() time.Duration {
	c.markAlways = true
	c.needTickTime()
	return max(0, c.steady()-c.tickedAt)
}

// sinceMark counts from its first call where there is no mark.
func (c *appClock) sinceMark() time.Duration {
	if !c.marked {
		c.mark(true)
		return 0
	}
	return max(0, c.read()-c.markedAt)
}

// isRealTime reports whether the kernel's timers follow this clock. In a synctest
// bubble they do not, and there the system clock has no monotonic reading.
func (c *appClock) isRealTime() bool { return c.isSystem && c.origin != c.origin.Round(0) }

// mock returns the clock if it is a clock.Mock, or wraps one.
func (c *appClock) mock() (clock.Clock, bool) {
	mock, ok := c.source.(interface {
		clock.Clock
		Add(time.Duration)
	})
	return mock, ok
}
