package anim

import (
	"math"
	"time"

	"github.com/tactus/tactus/motion"
)

// glide moves a playback that is one tween or one spring, between its start and its end.
// That is most of what a busy frame does, so the group keeps the few numbers for it side by
// side, and the playback itself is brought up to date only by stopGliding.
type glide struct {
	length         time.Duration // 0 while it is not in use
	began, movedTo time.Duration // in the scope's time
	spring         *spring       // or else the rest is a tween's

	from, way, written float64
	value              *float64
	ease               *motion.Ease // nil if it is linear
}

// moveTo gives the same bits as the track's advance, and reports false at either end.
func (g *glide) moveTo(now time.Duration) bool {
	elapsed := now - g.began
	if now <= g.movedTo || elapsed >= g.length {
		return false
	}
	if s := g.spring; s != nil {
		m := s.motion
		m.Value = *s.value
		if m.Advance(now - g.movedTo); m.Velocity == 0 {
			return false
		}
		s.motion.Value, s.motion.Velocity, s.motion.Swing, g.movedTo = m.Value, m.Velocity, m.Swing, now
		s.write(m.Value, false)
		return true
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
	if p.Done() || p.speed != 1 || p.owed != 0 || p.position == 0 {
		return
	}
	g := glide{began: p.last - p.position, movedTo: p.last}
	switch t := p.root.(type) {
	case *spring:
		g.length, g.spring = never, t
	case *tween:
		m := &t.motion
		g.length, g.from, g.way, g.written, g.value = m.Duration, m.From, m.To-m.From, t.written, t.value
		if m.Ease != motion.Linear {
			if last := p.group.ease; last == nil || *last != m.Ease {
				p.group.ease = &m.Ease
			}
			g.ease = p.group.ease
		}
	default:
		return
	}
	if p.variables[0].state == moving {
		p.group.playing[p.slot].glide = g
	}
}

// stopGliding must come before anything else reads or changes the playback's time.
func (p *Playback) stopGliding() {
	if g := &p.group.playing[p.slot].glide; g.length > 0 {
		p.last, p.position = g.movedTo, g.movedTo-g.began
		if t, ok := p.root.(*tween); ok {
			t.motion.Elapsed, t.written = p.position, g.written
		}
		*g = glide{}
	}
}
