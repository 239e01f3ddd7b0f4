package anim

import (
	"slices"
	"time"

	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// group is the playbacks of one scope. It exists only while there are some.
type group struct {
	animator *Animator
	id       uint64
	scope    *scope.Scope
	unfollow func()
	alarm    schedule.Timer // brings a frame when the shortest wait ends

	playing []*Playback // in the order played; those that have ended stay until a sweep
	live    int
	moving  bool // inside move, where playing must keep its order
}

func (a *Animator) groupOf(s *scope.Scope) *group {
	g := a.groups[s]
	if g == nil {
		a.groupsMade++
		g = &group{animator: a, id: a.groupsMade, scope: s}
		g.unfollow = s.Follow(g.move, g.close)
		a.groups[s] = g
	}
	return g
}

func (g *group) add(p *Playback) {
	if !g.moving && len(g.playing) > 2*g.live {
		g.sweep()
	}
	g.playing = append(g.playing, p)
	g.live++
}

func (g *group) sweep() { g.playing = slices.DeleteFunc(g.playing, (*Playback).Done) }

// ended notes the end of one playback.
func (g *group) ended() {
	if g.live--; g.live == 0 {
		g.unfollow()
		g.alarm.Cancel()
		delete(g.animator.groups, g.scope)
	}
}

func (g *group) close() {
	for _, p := range g.playing {
		p.end(ScopeClosed)
	}
}

// move brings the playbacks up to the scope's time. Those that are played meanwhile
// wait for the next move.
func (g *group) move(f timeplugin.Frame) {
	g.moving = true
	rest := g.playing
	// One guard serves all the playbacks up to a panic, which is faster than one each.
	for len(rest) > 0 {
		if !g.animator.ctx.Guard(g.scope.String(), func() { advanceAll(&rest, f.Elapsed) }) {
			rest[0].end(Failed)
			rest = rest[1:]
		}
	}
	g.animator.endReplaced()
	g.moving = false
	if len(g.playing) > g.live {
		g.sweep()
	}

	wait := held
	for i := 0; i < len(g.playing) && wait > 0; i++ {
		wait = min(wait, g.playing[i].root.wait())
	}
	if f.Scale == 0 {
		wait = max(wait, soon)
	}
	if left, _ := g.alarm.Left(); left != wait {
		g.alarm.Cancel()
	}
	g.wakeIn(wait)
}

// advanceAll leaves the playback that panics, if one does, at the head of rest.
func advanceAll(rest *[]*Playback, now time.Duration) {
	all, i := *rest, 0
	defer func() { *rest = all[i:] }()
	for ; i < len(all); i++ {
		if p := all[i]; !p.Done() {
			d := now - p.last
			p.last = now
			p.advance(d)
		}
	}
}

// wakeIn sees to it that a frame comes once wait has passed in the scope.
func (g *group) wakeIn(wait time.Duration) {
	if wait == 0 {
		g.animator.loop.Wake()
	} else if left, live := g.alarm.Left(); wait < held && (!live || left > wait) {
		g.alarm.Cancel()
		g.alarm = g.scope.After(wait, func() {}, schedule.Named("anim"))
	}
}
