package schedule

import (
	"fmt"
	"math/rand/v2"
)

// AtOnce gives a cycle or an effect a first run in the next frame, before that of its
// first interval. Other calls ignore it. Safe from any goroutine.
func AtOnce() Option {
	return Option{ofCadence: func(c *cycle) error {
		c.beat, c.ran = -1, -1
		return nil
	}}
}

// Jitter delays each run of a cycle or an effect by a random part of its interval, up
// to share, which is from 0 to 1. That keeps many clients from polling together. The
// delays do not add up, and depend only on seed, so tests and recordings repeat. The
// run of [AtOnce] is not delayed, and other calls ignore it. Safe from any goroutine.
func Jitter(share float64, seed uint64) Option {
	return Option{ofCadence: func(c *cycle) error {
		if !(share >= 0 && share <= 1) {
			return fmt.Errorf("the jitter is %v; it must be a share of the interval, from 0 to 1", share)
		}
		interval := c.cadence.offset(1)
		c.spread, c.seed = min(int64(min(share*float64(interval), 1<<62)), interval), seed
		return nil
	}}
}

// offset returns how far beat n is from the start, with its jitter.
func (c *cycle) offset(n int64) int64 {
	if c.spread == 0 || n == 0 {
		return c.cadence.offset(n)
	}
	var random rand.PCG
	random.Seed(c.seed, uint64(n))
	return later(c.cadence.offset(n), int64(random.Uint64()%uint64(c.spread)))
}

// beatsIn returns the last beat whose offset is at most span.
func (c *cycle) beatsIn(span int64) int64 {
	n := c.cadence.beatsIn(span)
	if c.spread > 0 && c.offset(n) > span {
		n--
	}
	return n
}

// isCrowded reports whether two beats are due only because jitter moved them together.
func (c *cycle) isCrowded(now int64) bool {
	return c.spread > 0 && now-c.due() < c.cadence.offset(1)
}
