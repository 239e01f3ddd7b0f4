package anim

import (
	"fmt"
	"math"
	"time"

	"github.com/tactus/tactus/internal/seam"
)

// Playback is a track that is being played. A nil one has ended, so it can be
// cancelled before anything was played.
type Playback struct {
	last     time.Duration // the scope's time, up to which it has moved
	position time.Duration // from its start, in its own time
	outcome  Outcome       // 0 until it ends

	advancing bool // so that a call from one of its own functions must wait
	finishing bool
	contested bool // one of its tracks has been replaced
	polling   bool // an Until has asked for the next frame
	atEnd     bool // the root is done
	seeking   bool // inside replay
	seekDue   bool // to the time sought

	root            runner
	speed           float64
	owed            float64 // nanoseconds of its own time that it has yet to move by
	sought          time.Duration
	fixed           time.Duration // the root's, as in shape
	passes, repeats int           // those made in this frame, and the repeats in the root

	animator  *Animator
	group     *group
	slot      int // its index in the group
	name      name
	id        uint64      // a newer playback has a higher one
	variables []*variable // of all its tracks
	listeners []func(Outcome)
}

// Outcome is how a playback ended.
type Outcome uint8

// The ways in which a playback ends.
const (
	Finished    Outcome = iota + 1 // it came to its end, by itself or by Finish
	Cancelled                      // by Cancel
	Replaced                       // a newer track took a variable that it needed
	ScopeClosed                    // its scope closed first
	Failed                         // it panicked, which went to OnError
)

func (o Outcome) String() string {
	if o < Finished || o > Failed {
		return fmt.Sprintf("Outcome(%d)", o)
	}
	return [...]string{"finished", "cancelled", "replaced", "scope closed", "failed"}[o-Finished]
}

// Done reports whether p has ended, in any way. Owner only.
func (p *Playback) Done() bool { return p == nil || p.outcome != 0 }

// Cancel ends p, and leaves its values where they are. Owner only.
func (p *Playback) Cancel() { p.end(Cancelled) }

// Finish jumps to the end of p, and runs each call that remains. An endless repeat
// ends with its present pass, and what plays backwards jumps to its start. Called by one
// of p's own functions, it takes effect when that returns. Owner only.
func (p *Playback) Finish() {
	if p.Done() {
		return
	}
	p.stopGliding()
	if p.finishing = true; !p.advancing {
		p.act(func() { p.advance(0) })
	}
}

// act changes p from outside a frame's move, and has the result shown.
func (p *Playback) act(change func()) {
	a := p.animator
	a.loop.RequestFrame()
	p.advancing, p.passes = true, 0
	if !a.ctx.Guard(p.group.scope.String(), change) {
		p.end(Failed)
	}
	if p.advancing = false; !p.Done() {
		p.group.wakeIn(p.wait(), p)
	}
	a.endReplaced()
}

// OnEnd has listener told how p ended, exactly once: at once if it has ended
// already. Owner only, as is remove.
func (p *Playback) OnEnd(listener func(Outcome)) (remove func()) {
	if p == nil {
		panic("tactus: OnEnd of a nil Playback; use the one that Play returns")
	}
	if listener == nil {
		panic("tactus: OnEnd with a nil listener; pass a function")
	}
	if p.Done() {
		p.tell(listener)
		return func() {}
	}
	i := len(p.listeners)
	p.listeners = append(p.listeners, listener)
	return func() { p.listeners[i] = nil }
}

// maxNested ends a listener that always plays again, when what it plays ends at once,
// as in a closed scope. It would otherwise overflow the stack, which is fatal.
const maxNested = 1000

func (p *Playback) tell(listener func(Outcome)) {
	a := p.animator
	if a.nested == maxNested {
		a.ctx.Report("OnEnd", fmt.Errorf("a listener was dropped after %d had called each other; play again only if the outcome is Finished, or use Repeat", maxNested))
		return
	}
	a.nested++
	defer func() { a.nested-- }()
	a.ctx.Guard("OnEnd", func() { listener(p.outcome) })
}

// pass lets d pass in the scope.
func (p *Playback) pass(d time.Duration) {
	if p.speed != 1 || p.owed != 0 {
		p.owed += float64(float64(d) * p.speed)
		d = durationOf(p.owed)
		p.owed = max(-1, min(p.owed-float64(d), 1))
	}
	p.advance(d)
}

// advance moves p by d of its own time, which may be negative.
func (p *Playback) advance(d time.Duration) {
	wasFinishing := p.finishing
	p.advancing, p.polling, p.passes = true, false, 0
	switch {
	case p.seekDue:
	case p.speed < 0 && p.jumps():
		p.sought, p.seekDue = 0, true
	case d < 0:
		p.sought, p.seekDue = max(0, min(p.position+d, p.fixed)), true
	case !p.atEnd && (d > 0 || p.goesForwards()):
		left, done := p.root.advance(d)
		if p.position, p.atEnd = sum(p.position, d), done; done {
			p.position -= left
		}
	}
	if p.seekDue && !p.Done() {
		p.seek()
	}
	p.advancing = false
	switch {
	case p.Done(): // one of its own functions ended it
	case p.atEnd && p.goesForwards(), p.speed < 0 && p.position == 0:
		p.end(Finished)
	case p.finishing && !wasFinishing:
		p.advance(0)
	case p.contested && p.root.stuck():
		p.end(Replaced)
	}
}

func (p *Playback) goesForwards() bool { return p.speed > 0 || p.speed == 0 && p.finishing }

// wait returns how long p needs no frame, in the scope's time.
func (p *Playback) wait() time.Duration {
	switch {
	case p.speed == 0 && !p.finishing && math.Abs(p.owed) <= 1:
		return never
	case p.speed <= 0 || p.atEnd || p.seekDue || math.Abs(p.owed) > 1:
		return 0
	}
	wait := p.root.wait()
	if p.speed == 1 || wait == never {
		return wait
	}
	return durationOf(math.Ceil(float64(wait) / p.speed))
}

// zone times one of the user's functions for the profiler.
func (p *Playback) zone(kind string, fn any) seam.Zone {
	return p.animator.zones.Begin(kind, p.name.given, fn)
}

// jumps reports whether p's movements go straight to their targets.
func (p *Playback) jumps() bool { return (p.finishing || p.animator.reduced) && !p.seeking }

// stands reports whether p may call no more of the user's functions for now.
func (p *Playback) stands() bool {
	return p.Done() || !p.seeking && (p.seekDue || !p.finishing && p.group.isPaused())
}

func (p *Playback) end(outcome Outcome) {
	if p.Done() {
		return
	}
	p.stopGliding()
	p.outcome = outcome
	p.releaseVariables()
	p.group.ended()
	p.root, p.group, p.variables = nil, nil, nil // so that a kept handle holds little
	for i, listener := range p.listeners {
		if p.listeners[i] = nil; listener != nil {
			p.tell(listener)
		}
	}
}
