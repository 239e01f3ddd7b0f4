package anim

import (
	"fmt"
	"math"
	"time"

	"github.com/tactus/tactus/motion"
)

// Track describes a movement. It holds no state, so it can be played any number of
// times. The zero Track is not one.
type Track struct{ build func(*Playback) runner }

// runner is the state of a track in one playback.
type runner interface {
	// start begins the track, or begins it again. It runs no user code. The track
	// starts late before the scope's present, and is about to be given that time.
	start(late time.Duration)
	// advance lets d pass. If the track ends, it returns the time that is left over.
	advance(d time.Duration) (left time.Duration, done bool)
	// wait returns how long the track needs no frame, which is 0 while it moves.
	wait() time.Duration
}

// The waits that are no length of time.
const (
	soon     = time.Nanosecond              // any frame in which the scope's time moves
	held     = replaced - 1                 // by reduced motion
	replaced = time.Duration(math.MaxInt64) // it will never move again
)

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
	}}
}

type setter struct {
	playback *Playback
	set      func(float64)
	motion   motion.Tween
}

func (s *setter) start(time.Duration) { s.motion.Elapsed = 0 }
func (s *setter) wait() time.Duration { return 0 }

func (s *setter) advance(d time.Duration) (left time.Duration, done bool) {
	left, done = advanceTween(&s.motion, d, s.playback.jumps())
	s.set(s.motion.Value())
	return left, done
}

func advanceTween(t *motion.Tween, d time.Duration, jump bool) (left time.Duration, done bool) {
	if jump {
		t.Elapsed = t.Duration
	}
	left = d - (t.Duration - t.Elapsed)
	t.Advance(d)
	return left, left >= 0
}

// Wait does nothing for d. In a real-time scope, the loop sleeps through it. It
// panics if d is negative. Safe from any goroutine.
func Wait(d time.Duration) Track {
	mustNotBeNegative("Wait", d)
	return Track{func(p *Playback) runner { return &delay{playback: p, length: d} }}
}

type delay struct {
	playback     *Playback
	length, left time.Duration
}

func (w *delay) start(time.Duration) { w.left = w.length }
func (w *delay) wait() time.Duration { return min(w.left, held) }

func (w *delay) advance(d time.Duration) (left time.Duration, done bool) {
	if w.playback.finishing {
		return 0, true
	}
	w.left -= d
	return -w.left, w.left <= 0
}

// Call calls fn, and takes no time. It panics if fn is nil. Safe from any goroutine.
func Call(fn func()) Track {
	if fn == nil {
		panic("tactus: Call with a nil function; pass a function")
	}
	return Track{func(*Playback) runner { return call(fn) }}
}

type call func()

func (call) start(time.Duration) {}
func (call) wait() time.Duration { return 0 }

func (c call) advance(d time.Duration) (left time.Duration, done bool) {
	c()
	return d, true
}

// Until waits until ready returns true. It asks in each frame, and keeps a sleeping
// loop ticking at the idle rate. Finish passes it without asking. It panics if
// ready is nil. Safe from any goroutine.
func Until(ready func() bool) Track {
	if ready == nil {
		panic("tactus: Until with a nil condition; pass a function")
	}
	return Track{func(p *Playback) runner { return &condition{playback: p, ready: ready} }}
}

type condition struct {
	playback *Playback
	ready    func() bool
	waited   bool
}

func (c *condition) start(time.Duration) { c.waited = false }
func (c *condition) wait() time.Duration { return soon }

func (c *condition) advance(d time.Duration) (left time.Duration, done bool) {
	if c.waited {
		d = 0 // nobody knows when in this frame it came true
	}
	c.waited = true
	return d, c.playback.finishing || c.ready()
}
