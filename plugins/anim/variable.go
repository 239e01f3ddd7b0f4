package anim

import (
	"fmt"
	"math"
	"time"

	"github.com/tactus/tactus/motion"
)

// variable is what tweens and springs share: the hold on what they move.
type variable struct {
	value    *float64
	playback *Playback
	state    state
	written  float64 // what it last left in *value
	from     float64 // where its last pass started
	track    runner  // of which this is a part
}

type state uint8

const (
	unstarted state = iota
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

// take makes v the holder of its variable, unless its playback has lost that. It
// returns the track that was moving the variable, if one was.
func (v *variable) take(target float64, late time.Duration) (interrupted runner) {
	p := v.playback
	if p.lost[v.value] {
		v.state = taken
		return nil
	}
	old := p.animator.holders[v.value]
	p.animator.holders[v.value] = v
	if old != nil && old.state == moving && old != v {
		old.stop(late)
		interrupted = old.track
	}
	if old == nil || old.playback != p {
		if old != nil {
			old.playback.lose(v.value)
		}
		p.overtake(v.value)
	}
	if v.state == unstarted || *v.value != target {
		v.from = *v.value
	}
	v.state, v.written = moving, *v.value
	return interrupted
}

// stop ends the track, late before the scope's present. First it catches up with
// that moment, or a variable that gets a new track in every frame would never move.
func (v *variable) stop(late time.Duration) {
	p := v.playback
	if lag := p.group.scope.Elapsed() - p.last - late; lag > 0 && *v.value == v.written {
		p.animator.ctx.Guard(p.group.scope.String(), func() { v.track.advance(lag) })
	}
	v.state, p.contested = taken, true
}

func (v *variable) write(value float64, done bool) {
	*v.value, v.written = value, value
	if done {
		v.state = arrived
	}
}

func (v *variable) wait() time.Duration {
	if v.state == taken {
		return replaced
	}
	return 0
}

// To moves *value to target in the time d, from wherever it stands when the track
// starts. It panics if value is nil, target is not finite or d is negative. Safe
// from any goroutine.
func To(value *float64, target float64, d time.Duration, ease motion.Ease) Track {
	mustBeMovable("To", value, target)
	mustNotBeNegative("To", d)
	return Track{func(p *Playback) runner {
		t := &tween{motion: motion.Tween{To: target, Duration: d, Ease: ease}}
		t.variable = p.newVariable(value, t)
		return t
	}}
}

type tween struct {
	motion motion.Tween
	variable
}

func (t *tween) start(late time.Duration) {
	t.take(t.motion.To, late)
	t.motion.From, t.motion.Elapsed = t.from, 0
}

func (t *tween) advance(d time.Duration) (left time.Duration, done bool) {
	if t.state == taken {
		return 0, false
	}
	left, done = advanceTween(&t.motion, d, t.playback.jumps())
	t.write(valueOf(&t.motion), done)
	return left, done
}

// valueOf gives the same bits as t.Value. That copies t, which just after Advance
// stalls the processor for a third of a tween's time.
func valueOf(t *motion.Tween) float64 {
	if t.Elapsed > 0 && t.Elapsed < t.Duration {
		share := t.Ease.At(float64(t.Elapsed) / float64(t.Duration))
		if value := t.From + float64((t.To-t.From)*share); math.Abs(value) <= math.MaxFloat64 {
			return value
		}
	}
	return t.Value()
}
