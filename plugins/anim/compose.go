package anim

import (
	"fmt"
	"slices"
	"time"
)

func buildAll(p *Playback, tracks []Track) []runner {
	runners := make([]runner, len(tracks))
	for i, track := range tracks {
		runners[i] = track.build(p)
	}
	return runners
}

// Sequence plays tracks one after another. Safe from any goroutine.
func Sequence(tracks ...Track) Track {
	if mustBeTracks("Sequence", tracks...); len(tracks) == 0 {
		return Wait(0)
	}
	tracks = slices.Clone(tracks)
	return Track{func(p *Playback) runner { return &sequence{playback: p, all: buildAll(p, tracks)} }}
}

type sequence struct {
	playback *Playback
	all      []runner
	current  int
}

func (s *sequence) start(late time.Duration) {
	s.current = 0
	s.all[0].start(late)
}

func (s *sequence) wait() time.Duration { return s.all[s.current].wait() }

func (s *sequence) advance(d time.Duration) (left time.Duration, done bool) {
	for {
		d, done = s.all[s.current].advance(d)
		if !done || s.current == len(s.all)-1 || s.playback.Done() {
			return d, done
		}
		s.current++
		s.all[s.current].start(d)
	}
}

// Parallel plays tracks side by side, and ends with the last. Safe from any goroutine.
func Parallel(tracks ...Track) Track {
	if mustBeTracks("Parallel", tracks...); len(tracks) == 0 {
		return Wait(0)
	}
	tracks = slices.Clone(tracks)
	return Track{func(p *Playback) runner {
		return &parallel{playback: p, all: buildAll(p, tracks), ended: make([]bool, len(tracks))}
	}}
}

type parallel struct {
	playback *Playback
	all      []runner
	ended    []bool
}

func (p *parallel) start(late time.Duration) {
	clear(p.ended)
	for _, r := range p.all {
		r.start(late)
	}
}

func (p *parallel) wait() time.Duration {
	wait := replaced
	for i := 0; i < len(p.all) && wait > 0; i++ {
		if !p.ended[i] {
			wait = min(wait, p.all[i].wait())
		}
	}
	return wait
}

func (p *parallel) advance(d time.Duration) (left time.Duration, done bool) {
	left, done = d, true
	for i, r := range p.all {
		if p.ended[i] || p.playback.Done() {
			continue
		}
		var over time.Duration
		over, p.ended[i] = r.advance(d)
		left, done = min(left, over), done && p.ended[i]
	}
	return left, done
}

// Forever is the count of a [Repeat] that goes on until it is ended.
const Forever = -1

// maxPasses bounds the passes of an endless repeat in one frame, so that a very
// short track cannot hang it. The time that remains is dropped.
const maxPasses = 10_000

// Repeat plays track so many times, or [Forever]. A variable that is on its target
// when its track comes round again goes back to where that track started, so a lone
// To makes a spinner. An endless repeat of a track of no length makes one pass a
// frame. It panics for any other negative count. Safe from any goroutine.
func Repeat(times int, track Track) Track {
	if mustBeTracks("Repeat", track); times < Forever {
		panic(fmt.Sprintf("tactus: Repeat(%d); the count must be 0 or more, or Forever", times))
	}
	if times == 0 {
		return Wait(0)
	}
	return Track{func(p *Playback) runner { return &repeat{playback: p, track: track.build(p), times: times} }}
}

type repeat struct {
	playback      *Playback
	track         runner
	times, passes int
	tookTime      bool // in this pass
}

func (r *repeat) start(late time.Duration) {
	r.passes, r.tookTime = 0, false
	r.track.start(late)
}

func (r *repeat) isHeld() bool {
	return r.times == Forever && r.playback.animator.reduced && !r.playback.finishing
}

func (r *repeat) wait() time.Duration {
	if r.isHeld() {
		return max(r.track.wait(), held)
	}
	return r.track.wait()
}

func (r *repeat) advance(d time.Duration) (left time.Duration, done bool) {
	endless := r.times == Forever
	for pass := 1; !r.isHeld(); pass++ {
		if left, done = r.track.advance(d); !done {
			r.tookTime = r.tookTime || d > 0
			break
		}
		if !endless {
			r.passes++
		}
		if r.passes == r.times || endless && r.playback.finishing || r.playback.Done() {
			return left, true
		}
		instant := !r.tookTime && left == d
		r.tookTime, d = false, left
		r.track.start(d)
		if endless && (instant || pass == maxPasses) {
			break
		}
	}
	return 0, false
}
