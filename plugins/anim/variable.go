package anim

import (
	"fmt"
	"math"
	"time"
)

// claim says who may move one of the user's variables.
type claim struct {
	holder *variable // the track that moved it last
	newest uint64    // the id of that track's playback; all older playbacks have lost it
	tracks int       // that are playing or will
}

// variable is what tweens, springs and flings share: the hold on what they move.
type variable struct {
	value    *float64
	written  float64 // what it last left in *value
	state    state
	sought   bool // its last start was in a seek, so it may be on its way back
	playback *Playback
	claim    *claim
	from     float64 // where its last pass started
	origin   float64 // where its first pass started
	track    runner  // of which this is a part
}

type state uint8

const (
	unstarted state = iota
	rewound
	moving
	arrived
	taken // by a newer track
)

func mustBeMovable(call string, value *float64, target float64) {
	if value == nil {
		panic("tactus: " + call + " with a nil pointer; pass the address of the variable to move")
	}
	mustBeFinite(call+" with a target", target)
}

func mustBeFinite(what string, x float64) {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		panic(fmt.Sprintf("tactus: %s of %v; it must be a finite number", what, x))
	}
}

func (v *variable) init(p *Playback, value *float64, track runner) runner {
	v.playback, v.value, v.track = p, value, track
	p.variables = append(p.variables, v)
	return track
}

func (p *Playback) claimVariables() {
	claims := p.animator.claims
	for _, v := range p.variables {
		if v.claim = claims[v.value]; v.claim == nil {
			v.claim = new(claim)
			claims[v.value] = v.claim
		}
		v.claim.tracks++
	}
}

func (p *Playback) releaseVariables() {
	for _, v := range p.variables {
		if v.claim.holder == v {
			v.claim.holder = nil
		}
		if v.claim.tracks--; v.claim.tracks == 0 {
			delete(p.animator.claims, v.value)
		}
	}
}

// isLost keeps a delayed fade-in from undoing the fade-out that was played after it.
func (v *variable) isLost() bool { return v.claim.newest > v.playback.id }

// take makes v the holder of its variable, unless its playback has lost that. It
// returns the track that was moving the variable, if one was.
func (v *variable) take(target float64, late time.Duration) (interrupted runner) {
	p, old := v.playback, v.claim.holder
	if v.isLost() {
		v.state, p.contested = taken, true
		return nil
	}
	v.claim.holder, v.claim.newest = v, p.id
	if old != nil && old.state == moving && old != v {
		old.stop(late)
		interrupted = old.track
	}
	switch {
	case v.state == rewound && p.seeking:
		v.from = v.origin
	case v.state <= rewound:
		v.from, v.origin = *v.value, *v.value
	case *v.value != target:
		v.from = *v.value
	}
	v.state, v.written, v.sought = moving, *v.value, p.seeking
	return interrupted
}

// stop ends the track as of the time late ago. The track first catches up with that
// moment, or a variable that gets a new track in every frame would never move.
func (v *variable) stop(late time.Duration) {
	p := v.playback
	p.stopGliding()
	if lag := p.scaled(p.group.scope.Elapsed() - p.last - late); lag > 0 && *v.value == v.written && !v.sought {
		p.animator.ctx.Guard(p.group.scope.String(), func() { v.track.advance(lag) })
	}
	v.state, p.contested = taken, true
	p.animator.contested = append(p.animator.contested, p)
}

func (v *variable) write(value float64, done bool) {
	*v.value, v.written = value, value
	if done {
		v.state = arrived
	}
}

func (v *variable) rewind(time.Duration) {
	if v.state > rewound && !v.isLost() && !v.playback.Done() {
		*v.value, v.state = v.origin, rewound
	}
}

func (v *variable) stuck() bool { return v.state == taken }

func (v *variable) wait() time.Duration {
	if v.stuck() {
		return never
	}
	return 0
}
