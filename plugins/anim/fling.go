package anim

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"github.com/tactus/tactus/motion"
)

// FlingOption is an option of [Fling]. Where two disagree, the later one wins.
type FlingOption struct{ fling motion.Fling }

// Within bounds a fling, which springs back from beyond low or high. It panics unless both
// are finite, and low is at most high. Safe from any goroutine.
func Within(low, high float64) FlingOption {
	if mustBeFinite("Within a span", high-low); low > high {
		panic(fmt.Sprintf("tactus: Within(%v, %v); the first bound must be at most the second", low, high))
	}
	return FlingOption{motion.Fling{Bounded: true, Min: low, Max: high}}
}

// Friction sets the share of a fling's velocity that is left after a second. The default
// is 0.135. It panics unless that is between 0 and 1. Safe from any goroutine.
func Friction(left motion.Decay) FlingOption {
	if !(left > 0 && left < 1) {
		panic(fmt.Sprintf("tactus: a Friction of %v; it must be between 0 and 1", left))
	}
	return FlingOption{motion.Fling{Friction: left}}
}

// Fling lets *value coast from a velocity, in units a second, and ends when it has come to
// rest. A spring that takes over keeps its velocity. It panics if value is nil or velocity
// is not finite. Safe from any goroutine.
func Fling(value *float64, velocity float64, options ...FlingOption) Track {
	mustBeMovable("Fling", value, 0)
	mustBeFinite("Fling with a velocity", velocity)
	setup := motion.Fling{Velocity: velocity}
	for _, o := range options {
		if setup.Friction = cmp.Or(o.fling.Friction, setup.Friction); o.fling.Bounded {
			setup.Bounded, setup.Min, setup.Max = true, o.fling.Min, o.fling.Max
		}
	}
	return Track{func(p *Playback) runner {
		f := &fling{setup: &setup}
		return f.init(p, value, f)
	}, shape{moves: true}}
}

type fling struct {
	motion motion.Fling
	variable
	setup *motion.Fling
}

func (f *fling) start(late time.Duration) {
	f.take(math.NaN(), late) // it has no target, so each pass goes on from the last
	f.motion = *f.setup
}

func (f *fling) advance(d time.Duration) (left time.Duration, done bool) {
	if f.state == taken {
		return 0, false
	}
	if f.motion.Value = *f.value; f.playback.jumps() {
		f.motion.Advance(never)
	}
	before := f.motion
	f.motion.Advance(d)
	done = f.motion.AtRest()
	if f.write(f.motion.Value, done); done {
		left = f.leftOf(d, func(d time.Duration) bool {
			probe := before
			probe.Advance(d)
			return probe.AtRest()
		})
	}
	return left, done
}
