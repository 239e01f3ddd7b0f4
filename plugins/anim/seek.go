package anim

import (
	"fmt"
	"math"
	"time"
)

// Seek puts p at the time t from its start, or at the nearer end, and shows its values
// there. It runs no Call, and does not end p. Springs, flings and Until have no fixed
// length, so a seek from or to beyond the start of one goes to OnError, and changes
// nothing. Called by one of p's own functions, it takes effect when that returns. Owner
// only.
func (p *Playback) Seek(t time.Duration) {
	if p.Done() || !p.maySeek(t, "Seek") {
		return
	}
	p.stopGliding()
	p.sought, p.seekDue = max(t, 0), true
	if !p.advancing {
		p.last, p.owed = p.group.scope.Elapsed(), 0
		p.act(p.seek)
	}
}

// SetSpeed sets how fast p plays, which is 1 at first. At 0 it stands, as for scrubbing
// with Seek. At a negative speed it plays backwards, by the rules of Seek, and is Finished
// at its start. A speed that is not finite goes to OnError. Owner only.
func (p *Playback) SetSpeed(speed float64) {
	switch {
	case p.Done() || speed < 0 && !p.maySeek(0, "SetSpeed below 0"):
	case math.IsNaN(speed) || math.IsInf(speed, 0):
		p.animator.ctx.Report(p.group.scope.String(), fmt.Errorf("SetSpeed(%v); the speed must be a finite number, so it stays %v", speed, p.speed))
	default:
		p.stopGliding()
		now := p.group.scope.Elapsed()
		p.owed += float64(float64(now-p.last) * p.speed) // the time so far passed at the old speed
		p.last, p.speed = now, speed
		p.group.wakeIn(p.wait(), p)
	}
}

func (p *Playback) maySeek(t time.Duration, call string) bool {
	if max(t, p.position) > p.fixed {
		p.animator.ctx.Report(p.group.scope.String(), fmt.Errorf(
			"%s would cross a spring, a fling or an Until, which starts at %v and has no fixed length; use To or Wait in its place", call, p.fixed))
		return false
	}
	return true
}

// seek goes to the time that was sought.
func (p *Playback) seek() {
	t := p.sought
	p.seekDue = false
	left, done := p.replay(p.root, t)
	if p.position, p.atEnd = t, done; done {
		p.position -= left
	}
}

// replay puts a track at the time t, by playing it from its start without its calls.
// That finds the value from which each tween starts, whatever came before it.
func (p *Playback) replay(track runner, t time.Duration) (left time.Duration, done bool) {
	was := p.seeking
	p.seeking = true
	if track.rewind(t); !p.Done() {
		if track.start(0); t > 0 {
			left, done = track.advance(t)
		}
	}
	p.seeking = was
	return left, done
}

// scaled turns the scope's time into the playback's.
func (p *Playback) scaled(d time.Duration) time.Duration {
	if p.speed == 1 {
		return d
	}
	return durationOf(float64(d) * p.speed)
}

func durationOf(ns float64) time.Duration {
	return time.Duration(math.Round(max(-1<<62, min(ns, 1<<62))))
}
