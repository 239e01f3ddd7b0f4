package anim

import (
	"slices"
	"time"

	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/motion"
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

	playing []slot       // in the order played; those that have ended stay until a sweep
	ease    *motion.Ease // the latest glide's, which the next shares if it can, to stay in the cache
	live    int
	moving  bool // inside move, where playing must keep its order
}

type slot struct {
	glide
	*Playback
}

func (a *Animator) groupOf(s *scope.Scope) *group {
	g := a.groups[s]
	if g == nil {
		a.groupsMade++
		g = &group{animator: a, id: a.groupsMade, scope: s}
		g.unfollow = s.Follow(g.move, g.close)
		(*seam.Of(s)).Describe("animation", g.names)
		a.groups[s] = g
	}
	return g
}

func (g *group) add(p *Playback) {
	if !g.moving && len(g.playing) > 2*g.live {
		g.sweep()
	}
	p.group, p.slot = g, len(g.playing)
	g.playing = append(g.playing, slot{Playback: p})
	g.live++
}

func (g *group) sweep() {
	g.playing = slices.DeleteFunc(g.playing, slot.Done)
	for i := range g.playing {
		g.playing[i].slot = i
	}
}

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

func (g *group) isPaused() bool { return g.scope.IsPaused() && !g.animator.old.playsInAPause() }

// move brings the playbacks up to the scope's time. Those that are played meanwhile
// wait for the next move.
func (g *group) move(f timeplugin.Frame) {
	g.moving = true
	// One guard serves all the playbacks up to a panic, which is faster than one each.
	for next, end := 0, len(g.playing); next < end; next++ {
		if !g.animator.ctx.Guard(g.scope.String(), func() { g.advanceAll(&next, end, f.Elapsed) }) {
			g.playing[next].end(Failed)
		}
	}
	g.animator.endReplaced()
	g.moving = false
	if len(g.playing) > g.live {
		g.sweep()
	}
	if g.live > 0 {
		g.plan(f.Scale)
	}
}

// advanceAll leaves *next at the playback that panics, if one does.
func (g *group) advanceAll(next *int, end int, now time.Duration) {
	a, paused := g.animator, g.isPaused()
	for i := *next; i < end; i++ {
		*next = i
		if s := &g.playing[i]; s.length > 0 {
			if !paused && !a.reduced && s.moveTo(now) {
				continue
			}
			s.stopGliding()
		}
		if p := g.playing[i].Playback; !p.Done() {
			d := max(0, now-p.last) // A host's stamp can be older than a Play before its tick.
			if p.last += d; !paused || d > 0 {
				p.pass(d)
				p.startGliding()
			}
		}
	}
	*next = end
}

// plan asks for the frame that the playbacks need next.
func (g *group) plan(scale float64) {
	first, wait := g.playing[0].Playback, never
	for i := 0; i < len(g.playing) && wait > 0; i++ {
		if w := g.playing[i].wait(); w < wait {
			first, wait = g.playing[i].Playback, w
		}
	}
	switch {
	case g.scope.IsPaused():
		wait = soon // which is when it resumes
	case scale == 0:
		wait = max(wait, soon)
	case wait == soon: // a condition is asked at the idle rate
		wait = never
		g.animator.loop.RequestFrame()
	}
	if left, _ := g.alarm.Left(); left != wait {
		g.alarm.Cancel()
	}
	g.wakeIn(wait, first)
}

// wakeIn has a frame come for p once wait has passed in the scope.
func (g *group) wakeIn(wait time.Duration, p *Playback) {
	if wait == 0 {
		g.animator.loop.Wake()
	} else if left, live := g.alarm.Left(); wait < never && (!live || left > wait) {
		g.alarm.Cancel()
		g.alarm = g.scope.After(wait, func() {}, schedule.Named(p.name.String()))
	}
}
