package anim

import (
	"github.com/tactus/tactus/internal/seam"
	timeplugin "github.com/tactus/tactus/plugins/time"
)

// oldRules switches on the rules by which recordings of versions 1 and 2 were made.
type oldRules struct{ playback *seam.Playback }

// twinKeepsItsAge: playing the same spring again took the variable from nobody.
func (o oldRules) twinKeepsItsAge() bool { return o.playback.Before(3) }

// playsInAPause: calls, setters and conditions ran in a paused scope.
func (o oldRules) playsInAPause() bool { return o.playback.Before(3) }

// holdsEveryEndlessRepeat: reduced motion also held those that only wait and call.
func (o oldRules) holdsEveryEndlessRepeat() bool { return o.playback.Before(3) }

// makesEveryPass: no pass was skipped, and only an endless repeat had a limit in a frame.
func (o oldRules) makesEveryPass() bool { return o.playback.Before(3) }

const oldMaxEndlessPasses = 10_000

// lateStarts is the rule by which a track that was played outside a frame, under a host,
// counted from the next round of signals. It is nil unless that rule is in force.
type lateStarts struct {
	loop    *timeplugin.Loop
	signal  *timeplugin.Signal
	waiting []*Playback
}

func (o oldRules) newLateStarts(loop *timeplugin.Loop) *lateStarts {
	if !o.playback.Before(3) {
		return nil
	}
	l := &lateStarts{loop: loop}
	l.signal = loop.NewSignal("anim", l.start)
	return l
}

func (l *lateStarts) add(p *Playback) {
	if l == nil {
		return
	}
	if _, inFrame := l.loop.Phase(); !inFrame && l.loop.IsRunning() {
		l.waiting = append(l.waiting, p)
		l.signal.Raise()
	}
}

func (l *lateStarts) start() {
	for _, p := range l.waiting {
		if !p.Done() {
			p.last = p.group.scope.Elapsed()
		}
	}
	l.waiting = nil
}
