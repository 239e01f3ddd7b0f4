package anim

import (
	"fmt"
	"time"
)

// Playback is a track that is being played. A nil one has ended, so it can be
// cancelled before anything was played.
type Playback struct {
	root      runner
	last      time.Duration // the scope's time, up to which it has moved
	outcome   Outcome       // 0 until it ends
	advancing bool
	finishing bool
	contested bool // one of its tracks has been replaced, or will be

	animator  *Animator
	group     *group
	id        uint64            // a newer playback has a higher one
	variables []*float64        // of all its tracks
	lost      map[*float64]bool // those of them that a newer track has taken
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
// ends with its present pass. Called by one of p's own functions, it takes effect
// when that returns. Owner only.
func (p *Playback) Finish() {
	if p.Done() {
		return
	}
	p.finishing = true
	if p.advancing {
		return
	}
	a := p.animator
	a.loop.RequestFrame() // to show the end
	if !a.ctx.Guard(p.group.scope.String(), func() { p.advance(0) }) {
		p.end(Failed)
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

func (p *Playback) advance(d time.Duration) {
	wasFinishing := p.finishing
	p.advancing = true
	_, done := p.root.advance(d)
	p.advancing = false
	switch {
	case p.Done(): // one of its own functions ended it
	case done:
		p.end(Finished)
	case p.finishing && !wasFinishing:
		p.advance(0)
	case p.contested && p.root.wait() == replaced:
		p.end(Replaced)
	}
}

// jumps reports whether p's movements go straight to their targets.
func (p *Playback) jumps() bool { return p.finishing || p.animator.reduced }

func (p *Playback) end(outcome Outcome) {
	if p.Done() {
		return
	}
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
