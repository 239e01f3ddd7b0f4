package anim

import (
	"cmp"
	"fmt"
	"time"

	"github.com/tactus/tactus/motion"
	"github.com/tactus/tactus/plugins/scope"
)

// Option is an option of [SpringTo]. Where two disagree, the later one wins.
type Option struct{ spring motion.Spring }

// Stiffness sets how hard the spring pulls. The default is 100. It panics unless k
// is positive and finite. Safe from any goroutine.
func Stiffness(k float64) Option { return Option{motion.Spring{Stiffness: positive("Stiffness", k)}} }

// Damping sets how soon the spring calms down. The default is 10, and from
// 2√(stiffness×mass) on it does not overshoot. It panics unless c is positive and
// finite. Safe from any goroutine.
func Damping(c float64) Option { return Option{motion.Spring{Damping: positive("Damping", c)}} }

// Mass sets how sluggish the spring is. The default is 1. It panics unless m is
// positive and finite. Safe from any goroutine.
func Mass(m float64) Option { return Option{motion.Spring{Mass: positive("Mass", m)}} }

// Velocity starts the spring with a push of v units a second, as from a swipe, in
// place of the velocity that it would take over. It panics unless v is finite. Safe
// from any goroutine.
func Velocity(v float64) Option {
	mustBeFinite("a Velocity", v)
	return Option{motion.Spring{Velocity: v}}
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
	setup := motion.Spring{Target: target}
	for _, o := range options {
		setup.Stiffness, setup.Damping = cmp.Or(o.spring.Stiffness, setup.Stiffness), cmp.Or(o.spring.Damping, setup.Damping)
		setup.Mass, setup.Velocity = cmp.Or(o.spring.Mass, setup.Mass), cmp.Or(o.spring.Velocity, setup.Velocity)
	}
	return Track{func(p *Playback) runner {
		s := &spring{setup: &setup}
		s.variable = p.newVariable(value, s)
		return s
	}}
}

type spring struct {
	motion motion.Spring
	variable
	setup *motion.Spring
}

// twin returns the playback in sc that is this very spring and no more, if there is one.
func (s *spring) twin(sc *scope.Scope) *Playback {
	if holder := s.playback.animator.holders[s.value]; holder != nil && s.setup.Velocity == 0 {
		p := holder.playback
		if old, ok := p.root.(*spring); ok && p.group.scope == sc && *old.setup == *s.setup {
			return p
		}
	}
	return nil
}

func (s *spring) start(late time.Duration) {
	s.motion = *s.setup
	if old, ok := s.take(s.motion.Target, late).(*spring); ok && s.motion.Velocity == 0 {
		s.motion.Velocity = old.motion.Velocity
		if old.motion.Target == s.motion.Target {
			s.motion.Swing = old.motion.Swing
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
	s.write(s.motion.Value, done)
	if done && s.playback.root != s { // only a track that follows needs the time
		left = d - timeToRest(before, d)
	}
	return left, done
}

// timeToRest finds when s comes to rest, which it does within limit.
func timeToRest(s motion.Spring, limit time.Duration) time.Duration {
	if s.AtRest() {
		return 0
	}
	for early := time.Duration(0); limit-early > 1; {
		probe, middle := s, early+(limit-early)/2
		if probe.Advance(middle); probe.AtRest() {
			limit = middle
		} else {
			early = middle
		}
	}
	return limit
}
