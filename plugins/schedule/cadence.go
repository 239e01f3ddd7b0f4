package schedule

import (
	"errors"
	"fmt"
	"time"
)

// Cadence is how often a cycle or an effect runs. A wrong one is an error where
// it is used, so its value can come straight from a config.
type Cadence struct {
	unit cadenceUnit
	span int64 // frames or nanoseconds
	hz   float64
}

type cadenceUnit int

const (
	unset cadenceUnit = iota
	byFrames
	byDuration
	byRate
)

// EveryFrame is once in each frame. Safe from any goroutine.
func EveryFrame() Cadence { return EveryFrames(1) }

// EveryFrames is once in n frames. Safe from any goroutine.
func EveryFrames(n int) Cadence { return Cadence{unit: byFrames, span: int64(n)} }

// Every is once in each interval. Safe from any goroutine.
func Every(interval time.Duration) Cadence { return Cadence{unit: byDuration, span: int64(interval)} }

// Hz is rate times a second. Safe from any goroutine.
func Hz(rate float64) Cadence { return Cadence{unit: byRate, hz: rate} }

func (c Cadence) String() string {
	switch {
	case c.unit == byRate:
		return fmt.Sprintf("%v Hz", c.hz)
	case c.unit == byDuration:
		return fmt.Sprintf("every %v", time.Duration(c.span))
	case c.span == 1:
		return "every frame"
	default:
		return fmt.Sprintf("every %d frames", c.span)
	}
}

func (c Cadence) check() error {
	switch {
	case c.unit == unset:
		return errors.New("the cadence is unset; make one with Every, Hz, EveryFrame or EveryFrames")
	case c.unit == byRate && !(c.hz > 0 && c.hz <= 1e9):
		return fmt.Errorf("the rate is %v; it must be positive, and at most 1e9 Hz", c)
	case c.unit != byRate && c.span <= 0:
		return fmt.Errorf("the cadence is %v; the interval must be positive", c)
	}
	return nil
}

// offset returns how far beat n is from the start. Working it out afresh keeps
// rounding from adding up, and rounding down keeps a beat from missing a frame
// whose own time was rounded.
func (c Cadence) offset(n int64) int64 {
	if c.unit == byRate {
		if ns := float64(n) * 1e9 / c.hz; ns < never {
			return int64(ns)
		}
	} else if n <= never/c.span {
		return n * c.span
	}
	return never
}

// beatsIn returns the last beat whose offset is at most span.
func (c Cadence) beatsIn(span int64) int64 {
	if c.unit != byRate {
		return span / c.span
	}
	n := int64(min((float64(span)+1)*c.hz/1e9, 1<<62))
	if c.offset(n) > span {
		n--
	}
	return n
}

// isAbout reports whether a frame of that length is about one interval long.
func (c Cadence) isAbout(frame time.Duration) bool {
	interval := time.Duration(c.offset(1))
	return c.unit != byFrames && (frame-interval).Abs() <= interval/4
}
