package anim

import (
	"math"
	"time"

	"github.com/tactus/tactus/motion"
)

// To moves *value to target in the time d, from wherever it stands when the track
// starts. It panics if value is nil, target is not finite or d is negative. Safe
// from any goroutine.
func To(value *float64, target float64, d time.Duration, ease motion.Ease) Track {
	mustBeMovable("To", value, target)
	mustNotBeNegative("To", d)
	return Track{func(p *Playback) runner {
		t := &tween{motion: motion.Tween{To: target, Duration: d, Ease: ease}}
		return t.init(p, value, t)
	}, shape{length: d, fixed: never, moves: true}}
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
	if t.state == taken && !t.playback.seeking { // a seek passes over it
		return 0, false
	}
	if left, done = advanceTween(&t.motion, d, t.playback.jumps()); t.state != taken {
		t.write(valueOf(&t.motion), done)
	}
	return left, done
}

// valueOf gives the same bits as t.Value. That method copies t, which just after Advance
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

// glide moves a playback that is one tween, between its start and its end. That is most of
// what a busy frame does, so the group keeps the few numbers for it side by side, and the
// playback itself is brought up to date only by stopGliding.
type glide struct {
	length             time.Duration // 0 while it is not in use
	began, movedTo     time.Duration // in the scope's time
	from, way, written float64
	value              *float64
	ease               *motion.Ease // nil if it is linear
}

// moveTo gives the same bits as motion.Tween, and reports false at either end.
func (g *glide) moveTo(now time.Duration) bool {
	elapsed := now - g.began
	if elapsed <= 0 || elapsed >= g.length {
		return false
	}
	share := float64(elapsed) / float64(g.length)
	if g.ease != nil {
		share = g.ease.At(share)
	}
	value := g.from + float64(g.way*share)
	if !(math.Abs(value) <= math.MaxFloat64) {
		return false
	}
	*g.value, g.written, g.movedTo = value, value, now
	return true
}

func (p *Playback) startGliding() {
	if t, ok := p.root.(*tween); ok && t.state == moving && p.speed == 1 && p.owed == 0 {
		m := &t.motion
		g := glide{length: m.Duration, began: p.last - m.Elapsed, movedTo: p.last, from: m.From, way: m.To - m.From, written: t.written, value: t.value}
		if m.Ease != motion.Linear {
			if last := p.group.ease; last == nil || *last != m.Ease {
				p.group.ease = &m.Ease
			}
			g.ease = p.group.ease
		}
		p.group.playing[p.slot].glide = g
	}
}

// stopGliding must come before anything else reads or changes the playback's time.
func (p *Playback) stopGliding() {
	if g := &p.group.playing[p.slot].glide; g.length > 0 {
		t := p.root.(*tween)
		p.last, p.position = g.movedTo, g.movedTo-g.began
		t.motion.Elapsed, t.written = p.position, g.written
		*g = glide{}
	}
}
