package anim

import (
	"fmt"
	"math"
	"time"
)

// Forever is the count of a [Repeat] or a [Yoyo] that goes on until it is ended.
const Forever = -1

// maxPasses bounds the passes that a playback's repeats make in one frame, beyond one
// each, so that a very short track cannot hang the frame.
const maxPasses = 100_000

// Repeat plays track so many times, or [Forever]. A variable that is on its target
// when its track comes round again goes back to where that track started, so a lone
// To makes a spinner. An endless repeat of a track of no length makes one pass a
// frame. After 100,000 passes with calls in one frame, the rest wait for the next. It
// panics for any other negative count. Safe from any goroutine.
func Repeat(times int, track Track) Track {
	if mustBeTracks("Repeat", track); times < Forever {
		panic(fmt.Sprintf("tactus: Repeat(%d); the count must be 0 or more, or Forever", times))
	}
	if times == 0 {
		return Wait(0)
	}
	setup := repeat{pass: track.shape, times: int64(times), endless: times == Forever}
	if setup.endless {
		setup.times = math.MaxInt64
		// With its movement skipped, such a track would flash or spin.
		skipped := track.length - track.waits
		if flashes := track.moves && (track.waits == 0 || track.waits < skipped); flashes && track.calls {
			track = Sequence(track, standIn(track.shape))
		} else {
			setup.holdsStill = flashes
		}
	}
	all := setup.pass
	all.length, all.waits = multiple(setup.times, all.length), multiple(setup.times, all.waits)
	return Track{func(p *Playback) runner {
		r := setup
		r.playback, r.runner = p, track.build(p)
		p.repeats++
		return &r
	}, all}
}

// standIn takes the time of a pass's movement while reduced motion skips that.
func standIn(pass shape) Track {
	length := pass.length - pass.waits
	if pass.fixed != never {
		length = max(length, time.Second) // about as long as a spring takes
	}
	return Track{func(p *Playback) runner { return &delay{playback: p, length: length, standsIn: true} }, shape{fixed: never}}
}

type repeat struct {
	runner
	playback      *Playback
	pass          shape
	times, passes int64
	endless       bool
	holdsStill    bool // under reduced motion
	tookTime      bool // in this pass
}

func (r *repeat) start(late time.Duration) {
	r.passes, r.tookTime = 0, false
	r.runner.start(late)
}

func (r *repeat) isHeld() bool {
	p := r.playback
	return r.endless && p.jumps() && !p.finishing && (r.holdsStill || p.animator.old.holdsEveryEndlessRepeat())
}

func (r *repeat) wait() time.Duration {
	if r.isHeld() {
		return never
	}
	return r.runner.wait()
}

func (r *repeat) advance(d time.Duration) (left time.Duration, done bool) {
	p := r.playback
	for pass := 1; !r.isHeld(); pass++ {
		if left, done = r.runner.advance(d); !done {
			r.tookTime = r.tookTime || d > 0
			break
		}
		instant := !r.tookTime && left == d
		if r.passes++; pass > 1 {
			left = r.skipPasses(d-left, left)
		}
		if r.passes == r.times || r.endless && p.finishing && !p.seeking || p.Done() {
			return left, true
		}
		r.tookTime, d = false, left
		r.runner.start(d)
		if p.passes++; r.endless && instant || r.isSpent(pass) {
			break
		}
	}
	return 0, false
}

// skipPasses counts off the whole passes that fit in the time left, after one that took
// the given time. Without calls, each would end just as that one did.
func (r *repeat) skipPasses(took, left time.Duration) time.Duration {
	switch p := r.playback; {
	case r.pass.calls && !p.seeking || p.animator.old.makesEveryPass():
	case took == 0 && !r.endless:
		r.passes = r.times
	case took > 0 && r.pass.fixed == never:
		passes := min(r.times-r.passes, int64(left/took))
		r.passes += passes
		left -= time.Duration(passes) * took
	}
	return left
}

func (r *repeat) isSpent(pass int) bool {
	p := r.playback
	if p.animator.old.makesEveryPass() {
		return r.endless && pass == oldMaxEndlessPasses
	}
	return p.passes >= maxPasses+p.repeats
}

// Yoyo plays track forwards and then backwards, so many times or [Forever]. It panics
// if track has a spring, a fling, an Until or an endless repeat, whose length is not
// fixed. Safe from any goroutine.
func Yoyo(times int, track Track) Track {
	if mustBeTracks("Yoyo", track); track.fixed != never || track.length == never {
		panic("tactus: Yoyo with a track of no fixed length; leave out springs, flings, Until and endless repeats")
	}
	trip := track.shape
	trip.length, trip.waits = multiple(2, trip.length), multiple(2, trip.waits)
	return Repeat(times, Track{func(p *Playback) runner {
		return &roundTrip{runner: track.build(p), playback: p, leg: track.shape}
	}, trip})
}

type roundTrip struct {
	runner
	playback  *Playback
	leg       shape
	returning bool
	left      time.Duration // of the way back
}

func (t *roundTrip) start(late time.Duration) {
	t.returning = false
	t.runner.start(late)
}

func (t *roundTrip) wait() time.Duration {
	switch {
	case !t.returning:
		return t.runner.wait()
	case t.playback.jumps():
		return t.left
	}
	return 0
}

func (t *roundTrip) advance(d time.Duration) (left time.Duration, done bool) {
	p := t.playback
	if !t.returning {
		if d, done = t.runner.advance(d); !done || p.Done() {
			return 0, false
		}
		t.returning, t.left = true, t.leg.length
	}
	switch {
	case t.stuck():
		return 0, false
	case p.finishing && !p.seeking:
		t.left = 0
	case p.jumps():
		t.left = min(t.left, t.leg.waits)
	}
	if t.left -= d; t.left > 0 && !p.jumps() {
		p.replay(t.runner, t.left)
	} else {
		t.rewind(0)
	}
	return -t.left, t.left <= 0
}
