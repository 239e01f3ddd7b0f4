package anim

import (
	"cmp"
	"fmt"
	"time"

	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/scope"
)

// Option is an option of [SpringTo]. Where two disagree, the later one wins.
type Option struct {
	spring motion.Spring
	pushed bool // Velocity was given, which may be 0
}

// Stiffness sets how hard the spring pulls. The default is 100. It panics unless k
// is positive and finite. Safe from any goroutine.
func Stiffness(k float64) Option {
	return Option{spring: motion.Spring{Stiffness: positive("Stiffness", k)}}
}

// Damping sets how soon the spring calms down. The default is 10, and from
// 2√(stiffness×mass) on it does not overshoot. It panics unless c is positive and
// finite. Safe from any goroutine.
func Damping(c float64) Option { return Option{spring: motion.Spring{Damping: positive("Damping", c)}} }

// Mass sets how sluggish the spring is. The default is 1. It panics unless m is
// positive and finite. Safe from any goroutine.
func Mass(m float64) Option { return Option{spring: motion.Spring{Mass: positive("Mass", m)}} }

// Timed sets the stiffness, the damping and the mass from how long the movement should
// seem to take, and how much it should bounce, as [motion.TimedSpring] does. Safe from any
// goroutine.
func Timed(d time.Duration, bounce float64) Option {
	return Option{spring: motion.TimedSpring(d, bounce)}
}

// Velocity starts the spring with a push of v units a second, as from a swipe, in
// place of the velocity that it would take over. It panics unless v is finite. Safe
// from any goroutine.
func Velocity(v float64) Option {
	mustBeFinite("a Velocity", v)
	return Option{spring: motion.Spring{Velocity: v}, pushed: true}
}

func positive(name string, x float64) float64 {
	if mustBeFinite("a "+name, x); x <= 0 {
		panic(fmt.Sprintf("tactus: a %s of %v; it must be positive", name, x))
	}
	return x
}

// SpringTo pulls *value to target, and ends when it has come to rest there. If you
// set *value meanwhile, it pulls from there. It panics if value is nil or target is
// not finite. Safe from any goroutine.
func SpringTo(value *float64, target float64, options ...Option) Track {
	mustBeMovable("SpringTo", value, target)
	setup := Option{spring: motion.Spring{Target: target}}
	for _, o := range options {
		s := &setup.spring
		s.Stiffness, s.Damping, s.Mass = cmp.Or(o.spring.Stiffness, s.Stiffness), cmp.Or(o.spring.Damping, s.Damping), cmp.Or(o.spring.Mass, s.Mass)
		if o.pushed {
			s.Velocity, setup.pushed = o.spring.Velocity, true
		}
	}
	return Track{func(p *Playback) runner {
		s := &spring{setup: &setup}
		return s.init(p, value, s)
	}, shape{moves: true}}
}

type spring struct {
	motion motion.Spring
	variable
	setup *Option
}

// twin returns the spring in sc that has the same setup and is a whole playback, if any.
func (s *spring) twin(sc *scope.Scope) *spring {
	if c := s.playback.animator.claims[s.value]; c != nil && c.holder != nil && !s.setup.pushed {
		p := c.holder.playback
		if old, ok := p.root.(*spring); ok && p.group.scope == sc && old.setup.spring == s.setup.spring {
			return old
		}
	}
	return nil
}

func (s *spring) start(late time.Duration) {
	s.motion = s.setup.spring
	if interrupted := s.take(s.motion.Target, late); !s.setup.pushed {
		switch old := interrupted.(type) {
		case *spring:
			if s.motion.Velocity = old.motion.Velocity; old.motion.Target == s.motion.Target {
				s.motion.Swing = old.motion.Swing
			}
		case *fling:
			s.motion.Velocity = old.motion.Velocity
		}
	}
	if s.motion.Value = s.from; s.state == moving {
		s.write(s.from, false)
	}
}

func (s *spring) advance(d time.Duration) (left time.Duration, done bool) {
	if s.state == taken {
		return 0, false
	}
	s.motion.Value = *s.value
	if s.playback.jumps() {
		s.motion.Value, s.motion.Velocity = s.motion.Target, 0
	}
	before := s.motion
	s.motion.Advance(d)
	done = s.motion.AtRest()
	if s.write(s.motion.Value, done); done {
		left = s.leftOf(d, func(d time.Duration) bool {
			probe := before
			probe.Advance(d)
			return probe.AtRest()
		})
	}
	return left, done
}

// leftOf returns what is left of a frame of length d, in which the track came to rest.
func (v *variable) leftOf(d time.Duration, restsWithin func(time.Duration) bool) time.Duration {
	if v.playback.root == v.track || restsWithin(0) { // a lone track has no use for the time
		return d
	}
	early, late := time.Duration(0), d
	for late-early > 1 {
		if middle := early + (late-early)/2; restsWithin(middle) {
			late = middle
		} else {
			early = middle
		}
	}
	return d - late
}
