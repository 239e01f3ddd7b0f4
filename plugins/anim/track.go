package anim

import (
	"fmt"
	"math"
	"time"

	"github.com/tactus/tactus/motion"
)

// Track describes a movement. It holds no state, so it can be played any number of
// times. The zero Track is not one.
type Track struct {
	build func(*Playback) runner
	shape
}

// shape is what is known of a track before it plays.
type shape struct {
	length time.Duration // of its tweens and waits
	waits  time.Duration // of its waits alone, which is its length under reduced motion
	fixed  time.Duration // until its first part of no fixed length starts, or never
	moves  bool
	calls  bool // it has a Call or an Until
}

// runner is the state of a track in one playback.
type runner interface {
	// start begins the track, or begins it again. It runs no user code. The track began
	// the time late ago, and that time is about to be passed to advance.
	start(late time.Duration)
	// advance lets d pass. If the track ends, it returns the time that is left over.
	advance(d time.Duration) (left time.Duration, done bool)
	// rewind undoes the track's movement, before it is played again up to the time to.
	rewind(to time.Duration)
	// wait returns how long the track needs no frame, which is 0 while it moves.
	wait() time.Duration
	// stuck reports whether it can go no further, as a newer track has its variables.
	stuck() bool
}

// leaf has the methods that most simple tracks do not need.
type leaf struct{}

func (leaf) start(time.Duration)  {}
func (leaf) rewind(time.Duration) {}
func (leaf) wait() time.Duration  { return 0 }
func (leaf) stuck() bool          { return false }

const (
	soon  = time.Nanosecond // any frame in which the scope's time moves
	never = time.Duration(math.MaxInt64)
)

// sum and multiple stop at never. Their arguments are 0 or more.
func sum(a, b time.Duration) time.Duration { return min(a, never-b) + b }

func multiple(n int64, d time.Duration) time.Duration {
	if d > 0 && n > int64(never/d) {
		return never
	}
	return time.Duration(n) * d
}

func mustBeTracks(call string, tracks ...Track) {
	for _, track := range tracks {
		if track.build == nil {
			panic("tactus: " + call + " with a zero Track; make one with To, SpringTo, Wait or the like")
		}
	}
}

func mustNotBeNegative(call string, d time.Duration) {
	if d < 0 {
		panic(fmt.Sprintf("tactus: %s with a duration of %v; it must be 0 or more", call, d))
	}
}

// Over calls set in each frame for the length of d, with the eased share of the way:
// from 0, and last with exactly 1. Use it for a colour, a point or any other type.
// It replaces no other track. It panics if set is nil or d is negative. Safe from
// any goroutine.
func Over(d time.Duration, ease motion.Ease, set func(share float64)) Track {
	if mustNotBeNegative("Over", d); set == nil {
		panic("tactus: Over with a nil setter; pass a function")
	}
	return Track{func(p *Playback) runner {
		return &setter{playback: p, set: set, motion: motion.Tween{To: 1, Duration: d, Ease: ease}}
	}, shape{length: d, fixed: never, moves: true}}
}

type setter struct {
	leaf
	playback *Playback
	set      func(float64)
	motion   motion.Tween
	called   bool
}

func (s *setter) start(time.Duration) { s.motion.Elapsed = 0 }

func (s *setter) advance(d time.Duration) (left time.Duration, done bool) {
	left, done = advanceTween(&s.motion, d, s.playback.jumps())
	s.called = true
	s.call(s.motion.Value())
	return left, done
}

func (s *setter) rewind(to time.Duration) {
	if to <= 0 && s.called && !s.playback.Done() {
		s.called = false
		s.call(0)
	}
}

func (s *setter) call(share float64) {
	zone := s.playback.zone("setter", s.set)
	s.set(share)
	zone.End()
}

func advanceTween(t *motion.Tween, d time.Duration, jump bool) (left time.Duration, done bool) {
	if jump {
		t.Elapsed = t.Duration
	}
	left = d - (t.Duration - t.Elapsed)
	t.Advance(d)
	return left, left >= 0
}

// Wait does nothing for d, and lets the loop sleep through it. It panics if d is
// negative. Safe from any goroutine.
func Wait(d time.Duration) Track {
	mustNotBeNegative("Wait", d)
	return Track{func(p *Playback) runner { return &delay{playback: p, length: d} }, shape{length: d, waits: d, fixed: never}}
}

type delay struct {
	leaf
	playback     *Playback
	length, left time.Duration
	standsIn     bool // for movement that reduced motion skips; otherwise it takes no time
}

func (w *delay) start(time.Duration) { w.left = w.length }

func (w *delay) wait() time.Duration {
	if w.standsIn && !w.playback.jumps() {
		return 0
	}
	return w.left
}

func (w *delay) advance(d time.Duration) (left time.Duration, done bool) {
	switch {
	case w.standsIn && !w.playback.jumps():
		return d, true
	case w.playback.finishing && !w.playback.seeking:
		return 0, true
	}
	w.left -= d
	return -w.left, w.left <= 0
}

// Call calls fn, and takes no time. It is not called in a seek, nor on the way back.
// If fn pauses the scope, what follows waits for Resume. It panics if fn is nil. Safe
// from any goroutine.
func Call(fn func()) Track {
	if fn == nil {
		panic("tactus: Call with a nil function; pass a function")
	}
	return Track{func(p *Playback) runner { return &call{playback: p, fn: fn} }, shape{fixed: never, calls: true}}
}

type call struct {
	leaf
	playback *Playback
	fn       func()
}

func (c *call) advance(d time.Duration) (left time.Duration, done bool) {
	p := c.playback
	if p.seeking || p.stands() {
		return d, p.seeking
	}
	zone := p.zone("call", c.fn)
	c.fn()
	zone.End()
	if p.stands() {
		return 0, true // the rest of the frame came after the pause
	}
	return d, true
}

// Until waits until ready returns true. It asks in each frame, and keeps a sleeping
// loop ticking at the idle rate. Finish passes it without asking. It panics if
// ready is nil. Safe from any goroutine.
func Until(ready func() bool) Track {
	if ready == nil {
		panic("tactus: Until with a nil condition; pass a function")
	}
	return Track{func(p *Playback) runner { return &condition{playback: p, ready: ready} }, shape{calls: true}}
}

type condition struct {
	leaf
	playback *Playback
	ready    func() bool
	asked    bool
}

func (c *condition) start(time.Duration) { c.asked = false }

func (c *condition) wait() time.Duration {
	if c.asked {
		return never // advance has requested the next frame
	}
	return soon
}

func (c *condition) advance(d time.Duration) (left time.Duration, done bool) {
	p := c.playback
	if p.seeking || p.stands() {
		return 0, false
	}
	if c.asked {
		d = 0 // nobody knows when in this frame it came true
	}
	c.asked = true
	zone := p.zone("until", c.ready)
	done = p.finishing || c.ready()
	if zone.End(); !done {
		p.polling = true
		p.animator.loop.RequestFrame()
	} else if p.stands() {
		d = 0
	}
	return d, done
}
