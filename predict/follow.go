package predict

import (
	"math"
	"time"
)

// Pace returns the speed at which to run a simulation that is ahead of where it should
// be by that many steps, or behind if the number is negative. It is 2% slower for each
// step ahead, and never more than 5% from 1, which a player does not notice. Safe from
// any goroutine.
func Pace(ahead float64) float64 {
	const perStep, most = 0.02, 0.05
	return 1 - min(max(perStep*ahead, -most), most)
}

const (
	// memory is how long one slow packet keeps the slack wide.
	memory = 2 * time.Second
	// maxJitter bounds the slack, so that the backlog after an outage adds little delay.
	maxJitter = 150 * time.Millisecond
	// maxDrift is the largest error that is made up by pace. It takes about five seconds.
	maxDrift = 250 * time.Millisecond
)

// side says whether a follower keeps ahead of the steps that it observes, or behind them.
type side float64

const ahead, behind side = 1, -1

// follower turns the client's time into a position among the server's steps. It works
// with offsets: a position less the client's time, both in steps.
type follower struct {
	samples [64]sample // a ring
	count   int
	target  float64 // the offset that the recent samples call for
	offset  float64
	last    time.Duration
	running bool
}

type sample struct {
	at     time.Duration
	offset float64
}

// observe notes that the position at a time should have been on one side of step.
func (f *follower) observe(hz float64, at time.Duration, step float64, s side) {
	f.samples[f.count%len(f.samples)] = sample{at, step - at.Seconds()*hz}
	f.count++
	quickest, slowest := math.Inf(1), math.Inf(-1)
	for _, old := range f.samples[:min(f.count, len(f.samples))] {
		if at-old.at <= memory {
			quickest, slowest = min(quickest, float64(s)*old.offset), max(slowest, float64(s)*old.offset)
		}
	}
	f.target = float64(s) * min(slowest, quickest+maxJitter.Seconds()*hz)
}

// advance returns the position at now, and whether it had to jump there.
func (f *follower) advance(hz float64, now time.Duration) (position float64, jumped bool) {
	off := f.offset - f.target
	if jumped = !f.running || math.Abs(off) > maxDrift.Seconds()*hz; jumped {
		f.offset, f.running = f.target, true
	} else {
		change := max(now-f.last, 0).Seconds() * hz * (Pace(off) - 1)
		f.offset += min(max(change, -math.Abs(off)), math.Abs(off)) // a long frame must not overshoot
	}
	f.last = now
	return now.Seconds()*hz + f.offset, jumped
}
