package anim

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tactus/tactus/app"
	"github.com/tactus/tactus/internal/seam"
	"github.com/tactus/tactus/plugins/schedule"
	"github.com/tactus/tactus/plugins/scope"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// Plugin plays animations.
var Plugin = app.Define("anim", newAnimator, timeplugin.Plugin, schedule.Plugin, scope.Plugin)

// Animator plays an app's animations.
type Animator struct {
	ctx     *app.Context
	loop    *timeplugin.Loop
	old     oldRules
	late    *lateStarts
	zones   *seam.Zones
	reduced bool
	nested  int // the OnEnd listeners that are running

	groups     map[*scope.Scope]*group // of the scopes in which something plays
	groupsMade uint64
	played     uint64
	claims     map[*float64]*claim // on the variables of all that is playing
	contested  []*Playback         // have lost a variable, and may have nothing left to do
}

func newAnimator(c *app.Context) (*Animator, error) {
	a := &Animator{
		ctx:    c,
		loop:   app.Require(c, timeplugin.Plugin),
		zones:  seam.Of(c).Zones,
		groups: make(map[*scope.Scope]*group),
		claims: make(map[*float64]*claim),
		old:    oldRules{seam.Of(c).Playback},
	}
	a.late = a.old.newLateStarts(a.loop)
	seam.Of(c).Preferences.SetReducedMotion = a.SetReducedMotion
	a.loop.OnWhy(a.why)
	return a, nil
}

// Play starts track on the clock of s, and ends it when s closes. Playing a spring
// that is already playing in s, with the same target and constants, returns that
// playback, which goes on undisturbed and counts as the newest. So it can be done in every
// frame. Owner only.
func (a *Animator) Play(s *scope.Scope, track Track) *Playback {
	if s == nil {
		panic("tactus: Play with a nil scope; pass the root from app.Require, or one that New made")
	}
	mustBeTracks("Play", track)
	if s.IsClosed() {
		return &Playback{animator: a, outcome: ScopeClosed}
	}
	a.played++
	p := &Playback{animator: a, id: a.played, last: s.Elapsed(), speed: 1, name: callerName(), fixed: track.fixed}
	p.root = track.build(p)
	lone, isSpring := p.root.(*spring)
	if isSpring {
		if same := lone.twin(s); same != nil {
			if !a.old.twinKeepsItsAge() {
				same.playback.id, same.claim.newest = p.id, p.id
			}
			return same.playback
		}
	}

	a.groupOf(s).add(p)
	p.claimVariables()
	p.root.start(0)
	if isSpring && lone.motion.AtRest() {
		p.end(Finished)
	} else {
		p.group.wakeIn(p.wait(), p)
		a.late.add(p)
	}
	a.endReplaced()
	return p
}

// endReplaced ends the contested playbacks that have nothing left to do. It waits
// until the new tracks have all started, because OnEnd may play more.
func (a *Animator) endReplaced() {
	for n := len(a.contested); n > 0; n = len(a.contested) {
		p := a.contested[n-1]
		a.contested[n-1], a.contested = nil, a.contested[:n-1]
		if !p.Done() && p.root.stuck() {
			p.end(Replaced)
		}
	}
}

// SetReducedMotion turns reduced motion on or off, for what is playing too. Tweens,
// springs and flings then jump to their ends, and waits keep their length. An endless
// repeat that is more movement than waiting would flash, so it holds still; or, if it has
// calls, takes its usual time over each pass. The browser host sets this from
// prefers-reduced-motion. Owner only.
func (a *Animator) SetReducedMotion(on bool) {
	if may := seam.Of(a.ctx).Preferences.MayReduceMotion; on != a.reduced && may != nil && !may(on) {
		return
	}
	if on != a.reduced && len(a.groups) > 0 {
		a.loop.RequestFrame()
	}
	a.reduced = on
}

// ReducedMotion reports whether reduced motion is on. Owner only.
func (a *Animator) ReducedMotion() bool { return a.reduced }

// FinishAll calls Finish on all that is playing, and on what that plays in turn, up
// to 100 deep. It is for tests. Owner only.
func (a *Animator) FinishAll() {
	const maxDepth = 100
	for depth := 0; depth < maxDepth && len(a.groups) > 0; depth++ {
		var all []*Playback
		for _, g := range slices.SortedFunc(maps.Values(a.groups), func(x, y *group) int { return cmp.Compare(x.id, y.id) }) {
			for _, s := range g.playing {
				all = append(all, s.Playback)
			}
		}
		for _, p := range all {
			p.Finish()
		}
	}
}
