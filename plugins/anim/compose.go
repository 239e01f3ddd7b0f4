package anim

import (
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
	all, starts := shape{fixed: never}, make([]time.Duration, len(tracks))
	for i, t := range tracks {
		starts[i] = all.length
		all = shape{
			length: sum(all.length, t.length), waits: sum(all.waits, t.waits), fixed: min(all.fixed, sum(all.length, t.fixed)),
			moves: all.moves || t.moves, calls: all.calls || t.calls,
		}
	}
	return Track{func(p *Playback) runner { return &sequence{playback: p, all: buildAll(p, tracks), starts: starts} }, all}
}

type sequence struct {
	playback *Playback
	all      []runner
	starts   []time.Duration
	current  int
}

func (s *sequence) start(late time.Duration) {
	s.current = 0
	s.all[0].start(late)
}

func (s *sequence) wait() time.Duration { return s.all[s.current].wait() }
func (s *sequence) stuck() bool         { return s.all[s.current].stuck() }

func (s *sequence) advance(d time.Duration) (left time.Duration, done bool) {
	for {
		d, done = s.all[s.current].advance(d)
		if !done || s.current == len(s.all)-1 || s.playback.Done() {
			return d, done
		}
		s.current++
		if s.all[s.current].start(d); d == 0 && s.playback.stands() {
			return 0, false
		}
	}
}

func (s *sequence) rewind(to time.Duration) {
	for i, r := range slices.Backward(s.all) {
		r.rewind(max(to, 0) - s.starts[i])
	}
}

// Parallel plays tracks side by side, and ends with the last. Safe from any goroutine.
func Parallel(tracks ...Track) Track {
	if mustBeTracks("Parallel", tracks...); len(tracks) == 0 {
		return Wait(0)
	}
	tracks = slices.Clone(tracks)
	all := shape{fixed: never}
	for _, t := range tracks {
		all = shape{
			length: max(all.length, t.length), waits: max(all.waits, t.waits), fixed: min(all.fixed, t.fixed),
			moves: all.moves || t.moves, calls: all.calls || t.calls,
		}
	}
	return Track{func(p *Playback) runner {
		return &parallel{playback: p, all: buildAll(p, tracks), ended: make([]bool, len(tracks))}
	}, all}
}

// Stagger is [Parallel] with each track starting gap after the one before, as for the
// rows of a list. It panics if gap is negative. Safe from any goroutine.
func Stagger(gap time.Duration, tracks ...Track) Track {
	mustNotBeNegative("Stagger", gap)
	mustBeTracks("Stagger", tracks...)
	tracks = slices.Clone(tracks)
	for i := 1; i < len(tracks); i++ {
		tracks[i] = Sequence(Wait(multiple(int64(i), gap)), tracks[i])
	}
	return Parallel(tracks...)
}

type parallel struct {
	playback *Playback
	all      []runner
	ended    []bool
	done     bool
	live     int // those before this index have ended or are stuck
}

func (p *parallel) start(late time.Duration) {
	clear(p.ended)
	p.done, p.live = false, 0
	for _, r := range p.all {
		r.start(late)
	}
}

func (p *parallel) wait() time.Duration {
	wait := never
	for i := p.live; i < len(p.all) && wait > 0; i++ {
		if !p.ended[i] {
			wait = min(wait, p.all[i].wait())
		}
	}
	return wait
}

func (p *parallel) stuck() bool {
	for p.live < len(p.all) && (p.ended[p.live] || p.all[p.live].stuck()) {
		p.live++
	}
	return p.live == len(p.all) && !p.done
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
	p.done = done
	return left, done
}

func (p *parallel) rewind(to time.Duration) {
	for _, r := range slices.Backward(p.all) {
		r.rewind(to)
	}
}
